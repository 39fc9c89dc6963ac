// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/colour/detail/game_state.hpp>
#include <pnslice/core/detail/random_source.hpp>
#include <pnslice/core/run.hpp>
#include <pnslice/logic/detail/path_formula.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <utility>
#include <vector>

namespace pnslice::detail::colour {

/// The `lasso_stepper` of a coloured net.
class stepper {
public:
  stepper(const prepared_model& model, const path_formula& f, random_source& random, budget& meter)
      : model_(model), formula_(f), random_(random), meter_(meter),
        here_(model, meter, random.any()),
        order_(transitions(model.shape).begin(), transitions(model.shape).end()) {}

  void restart() { here_.restart(); }

  void change_habits() {
    for (std::size_t i = 1; i < order_.size(); ++i)
      std::swap(order_[i], order_[random_.below(i + 1)]);
    odds_of_passing_ = std::uint64_t{2} << (3 * random_.below(8));
    is_uniform_ = random_.one_in(3);
  }

  /// Takes an enabled transition that comes early in the order.
  bool step(pnslice::run& run) {
    std::optional<transition_id> chosen;
    std::uint64_t seen = 0;
    for (const transition_id t : order_) {
      if (here_.enabled_binding(t) == nullptr)
        continue;
      if (!is_uniform_ || random_.one_in(++seen))
        chosen = t;
      if (!is_uniform_ && !random_.one_in(odds_of_passing_))
        break;
    }
    meter_.spend(order_.size() + 32);
    if (chosen)
      fire(*chosen, *here_.enabled_binding(*chosen), run);
    return chosen.has_value();
  }

  void follow(const pnslice::run& guide, pnslice::run& run) {
    fire(guide.transitions[run.transitions.size()], guide.bindings[run.transitions.size()], run);
  }

  [[nodiscard]] letter atoms() {
    letter found = 0;
    for (std::size_t i = 0; i < formula_.atoms().size(); ++i)
      found |= static_cast<letter>(here_.holds(formula_.atoms()[i])) << i;
    return found;
  }

  [[nodiscard]] std::uint64_t fingerprint() const {
    std::uint64_t all = 0;
    for (const place_id p : places(model_.shape))
      all += here_[p].fingerprint * (scramble(index(p)) | 1U);
    return all;
  }

  [[nodiscard]] static std::optional<std::size_t> exceeded() noexcept { return std::nullopt; }

  [[nodiscard]] bool repeats(const pnslice::run& run) {
    return is_loop(run, *run.cycle_start, run.transitions.size());
  }

  [[nodiscard]] bool is_loop(const pnslice::run& run, std::size_t from, std::size_t to) {
    std::map<std::pair<place_id, code>, wide_int> effect;
    std::vector<counted> tokens;
    for (std::size_t i = from; i < to; ++i)
      for (const link& each : model_.rules[index(run.transitions[i])].links)
        for (const bag* terms : {&each.taken, &each.given}) {
          evaluate(*terms, model_.sizes(each.place), run.bindings[i], tokens);
          meter_.spend(8 * tokens.size());
          for (const counted& moved : tokens)
            effect[{each.place, moved.colour}] +=
                wide_int{moved.count} * (terms == &each.given ? 1 : -1);
        }
    return std::ranges::all_of(effect, [](const auto& entry) { return entry.second == 0; });
  }

private:
  void fire(transition_id t, const std::vector<value>& values, pnslice::run& run) {
    run.transitions.push_back(t);
    here_.fire(t, run.bindings.emplace_back(values));
  }

  const prepared_model& model_;
  const path_formula& formula_;
  random_source& random_;
  budget& meter_;
  game_state here_;
  firing_sequence order_;
  std::uint64_t odds_of_passing_ = 2;
  bool is_uniform_ = true;
};

} // namespace pnslice::detail::colour
