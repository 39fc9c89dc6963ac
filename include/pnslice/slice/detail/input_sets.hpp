// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/concepts.hpp>
#include <pnslice/core/detail/hash_index.hpp>
#include <pnslice/core/detail/jagged_array.hpp>
#include <pnslice/core/detail/local_numbering.hpp>
#include <pnslice/graph/slice.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace pnslice::detail {

/// The nodes of Yu's structural dependency graph: first each single place of a closure, then each
/// other set that is the input of one of its transitions.
///
/// Places are numbered within the closure, so place i is also node i. A set's hash is the sum of
/// its places' hashes, which lets a caller look up a difference of sets without building it.
class input_sets {
public:
  using node = std::uint32_t;

  template <transition_arcs Net>
  input_sets(const Net& net, const slice& closure)
      : places_(closure.places.begin(), closure.places.end()), numbers_(places_),
        inputs_of_(closure.transitions.size()), by_hash_(inputs_of_.size()) {
    const std::size_t most_sets = places_.size() + inputs_of_.size();
    members_.reserve(most_sets, 2 * most_sets);
    hashes_.reserve(most_sets);
    for (node single = 0; single < places_.size(); ++single)
      add({&single, 1}, scramble(single));
    std::vector<node> room(places_.size());
    auto next = inputs_of_.begin();
    for (const transition_id t : closure.transitions) {
      std::size_t count = 0;
      net.for_each_input(t,
                         [&](place_id p, token_count /*weight*/) { room[count++] = numbers_(p); });
      const std::span inputs(room.data(), count);
      if (!std::is_sorted(inputs.begin(), inputs.end()))
        std::sort(inputs.begin(), inputs.end());
      *next++ = count == 1 ? inputs.front() : intern(inputs);
    }
  }

  [[nodiscard]] std::size_t size() const noexcept { return hashes_.size(); }
  [[nodiscard]] std::size_t single_count() const noexcept { return places_.size(); }
  [[nodiscard]] place_id place(node single) const noexcept { return places_[single]; }
  /// Requires a place of the closure.
  [[nodiscard]] node single(place_id p) const noexcept { return numbers_(p); }
  [[nodiscard]] std::optional<node> find_single(place_id p) const noexcept {
    return numbers_.find(p);
  }
  /// In ascending order.
  [[nodiscard]] std::span<const node> members(node set) const noexcept { return members_[set]; }
  /// The input set of each transition of the closure, in their order.
  [[nodiscard]] const std::vector<node>& inputs_of_transitions() const noexcept {
    return inputs_of_;
  }

  [[nodiscard]] std::uint64_t hash(node set) const noexcept { return hashes_[set]; }

  /// A node, other than a single place, that has this hash and that `matches`.
  template <class Matches>
  [[nodiscard]] std::optional<node> find(std::uint64_t set_hash, Matches matches) const {
    return by_hash_.find(set_hash,
                         [&](node set) { return hashes_[set] == set_hash && matches(set); });
  }

private:
  node add(std::span<const node> members, std::uint64_t set_hash) {
    members_.add_row(members);
    hashes_.push_back(set_hash);
    return static_cast<node>(hashes_.size() - 1);
  }

  node intern(std::span<const node> wanted) {
    std::uint64_t set_hash = 0;
    for (const node member : wanted)
      set_hash += hashes_[member];
    if (const auto known =
            find(set_hash, [&](node set) { return std::ranges::equal(members(set), wanted); }))
      return *known;
    const node added = add(wanted, set_hash);
    by_hash_.insert(set_hash, added);
    return added;
  }

  std::vector<place_id> places_;
  local_numbering<place_id> numbers_;
  jagged_array<node> members_;
  std::vector<std::uint64_t> hashes_;
  std::vector<node> inputs_of_;
  hash_index by_hash_;
};

} // namespace pnslice::detail
