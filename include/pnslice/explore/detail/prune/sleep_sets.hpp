// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/explore/detail/prune/search_aid.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <set>
#include <span>
#include <utility>
#include <vector>

namespace pnslice::detail {

/// Godefroid's sleep sets, for a search that stores its states. Of two steps that commute, the
/// first sleeps after the second, since the other order leads to the same marking. A state keeps
/// only what sleeps on all ways into it, and what wakes after its visit is fired then.
///
/// A sleeper outside a state's stubborn set is forgotten there. So every edge is one of the search
/// without sleep sets, and none is fired twice.
class sleep_sets final : public search_aid {
public:
  sleep_sets(const compact_net& net, budget& meter)
      : net_(net), meter_(meter), states_(1, meter.memory()), sleepers_(meter.memory()),
        woken_(meter.memory()) {}

  std::span<const std::uint32_t> moves(std::uint32_t state, const cursor& /*here*/,
                                       std::span<const std::uint32_t> enough) override {
    passed_on_.assign(enough.begin(), enough.end());
    std::ranges::sort(passed_on_);
    keep_only_passed_on(current_ = state);
    states_[state].is_visited = true;
    fired_.clear();
    std::ranges::set_difference(passed_on_, asleep_in(state), std::back_inserter(fired_));
    return fired_;
  }

  std::span<const std::uint32_t> successors(navigator& states,
                                            std::span<const std::uint32_t> transitions) override {
    const auto targets = states.successors(transitions);
    const auto asleep = asleep_in(current_);
    earlier_.assign(asleep.begin(), asleep.end());
    const marking& tokens = states.here().tokens();
    for (std::size_t i = 0; i < targets.size(); ++i) {
      const std::uint32_t t = transitions[i];
      meter_.spend(8 * earlier_.size());
      passed_on_.clear();
      std::ranges::copy_if(earlier_, std::back_inserter(passed_on_), [&](std::uint32_t other) {
        return !disables(tokens, t, other) && !disables(tokens, other, t);
      });
      earlier_.insert(std::ranges::lower_bound(earlier_, t), t);
      if (targets[i] < states_.size()) {
        keep_only_passed_on(targets[i]);
        continue;
      }
      states_.push_back({sleepers_.size(), static_cast<std::uint32_t>(passed_on_.size())});
      sleepers_.insert(sleepers_.end(), passed_on_.begin(), passed_on_.end());
    }
    return targets;
  }

  [[nodiscard]] bool has_revisit() const noexcept override { return !woken_.empty(); }

  revisit take_revisit() override {
    current_ = woken_.begin()->first;
    fired_.clear();
    for (; !woken_.empty() && woken_.begin()->first == current_; woken_.erase(woken_.begin()))
      fired_.push_back(woken_.begin()->second);
    return {current_, fired_};
  }

private:
  struct sleep_set {
    std::size_t start = 0;
    std::uint32_t size = 0;
    bool is_visited = false;
  };

  [[nodiscard]] std::span<std::uint32_t> asleep_in(std::uint32_t state) {
    return std::span(sleepers_).subspan(states_[state].start, states_[state].size);
  }

  void keep_only_passed_on(std::uint32_t state) {
    const auto asleep = asleep_in(state);
    states_[state].size = 0;
    for (const std::uint32_t t : asleep) {
      if (std::ranges::binary_search(passed_on_, t))
        asleep[states_[state].size++] = t;
      else if (states_[state].is_visited)
        woken_.emplace(state, t);
    }
  }

  /// Requires that both are enabled.
  [[nodiscard]] bool disables(const marking& tokens, std::uint32_t t, std::uint32_t other) const {
    const auto changes = net_.changes[t];
    auto change = changes.begin();
    return std::ranges::any_of(net_.guards[other], [&](const compact_net::guard& guard) {
      while (change != changes.end() && change->place < guard.place)
        ++change;
      return change != changes.end() && change->place == guard.place &&
             guard.blocks(change->applied_to(tokens[guard.place]));
    });
  }

  const compact_net& net_;
  budget& meter_;
  std::pmr::deque<sleep_set> states_;
  std::pmr::vector<std::uint32_t> sleepers_;
  /// States, and transitions that they still have to fire.
  std::pmr::set<std::pair<std::uint32_t, std::uint32_t>> woken_;
  std::uint32_t current_ = 0;
  // These are in ascending order.
  std::vector<std::uint32_t> fired_;
  std::vector<std::uint32_t> earlier_;
  std::vector<std::uint32_t> passed_on_;
};

} // namespace pnslice::detail
