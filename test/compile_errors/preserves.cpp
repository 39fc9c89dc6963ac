// SPDX-License-Identifier: BSL-1.0
#include <pnslice/graph/petri_net.hpp>
#include <pnslice/slice/policy.hpp>

struct policy {
  static constexpr std::string_view name = "mine";
  pnslice::slice operator()(auto& engine, const pnslice::criterion& wanted) const;
};

auto kept = pnslice::compute_slice(pnslice::petri_net{}, {}, policy{});
