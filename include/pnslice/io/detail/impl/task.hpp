// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/io/detail/apt/apt_writer.hpp>
#include <pnslice/io/detail/bytes/files.hpp>
#include <pnslice/io/detail/lola/lola_writer.hpp>
#include <pnslice/io/detail/pep/pep_writer.hpp>
#include <pnslice/io/detail/tasks/bound_as_place.hpp>
#include <pnslice/io/detail/tasks/inhibitors_apart.hpp>
#include <pnslice/io/detail/tasks/lola_formula.hpp>
#include <pnslice/io/detail/tasks/property_writer.hpp>
#include <pnslice/io/detail/writing/tool_limits.hpp>
#include <pnslice/io/property_set.hpp>
#include <pnslice/io/task.hpp>
#include <pnslice/io/write.hpp>
#include <pnslice/logic/text.hpp>

#include <algorithm>
#include <array>
#include <filesystem>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace pnslice {

namespace detail {

/// TAPAAL's editor drops a transition without arcs, and a formula for LoLA needs a place. A token
/// that stays where it is changes no run.
[[nodiscard]] inline petri_net with_anchor(const petri_net& net, net_format format) {
  std::vector<transition_id> orphans;
  for (const transition_id t : transitions(net))
    if (format == net_format::pnml && is_orphan(net, t))
      orphans.push_back(t);
  if (orphans.empty() && (net.place_count() != 0 || format == net_format::pnml))
    return net;
  net_builder builder = copy_of(net);
  const place_id anchor = builder.add_place(written_ids(net, is_printable).unused("anchor"), 1);
  for (const transition_id t : orphans)
    builder.add_read_arc(anchor, t);
  return std::move(builder).build();
}

[[nodiscard]] inline bool has_large_numbers(const formula& f) {
  return std::max(f.constant(), -f.constant()) >= most_in_32_bits ||
         std::ranges::any_of(f.operands(), has_large_numbers);
}

[[nodiscard]] inline std::vector<std::string> transition_ids(const petri_net& net) {
  std::vector<std::string> ids;
  for (const transition_id t : transitions(net))
    ids.emplace_back(net.id(t));
  return ids;
}

[[nodiscard]] inline checking_task lola_task(const petri_net& net, const formula& f) {
  const bool is_ltl = fragment_of(f) == fragment::beyond_ctl;
  if (is_ltl && mentions(f, formula::op::next))
    throw input_error("in LTL, LoLA takes every X in a deadlock for false; write pnml instead");
  net_and_formula task{net, f};
  if (f.kind() == formula::op::maximum && f.terms().empty()) { // LoLA crashes without a place.
    net_builder builder;
    task.formula = formula::maximum({{builder.add_place("bound")}}, f.constant());
    task.net = std::move(builder).build();
  }
  task.net = with_anchor(task.net, net_format::lola);
  checking_task files{
      {"model.lola", format_net(task.net, net_format::lola)},
      {"formula.task",
       format_formula(task.net, lola::adapted(task.net, task.formula), node_naming::ids) + '\n'}};
  files.transitions = transition_ids(task.net);
  if (is_ltl)
    files.warnings.emplace_back("LoLA's LTL engine is known to give wrong answers");
  return files;
}

[[nodiscard]] inline checking_task contest_task(const petri_net& net, const named_formula& asked) {
  net_and_formula task{net, asked.formula};
  std::vector<std::string> warnings;
  if (task.formula.kind() == formula::op::maximum && !is_plain_bound(task.formula)) {
    if (auto counted = bound_as_place(net, asked.formula))
      task = std::move(*counted);
    else
      warnings.emplace_back("the contest's XML has no bound that may be negative or beyond 64 "
                            "bits, so only pnslice reads this formula");
  }
  if (has_inhibiting_input(task.net))
    task = inhibitors_apart(task.net, task.formula).run();
  task.net = with_anchor(task.net, net_format::pnml);
  if (has_large_numbers(task.formula) || largest_number(task.net) > most_in_32_bits)
    throw input_error("the task has numbers of 2^31 or more, which TAPAAL and verifypn would wrap");
  const std::array property{named_formula{asked.id.empty() ? "formula" : asked.id, task.formula}};
  return {{"model.pnml", format_net(task.net)},
          {"formula.xml", format_property_set(task.net, property)},
          std::move(warnings),
          transition_ids(task.net)};
}

} // namespace detail

PNSLICE_API petri_net with_writable_ids(const petri_net& net, net_format format) {
  const detail::written_ids ids(net, [format](std::string_view id) {
    if (format == net_format::lola)
      return detail::lola::can_hold(id);
    if (format == net_format::apt)
      return detail::apt::can_hold(id);
    if (format == net_format::pep)
      return detail::pep::can_hold(id);
    if (format == net_format::tina)
      return detail::is_printable(id);
    // verifypn takes the blanks out of the names in a formula.
    return detail::xml_can_hold(id) && std::ranges::none_of(id, detail::is_blank);
  });
  return detail::copy_of(net,
                         [&](auto node) {
                           node_info info = net.info(node);
                           if (info.name.empty() && ids(node) != info.id)
                             info.name = info.id;
                           info.id = ids(node);
                           return info;
                         })
      .build();
}

PNSLICE_API checking_task format_task(const petri_net& net, const named_formula& asked,
                                      net_format format) {
  if (format != net_format::pnml && format != net_format::lola)
    throw input_error("a task is written as pnml or lola, not as " +
                      std::string(format_name(format)));
  const petri_net renamed = with_writable_ids(net, format);
  const formula plain = over_places(net, asked.formula);
  return format == net_format::lola ? detail::lola_task(renamed, plain)
                                    : detail::contest_task(renamed, {asked.id, plain});
}

PNSLICE_API void write_task(const checking_task& task, const std::filesystem::path& folder) {
  std::vector<detail::file_content> files{{folder / task.model.name, task.model.text},
                                          {folder / task.formula.name, task.formula.text}};
  for (const checking_task::file& each : task.others)
    files.push_back({folder / each.name, each.text});
  // A map shows that the folder holds a task of ours, which this one replaces in any format.
  std::vector<std::filesystem::path> obsolete;
  if (std::error_code missing; std::filesystem::exists(folder / "map.json", missing))
    for (const char* const name :
         {"model.pnml", "formula.xml", "model.lola", "formula.task", "map.json"})
      if (std::ranges::count(files, folder / name, &detail::file_content::path) == 0)
        obsolete.push_back(folder / name);
  detail::write_files(files, obsolete);
}

} // namespace pnslice
