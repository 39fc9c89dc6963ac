// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/graph/petri_net.hpp>
#include <pnslice/logic/formula.hpp>
#include <pnslice/reduce/reduction_map.hpp>

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <variant>

namespace pnslice {

/// A net and a formula with the same verdict as the original ones.
struct reduced_net {
  /// It has no more places, transitions or arcs than the original, and is empty if there is a
  /// verdict.
  petri_net net;
  /// Over the places of `net`; a constant if there is a verdict.
  pnslice::formula formula;
  reduction_map origin;
  /// The truth of the formula or the value of the bound, if the structure decides it.
  std::optional<std::variant<bool, wide_int>> verdict;
  /// How often each rule applied, by name; rules that never did are left out.
  std::map<std::string, std::size_t> uses;
  /// A limit of the caller ended the work. The result is sound all the same.
  bool stopped_early = false;
};

} // namespace pnslice
