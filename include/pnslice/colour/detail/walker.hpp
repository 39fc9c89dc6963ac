// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/colour/coloured_net.hpp>
#include <pnslice/colour/detail/game_state.hpp>

#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace pnslice::detail::colour {

/// Walks on coloured markings in search of a goal. Goals on sums often need one transition to fire
/// thousands of times, so a walk has phases that each favour some transitions strongly.
class walker {
public:
  walker(const prepared_model& model, formula goal, std::uint64_t seed, budget& meter)
      : model_(model), goal_(std::move(goal)), meter_(meter), here_(model, meter, seed),
        weights_(model.rules.size()) {
    for (const place_id p : places(model.shape))
      scale_ =
          std::min<std::uint64_t>(capped_sum(scale_, model.shape.initial_tokens(p)), most_steps);
  }

  /// `guides` are runs without colours, which every other walk tries to follow. They may grow in
  /// number between calls.
  [[nodiscard]] std::optional<coloured_run> run(std::uint64_t work,
                                                std::span<const firing_sequence> guides) {
    if (guides.size() != guides_seen_) { // The newest is tried at once.
      guides_seen_ = guides.size();
      start_walk(guides.size() - 1);
    }
    for (const std::uint64_t end = meter_.work() + work; meter_.work() < end;) {
      const std::optional<transition_id> t =
          guide_ < guides.size() ? next_of(guides[guide_]) : next_at_random();
      if (!t) {
        start_walk(here_.random_below(2 * guides.size() + 1));
        continue;
      }
      const std::vector<value>& values = *here_.enabled_binding(*t);
      steps_.push_back(*t);
      values_.insert(values_.end(), values.begin(), values.end());
      here_.fire(*t, values);
      if (here_.holds(goal_))
        return run_so_far();
    }
    return std::nullopt;
  }

private:
  static constexpr std::uint64_t most_steps = 1U << 20U;
  static constexpr std::size_t unguided = ~std::size_t{0};

  /// As likely to have few digits as many.
  std::uint64_t random_length(std::uint64_t most) {
    return 1 + here_.random_below(std::max<std::uint64_t>(
                   most >> here_.random_below(static_cast<std::size_t>(std::bit_width(most))), 1));
  }

  void start_walk(std::size_t guide) {
    here_.restart();
    steps_.clear();
    values_.clear();
    guide_ = guide < guides_seen_ ? guide : unguided;
    followed_ = 0;
    phase_left_ = 0;
    // Long walks come once the short ones have had their chance.
    steps_left_ = std::min(scale_ + random_length(8 * scale_ + 64 * ++walks_), most_steps);
  }

  /// A step that no binding allows is passed over.
  std::optional<transition_id> next_of(const firing_sequence& guide) {
    while (followed_ < guide.size())
      if (const transition_id t = guide[followed_++]; here_.enabled_binding(t) != nullptr)
        return t;
    guide_ = unguided;
    steps_left_ = random_length(steps_left_);
    return next_at_random();
  }

  std::optional<transition_id> next_at_random() {
    if (steps_left_ == 0)
      return std::nullopt;
    --steps_left_;
    if (phase_left_-- == 0) {
      phase_left_ =
          here_.random_below(2) == 0 ? random_length(2 * scale_) : here_.random_below(4 * scale_);
      const std::size_t skew = std::size_t{1} << here_.random_below(5);
      for (std::uint32_t& weight : weights_)
        weight = 1U << (here_.random_below(skew + 1) & ~std::size_t{1});
    }
    std::optional<transition_id> chosen;
    std::size_t total = 0;
    for (const transition_id t : transitions(model_.shape))
      if (here_.enabled_binding(t) != nullptr &&
          here_.random_below(total += weights_[index(t)]) < weights_[index(t)])
        chosen = t;
    meter_.spend(weights_.size() + 1);
    return chosen;
  }

  [[nodiscard]] coloured_run run_so_far() const {
    coloured_run run{steps_};
    auto next = values_.begin();
    for (const transition_id t : steps_) {
      const auto count = std::ssize(model_.rules[index(t)].sizes);
      run.bindings.emplace_back(next, next + count);
      next += count;
    }
    return run;
  }

  const prepared_model& model_;
  formula goal_;
  budget& meter_;
  game_state here_;
  /// About as many steps as it takes to move every token.
  std::uint64_t scale_ = 16;
  std::vector<std::uint32_t> weights_;
  std::uint64_t walks_ = 0;
  std::uint64_t steps_left_ = 0;
  std::uint64_t phase_left_ = 0;
  std::size_t guides_seen_ = 0;
  std::size_t guide_ = unguided;
  std::size_t followed_ = 0;
  firing_sequence steps_;
  std::vector<value> values_;
};

} // namespace pnslice::detail::colour
