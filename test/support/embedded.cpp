// SPDX-License-Identifier: BSL-1.0
#include "support/checking.hpp"

#include <pnslice/check/embedded_checker.hpp>
#include <pnslice/workflow/check_reduced.hpp>
#include <pnslice/workflow/check_sliced.hpp>

#include <fmt/format.h>

namespace test {

using namespace pnslice;

any_checker embedded(const search_options& options) {
  return embedded_checker{options};
}

answer<verdict> check(const any_checker& tool, const petri_net& net, const formula& f, first shrink,
                      const limits& bounds) {
  if (shrink == first::reduce)
    return check_reduced(tool, net, f, bounds);
  return shrink == first::slice ? check_sliced(tool, net, f, bounds) : tool.check(net, f, bounds);
}

std::string text_of(const answer<verdict>& found) {
  if (!found.known())
    return "unknown: " + found.failure().reason;
  if (const bool* holds = std::get_if<bool>(&found.value().value))
    return *holds ? "TRUE" : "FALSE";
  if (std::holds_alternative<not_applicable>(found.value().value))
    return "undefined";
  const auto* number = std::get_if<wide_int>(&found.value().value);
  return number == nullptr ? "+inf" : fmt::format("{}", *number);
}

} // namespace test
