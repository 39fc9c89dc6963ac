// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <cstdint>
#include <optional>

namespace pnslice {

/// Settings of the built-in techniques. They change how fast it is, never what is true.
struct search_options {
  bool stubborn_sets = true;
  bool random_walks = true;
  /// Look for witnesses with a Bloom filter from the start, and not only once memory has run out.
  /// Then no goal is ever proved unreachable by search.
  bool bloom_filter = false;
  std::uint64_t seed = 0;
  /// Siphons, traps and semiflows can be exponentially many, so they are unknown past this many
  /// arcs visited.
  std::uint64_t siphon_work_budget = 500'000'000;
  /// A question is unknown past this many arcs visited. Unlike a time limit, this gives the same
  /// result on every machine.
  std::uint64_t work_budget = ~std::uint64_t{0};
  /// The `reduce_options::effort` for the nets and formulas that techniques derive, such as an
  /// unfolding. Without one, they are not reduced.
  std::optional<double> reduction_effort = 1;
  /// Without this, no work goes into finding or shortening a witness, and none is given.
  bool witnesses = true;
  /// With more than one, techniques work side by side, and witnesses may differ between runs. Each
  /// technique's `start` may then be called from several threads at once. 0 is one for each core.
  unsigned threads = 1;
};

} // namespace pnslice
