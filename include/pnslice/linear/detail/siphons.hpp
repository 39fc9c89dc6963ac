// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/budget.hpp>
#include <pnslice/core/detail/jagged_array.hpp>
#include <pnslice/core/detail/strong_components.hpp>
#include <pnslice/core/id_set.hpp>
#include <pnslice/graph/petri_net.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace pnslice::detail {

/// Lists the minimal siphons: non-empty sets of places whose producers all consume from the set.
/// The traps are the siphons of the reversed net.
///
/// Each place in turn is the least member. The set grows by an input of some producer that has none
/// in it yet; later branches exclude the inputs tried before, so no set comes twice.
class siphon_search {
public:
  siphon_search(const petri_net& net, bool reversed, budget& meter)
      : meter_(meter), state_(net.place_count(), status::free), inside_(net.transition_count()),
        usable_(net.transition_count()), dropped_(net.place_count()), essential_(net.place_count()),
        lost_(net.transition_count()) {
    for (const transition_id t : transitions(net)) {
      net.for_each_input(t, [&](place_id p, token_count /*weight*/) {
        (reversed ? outputs_ : inputs_).push(index(p));
      });
      net.for_each_output(t, [&](place_id p, token_count /*weight*/) {
        (reversed ? inputs_ : outputs_).push(index(p));
      });
      inputs_.end_row();
      outputs_.end_row();
      usable_[index(t)] = static_cast<std::uint32_t>(inputs_[index(t)].size());
    }
    consumers_ = by_place(inputs_);
    producers_ = by_place(outputs_);
  }

  /// Sorted by their places. Throws search_stopped.
  [[nodiscard]] std::vector<place_set> run() && {
    exclude_places_fed_from_outside();
    for (std::uint32_t p = 0; p < state_.size(); ++p) {
      if (state_[p] != status::free)
        continue;
      search_from(p);
      exclude(p);
    }
    std::ranges::sort(found_, std::ranges::lexicographical_compare);
    return std::move(found_);
  }

private:
  enum class status : std::uint8_t { free, member, excluded };

  struct branch {
    std::uint32_t transition;
    std::size_t next_input;
    std::size_t excluded_before;
    /// The members before this one have no producer left to see to.
    std::size_t first_open;
  };

  [[nodiscard]] jagged_array<std::uint32_t>
  by_place(const jagged_array<std::uint32_t>& arcs) const {
    return jagged_array<std::uint32_t>::grouped(state_.size(), [&](auto emit) {
      for (std::uint32_t t = 0; t < arcs.rows(); ++t)
        for (const std::uint32_t p : arcs[t])
          emit(p, t);
    });
  }

  /// A minimal siphon and its producers are strongly connected, so a place with a producer in
  /// another component is in none.
  void exclude_places_fed_from_outside() {
    const auto first_transition = static_cast<std::uint32_t>(state_.size());
    jagged_array<std::uint32_t> successors;
    for (std::uint32_t p = 0; p < first_transition; ++p) {
      for (const std::uint32_t t : consumers_[p])
        successors.push(first_transition + t);
      successors.end_row();
    }
    for (std::uint32_t t = 0; t < outputs_.rows(); ++t)
      successors.add_row(outputs_[t]);
    const components found = strong_components(successors, [&] { meter_.spend(2); });
    for (std::uint32_t t = 0; t < outputs_.rows(); ++t)
      for (const std::uint32_t p : outputs_[t])
        if (found.of[p] != found.of[first_transition + t])
          exclude(p);
  }

  void add(std::uint32_t p) {
    meter_.spend(1 + 2 * consumers_[p].size());
    state_[p] = status::member;
    members_.push_back(p);
    for (const std::uint32_t t : consumers_[p])
      ++inside_[t];
  }

  std::uint32_t remove_last() {
    const std::uint32_t p = members_.back();
    members_.pop_back();
    state_[p] = status::free;
    for (const std::uint32_t t : consumers_[p])
      --inside_[t];
    return p;
  }

  /// Also excludes the places that could only be in a siphon together with `p`.
  void exclude(std::uint32_t p) {
    const auto mark = [&](std::uint32_t place) {
      if (state_[place] == status::free) {
        state_[place] = status::excluded;
        excluded_.push_back(place);
      }
    };
    std::size_t next = excluded_.size();
    for (mark(p); next != excluded_.size();) {
      for (const std::uint32_t t : consumers_[excluded_[next++]]) {
        meter_.note(2);
        if (--usable_[t] == 0)
          std::ranges::for_each(outputs_[t], mark);
      }
    }
  }

  void readmit_down_to(std::size_t count) {
    for (; excluded_.size() > count; excluded_.pop_back()) {
      state_[excluded_.back()] = status::free;
      for (const std::uint32_t t : consumers_[excluded_.back()])
        ++usable_[t];
    }
  }

