// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/budget.hpp>
#include <pnslice/graph/petri_net.hpp>

#include <cstddef>

// What a question's own nets count against its memory limit.
namespace pnslice::detail {

[[nodiscard]] inline std::size_t bytes_of(const petri_net& net) noexcept {
  constexpr std::size_t per_arc = 40;
  constexpr std::size_t per_node = 90;
  return per_arc * net.arc_count() + per_node * (net.place_count() + net.transition_count());
}

/// If not, the question goes to the net as it is.
[[nodiscard]] inline bool has_room_to_reduce(const petri_net& net, const limits& bounds) noexcept {
  constexpr std::size_t copies = 4;
  return !bounds.memory || copies * bytes_of(net) <= *bounds.memory;
}

/// Throws search_stopped if the net does not fit.
class net_on_budget {
public:
  net_on_budget(const petri_net& net, budget& meter) : meter_(meter), bytes_(bytes_of(net)) {
    budget_access::hold(meter, bytes_);
  }
  net_on_budget(const net_on_budget&) = delete;
  net_on_budget& operator=(const net_on_budget&) = delete;
  ~net_on_budget() { budget_access::release(meter_, bytes_); }

private:
  budget& meter_;
  std::size_t bytes_;
};

} // namespace pnslice::detail
