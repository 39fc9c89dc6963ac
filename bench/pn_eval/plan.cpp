// SPDX-License-Identifier: BSL-1.0
#include "pn_eval/plan.hpp"

#include "pn_eval/algorithms.hpp"

#include <pnslice/check/net_property.hpp>
#include <pnslice/core/detail/hash_index.hpp>
#include <pnslice/io/detail/encoding.hpp>
#include <pnslice/io/detail/files.hpp>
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
    return pnslice::detail::read_file(path, pnslice::read_limits{}.file_bytes);
  } catch (const pnslice::input_error&) {
    return "";
  }
}

/// Property sets end in .xml too.
bool is_net(const fs::path& path) {
  std::string extension = path.extension().string();
  std::ranges::transform(extension, extension.begin(), pnslice::detail::to_lower);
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
  for (fs::recursive_directory_iterator at(folder), end; at != end; ++at) {
    if (at->path().filename() == "output") // The other programs write their slices there.
      at.disable_recursion_pending();
    else if (at->is_regular_file() && is_net(at->path()))
      nets.push_back({at->path().lexically_relative(folder).generic_string(), at->path()});
  }
  if (nets.empty())
    throw pnslice::input_error(folder.string() +
                               ": there is no .pnml, .xml, .tapn, .lola, .apt or .net net in it");
  std::ranges::sort(nets, {}, &plan::net::name);
  return nets;
}

std::vector<plan::task> given_tasks(const std::string& file, const std::vector<plan::net>& nets) {
  const auto source = pnslice::detail::decode_source(
      file, pnslice::detail::read_file(file, pnslice::read_limits{}.file_bytes));
  std::vector<plan::task> tasks;
  for (const std::string_view line : pnslice::detail::split(source.text(), '\n')) {
    const auto cells = pnslice::detail::split(line, '\t');
    if (line.empty() ||
        (tasks.empty() && cells.size() > 1 && cells[0] == "net" && cells[1] == "criterion"))
      continue;
    const auto is_meant = [&](const plan::net& each) {
      const fs::path name = each.name;
      return name == cells[0] || name.stem() == cells[0] ||
             name.parent_path() / name.stem() == cells[0] || name.filename() == cells[0];
    };
    if (cells.size() < 2)
      source.fail(line.data(), "expected a net, a tab and a criterion");
    if (const auto count = std::ranges::count_if(nets, is_meant); count != 1)
      source.fail(line.data(),
                  fmt::format("the folder has {} nets called {}", count, quote(cells[0])));
    // Spreadsheets put quotes round a cell with commas.
    const bool is_quoted =
        cells[1].size() > 1 && cells[1].starts_with('"') && cells[1].ends_with('"');
    tasks.push_back({static_cast<std::size_t>(std::ranges::find_if(nets, is_meant) - nets.begin()),
                     std::string(is_quoted ? cells[1].substr(1, cells[1].size() - 2) : cells[1])});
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
  const auto& all = pnslice::detail::property_names;
  return chosen_or_all(asked.properties, {all.begin(), all.end()}, pnslice::property_named);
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
    return parse_criterion(loaded, *given);
  if (loaded.place_count() == 0)
    throw pnslice::input_error("the net has no place to slice for");
  std::mt19937_64 chance(seed);
  pnslice::place_set chosen;
  for (const std::size_t count = 1 + chance() % std::min(most_places, loaded.place_count());
       chosen.size() < count;)
    chosen.insert(pnslice::detail::to_id<pnslice::place_id>(chance() % loaded.place_count()));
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
