// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/explore/detail/prune/automorphisms.hpp>
#include <pnslice/explore/detail/prune/search_aid.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

namespace pnslice::detail::symmetry {

/// Has a search store, in place of each marking, the least of its images.
///
/// It goes down the stabiliser chain and keeps a few of the images that tie. Where more tie, an
/// orbit may get several representatives, which costs room and nothing else.
class orbits final : public search_aid {
public:
  orbits(const compact_net& net, const formula& goal, budget& meter)
      : net_(net), meter_(meter), graph_(net, goal),
        levels_(automorphism_search(graph_, net.place_count(), meter).chain()) {}

  std::span<const std::uint32_t> successors(navigator& states,
                                            std::span<const std::uint32_t> transitions) override {
    if (levels_.empty())
      return states.successors(transitions);
    targets_.clear();
    for (const std::uint32_t t : transitions) {
      const marking next = after(states.here().tokens(), t);
      targets_.push_back(states.successor(permuted(next, least_image(next))));
    }
    return targets_;
  }

  firing_sequence run_along(firing_sequence path) override {
    if (levels_.empty())
      return path;
    marking stored = net_.initial;
    marking real = net_.initial;
    permutation real_place = levels_[0].choices[0];
    for (transition_id& step : path) {
      const marking next = after(stored, index(step));
      const permutation source = least_image(next);
      stored = permuted(next, source);
      real_place = permuted(real_place, source);
      marking wanted(real.size());
      for (std::size_t p = 0; p < real.size(); ++p)
        wanted[real_place[p]] = stored[p];
      step = step_between(real, wanted);
      real = std::move(wanted);
    }
    return path;
  }

private:
  static constexpr std::size_t most_ties = 8;

  template <class Item>
  [[nodiscard]] static std::vector<Item> permuted(const std::vector<Item>& items,
                                                  const permutation& source) {
    std::vector<Item> result(source.size());
    std::ranges::transform(source, result.begin(), [&](std::uint32_t p) { return items[p]; });
    return result;
  }

  [[nodiscard]] marking after(marking tokens, std::uint32_t t) const {
    for (const compact_net::change& change : net_.changes[t])
      tokens[change.place] = change.applied_to(tokens[change.place]);
    return tokens;
  }

  [[nodiscard]] transition_id step_between(const marking& from, const marking& to) const {
    meter_.spend(net_.guards.item_count());
    for (std::uint32_t t = 0; t < net_.transition_count(); ++t)
      if (net_.is_enabled(from, t) && after(from, t) == to)
        return transition_id{t};
    throw error("a symmetry of the net has mapped a step to none");
  }

  /// For each place of the image, where its tokens come from.
  [[nodiscard]] permutation least_image(const marking& tokens) {
    // Places are compared by the tokens around them too, which breaks most ties early.
    colours_ = graph_.kinds();
    for (std::size_t p = 0; p < tokens.size(); ++p)
      colours_[p] += scramble(tokens[p]);
    for (int round = 0; round < 4; ++round)
      graph_.blend(colours_, meter_);
    std::vector<permutation> ties{levels_[0].choices[0]};
    for (const chain_level& level : levels_)
      ties = least_choices(ties, level);
    return std::move(ties[0]);
  }

  [[nodiscard]] std::vector<permutation> least_choices(const std::vector<permutation>& ties,
                                                       const chain_level& level) {
    using option = std::pair<const permutation*, const permutation*>;
    const auto colour = [&](const option& each, std::uint32_t p) {
      return colours_[(*each.first)[(*each.second)[p]]];
    };
    std::vector<option> least;
    for (const permutation& tie : ties)
      for (const permutation& choice : level.choices) {
        const option next{&tie, &choice};
        const auto differing = std::ranges::find_if(level.settled, [&](std::uint32_t p) {
          return least.empty() || colour(next, p) != colour(least[0], p);
        });
        meter_.note(static_cast<std::size_t>(differing - level.settled.begin()) + 2);
        if (differing == level.settled.end())
          least.push_back(next);
        else if (least.empty() || colour(next, *differing) < colour(least[0], *differing))
          least = {next};
      }
    std::vector<permutation> kept;
    for (std::size_t i = 0; i < std::min(least.size(), 2 * most_ties) && kept.size() < most_ties;
         ++i) {
      meter_.spend(net_.place_count());
      permutation next = permuted(*least[i].first, *least[i].second);
      const auto colour_of = [&](std::uint32_t p) { return colours_[p]; };
      if (std::ranges::none_of(kept, [&](const permutation& other) {
            return std::ranges::equal(next, other, {}, colour_of, colour_of);
          }))
        kept.push_back(std::move(next));
    }
    return kept;
  }

  const compact_net& net_;
  budget& meter_;
  labelled_graph graph_;
  std::vector<chain_level> levels_;
  colouring colours_;
  std::vector<std::uint32_t> targets_;
};

} // namespace pnslice::detail::symmetry
