// SPDX-License-Identifier: BSL-1.0
// The firing rules of featured_model, with time in steps.
#include "support/featured_model.hpp"

#include <algorithm>
#include <deque>

namespace test {
namespace {

struct aged_state {
  /// By place, the sorted ages of its tokens.
  std::vector<std::vector<int>> ages;
  std::vector<int> clocks;

  friend auto operator<=>(const aged_state&, const aged_state&) = default; // NOLINT(*-nullptr)
};

/// Clocks count half steps, so that it can tell whether anything could fire between two steps.
class featured_game {
public:
  static constexpr int step = 2;

  featured_game(const featured_model& given, const pnslice::slice& kept, int steps_per_unit)
      : model_(given), unit_(step * steps_per_unit), above_(given.net.transitions()) {
    for (const pnslice::place_id p : kept.places)
      places_.insert(index(p));
    for (const pnslice::transition_id t : kept.transitions)
      transitions_.insert(index(t));
    for (std::size_t round = 0; round < above_.size(); ++round)
      for (const auto& [higher, lower] : given.priorities)
        if (transitions_.contains(higher) && transitions_.contains(lower)) {
          above_[lower].insert(higher);
          above_[lower].insert(above_[higher].begin(), above_[higher].end());
        }
  }

  [[nodiscard]] aged_state start() const {
    aged_state state{std::vector<std::vector<int>>(model_.net.places()),
                     std::vector<int>(model_.net.transitions())};
    for (const std::size_t p : places_)
      state.ages[p].resize(model_.net.initial[p]);
    return state;
  }

  [[nodiscard]] std::vector<std::pair<std::size_t, aged_state>>
  firings(const aged_state& state) const {
    std::vector<std::pair<std::size_t, aged_state>> all;
    for (const std::size_t t : transitions_)
      if (is_ready(state, t) && std::ranges::none_of(transitions_, [&](std::size_t u) {
            return (above_[t].contains(u) ||
                    (!model_.levels.empty() && model_.levels[u] > model_.levels[t])) &&
                   is_ready(state, u);
          }))
        for (const auto& [between, carried] : ways_to_take(state, t))
          all.emplace_back(t, finish(state, between, carried, t));
    return all;
  }

  [[nodiscard]] std::optional<aged_state> waited(aged_state state, int time) const {
    const int oldest = 2 * unit_ + step; // No bound is above 2.
    for (const std::size_t t : transitions_) {
      if (!is_enabled(state, t) || is_suspended(state, t))
        continue;
      if (model_.urgent.contains(t) ||
          (has_clocks() && is_past(state.clocks[t] + time, model_.intervals[t])))
        return std::nullopt;
      state.clocks[t] = has_clocks() ? std::min(state.clocks[t] + time, oldest) : 0;
    }
    for (const std::size_t p : places_)
      for (int& age : state.ages[p]) {
        if (has_ages() && is_past(age + time, model_.invariants[p]))
          return std::nullopt;
        age = has_ages() ? std::min(age + time, oldest) : 0;
      }
    return state;
  }

  [[nodiscard]] stepped_graph::state seen_in(const aged_state& state) const {
    stepped_graph::state seen{.tokens = {}, .is_dead = true};
    for (const std::vector<int>& tokens : state.ages)
      seen.tokens.push_back(tokens.size());
    for (std::optional<aged_state> now = state, before; now && now != before && seen.is_dead;
         before = std::exchange(now, waited(*now, 1)))
      seen.is_dead = firings(*now).empty();
    return seen;
  }

private:
  /// What is left, and the tokens that transport arcs bring.
  using taking = std::pair<aged_state, std::multiset<std::pair<std::size_t, int>>>;

  [[nodiscard]] bool has_ages() const { return model_.kind == feature_kind::ages; }
  [[nodiscard]] bool has_clocks() const { return !model_.intervals.empty() && !has_ages(); }

  [[nodiscard]] bool is_past(int value, featured_model::interval span) const {
    return value + (span.ends_open ? 1 : 0) > span.latest * unit_;
  }
  [[nodiscard]] bool is_within(int value, featured_model::interval span) const {
    return value >= span.earliest * unit_ + (span.starts_open ? 1 : 0) && !is_past(value, span);
  }

  [[nodiscard]] bool is_enabled(const aged_state& state, std::size_t t) const {
    return std::ranges::all_of(places_, [&](std::size_t p) {
      const std::size_t count = state.ages[p].size();
      const token_count inhibitor = model_.net.inhibitor[t][p];
      return count >= model_.net.input[t][p] && (inhibitor == 0 || count < inhibitor) &&
             (count % 2 == 0 || !model_.guards.contains({t, p}));
    });
  }

  [[nodiscard]] bool is_suspended(const aged_state& state, std::size_t t) const {
    return std::ranges::any_of(model_.stopwatches, [&](const auto& each) {
      return each.first == t && !state.ages[each.second].empty();
    });
  }

  [[nodiscard]] bool is_ready(const aged_state& state, std::size_t t) const {
    return is_enabled(state, t) && !is_suspended(state, t) &&
           (!has_clocks() || is_within(state.clocks[t], model_.intervals[t]));
  }

