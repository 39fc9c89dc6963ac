// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/evidence/detail/verifier/condition.hpp>

#include <algorithm>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

namespace pnslice::detail {

/// Confirms that a list stands for every reachable marking, and that none of it can meet a goal.
/// Anything else throws flawed_evidence.
class marking_check {
public:
  marking_check(const petri_net& net, const marking_list& listed)
      : net_(net), listed_(listed), position_(net.place_count()), counts_(listed.places.size()) {
    for (std::uint32_t i = 0; i < listed.places.size(); ++i)
      if (std::exchange(position_.at(index(listed.places[i].first)), i))
        throw flawed_evidence("a place is listed twice");
    for (const row& each : listed.markings)
      sorted_.push_back(&each);
    std::ranges::sort(sorted_, {}, row_at);
    for (const transition_id t : transitions(net))
      note(t);
  }

  void excludes(const condition& goal) && {
    changes start;
    for (std::uint32_t i = 0; i < counts_.size(); ++i)
      start.emplace_back(i, net_.initial_tokens(listed_.places[i].first));
    if (!is_listed({}, start))
      throw flawed_evidence("the initial marking is not listed");
    const auto may_hold = [&](const inequality& sum) { return least_of(sum) <= sum.most; };
    for (const row& each : listed_.markings) {
      for (const auto& [i, count] : each)
        counts_.at(i) += count;
      if (goal.holds(may_hold))
        throw flawed_evidence("a listed marking may be against the verdict");
      for (const step& next : steps_)
        if (next.enabling.holds(may_hold) && !is_listed(each, next.effect))
          throw flawed_evidence(quote(net_.id(next.transition)) + " leaves the listed markings");
      for (const auto& [i, count] : each)
        counts_[i] = 0;
    }
  }

private:
  using row = marking_list::row;
  using meaning = marking_list::meaning;
  using changes = std::vector<std::pair<std::uint32_t, wide_int>>;

  struct step {
    transition_id transition;
    condition enabling;
    changes effect;
  };

  static const row& row_at(const row* each) { return *each; }

  /// A transition that only lowers `at_most` and raises `at_least` stays within any row.
  void note(transition_id t) {
    changes effect;
    bool may_leave = false;
    for (const auto& [p, arcs] : links_of(net_, t))
      if (const std::optional<std::uint32_t> i = position_[index(p)];
          i && arcs.input != arcs.output) {
        effect.emplace_back(*i, wide_int{arcs.output} - arcs.input);
        may_leave =
            may_leave || listed_.places[*i].second !=
                             (arcs.output < arcs.input ? meaning::at_most : meaning::at_least);
      }
    if (may_leave)
      steps_.push_back({t, enabling_of(net_, t), std::move(effect)});
  }

  /// Over the markings that the present row stands for. Nothing is below any number.
  [[nodiscard]] std::optional<wide_int> least_of(const inequality& sum) const {
    wide_int total = 0;
    for (const term& each : sum.terms) {
      const std::optional<std::uint32_t> i = position_[index(each.place)];
      if (i &&
          listed_.places[*i].second != (each.factor > 0 ? meaning::at_most : meaning::at_least))
        total += counts_[*i] * each.factor;
      else if (each.factor < 0)
        return std::nullopt;
    }
    return total;
  }

  [[nodiscard]] bool is_listed(const row& before, changes effect) const {
    effect.insert(effect.end(), before.begin(), before.end());
    std::ranges::sort(effect);
    row after;
    for (auto at = effect.begin(); at != effect.end();) {
      const std::uint32_t i = at->first;
      wide_int count = 0;
      for (; at != effect.end() && at->first == i; ++at)
        count += at->second;
      if (count < 0 || count > most_tokens)
        return false;
      if (count != 0)
        after.emplace_back(i, static_cast<token_count>(count));
    }
    return std::ranges::binary_search(sorted_, after, {}, row_at);
  }

  const petri_net& net_;
  const marking_list& listed_;
  std::vector<std::optional<std::uint32_t>> position_;
  std::vector<const row*> sorted_;
  std::vector<step> steps_;
  /// The present row.
  std::vector<wide_int> counts_;
};

} // namespace pnslice::detail
