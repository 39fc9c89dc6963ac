// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/budget.hpp>
#include <pnslice/graph/detail/compact_net.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

namespace pnslice::detail {

/// A marking and the transitions enabled in it. Changing a place updates only those that it guards.
class cursor {
public:
  cursor(const compact_net& net, budget& meter)
      : net_(net), meter_(meter), tokens_(net.initial), blocks_(net.transition_count()),
        position_(net.transition_count()) {
    for (std::uint32_t t = 0; t < net.transition_count(); ++t) {
      for (const compact_net::guard& guard : net.guards[t])
        blocks_[t] += guard.blocks(tokens_[guard.place]) ? 1U : 0U;
      if (blocks_[t] == 0)
        enable(t);
    }
    heaviest_guard_.resize(net.place_count());
    for (std::uint32_t t = 0; t < net.transition_count(); ++t)
      for (const compact_net::guard& guard : net.guards[t])
        heaviest_guard_[guard.place] = std::max(heaviest_guard_[guard.place], guard.weight);
    for (std::uint32_t p = 0; p < net.place_count(); ++p) {
      if (heaviest_guard_[p] == 1)
        for (const compact_net::link& consumer : net.consumers[p])
          plain_consumers_.push(consumer.transition);
      plain_consumers_.end_row();
    }
    for (const token_count tokens : tokens_) {
      total_ += tokens;
      peak_ = std::max(peak_, tokens);
    }
  }

  [[nodiscard]] const marking& tokens() const noexcept { return tokens_; }
  [[nodiscard]] place_id fullest_place() const {
    return to_id<place_id>(
        static_cast<std::size_t>(std::ranges::max_element(tokens_) - tokens_.begin()));
  }
  /// In no particular order.
  [[nodiscard]] std::span<const std::uint32_t> enabled() const noexcept { return enabled_; }
  [[nodiscard]] bool is_enabled(std::uint32_t t) const noexcept { return blocks_[t] == 0; }
  [[nodiscard]] wide_int total() const noexcept { return total_; }
  /// The most that one place has held so far.
  [[nodiscard]] token_count peak() const noexcept { return peak_; }

  /// Tells `watcher` which places were set since the time `seen`, which then becomes the present.
  template <class Watcher>
  void report_changes(Watcher& watcher, std::uint64_t& seen) const {
    if (sets_ - seen > lately_set_.size())
      watcher.notice_all();
    else
      for (; seen != sets_; ++seen)
        watcher.notice(lately_set_[seen % lately_set_.size()]);
    seen = sets_;
  }

  void set(std::uint32_t p, token_count after) {
    lately_set_[sets_++ % lately_set_.size()] = p;
    const token_count before = std::exchange(tokens_[p], after);
    total_ += wide_int{after} - before;
    peak_ = std::max(peak_, after);
    const token_count low = std::min(before, after);
    if (low >= heaviest_guard_[p])
      return;
    const token_count span = std::max(before, after) - low;
    if (heaviest_guard_[p] != 1)
      update(net_.consumers[p], low, span, after > before);
    else if (span != 0)
      update_all(plain_consumers_[p], after > before);
    update(net_.inhibited[p], low, span, after < before);
  }

  void fire(std::uint32_t t) {
    for (const compact_net::change& change : net_.changes[t])
      set(change.place, change.applied_to(tokens_[change.place]));
  }

  void unfire(std::uint32_t t) {
    for (const compact_net::change& change : net_.changes[t])
      set(change.place, change.raises ? tokens_[change.place] - change.amount
                                      : tokens_[change.place] + change.amount);
  }

  void reset() {
    meter_.note(net_.place_count());
    for (std::uint32_t p = 0; p < net_.place_count(); ++p)
      if (tokens_[p] != net_.initial[p])
        set(p, net_.initial[p]);
  }

  /// Calls `look()` with the tokens as they are after `t`; the enabled transitions stay as they
  /// are.
  template <class Look>
  auto peek(std::uint32_t t, Look look) {
    for (const compact_net::change& change : net_.changes[t])
      tokens_[change.place] = change.applied_to(tokens_[change.place]);
    const auto seen = look();
    for (const compact_net::change& change : net_.changes[t])
      tokens_[change.place] += change.raises ? -change.amount : change.amount;
    return seen;
  }

private:
  void enable(std::uint32_t t) {
    position_[t] = static_cast<std::uint32_t>(enabled_.size());
    enabled_.push_back(t);
  }

  void disable(std::uint32_t t) noexcept {
    enabled_[position_[t]] = enabled_.back();
    position_[enabled_.back()] = position_[t];
    enabled_.pop_back();
  }

  /// Handles the guards whose weight is above `low` by at most `span`.
  void update(std::span<const compact_net::link> guards, token_count low, token_count span,
              bool lifted) {
    meter_.note(guards.size());
    for (const compact_net::link& guard : guards) {
      if (guard.weight - low - 1 < span)
        lifted ? lift(guard.transition) : block(guard.transition);
    }
  }

  void update_all(std::span<const std::uint32_t> transitions, bool lifted) {
    meter_.note(transitions.size());
    if (lifted)
      std::ranges::for_each(transitions, [&](std::uint32_t t) { lift(t); });
    else
      std::ranges::for_each(transitions, [&](std::uint32_t t) { block(t); });
  }

  void lift(std::uint32_t t) {
    if (--blocks_[t] == 0) [[unlikely]]
      enable(t);
  }

  void block(std::uint32_t t) noexcept {
    if (blocks_[t]++ == 0) [[unlikely]]
      disable(t);
  }

  const compact_net& net_;
  budget& meter_;
  marking tokens_;
  std::vector<token_count> heaviest_guard_;
  jagged_array<std::uint32_t>
      plain_consumers_;               // Of places whose guards all weigh 1, the usual case.
  std::vector<std::uint32_t> blocks_; // How many guards block each transition.
  std::vector<std::uint32_t> position_;
  std::vector<std::uint32_t> enabled_;
  wide_int total_ = 0;
  token_count peak_ = 0;
  std::uint64_t sets_ = 0;
  std::array<std::uint32_t, 256> lately_set_{};
};

} // namespace pnslice::detail
