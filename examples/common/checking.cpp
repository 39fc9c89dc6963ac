// SPDX-License-Identifier: BSL-1.0
#include "common/checking.hpp"

#include "common/net_io.hpp"

namespace cli {

void add_warnings(std::vector<json::member>& members, std::span<const std::string> warnings) {
  if (!warnings.empty())
    members.emplace_back("warnings", json::array(warnings));
}

json value_json(const pnslice::petri_net& net, const pnslice::verdict::value_type& value) {
  if (const bool* holds = std::get_if<bool>(&value))
    return *holds;
  if (const auto* number = std::get_if<pnslice::wide_int>(&value))
    return json::number(*number);
  if (const auto* count = std::get_if<pnslice::huge_count>(&value))
    return json::number(count->digits);
  if (const auto* sets = std::get_if<std::vector<pnslice::place_set>>(&value))
    return json::array(
        *sets, [&](const pnslice::place_set& each) { return json::array(ids_of(net, each)); });
  return format_value(net, value);
}

} // namespace cli
