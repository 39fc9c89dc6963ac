// SPDX-License-Identifier: BSL-1.0
#include "pn_reduce/tasks.hpp"

#include "common/examinations.hpp"
#include "common/node_texts.hpp"
#include "common/output_files.hpp"
#include "common/signals.hpp"

#include <pnslice/check/global_properties.hpp>
#include <pnslice/io/losses.hpp>
#include <pnslice/workflow/reduced_task.hpp>

#include <fmt/format.h>

#include <set>

namespace pn_reduce {
namespace {

namespace fs = std::filesystem;
using cli::json;
using pnslice::net_format;

using pnslice::reduced_net;

std::optional<net_format> format_named(const std::string& name) {
  if (!pnslice::detail::is_one_of(name, "pnml", "lola", "none"))
    throw pnslice::input_error("--format takes pnml, lola or none, not " +
                               pnslice::detail::quote(name));
  if (name == "none")
    return std::nullopt;
  return pnslice::format_named(name);
}

void save(const request& asked, const cli::output_folder& root, const fs::path& folder,
          const pnslice::checking_task& task) {
  if (std::error_code missing; fs::is_symlink(folder, missing))
    throw pnslice::output_error(folder.string() + ": cannot write: it is a symbolic link");
  // The files of either format are replaced or removed.
  for (const char* const name :
       {"model.pnml", "formula.xml", "model.lola", "formula.task", "map.json"}) {
    if (asked.formulas.file)
      cli::refuse_to_overwrite({.path = *asked.formulas.file}, folder / name);
    root.prepare(folder / name);
  }
  const cli::signal_postponement postponement;
  write_task(task, folder);
  root.mark(folder / "map.json");
}

std::vector<pnslice::named_formula> formulas_of(const request& asked, const pnslice::model& input) {
  if (!asked.examination)
    return asked.formulas.read(input, asked.source.limits());
  return {{*asked.examination,
           formula_for(input.bare_net(), cli::examinations_named(*asked.examination)[0].question)}};
}

pnslice::verdict::value_type value_of(const reduced_net& decided) {
  return std::visit([](auto value) { return pnslice::verdict::value_type(value); },
                    *decided.verdict);
}

json as_json(const std::string& id, const reduced_net& small, const std::optional<fs::path>& folder,
             std::span<const std::string> warnings) {
  return cli::with_warnings(
      {{"id", id},
       {"places", small.net.place_count()},
       {"transitions", small.net.transition_count()},
       {"verdict", small.verdict ? cli::node_texts(small.net).value_json(value_of(small)) : json()},
       {"rules", json::object({small.uses.begin(), small.uses.end()})},
       {"stopped_early", small.stopped_early},
       {"output", folder ? json(folder->string()) : json()}},
      warnings);
}

std::string as_text(const std::string& id, const pnslice::reduced_task& made,
                    const std::optional<fs::path>& folder) {
  const reduced_net& small = made.reduced;
  std::string text = small.verdict
                         ? fmt::format("{}: {}, by the structure alone\n", id,
                                       format_value(small.net, value_of(small), "TRUE", "FALSE"))
                         : fmt::format("{}: {} of {} places and {} of {} transitions are left\n",
                                       id, small.net.place_count(), made.places_before,
                                       small.net.transition_count(), made.transitions_before);
  for (const auto& [rule, uses] : small.uses)
    text += fmt::format("  {}: {}\n", rule, uses);
  return folder ? text + fmt::format("  written to {}\n", folder->string()) : text;
}

} // namespace

void write_tasks(const request& asked) {
  const std::optional<net_format> format = format_named(asked.format);
  const pnslice::model input = asked.source.open_to_fire();
  const cli::output_folder root(asked.source, asked.source.output_folder(asked.output));
  if (const auto lost =
          pnslice::loss_warning(losses(input.file().skeleton(), whole(input.bare_net())));
      lost && format)
    cli::warn_all({&*lost, 1});
  std::set<std::string> taken;
  std::vector<json> entries;
  for (const pnslice::named_formula& each : formulas_of(asked, input)) {
    const pnslice::reduced_task made =
        reduce_to_task(input, each, format, asked.limits.limits(), {.effort = asked.effort});
    std::vector<std::string> warnings =
        made.files ? made.files->warnings : std::vector<std::string>();
    if (made.reduced.stopped_early)
      warnings.emplace_back(
          "the time limit was reached; the result is sound, but could be smaller");
    for (std::string& warning : warnings)
      cli::warn(warning.insert(0, each.id + ": "));
    std::optional<fs::path> folder;
    if (made.files) {
      std::string name = cli::safe_file_name(each.id);
      for (std::size_t copy = 2; !taken.insert(name).second; ++copy)
        name = fmt::format("{}_{}", cli::safe_file_name(each.id), copy);
      folder =
          root.path() / root.free_name(name, name + '_' + asked.source.stem(), {{"/map.json"}});
      save(asked, root, *folder, *made.files);
    }
    if (asked.json)
      entries.push_back(as_json(each.id, made.reduced, folder, warnings));
    else
      cli::print(as_text(pnslice::detail::one_line(each.id), made, folder));
  }
  if (asked.json)
    cli::print(json::array(entries).text() + '\n');
}

} // namespace pn_reduce
