// SPDX-License-Identifier: BSL-1.0
#include "common/checking.hpp"

#include <pnslice/check/embedded_checker.hpp>

namespace cli {

pnslice::any_checker builtin_checker(const pnslice::search_options& options) {
  return pnslice::embedded_checker{options};
}

std::string value_text(const pnslice::verdict::value_type& value, std::string_view yes,
                       std::string_view no) {
  if (const bool* holds = std::get_if<bool>(&value))
    return std::string(*holds ? yes : no);
  const auto* number = std::get_if<pnslice::wide_int>(&value);
  return number == nullptr ? "+inf" : fmt::format("{}", *number);
}

json value_json(const pnslice::verdict::value_type& value) {
  if (const bool* holds = std::get_if<bool>(&value))
    return *holds;
  const auto* number = std::get_if<pnslice::wide_int>(&value);
  return number == nullptr ? json("+inf") : json::number(*number);
}

} // namespace cli
