// SPDX-License-Identifier: BSL-1.0
#include "pn_check/report.hpp"

#include <pnslice/check/detail/evidence/run_room.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace pn_check {
namespace {

/// A value is copied as it is put together.
constexpr std::size_t copies_of_json = 8;

std::string column_for(std::string_view id) {
  return id.empty() ? "-" : pnslice::detail::one_line(id, " ");
}

std::string upper_end_of(const pnslice::value_range& interval) {
  return interval.most ? fmt::format("{}", *interval.most) : "+inf";
}

std::vector<std::pair<std::string, std::uint64_t>>
totals_of(const pnslice::search_statistics& cost) {
  std::vector<std::pair<std::string, std::uint64_t>> totals{
      {"markings_visited", cost.totals.markings_visited},
      {"peak_markings_stored", cost.totals.peak_markings_stored},
      {"edges", cost.totals.edges}};
  if (std::ranges::count(cost.techniques, "prefix", &pnslice::technique_statistics::name) != 0)
    totals.emplace_back("events", cost.totals.events);
  return totals;
}

} // namespace

report::report(const request& asked, const pnslice::model& input,
               const pnslice::search_statistics& cost)
    : asked_(asked), net_(input.bare_net()), shown_(input, asked.source.use_names), cost_(cost),
      bytes_left_(*asked.limits.limits().memory / copies_of_json) {}

void report::print_statistics(std::string_view id) const {
  if (!asked_.statistics)
    return;
  const std::string lead = "STATISTICS " + column_for(id);
  for (const pnslice::technique_statistics& each : cost_.techniques)
    cli::inform(fmt::format("{} {} seconds={:.3f} work={} markings_visited={} edges={}", lead,
                            each.name, each.time.count(), each.work, each.markings_visited,
                            each.edges));
  std::string totals = lead + " total";
  for (const auto& [name, count] : totals_of(cost_))
    totals += fmt::format(" {}={}", name, count);
  cli::inform(totals);
}

void report::add(std::string_view kind, outcome result) {
  if (result.found.known() && !result.found.value().warning.empty())
    cli::warn_all({&result.found.value().warning, 1});
  asked_.json ? keep_json(result) : print(kind, result);
  std::ranges::for_each(result.warnings, cli::warn);
}

void report::keep_json(outcome& result) {
  std::size_t size = 0;
  if (asked_.witness && result.found.known()) {
    const pnslice::verdict& found = result.found.value();
    if (found.witness)
      size += shown_.json_size(*found.witness, found.bindings);
    if (found.cycle)
      size += shown_.json_size(*found.cycle, found.cycle_bindings);
  }
  if (size > bytes_left_) {
    result.found = pnslice::detail::without_runs(std::move(result.found).value());
    result.warnings.push_back(fmt::format(
        "{}: no witness: as JSON it would exceed the memory limit; text has room for it",
        result.id));
  } else {
    bytes_left_ -= size;
  }
  entries_.emplace(result.position, as_json(result));
}

void report::print(std::string_view kind, const outcome& result) const {
  const std::string column = column_for(result.id);
  if (!result.found.known()) {
    const pnslice::unknown& why = result.found.failure();
    cli::print(fmt::format("{} {} CANNOT_COMPUTE\n", kind, column));
    return cli::warn(fmt::format("{}: {}{}", result.id, why.reason,
                                 why.interval
                                     ? fmt::format("; the bound is in [{}, {}]",
                                                   why.interval->least, upper_end_of(*why.interval))
                                     : ""));
  }
  const pnslice::verdict& found = result.found.value();
  cli::print(fmt::format("{} {} {} TECHNIQUES {}\n", kind, column,
                         format_value(net_, found.value, "TRUE", "FALSE"), found.techniques));
  const auto print_run = [&](std::string_view word, const auto& run, const auto& bindings) {
    if (!asked_.witness || !run)
      return;
    cli::print(fmt::format("{} {}{}", word, column, run->empty() ? "" : " "));
    shown_.print(*run, bindings);
    cli::print("\n");
  };
  print_run("WITNESS", found.witness, found.bindings);
  print_run("CYCLE", found.cycle, found.cycle_bindings);
  for (const pnslice::reason& each : found.reasons)
    cli::print(fmt::format("BECAUSE {} {}\n", column, pnslice::detail::one_line(each.text)));
}

void report::finish() const {
  if (!asked_.json)
    return;
  cli::print("[");
  for (auto each = entries_.begin(); each != entries_.end(); ++each) {
    cli::print(each == entries_.begin() ? "" : ", ");
    cli::print(each->second.text());
  }
  cli::print("]\n");
}

cli::json report::as_json(const outcome& result) const {
  using cli::json;
  std::vector<json::member> members{{"id", result.id}};
  if (result.found.known()) {
    const pnslice::verdict& found = result.found.value();
    members.emplace_back("verdict", shown_.value_json(found.value));
    members.emplace_back("techniques", json::array(pnslice::detail::split(found.techniques, ' ')));
    if (asked_.witness)
      members.emplace_back(
          "witness", found.witness ? shown_.steps_json(*found.witness, found.bindings) : json());
    if (asked_.witness && found.cycle)
      members.emplace_back("cycle", shown_.steps_json(*found.cycle, found.cycle_bindings));
    if (asked_.explain)
      members.emplace_back("because", json::array(found.reasons, [](const pnslice::reason& each) {
                             return pnslice::detail::one_line(each.text);
                           }));
  } else {
    members.emplace_back("verdict", json());
    members.emplace_back("reason", result.found.failure().reason);
    if (const auto& interval = result.found.failure().interval)
      members.emplace_back(
          "interval",
          json::array(std::array{json::number(interval->least),
                                 interval->most ? json::number(*interval->most) : json("+inf")}));
  }
  if (const auto totals = totals_of(cost_); asked_.statistics)
    members.emplace_back("statistics", json::object({totals.begin(), totals.end()}));
  return shown_.answer(std::move(members), result.warnings);
}

} // namespace pn_check
