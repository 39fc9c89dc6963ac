// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/budget.hpp>

#include <algorithm>
#include <bit>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <vector>

namespace pnslice::detail::symbolic {

/// A set of markings of the levels up to its own. Which level that is follows from its children.
using node = std::uint32_t;
inline constexpr node nothing = 0;
/// The one node below the lowest level.
inline constexpr node terminal = 1;

/// The results of operations on two nodes. It loses none between collections, since saturation
/// would repeat exponentially much.
class operation_cache {
public:
  struct key {
    /// Never `nothing`.
    node first;
    node second;
    std::uint32_t operation;

    friend bool operator==(const key&, const key&) = default;
  };

  explicit operation_cache(budget& meter) : meter_(meter), slots_(smallest, meter.memory()) {}

  [[nodiscard]] const node* find(const key& wanted) const noexcept {
    for (std::size_t at = home_of(wanted); slots_[at].given.first != nothing; at = after(at))
      if (slots_[at].given == wanted)
        return &slots_[at].result;
    return nullptr;
  }

  void insert(const key& given, node result) {
    if (8 * (count_ + 1) > 5 * slots_.size())
      rebuild(2 * slots_.size(), [](node same) { return same; });
    put({given, result});
  }

  /// After a collection: `moved(node)` is its new number, or `nothing` if it is gone.
  template <std::invocable<node> Moved>
  void renumber(Moved moved) {
    std::size_t kept = 0;
    for (const slot& each : slots_)
      kept += survives(each, moved) ? 1U : 0U;
    rebuild(std::bit_ceil(std::max(smallest, 2 * kept)), moved);
  }

  [[nodiscard]] std::size_t bytes() const noexcept { return slots_.size() * sizeof(slot); }

private:
  static constexpr std::size_t smallest = 64;

  struct slot {
    key given{};
    node result = nothing;
  };

  static bool survives(const slot& each, const auto& moved) {
    const auto stays = [&](node old) { return old == nothing || moved(old) != nothing; };
    return each.given.first != nothing && stays(each.given.first) && stays(each.given.second) &&
           stays(each.result);
  }

  /// The high bits of the hash, so that growing goes through both tables in order.
  [[nodiscard]] std::size_t home_of(const key& given) const noexcept {
    const std::uint64_t mixed =
        (std::uint64_t{given.first} << 32U | given.second) * 0x9E3779B97F4A7C15U;
    return ((mixed ^ mixed >> 32U) + given.operation) * 0xBF58476D1CE4E5B9U >> shift_;
  }
  [[nodiscard]] std::size_t after(std::size_t at) const noexcept {
    return (at + 1) & (slots_.size() - 1);
  }

  void put(const slot& entry) noexcept {
    std::size_t at = home_of(entry.given);
    while (slots_[at].given.first != nothing)
      at = after(at);
    slots_[at] = entry;
    ++count_;
  }

  void rebuild(std::size_t size, const auto& moved) {
    std::pmr::vector<slot> old(size, meter_.memory());
    old.swap(slots_);
    shift_ = 64 - static_cast<unsigned>(std::countr_zero(size));
    count_ = 0;
    meter_.note(size);
    for (const slot& each : old)
      if (survives(each, moved))
        put({{moved(each.given.first), moved(each.given.second), each.given.operation},
             moved(each.result)});
  }

  budget& meter_;
  std::pmr::vector<slot> slots_;
  unsigned shift_ = 64 - std::countr_zero(smallest);
  std::size_t count_ = 0;
};

} // namespace pnslice::detail::symbolic
