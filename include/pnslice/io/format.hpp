// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/detail/nearest_name.hpp>
#include <pnslice/core/error.hpp>

#include <array>
#include <cstddef>
#include <string_view>

namespace pnslice {

enum class net_format {
  /// ISO PNML, and the dialects close to it.
  pnml,
  /// The PNML dialect of the PIPE editor.
  pipe,
  lola,
  apt,
  /// Tina's .net; its name is "net".
  tina,
  /// PEP's low-level nets; its name is "ll_net".
  pep,
};

namespace detail {

inline constexpr std::array<std::string_view, 6> format_names{"pnml", "pipe", "lola",
                                                              "apt",  "net",  "ll_net"};

} // namespace detail

inline constexpr std::array all_formats{net_format::pnml, net_format::pipe, net_format::lola,
                                        net_format::apt,  net_format::tina, net_format::pep};

[[nodiscard]] constexpr std::string_view format_name(net_format format) {
  return detail::format_names.at(static_cast<std::size_t>(format));
}

/// Throws an input_error that suggests the nearest name.
[[nodiscard]] inline net_format format_named(std::string_view name) {
  return static_cast<net_format>(detail::position_of(name, detail::format_names, "format"));
}

} // namespace pnslice
