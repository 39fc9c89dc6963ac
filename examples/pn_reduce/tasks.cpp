// SPDX-License-Identifier: BSL-1.0
#include "pn_reduce/tasks.hpp"

#include "common/checking.hpp"
#include "common/examinations.hpp"
#include "common/signals.hpp"

#include <pnslice/check/global_properties.hpp>
#include <pnslice/colour/unfold.hpp>
#include <pnslice/io/task.hpp>
#include <pnslice/reduce/reduce.hpp>
#include <pnslice/workflow/witness_map.hpp>

#include <fmt/format.h>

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

pnslice::checking_task task_for(const std::string& id, const reduced_net& small,
                                net_format format) {
  try {
    return format_task(small.net, {id, small.formula}, format);
  } catch (const pnslice::input_error& failure) {
    throw pnslice::input_error(pnslice::detail::one_line(id) + ": " + failure.what());
  }
}

void save(const request& asked, const fs::path& folder, const pnslice::checking_task& task) {
  if (std::error_code missing; fs::is_symlink(folder, missing))
    throw pnslice::output_error(folder.string() + ": cannot write: it is a symbolic link");
  for (const std::string& name : {task.model.name, task.formula.name, task.others.at(0).name}) {
    cli::refuse_to_overwrite(asked.source, folder / name);
    if (asked.formulas.file)
      cli::refuse_to_overwrite({.path = *asked.formulas.file}, folder / name);
    cli::prepare_file(folder / name);
  }
  const cli::signal_postponement postponement;
  write_task(task, folder);
}

std::vector<pnslice::named_formula> formulas_of(const request& asked, const petri_net& net) {
  if (!asked.examination)
    return asked.formulas.read(net, asked.source.limits());
  return {{*asked.examination,
           formula_for(net, cli::examinations_named(*asked.examination)[0].question)}};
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
                                       format_value(net, value_of(small), "TRUE", "FALSE"))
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
  const cli::any_net input = asked.source.read_any();
  const fs::path root = asked.source.output_folder(asked.output);
  std::set<std::string> taken;
  std::vector<json> entries;
  for (const pnslice::named_formula& each : formulas_of(asked, input.file.net)) {
    std::optional<pnslice::unfolded_net> unfolded;
    if (input.coloured)
      unfolded = asked.source.unfold(*input.coloured, unfolding_for(*input.coloured, each.formula));
    const petri_net& net = unfolded ? unfolded->net : input.file.net;
    const pnslice::formula plain = unfolded ? unfolded->translate(each.formula) : each.formula;
    const reduced_net small = reduce(net, plain, asked.limits.limits(), {.effort = asked.effort});
    if (small.stopped_early)
      cli::warn(each.id +
                ": the time limit was reached; the result is sound, but could be smaller");
    std::optional<fs::path> folder;
    if (format) {
      std::string name = cli::safe_file_name(each.id);
      for (std::size_t copy = 2; !taken.insert(name).second; ++copy)
        name = fmt::format("{}_{}", cli::safe_file_name(each.id), copy);
      folder = root / name;
      pnslice::checking_task task = task_for(each.id, small, *format);
      const auto step_of = [&](pnslice::transition_id t) {
        if (!unfolded)
          return std::string(net.id(t));
        const pnslice::transition_id coloured = unfolded->origin(t);
        return std::string(input.file.net.id(coloured)) +
               input.coloured->format_binding(coloured, unfolded->bindings[index(t)]);
      };
      task.others = {{"map.json", format_witness_map(net, plain, small, task, step_of)}};
      cli::warn_of_losses(input.file, whole(input.file.net));
      for (const std::string& warning : task.warnings)
        cli::warn(each.id + ": " + warning);
      save(asked, *folder, task);
    }
    if (asked.json)
      entries.push_back(as_json(each.id, small, folder));
    else
      cli::print(as_text(pnslice::detail::one_line(each.id), net, small, folder));
  }
  if (asked.json)
    cli::print(json::array(entries).text() + '\n');
}

} // namespace pn_reduce
