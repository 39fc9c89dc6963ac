// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/budget.hpp>
#include <pnslice/graph/detail/compact_net.hpp>

#include <algorithm>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

namespace pnslice::detail {

/// Fires a sequence many times in a row, at the cost of firing it once.
///
/// At each point of the sequence, a place's tokens are linear in the number of rounds before. So
/// what the first and the last round may do, all between them may.
class repetition {
public:
  repetition(const compact_net& net, budget& meter)
      : net_(net), meter_(meter), offsets_(net.place_count()) {}

  /// Takes up a sequence, and returns how often it can fire from `tokens` on without being blocked
  /// or overflowing a place. That is `most_tokens` if it changes nothing.
  token_count prepare(std::span<const std::uint32_t> sequence, const marking& tokens) {
    for (const start& each : starts_)
      offsets_[each.place] = {};
    starts_.clear();
    for (const std::uint32_t t : sequence) {
      meter_.note(4 * (net_.guards[t].size() + net_.changes[t].size()));
      for (const compact_net::change& change : net_.changes[t]) {
        if (!std::exchange(offsets_[change.place].listed, true))
          starts_.push_back({change.place, tokens[change.place]});
        offsets_[change.place].per_round += change.signed_amount();
      }
    }

    wide_int rounds = most_tokens;
    const auto keep_within = [&](std::uint32_t p, token_count least, token_count most) {
      const wide_int held = tokens[p] + offsets_[p].so_far;
      const wide_int slope = offsets_[p].per_round;
      if (held < least || held > most)
        rounds = 0;
      else if (slope != 0)
        rounds = std::min(rounds, ((slope > 0 ? most : least) - held) / slope + 1);
    };
    for (const std::uint32_t t : sequence) {
      for (const compact_net::guard& guard : net_.guards[t])
        keep_within(guard.place, guard.inhibits ? 0 : guard.weight,
                    guard.inhibits ? guard.weight - 1 : most_tokens);
      for (const compact_net::change& change : net_.changes[t]) {
        offsets_[change.place].so_far += change.signed_amount();
        keep_within(change.place, 0, most_tokens);
      }
    }
    return static_cast<token_count>(rounds);
  }

  /// Calls `set(place, tokens)` for the places that the sequence touches, as they are after so many
  /// rounds from the marking that prepare() got. They must be no more than it allowed.
  template <class Set>
  void after(token_count rounds, Set set) const {
    meter_.note(starts_.size());
    for (const start& each : starts_)
      set(each.place,
          static_cast<token_count>(each.tokens + offsets_[each.place].per_round * rounds));
  }

private:
  struct offset {
    wide_int per_round = 0;
    wide_int so_far = 0;
    bool listed = false;
  };
  struct start {
    std::uint32_t place;
    token_count tokens;
  };

  const compact_net& net_;
  budget& meter_;
  std::vector<offset> offsets_;
  std::vector<start> starts_;
};

} // namespace pnslice::detail