  /// Of the first member's producers that have no input in the set, the one with the fewest to
  /// choose from.
  std::optional<branch> next_branch(std::size_t first_open) {
    for (; first_open < members_.size(); ++first_open) {
      std::optional<std::uint32_t> best;
      meter_.spend(1 + producers_[members_[first_open]].size());
      for (const std::uint32_t t : producers_[members_[first_open]])
        if (inside_[t] == 0 && (!best || usable_[t] < usable_[*best]))
          best = t;
      if (best)
        return branch{*best, 0, excluded_.size(), first_open};
    }
    return std::nullopt;
  }

  /// Whether some of the members form a siphon, once `left_out` is taken away.
  bool holds_siphon(std::optional<std::uint32_t> left_out) {
    pending_.clear();
    bool lost_essential = false;
    const auto drop = [&](std::uint32_t p) {
      if (state_[p] == status::member && std::exchange(dropped_[p], 1) == 0) {
        pending_.push_back(p);
        lost_essential = lost_essential || essential_[p] != 0;
      }
    };
    if (left_out) // The members are a siphon, so nothing else drops out at first.
      drop(*left_out);
    for (const std::uint32_t p : left_out ? std::span<const std::uint32_t>() : members_)
      if (std::ranges::any_of(producers_[p],
                              [&](std::uint32_t t) { return meter_.note(1), inside_[t] == 0; }))
        drop(p);
    for (std::size_t next = 0; next != pending_.size() && !lost_essential;)
      for (const std::uint32_t t : consumers_[pending_[next++]])
        if (++lost_[t] == inside_[t])
          std::ranges::for_each(outputs_[t], drop);
    for (const std::uint32_t p : pending_) {
      dropped_[p] = 0;
      for (const std::uint32_t t : consumers_[p]) {
        lost_[t] = 0;
        meter_.note(2 + outputs_[t].size() / 4);
      }
    }
    meter_.spend(1);
    return !lost_essential && pending_.size() < members_.size();
  }

  /// Each member was added to supply an earlier one, so leaving it out mostly drops at once one
  /// that is already known to be essential.
  bool is_minimal() {
    const bool minimal = std::ranges::all_of(members_, [&](std::uint32_t p) {
      essential_[p] = holds_siphon(p) ? 0 : 1;
      return essential_[p] != 0;
    });
    for (auto p = members_.begin(); p != members_.end() && essential_[*p] != 0; ++p)
      essential_[*p] = 0;
    return minimal;
  }

  void record_if_minimal() {
    constexpr std::size_t bytes_per_set = 128;
    if (!is_minimal())
      return;
    std::vector<place_id> siphon(members_.size());
    std::ranges::transform(members_, siphon.begin(), to_id<place_id>);
    found_.emplace_back(std::move(siphon));
    bytes_ += bytes_per_set + sizeof(id_block) * id_set_access::blocks(found_.back()).size();
    meter_.require_memory(bytes_);
    meter_.spend(8 * bytes_per_set);
  }

  void search_from(std::uint32_t least) {
    std::vector<branch> path;
    const auto grow = [&](std::uint32_t p, std::size_t first_open) {
      add(p);
      const std::optional<branch> next = next_branch(first_open);
      if (!next)
        record_if_minimal();
      // A set that already holds a siphon cannot become a minimal one. Asking pays only before a
      // real choice.
      const bool goes_on = next && (usable_[next->transition] < 2 || !holds_siphon(std::nullopt));
      if (goes_on)
        path.push_back(*next);
      return goes_on;
    };
    for (grow(least, 0); !path.empty();) {
      if (members_.size() > path.size()) // The last input has been tried.
        exclude(remove_last());
      branch& top = path.back();
      const auto inputs = inputs_[top.transition];
      while (top.next_input < inputs.size() && state_[inputs[top.next_input]] != status::free)
        ++top.next_input;
      if (top.next_input < inputs.size()) {
        grow(inputs[top.next_input], top.first_open);
      } else {
        readmit_down_to(top.excluded_before);
        path.pop_back();
      }
    }
    remove_last();
  }

  budget& meter_;
  jagged_array<std::uint32_t> inputs_;
  jagged_array<std::uint32_t> outputs_;
  jagged_array<std::uint32_t> consumers_;
  jagged_array<std::uint32_t> producers_;
  std::vector<status> state_;
  std::vector<std::uint32_t> inside_; // For each transition, its inputs that are members,
  std::vector<std::uint32_t> usable_; // and those that are not excluded.
  std::vector<std::uint32_t> members_;
  std::vector<std::uint32_t> excluded_;
  std::vector<std::uint8_t> dropped_;
  std::vector<std::uint8_t> essential_; // Without this member, no siphon is left.
  std::vector<std::uint32_t> lost_;
  std::vector<std::uint32_t> pending_;
  std::vector<place_set> found_;
  std::size_t bytes_ = 0;
};

} // namespace pnslice::detail
