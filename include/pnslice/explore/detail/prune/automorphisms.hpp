// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/explore/detail/prune/labelled_graph.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <numeric>
#include <optional>
#include <utility>
#include <vector>

namespace pnslice::detail::symmetry {

/// One level of a stabiliser chain: the automorphisms that fix the bases of all levels before it.
struct chain_level {
  std::uint32_t base;
  /// On places. One for each place to which the base can go; the first is the identity.
  std::vector<permutation> choices;
  /// The places that only this level and those before it move, the base first.
  std::vector<std::uint32_t> settled{};
};

/// Finds a graph's automorphisms by singling out vertices and refining colours (McKay). Where that
/// would take too much room or backtracking, it finds only some, which is as sound.
class automorphism_search {
public:
  automorphism_search(const labelled_graph& graph, std::uint32_t places, budget& meter)
      : graph_(graph), places_(places), meter_(meter) {}

  /// Without the levels that have no choice.
  [[nodiscard]] std::vector<chain_level> chain() && {
    std::deque<std::pair<colouring, std::uint32_t>> path;
    colouring colours = refined(graph_.kinds());
    for (std::uint32_t base = 0; (base = first_shared(colours, base)) < places_;) {
      path.emplace_back(colours, base);
      colours = singled_out(std::move(colours), base);
      if (2 * path.size() * graph_.size() > most_entries_)
        path.pop_front();
    }
    std::vector<chain_level> levels;
    std::vector<bool> is_moved(places_);
    for (; !path.empty(); colours = std::move(path.back().first), path.pop_back()) {
      chain_level level = level_of(path.back().second, path.back().first, colours);
      level.settled = {level.base};
      for (const permutation& each : level.choices)
        for (std::uint32_t p = 0; p < places_; ++p)
          if (each[p] != p && !is_moved[p]) {
            is_moved[p] = true;
            level.settled.push_back(p);
          }
      if (level.choices.size() > 1)
        levels.push_back(std::move(level));
    }
    std::ranges::reverse(levels);
    return levels;
  }

private:
  using classes = std::vector<std::pair<std::uint64_t, std::uint32_t>>;
  static constexpr std::size_t most_dead_ends = 64;
  static constexpr std::size_t most_depth = 2000;

  [[nodiscard]] classes sorted(const colouring& colours) const {
    meter_.spend(16 * colours.size());
    classes all;
    for (std::uint32_t v = 0; v < colours.size(); ++v)
      all.emplace_back(colours[v], v);
    std::ranges::sort(all);
    return all;
  }

  [[nodiscard]] std::size_t count_of(const colouring& colours) const {
    meter_.spend(2 * colours.size());
    hash_index seen(colours.size());
    std::size_t count = 0;
    for (std::uint32_t v = 0; v < colours.size(); ++v)
      if (!seen.find(colours[v],
                     [&](std::uint32_t other) { return colours[other] == colours[v]; })) {
        seen.insert(colours[v], v);
        ++count;
      }
    return count;
  }

  [[nodiscard]] colouring refined(colouring colours) const {
    for (std::size_t before = 0, now = 1; now > before;
         before = std::exchange(now, count_of(colours)))
      for (int round = 0; round < 2; ++round)
        graph_.blend(colours, meter_);
    return colours;
  }

  [[nodiscard]] colouring singled_out(colouring colours, std::uint32_t v) const {
    colours[v] = ~colours[v];
    return refined(std::move(colours));
  }

  /// The first vertex from `least` on whose colour another has too; the graph's size if none.
  [[nodiscard]] std::uint32_t first_shared(const colouring& colours, std::uint32_t least) const {
    const classes all = sorted(colours);
    std::uint32_t first = graph_.size();
    for (std::size_t i = 1; i < all.size(); ++i)
      if (all[i].first == all[i - 1].first && all[i - 1].second >= least)
        first = std::min(first, all[i - 1].second);
    return first;
  }

  /// The map from one colouring to the other that moves the least. Nothing if there is no map.
  [[nodiscard]] std::optional<permutation> guess(const colouring& from, const colouring& to) const {
    permutation image(graph_.size());
    std::iota(image.begin(), image.end(), 0U);
    std::array<classes, 2> moved;
    for (std::uint32_t v = 0; v < graph_.size(); ++v)
      if (from[v] != to[v]) {
        moved[0].emplace_back(from[v], v);
        moved[1].emplace_back(to[v], v);
      }
    meter_.spend(graph_.size() + 32 * moved[0].size());
    std::ranges::for_each(moved, std::ranges::sort);
    for (std::size_t i = 0; i < moved[0].size(); ++i) {
      if (moved[0][i].first != moved[1][i].first)
        return std::nullopt;
      image[moved[0][i].second] = moved[1][i].second;
    }
    return image;
  }

  [[nodiscard]] std::optional<permutation> match(const colouring& from, const colouring& to,
                                                 std::size_t depth) {
    std::optional<permutation> image = guess(from, to);
    if (image && graph_.is_kept_by(*image, meter_))
      return image;
    const std::uint32_t v = image ? first_shared(from, 0) : graph_.size();
    if (v == graph_.size() || depth > std::min(most_depth, most_entries_ / 6 / graph_.size())) {
      ++dead_ends_;
      return std::nullopt;
    }
    const colouring finer = singled_out(from, v);
    // Starting at the guess keeps the identity wherever it fits.
    for (std::uint32_t step = 0; step < graph_.size() && dead_ends_ < most_dead_ends; ++step)
      if (const std::uint32_t w = ((*image)[v] + step) % graph_.size(); to[w] == from[v])
        if (auto found = match(finer, singled_out(to, w), depth + 1))
          return found;
    return std::nullopt;
  }

  [[nodiscard]] chain_level level_of(std::uint32_t base, const colouring& before,
                                     const colouring& after) {
    chain_level level{base, {permutation(places_)}};
    std::iota(level.choices[0].begin(), level.choices[0].end(), 0U);
    std::vector<bool> is_reached(places_);
    is_reached[base] = true;
    for (std::uint32_t p = 0; p < places_ && has_room(); ++p) {
      if (is_reached[p] || before[p] != before[base])
        continue;
      dead_ends_ = 0;
      if (std::optional<permutation> found = match(after, singled_out(before, p), 0)) {
        generators_.emplace_back(found->begin(), found->begin() + places_);
        close(level, is_reached);
      }
    }
    return level;
  }

  void close(chain_level& level, std::vector<bool>& is_reached) {
    for (std::size_t i = 0; i < level.choices.size(); ++i) {
      meter_.spend(generators_.size());
      for (const permutation& next : generators_) {
        if (is_reached[next[level.choices[i][level.base]]] || !has_room())
          continue;
        meter_.spend(places_);
        permutation product = level.choices[i];
        for (std::uint32_t& p : product)
          p = next[p];
        is_reached[product[level.base]] = true;
        level.choices.push_back(std::move(product));
        entries_ += places_;
      }
    }
  }

  [[nodiscard]] bool has_room() const noexcept { return entries_ + places_ <= most_entries_; }

  const labelled_graph& graph_;
  std::uint32_t places_;
  budget& meter_;
  /// Numbers of 32 bits, in the choices or in colourings: an eighth of the memory at most.
  std::size_t most_entries_ =
      std::min<std::size_t>(1U << 25U, meter_.memory_left().value_or(~std::size_t{0}) / 32);
  std::size_t entries_ = 0;
  std::size_t dead_ends_ = 0;
  std::vector<permutation> generators_;
};

} // namespace pnslice::detail::symmetry
