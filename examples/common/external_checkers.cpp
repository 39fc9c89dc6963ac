// SPDX-License-Identifier: BSL-1.0
#include "common/external_checkers.hpp"

#include "common/checking.hpp"
#include "common/program.hpp"
#include "common/signals.hpp"

#include <pnslice/external/apt.hpp>
#include <pnslice/external/lola.hpp>
#include <pnslice/external/mcc.hpp>

namespace cli {
namespace {

pnslice::any_checker with_tidy_interrupts(const pnslice::any_checker& tool) {
  return {tool.name(), [tool](const auto& net, auto questions, const pnslice::limits& bounds) {
            return tool.check_all(net, questions, interruptible(bounds).limits());
          }};
}

template <pnslice::checker Checker>
pnslice::any_checker installed(Checker tool) {
  if (const auto problem = tool.missing())
    throw pnslice::input_error(*problem);
  return with_tidy_interrupts(std::move(tool));
}

} // namespace

pnslice::any_checker installed_lola(const std::string& program) {
  return installed(pnslice::lola_checker{program});
}

pnslice::any_checker installed_contest_tool(const std::string& folder) {
  return installed(pnslice::mcc_checker{folder});
}

pnslice::any_checker installed_apt(const std::string& jar) {
  return installed(pnslice::apt_checker{jar});
}

} // namespace cli
