// SPDX-License-Identifier: BSL-1.0
#include "pn_eval/plan.hpp"

#include "pn_eval/algorithms.hpp"

#include <pnslice/check/net_property.hpp>
#include <pnslice/core/detail/hash_index.hpp>
#include <pnslice/io/files.hpp>
#include <pnslice/io/net_file.hpp>

#include <fmt/format.h>

#include <fstream>
#include <random>

namespace pn_eval {
namespace {

namespace fs = std::filesystem;
using pnslice::detail::quote;

/// FNV-1a, since std::hash may differ between the machines of one evaluation.
std::uint64_t stable_hash(std::string_view bytes, std::uint64_t hash = 0xCBF29CE484222325U) {
  for (const char c : bytes)
    hash = (hash ^ static_cast<unsigned char>(c)) * 0x100000001B3U;
  return hash;
}

/// Empty if the file cannot be read; reading it as a net will say why.
std::string bytes_of(const fs::path& path) {
  try {
    return pnslice::read_bytes(path);
  } catch (const pnslice::input_error&) {
    return "";
  }
}

std::string lowered(std::string text) {
  std::ranges::transform(text, text.begin(), pnslice::detail::to_lower);
  return text;
}

/// Property sets end in .xml too.
bool is_net(const fs::path& path) {
  const std::string extension = lowered(path.extension().string());
  if (extension != ".xml")
    return pnslice::detail::is_one_of(extension, ".pnml", ".tapn", ".lola", ".apt", ".net");
  std::string start = bytes_of(path).substr(0, 8192);
  std::erase(start, '\0'); // It may be UTF-16.
  return pnslice::detail::contains(start, "<pnml");
}

std::vector<plan::net> nets_in(const fs::path& folder) {
  if (std::error_code missing; !fs::is_directory(folder, missing))
    throw pnslice::input_error(folder.string() + ": this is not a folder");
  std::vector<plan::net> nets;
  for (fs::recursive_directory_iterator at(folder, fs::directory_options::skip_permission_denied),
       end;
       at != end; ++at) {
    std::error_code broken;                // Reading such a net will say what is wrong.
    if (at->path().filename() == "output") // The other programs write their slices there.
      at.disable_recursion_pending();
    else if (at->is_symlink(broken) && at->is_directory(broken))
      cli::warn(at->path().string() + ": a link to a folder is not followed");
    else if (!at->is_directory(broken) && !at->is_other(broken) && is_net(at->path()))
      nets.push_back({at->path().lexically_relative(folder).generic_string(), at->path()});
  }
  if (nets.empty())
    throw pnslice::input_error(folder.string() +
                               ": there is no .pnml, .xml, .tapn, .lola, .apt or .net net in it");
  std::ranges::sort(nets, {}, &plan::net::name);
  return nets;
}

/// The numbers of the nets that the text names: by their path if any has it, else by less of it.
std::vector<std::size_t> nets_called(std::string_view text, const std::vector<plan::net>& nets) {
  std::vector<std::size_t> found;
  for (std::size_t spelling = 0; spelling < 4 && found.empty(); ++spelling) {
    for (std::size_t number = 0; number < nets.size(); ++number) {
      const fs::path name = nets[number].name;
      if (std::array{name, name.parent_path() / name.stem(), name.filename(), name.stem()}.at(
              spelling) == text)
        found.push_back(number);
    }
  }
  return found;
}

/// Spreadsheets put quotes round some cells or all.
std::string unquoted(std::string_view cell) {
  const bool is_quoted = cell.size() > 1 && cell.starts_with('"') && cell.ends_with('"');
  return std::string(is_quoted ? cell.substr(1, cell.size() - 2) : cell);
}

std::vector<plan::task> given_tasks(const std::string& file, const std::vector<plan::net>& nets) {
  const std::string text = pnslice::decode_text(pnslice::read_bytes(file), file);
  const char line_end = pnslice::detail::contains(text, "\n") ? '\n' : '\r';
  std::vector<plan::task> tasks;
  for (const std::string_view line : pnslice::detail::split(text, line_end)) {
    const auto fail = [&](std::string_view cause) {
      const auto breaks = std::count(text.data(), line.data(), line_end);
      throw pnslice::parse_error(file, static_cast<std::size_t>(breaks) + 1, 1, std::string(cause));
    };
    const auto cells = pnslice::detail::split(line, '\t');
    if (line.empty())
      continue;
    if (cells.size() < 2)
      fail("expected a net, a tab and a criterion");
    const auto meant = nets_called(unquoted(cells[0]), nets);
    if (tasks.empty() && lowered(unquoted(cells[0]) + ' ' + unquoted(cells[1])) == "net criterion")
      continue;
    if (meant.size() != 1)
      fail(fmt::format("the first column names a net, but the folder has {} called {}",
                       meant.size(), quote(cells[0])));
    tasks.push_back({meant[0], unquoted(cells[1])});
  }
  if (tasks.empty())
    throw pnslice::input_error(file + ": there is no criterion in it");
  std::ranges::stable_sort(tasks, {}, &plan::task::net);
  return tasks;
}

/// Without repeats. `require(name)` throws for an unknown one.
std::vector<std::string> chosen_or_all(const std::vector<std::string>& chosen,
                                       const std::vector<std::string>& all, const auto& require) {
  std::vector<std::string> names;
  for (const std::string& name : chosen.empty() ? all : chosen) {
    require(name);
    if (std::ranges::count(names, name) == 0)
      names.push_back(name);
  }
  return names;
}

std::vector<std::string> algorithms_of(const request& asked) {
  const auto slicers = algorithms();
  std::vector<std::string> all;
  std::ranges::transform(slicers, std::back_inserter(all),
                         [](const auto& each) { return each.name(); });
  return chosen_or_all(asked.algorithms, all,
                       [&](const std::string& name) { return slicers.at(name); });
}

std::vector<std::string> properties_of(const request& asked) {
  if (asked.properties == std::vector<std::string>{"none"})
    return {};
  // The others are evaluated only if they are named.
  constexpr auto usual = pnslice::detail::properties_up_to<pnslice::net_property::deadlock_free>();
  std::vector<std::string> all(usual.size());
  std::ranges::transform(usual, all.begin(), pnslice::property_name);
  return chosen_or_all(asked.properties, all, pnslice::property_named);
}

} // namespace

pnslice::limits request::limits_of_a_thread() const {
  pnslice::limits bounds = limits.limits();
  bounds.on_progress = nullptr;
  if (!limits.mebibytes)
    *bounds.memory /= jobs;
  return bounds;
}

pnslice::criterion plan::task::criterion_in(const pnslice::petri_net& loaded) const {
  constexpr std::size_t most_places = 5;
  if (given)
    return parse_criterion(loaded, *given, pnslice::node_naming::ids);
  if (loaded.place_count() == 0)
    throw pnslice::input_error("the net has no place to slice for");
  std::mt19937_64 chance(seed);
  pnslice::place_set chosen;
  for (const std::size_t count = 1 + chance() % std::min(most_places, loaded.place_count());
       chosen.size() < count;)
    chosen.insert(static_cast<pnslice::place_id>(chance() % loaded.place_count()));
  return pnslice::criterion(chosen);
}

plan::plan(const request& asked)
    : nets(nets_in(asked.folder)), algorithms(algorithms_of(asked)),
      properties(properties_of(asked)) {
  if (asked.criteria_file)
    tasks = given_tasks(*asked.criteria_file, nets);
  else
    for (std::size_t n = 0; n < nets.size(); ++n)
      for (std::size_t number = 0; number < asked.random_criteria; ++number)
        tasks.push_back({n, std::nullopt,
                         stable_hash(fmt::format("{} {} {}", asked.seed, number, nets[n].name))});

  std::uint64_t criteria = stable_hash("");
  for (const task& each : tasks)
    criteria = stable_hash(fmt::format("{} {} {}\n", each.net, each.seed, each.given.value_or("")),
                           criteria);
  settings = {{"criteria", fmt::format("{:016x}", criteria)},
              {"timeout", fmt::to_string(asked.limits.seconds.value_or(0))},
              {"memory", fmt::to_string(asked.limits.mebibytes.value_or(0))}};
  for (const net& each : nets)
    settings.push_back(
        {"net", each.name, fmt::format("{:016x}", stable_hash(bytes_of(each.path)))});
}

} // namespace pn_eval