  [[nodiscard]] std::set<taking> ways_to_take(const aged_state& state, std::size_t t) const {
    std::set<taking> ways{{state, {}}};
    for (const std::size_t p : places_)
      for (token_count count = 0; !model_.tests.contains({t, p}) && count < model_.net.input[t][p];
           ++count) {
        const auto carried = model_.transports.find({t, p});
        const bool is_carried =
            carried != model_.transports.end() && places_.contains(carried->second);
        std::set<taking> further;
        for (const taking& way : ways)
          for (const int age : way.first.ages[p]) {
            if (has_ages() && (!is_within(age, model_.intervals[t]) ||
                               (is_carried && is_past(age, model_.invariants[carried->second]))))
              continue;
            taking next = way;
            next.first.ages[p].erase(std::ranges::find(next.first.ages[p], age));
            if (is_carried)
              next.second.emplace(carried->second, age);
            further.insert(std::move(next));
          }
        ways = std::move(further);
      }
    return ways;
  }

  /// Outside a race, a clock runs on only if its transition stays enabled all through the firing.
  [[nodiscard]] aged_state finish(const aged_state& before, const aged_state& between,
                                  const taking::second_type& carried, std::size_t t) const {
    aged_state next = between;
    for (const std::size_t p : places_)
      if (model_.resets.contains({t, p}) || model_.transfers.contains({t, p}))
        next.ages[p].clear();
    for (const std::size_t p : places_) {
      token_count fresh = model_.tests.contains({t, p}) ? 0 : model_.net.output[t][p];
      for (const auto& [from, to] : model_.transfers)
        fresh += from.first == t && to == p ? before.ages[from.second].size() : 0;
      for (const auto& [to, age] : carried)
        if (to == p) {
          next.ages[p].push_back(age);
          --fresh;
        }
      next.ages[p].insert(next.ages[p].end(), fresh, 0);
      std::ranges::sort(next.ages[p]);
    }
    for (const std::size_t u : transitions_)
      if (u == t || !is_enabled(before, u) || !is_enabled(next, u) ||
          (model_.kind != feature_kind::races && !is_enabled(between, u)))
        next.clocks[u] = 0;
    return next;
  }

  const featured_model& model_;
  int unit_;
  std::set<std::size_t> places_;
  std::set<std::size_t> transitions_;
  std::vector<std::set<std::size_t>> above_;
};

} // namespace

std::set<marking> stepped_graph::markings() const {
  std::set<marking> all;
  for (const state& each : states)
    all.insert(each.tokens);
  return all;
}

std::set<std::size_t> stepped_graph::fired() const {
  std::set<std::size_t> all;
  for (const state& each : states)
    for (const state_graph::step& firing : each.firings)
      all.insert(firing.transition);
  return all;
}

state_graph stepped_graph::without_waits() const {
  state_graph made;
  for (std::size_t i = 0; i < states.size(); ++i) {
    made.states.push_back(states[i].tokens);
    std::vector<state_graph::step>& own = made.steps.emplace_back();
    for (std::optional<std::size_t> now = i, before; now && now != before;
         before = std::exchange(now, states[*now].later))
      own.insert(own.end(), states[*now].firings.begin(), states[*now].firings.end());
  }
  return made;
}

std::optional<stepped_graph> featured_model::explore(const pnslice::slice& kept, int steps_per_unit,
                                                     std::size_t most_states) const {
  const featured_game game(*this, kept, steps_per_unit);
  std::map<aged_state, std::size_t> numbers;
  std::deque<const aged_state*> met;
  const auto number_of = [&](const aged_state& state) {
    const auto [at, is_new] = numbers.emplace(state, numbers.size());
    if (is_new)
      met.push_back(&at->first);
    return at->second;
  };
  stepped_graph found;
  for (number_of(game.start()); !met.empty(); met.pop_front()) {
    stepped_graph::state& made = found.states.emplace_back(game.seen_in(*met.front()));
    if (numbers.size() > most_states || std::ranges::max(made.tokens) > 12)
      return std::nullopt;
    for (const auto& [t, next] : game.firings(*met.front()))
      made.firings.push_back({t, number_of(next)});
    if (const auto later = game.waited(*met.front(), featured_game::step))
      made.later = number_of(*later);
  }
  return found;
}

std::optional<stepped_graph::state> featured_model::replay(const pnslice::run& steps) const {
  constexpr int steps_per_unit = 1000;
  const featured_game game(*this, whole(to_net(net)), steps_per_unit);
  std::set<aged_state> states{game.start()};
  const auto wait = [&](pnslice::exact_time delay) {
    const auto time = static_cast<int>(delay.ticks() * featured_game::step * steps_per_unit /
                                       pnslice::exact_time::ticks_per_unit);
    for (const aged_state& each : time == 0 ? std::set<aged_state>() : std::exchange(states, {}))
      if (const auto later = game.waited(each, time))
        states.insert(*later);
  };
  const std::size_t count = steps.transitions.size();
  for (int round = 0; round < 3; ++round)
    for (std::size_t i = round == 0 ? 0 : steps.cycle_start.value_or(count); i < count; ++i) {
      wait(steps.delays.empty() ? 0 : steps.delays.at(i));
      for (const aged_state& each : std::exchange(states, {}))
        for (const auto& [t, next] : game.firings(each))
          if (t == index(steps.transitions[i]))
            states.insert(next);
    }
  wait(steps.final_wait);
  std::optional<stepped_graph::state> end;
  for (const aged_state& each : states)
    if (!end || !end->is_dead)
      end = game.seen_in(each);
  return end;
}

} // namespace test
