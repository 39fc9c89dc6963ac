// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/answer.hpp>
#include <pnslice/core/detail/api.hpp>
#include <pnslice/core/firing.hpp>
#include <pnslice/core/limits.hpp>
#include <pnslice/graph/petri_net.hpp>
#include <pnslice/logic/formula.hpp>

#include <memory>
#include <optional>
#include <string>
#include <utility>

namespace pnslice {

namespace detail {
struct diagram_owner;
}

/// Markings of one net as a decision diagram. A set, its copies and what is filtered from it share
/// their nodes, so only one thread at a time may use them. Sets that were built apart share
/// nothing.
class marking_set {
public:
  /// In decimal, as it may have thousands of digits. Throws `error` at the memory limit.
  [[nodiscard]] PNSLICE_API std::string count() const;
  /// Throws input_error for a marking with another number of places.
  [[nodiscard]] PNSLICE_API bool contains(const marking& tokens) const;
  /// Nothing if the set is empty.
  [[nodiscard]] PNSLICE_API std::optional<marking> example() const;

private:
  friend class reachable_set_builder;
  friend struct detail::diagram_owner;
  struct root;

  explicit marking_set(std::shared_ptr<const root> held) : root_(std::move(held)) {}

  std::shared_ptr<const root> root_;
};

/// The markings that meet a formula without temporal operators; any other throws input_error. The
/// memory limit stays the one that the set was built with.
[[nodiscard]] PNSLICE_API answer<marking_set>
filter(const marking_set& markings, const formula& condition, const limits& bounds = {});

/// Builds the reachable markings of a net by saturation. On an unbounded net, only a limit ends
/// that.
class reachable_set_builder {
public:
  /// Copies the net.
  PNSLICE_API explicit reachable_set_builder(const petri_net& net);

  /// After a time limit or a stop, the next call goes on from there. The first call's memory limit
  /// holds for all.
  [[nodiscard]] PNSLICE_API answer<marking_set> run(const limits& bounds = {});

private:
  std::shared_ptr<detail::diagram_owner> owner_;
};

} // namespace pnslice

#ifndef PNSLICE_COMPILED
#include <pnslice/symbolic/detail/impl/marking_set.hpp>
#endif
