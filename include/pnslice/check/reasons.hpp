// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/check/checker.hpp>
#include <pnslice/check/reason.hpp>
#include <pnslice/core/detail/api.hpp>

#include <functional>
#include <string>
#include <vector>

namespace pnslice {

class coloured_net;

struct reason_options {
  /// What to call a node; by default what `node_speller` does.
  std::function<std::string(node_id)> name_of{};
};

/// Why the verdict holds: a run, invariants, traps or siphons, each checked on the net itself.
/// Where a few seconds find no such reason, it says in plain words what was searched.
[[nodiscard]] PNSLICE_API std::vector<reason>
reasons_for(const petri_net& net, const question& asked, const verdict& found,
            const limits& bounds = {}, const reason_options& options = {});

/// The same about single colours and bindings, if the unfolding is small, and without nodes.
[[nodiscard]] PNSLICE_API std::vector<reason> reasons_for(const coloured_net& net,
                                                          const question& asked,
                                                          const verdict& found,
                                                          const limits& bounds = {});

} // namespace pnslice

#ifndef PNSLICE_COMPILED
#include <pnslice/check/detail/impl/reasons.hpp>
#endif
