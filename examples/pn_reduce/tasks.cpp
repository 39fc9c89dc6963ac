// SPDX-License-Identifier: BSL-1.0
#include "pn_reduce/tasks.hpp"

#include "common/checking.hpp"
#include "common/reducing.hpp"

#include <pnslice/graph/extract.hpp>
#include <pnslice/io/detail/text/lola_writer.hpp>
#include <pnslice/io/property_set.hpp>
#include <pnslice/logic/text.hpp>

#include <set>

namespace pn_reduce {
namespace {

namespace fs = std::filesystem;
using cli::json;
using pnslice::net_format;
using pnslice::petri_net;
using pnslice::reduced_net;

std::optional<net_format> format_named(const std::string& name) {
  if (!pnslice::detail::is_one_of(name, "pnml", "lola", "none"))
    throw pnslice::input_error("--format takes pnml, lola or none, not " +
                               pnslice::detail::quote(name));
  if (name == "none")
    return std::nullopt;
  return pnslice::format_named(name);
}

/// Other tools do not read our annotations, so the formula must use the ids that are written.
petri_net with_writable_ids(const petri_net& net, net_format format) {
  const pnslice::detail::written_ids ids(net, format == net_format::lola
                                                  ? pnslice::detail::lola::can_hold
                                                  : pnslice::detail::xml_can_hold);
  pnslice::net_builder builder(net.id(), net.name());
  const auto renamed = [&](auto node) {
    pnslice::node_info info = net.info(node);
    if (info.name.empty() && ids(node) != info.id)
      info.name = info.id;
    info.id = ids(node);
    return info;
  };
  for (const pnslice::place_id p : places(net))
    builder.add_place(renamed(p), net.initial_tokens(p));
  for (const pnslice::transition_id t : transitions(net))
    builder.add_transition(renamed(t));
  pnslice::detail::copy_arcs(net, builder);
  return std::move(builder).build();
}

void write_task(const request& asked, const fs::path& folder, net_format format,
                const std::string& id, const reduced_net& small) {
  const petri_net net = with_writable_ids(small.net, format);
  const std::array property{pnslice::named_formula{id, small.formula}};
  const bool is_lola = format == net_format::lola;
  const std::array files{
      std::pair(folder / (is_lola ? "model.lola" : "model.pnml"), cli::net_text(net, format)),
      std::pair(folder / (is_lola ? "formula.task" : "formula.xml"),
                is_lola ? format_formula(net, small.formula) + '\n'
                        : format_property_set(net, property))};
  if (std::error_code missing; fs::is_symlink(folder, missing))
    throw pnslice::output_error(folder.string() + ": cannot write: it is a symbolic link");
  for (const auto& file : files) {
    cli::refuse_to_overwrite(asked.source, file.first);
    if (asked.formulas.file)
      cli::refuse_to_overwrite({.path = *asked.formulas.file}, file.first);
  }
  for (const auto& file : files)
    cli::write_in_folder(file.first, file.second);
}

pnslice::verdict::value_type value_of(const reduced_net& decided) {
  return std::visit([](auto value) { return pnslice::verdict::value_type(value); },
                    *decided.verdict);
}

json as_json(const std::string& id, const reduced_net& small,
             const std::optional<fs::path>& folder) {
  return json::object(
      {{"id", id},
       {"places", small.net.place_count()},
       {"transitions", small.net.transition_count()},
       {"verdict", small.verdict ? cli::value_json(small.net, value_of(small)) : json()},
       {"rules", json::object({small.uses.begin(), small.uses.end()})},
       {"stopped_early", small.stopped_early},
       {"output", folder ? json(folder->string()) : json()}});
}

std::string as_text(const std::string& id, const petri_net& net, const reduced_net& small,
                    const std::optional<fs::path>& folder) {
  std::string text = small.verdict
                         ? fmt::format("{}: {}, by the structure alone\n", id,
                                       cli::value_text(net, value_of(small), "TRUE", "FALSE"))
                         : fmt::format("{}: {} of {} places and {} of {} transitions are left\n",
                                       id, small.net.place_count(), net.place_count(),
                                       small.net.transition_count(), net.transition_count());
  for (const auto& [rule, uses] : small.uses)
    text += fmt::format("  {}: {}\n", rule, uses);
  return folder ? text + fmt::format("  written to {}\n", folder->string()) : text;
}

} // namespace

void write_tasks(const request& asked) {
  const std::optional<net_format> format = format_named(asked.format);
  const petri_net net = asked.source.read().net;
  const fs::path root = asked.source.output_folder(asked.output);
  std::set<std::string> taken;
  std::vector<json> entries;
  for (const pnslice::named_formula& each : asked.formulas.read(net, asked.source.limits())) {
    const reduced_net small = cli::reduce(net, each.formula, asked.limits.limits(), asked.effort);
    if (small.stopped_early)
      cli::warn(each.id +
                ": the time limit was reached; the result is sound, but could be smaller");
    std::optional<fs::path> folder;
    if (format) {
      std::string name = cli::safe_file_name(each.id);
      for (std::size_t copy = 2; !taken.insert(name).second; ++copy)
        name = fmt::format("{}_{}", cli::safe_file_name(each.id), copy);
      folder = root / name;
      write_task(asked, *folder, *format, each.id, small);
    }
    if (asked.json)
      entries.push_back(as_json(each.id, small, folder));
    else
      cli::print(as_text(each.id, net, small, folder));
  }
  if (asked.json)
    cli::print(json::array(entries).text() + '\n');
}

} // namespace pn_reduce
