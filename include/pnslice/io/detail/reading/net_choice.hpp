// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/io/detail/xml/xml.hpp>
#include <pnslice/io/net_file.hpp>

#include <algorithm>
#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

// The errors for a file in which the wanted id picks no single net.
namespace pnslice::detail {

[[nodiscard]] inline std::string short_list_of(std::span<const std::string> ids) {
  constexpr std::size_t most_listed = 10;
  std::string list;
  for (const std::string& id : ids.first(std::min(ids.size(), most_listed)))
    list += (list.empty() ? "" : ", ") + quote(id);
  return ids.size() > most_listed ? list + ", ..." : list;
}

[[noreturn]] inline void refuse_several_nets(xml_element second, std::vector<std::string> ids) {
  const parse_error cause = second.source().error_at(
      second.where(), "the file holds several nets; choose one with --net: " + short_list_of(ids));
  throw several_nets_error(cause, std::move(ids));
}

[[noreturn]] inline void refuse_missing_net(xml_element root, std::string_view wanted,
                                            std::span<const std::string> ids) {
  root.fail("there is no net with the id " + quote(wanted) + "; the file has " +
            short_list_of(ids));
}

} // namespace pnslice::detail
