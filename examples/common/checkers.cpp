// SPDX-License-Identifier: BSL-1.0
#include "common/checking.hpp"
#include "common/external_checkers.hpp"
#include "common/program.hpp"

#include <pnslice/check/combined_checker.hpp>
#include <pnslice/check/portfolio.hpp>

#include <array>
#include <set>

namespace cli {
namespace {

/// Prints each distinct warning of its verdicts.
pnslice::any_checker with_warnings(const pnslice::combined_checker& tool) {
  return {tool.name(), [tool](const auto& net, auto questions, const auto& bounds) {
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
      checkers.emplace_back(pnslice::portfolio{techniques.empty()
                                                   ? pnslice::builtin_techniques()
                                                   : pnslice::techniques_named(techniques),
                                               search, on_statistics});
    else
      checkers.push_back(name == "lola" ? installed_lola(lola_program) : installed_apt(apt_jar));
  }
  if (!techniques.empty() && std::ranges::count(names, "builtin") == 0)
    throw pnslice::input_error("--techniques chooses among those of the checker builtin");
  if (cross_check && checkers.size() < 2)
    throw pnslice::input_error(
        "--cross-check needs two checkers or more, as in --checker builtin,lola");
  using mode = pnslice::combined_checker::mode;
  return with_warnings(pnslice::combined_checker(
      std::move(checkers), cross_check ? mode::cross_check : mode::first_supporting));
}

pnslice::any_checker checker_options::make_for(const pnslice::coloured_net& net) const {
  pnslice::portfolio tool{techniques.empty() ? pnslice::builtin_techniques()
                                             : pnslice::techniques_named(techniques),
                          search, on_statistics};
  if (names != std::vector<std::string>{"builtin"})
    tool.techniques = {pnslice::any_technique(make())};
  return {"builtin",
          [tool, &net](const pnslice::petri_net& /*shape*/, auto questions, const auto& bounds) {
            return tool.check_coloured(net, questions, bounds);
          }};
}

} // namespace cli
