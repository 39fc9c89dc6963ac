// SPDX-License-Identifier: BSL-1.0
#include "common/checking.hpp"

#include "common/external_checkers.hpp"
#include "common/net_io.hpp"
#include "common/program.hpp"

#include <pnslice/check/combined_checker.hpp>
#include <pnslice/check/embedded_checker.hpp>

#include <fmt/ranges.h>

#include <set>

namespace cli {
namespace {

/// Prints each distinct warning of its verdicts.
pnslice::any_checker with_warnings(const pnslice::combined_checker& tool) {
  return checker_wrapper{tool.name(), [tool](const auto& net, auto questions, const auto& bounds) {
                           auto answers = tool.check_all(net, questions, bounds);
                           std::set<std::string_view> seen{""};
                           for (const auto& found : answers)
                             if (found.known() && seen.insert(found.value().warning).second)
                               warn(found.value().warning);
                           return answers;
                         }};
}

} // namespace

pnslice::any_checker checker_options::make() const {
  constexpr std::array<std::string_view, 3> known{"builtin", "lola", "apt"};
  std::vector<pnslice::any_checker> checkers;
  for (const std::string& name : names) {
    if (pnslice::detail::position_of(name, known, "checker") == 0)
      checkers.emplace_back(pnslice::embedded_checker{search});
    else
      checkers.push_back(name == "lola" ? installed_lola(lola_program) : installed_apt(apt_jar));
  }
  if (cross_check && checkers.size() < 2)
    throw pnslice::input_error(
        "--cross-check needs two checkers or more, as in --checker builtin,lola");
  using mode = pnslice::combined_checker::mode;
  return with_warnings(pnslice::combined_checker(
      std::move(checkers), cross_check ? mode::cross_check : mode::first_supporting));
}

std::string value_text(const pnslice::petri_net& net, const pnslice::verdict::value_type& value,
                       std::string_view yes, std::string_view no) {
  if (const bool* holds = std::get_if<bool>(&value))
    return std::string(*holds ? yes : no);
  if (const auto* number = std::get_if<pnslice::wide_int>(&value))
    return fmt::format("{}", *number);
  if (const auto* sets = std::get_if<std::vector<pnslice::place_set>>(&value)) {
    std::string text;
    for (const pnslice::place_set& each : *sets)
      text += fmt::format("{}{{{}}}", text.empty() ? "" : ", ", shown_list(net, each, ", "));
    return '{' + text + '}';
  }
  return std::holds_alternative<pnslice::unbounded>(value) ? "+inf" : "undefined";
}

json value_json(const pnslice::petri_net& net, const pnslice::verdict::value_type& value) {
  if (const bool* holds = std::get_if<bool>(&value))
    return *holds;
  if (const auto* number = std::get_if<pnslice::wide_int>(&value))
    return json::number(*number);
  if (const auto* sets = std::get_if<std::vector<pnslice::place_set>>(&value))
    return json::array(
        *sets, [&](const pnslice::place_set& each) { return json::array(ids_of(net, each)); });
  return value_text(net, value);
}

} // namespace cli
