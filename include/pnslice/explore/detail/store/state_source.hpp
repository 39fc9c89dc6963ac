// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/explore/detail/store/marking_store.hpp>

#include <algorithm>
#include <bit>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

namespace pnslice::detail {

/// Numbered markings, of which one is at hand.
class marking_table {
public:
  marking_table(const marking& first, budget& meter)
      : first_(first), tokens_(first), store_(first, widths_for(first), meter) {}

  [[nodiscard]] const marking& tokens() const noexcept { return tokens_; }
  [[nodiscard]] marking_store& store() noexcept { return store_; }
  [[nodiscard]] std::uint32_t size() const noexcept { return store_.size(); }

  void go_to(std::uint32_t number) {
    store_.load(number, [&](std::uint32_t p, token_count count) { tokens_[p] = count; });
  }

  [[nodiscard]] std::uint32_t number_of(const marking& other) {
    return store_.add(1, [&](std::size_t /*i*/, auto edit) {
      for (std::uint32_t p = 0; p < other.size(); ++p)
        if (other[p] != tokens_[p])
          edit(p, other[p]);
    })[0];
  }

  [[nodiscard]] marking operator[](std::uint32_t number) const {
    marking found = first_;
    store_.for_each_difference(0, number,
                               [&](std::uint32_t p, token_count /*first*/, token_count count) {
                                 found[p] = count;
                                 return true;
                               });
    return found;
  }

private:
  static std::vector<unsigned> widths_for(const marking& first) {
    std::vector<unsigned> widths(first.size());
    std::ranges::transform(first, widths.begin(), [](token_count count) {
      return static_cast<unsigned>(std::bit_width(count | 1U));
    });
    return widths;
  }

  marking first_;
  marking tokens_;
  marking_store store_;
};

/// The states of a firing rule other than that of place/transition nets. It is an interface, so
/// that each search is compiled once for all such rules.
class state_source {
public:
  state_source(const state_source&) = delete;
  state_source& operator=(const state_source&) = delete;
  virtual ~state_source() { meter_.count_freed(counted_); }

  [[nodiscard]] virtual std::uint32_t size() const = 0;
  virtual void go_to(std::uint32_t state) = 0;
  /// Of the current state, in ascending order. A transition is there once for each way to fire it.
  [[nodiscard]] virtual std::span<const std::uint32_t> steps() = 0;
  /// The state after each of them.
  [[nodiscard]] virtual std::span<const std::uint32_t> targets() = 0;

  /// Whether more tokens on the place never hold back a step, or change what one does. It may say
  /// so only if its states are the markings of `store()`.
  [[nodiscard]] virtual bool is_harmless(std::uint32_t /*p*/) const { return false; }
  [[nodiscard]] marking_store& store() noexcept { return markings_.store(); }

  [[nodiscard]] const marking& tokens() const noexcept { return markings_.tokens(); }
  [[nodiscard]] marking marking_of(std::uint32_t state) const {
    return markings_[marking_number(state)];
  }

protected:
  state_source(const marking& first, budget& meter) : meter_(meter), markings_(first, meter) {}

  [[nodiscard]] virtual std::uint32_t marking_number(std::uint32_t state) const = 0;

  void count_steps(std::size_t edges) {
    const std::uint32_t fresh = size() - std::exchange(counted_, size());
    meter_.count_states(fresh);
    meter_.count_stored(fresh);
    meter_.count_edges(edges);
  }

  budget& meter_;
  marking_table markings_;

private:
  std::uint32_t counted_ = 0;
};

} // namespace pnslice::detail
