// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/slice/detail/waiting_sets.hpp>

#include <algorithm>
#include <iterator>
#include <utility>

namespace pnslice::detail {

PNSLICE_API std::vector<transition_id> waiting_sets::take_complete() {
  std::vector<transition_id> complete;
  const auto test = [&](entry each) {
    const bool passes = may_share_two(inputs_[each]) && is_complete(inputs_[each]);
    states_[each] = passes ? state::taken : state::waiting;
    if (passes)
      complete.push_back(transitions_[each]);
  };
  for (const entry each : overlapping_new_sets())
    test(each);
  auto untested = static_cast<entry>(states_.size());
  states_.resize(transitions_.size());
  for (; untested < states_.size(); ++untested)
    test(untested);
  return complete;
}

/// A set that failed its test can only pass after one that overlaps it is reached.
PNSLICE_API std::vector<waiting_sets::entry> waiting_sets::overlapping_new_sets() {
  std::vector<entry> found;
  const auto first_new = static_cast<input_sets::number>(last_met_.size());
  if (first_new == reached_->size())
    return found;
  last_met_.resize(reached_->size());
  for (; listed_ < states_.size(); ++listed_)
    if (states_[listed_] == state::waiting)
      for (const place_id p : inputs_[listed_])
        at(p).waiting.push_back(listed_);

  for (input_sets::number set = first_new; set < reached_->size(); ++set) {
    for (const place_id p : (*reached_)[set]) {
      sets_at_place& sets = at(p);
      if (sets.reached.empty() || sets.reached.back() < first_new) {
        std::erase_if(sets.waiting, [&](entry each) { return states_[each] == state::taken; });
        for (const entry each : sets.waiting)
          if (std::exchange(states_[each], state::to_test) == state::waiting)
            found.push_back(each);
      }
      sets.reached.push_back(set);
      sets.signature |= std::uint64_t{1} << set % 64;
    }
  }
  return found;
}

/// If any reached node completes the set, then so does one that shares two places with it.
PNSLICE_API bool waiting_sets::may_share_two(place_list places) {
  std::uint64_t once = 0;
  std::uint64_t twice = 0;
  for (const place_id p : places) {
    twice |= once & at(p).signature;
    once |= at(p).signature;
  }
  return twice != 0;
}

PNSLICE_API bool waiting_sets::is_complete(place_list places) {
  constexpr std::size_t short_list = 16;
  const place_id busiest =
      *std::ranges::max_element(places, {}, [&](place_id p) { return at(p).reached.size(); });
  const bool crowded = at(busiest).reached.size() > short_list;
  if (crowded && one_place_completes(places))
    return true;
  // Such a node shares a place besides the busiest, so a long list there need not be read.
  ++test_number_;
  for (const place_id p : places) {
    if (crowded && p == busiest)
      continue;
    for (const input_sets::number other : at(p).reached) {
      const bool shares_two = std::exchange(last_met_[other], test_number_) == test_number_ ||
                              (crowded && std::ranges::binary_search((*reached_)[other], busiest));
      if (shares_two && rest_is_reached(places, (*reached_)[other]))
        return true;
    }
  }
  return false;
}

PNSLICE_API bool waiting_sets::one_place_completes(place_list places) const {
  const std::uint64_t whole = input_sets::hash(places);
  return std::ranges::any_of(places, [&](place_id dropped) {
    const auto is_the_rest = [&](place_list other) {
      return other.size() + 1 == places.size() && std::ranges::includes(places, other);
    };
    return reached_->find(whole - input_sets::hash({&dropped, 1}), is_the_rest).has_value();
  });
}

PNSLICE_API bool waiting_sets::rest_is_reached(place_list places, place_list removed) {
  rest_.clear();
  std::ranges::copy_if(places, std::back_inserter(rest_),
                       [&](place_id p) { return !std::ranges::binary_search(removed, p); });
  return rest_.size() <= 1 || reached_->find(input_sets::hash(rest_), [&](place_list other) {
    return std::ranges::equal(other, rest_);
  });
}

} // namespace pnslice::detail
