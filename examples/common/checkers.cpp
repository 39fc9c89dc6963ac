// SPDX-License-Identifier: BSL-1.0
#include "common/checking.hpp"
#include "common/external_checkers.hpp"
#include "common/program.hpp"

#include <pnslice/check/combined_checker.hpp>
#include <pnslice/check/portfolio.hpp>
#include <pnslice/workflow/check_model.hpp>

#include <array>

#ifdef PNSLICE_HAS_CADICAL
#include <pnslice/check/techniques/prefix_cadical.hpp>
#endif

namespace cli {
namespace {

/// Prints each distinct warning of its verdicts.
pnslice::any_checker printing_warnings(const pnslice::combined_checker& tool) {
  return {tool.name(), [tool](const auto& net, auto questions, const auto& bounds) {
            auto answers = tool.check_all(net, questions, bounds);
            for (const auto& found : answers)
              if (found.known() && !found.value().warning.empty())
                warn_all({&found.value().warning, 1});
            return answers;
          }};
}

} // namespace

pnslice::portfolio checker_options::builtin() const {
  pnslice::portfolio tool{.options = search, .on_statistics = on_statistics};
  if (!techniques.empty())
    tool.techniques = pnslice::techniques_named(techniques);
#ifdef PNSLICE_HAS_CADICAL
  for (pnslice::any_technique& each : tool.techniques)
    if (each.name() == pnslice::techniques::prefix::name && uses_sat)
      each = pnslice::techniques::prefix_with_cadical();
#endif
  return tool;
}

pnslice::any_checker checker_options::make() const {
  constexpr std::array<std::string_view, 4> known{"builtin", "lola", "apt", "mcc:FOLDER"};
  std::vector<pnslice::any_checker> checkers;
  for (const std::string& name : names) {
    if (name.starts_with("mcc:"))
      checkers.push_back(installed_contest_tool(name.substr(name.find(':') + 1)));
    else if (pnslice::detail::position_of(name, known, "checker") == 0)
      checkers.emplace_back(builtin());
    else
      checkers.push_back(name == "lola" ? installed_lola(lola_program) : installed_apt(apt_jar));
  }
  if (!techniques.empty() && std::ranges::count(names, "builtin") == 0)
    throw pnslice::input_error("--techniques chooses among those of the checker builtin");
  if (cross_check && checkers.size() < 2)
    throw pnslice::input_error(
        "--cross-check needs two checkers or more, as in --checker builtin,lola");
  using mode = pnslice::combined_checker::mode;
  return printing_warnings(pnslice::combined_checker(
      std::move(checkers), cross_check ? mode::cross_check : mode::first_supporting));
}

pnslice::check_options checker_options::for_model(const pnslice::limits& bounds) const {
  const bool is_builtin_alone = names == std::vector<std::string>{"builtin"} && !cross_check;
  return {.time = bounds.time,
          .memory = bounds.memory,
          .stop = bounds.stop,
          .on_progress = bounds.on_progress,
          .builtin = builtin(),
          .checker = is_builtin_alone ? std::nullopt : std::optional(make())};
}

} // namespace cli
