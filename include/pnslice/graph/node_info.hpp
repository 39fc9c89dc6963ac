// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <optional>
#include <string_view>

namespace pnslice {

/// Where an editor drew a node; y grows downwards.
struct point {
  double x = 0;
  double y = 0;

  friend bool operator==(const point&, const point&) = default;
};

/// Stands for a label that is there but has no text, as APT allows.
inline constexpr std::string_view empty_label = "\"\"";

/// What a file says about a node, apart from its behaviour. An empty name or label is absent.
/// The texts are views: a builder copies them, and a net's stay valid until it is moved or
/// destroyed.
struct node_info {
  std::string_view id;
  std::string_view name{};
  std::string_view label{};
  std::optional<point> position{};

  friend bool operator==(const node_info&, const node_info&) = default;
};

} // namespace pnslice
