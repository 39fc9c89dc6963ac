// SPDX-License-Identifier: BSL-1.0
#include "support/featured_model.hpp"

#include <algorithm>
#include <deque>

namespace test {
namespace {

using pnslice::place_id;
using pnslice::transition_id;
using pnslice::detail::to_id;

constexpr int oldest = 3; // No bound is above 2.

struct timed_state {
  /// By place, the sorted ages of its tokens.
  std::vector<std::vector<int>> ages;
  std::vector<int> clocks;

  friend auto operator<=>(const timed_state&, const timed_state&) = default; // NOLINT(*-nullptr)
};

class featured_game {
public:
  featured_game(const featured_model& given, const pnslice::slice& kept)
      : model_(given), above_(given.net.transitions()) {
    for (const place_id p : kept.places)
      places_.push_back(index(p));
    for (const transition_id t : kept.transitions)
      transitions_.push_back(index(t));
    for (std::size_t round = 0; round < above_.size(); ++round)
      for (const auto& pair : given.priorities)
        if (kept.contains(to_id<transition_id>(pair.first)) &&
            kept.contains(to_id<transition_id>(pair.second))) {
          above_[pair.second].insert(pair.first);
          above_[pair.second].insert(above_[pair.first].begin(), above_[pair.first].end());
        }
  }

  [[nodiscard]] timed_state start() const {
    timed_state state{std::vector<std::vector<int>>(model_.net.places()),
                      std::vector<int>(model_.net.transitions())};
    for (const std::size_t p : places_)
      state.ages[p].resize(model_.net.initial[p]);
    return state;
  }

  /// Calls `visit(transition, next)`, without a transition for a step of time.
  template <class Visit>
  void for_each_step(const timed_state& state, Visit visit) const {
    for (const std::size_t t : transitions_)
      if (is_ready(state, t) && std::ranges::none_of(transitions_, [&](std::size_t u) {
            return (above_[t].contains(u) ||
                    (!model_.levels.empty() && model_.levels[u] > model_.levels[t])) &&
                   is_ready(state, u);
          }))
        for (const timed_state& taken : ways_to_take(state, t))
          visit(std::optional(t), finish(state, taken, t));
    if (const auto later = waited(state))
      visit(std::optional<std::size_t>(), *later);
  }

private:
  [[nodiscard]] bool has_ages() const { return model_.kind == feature_kind::ages; }
  [[nodiscard]] bool has_clocks() const { return !model_.intervals.empty() && !has_ages(); }
  [[nodiscard]] token_count taken(std::size_t t, std::size_t p) const {
    return model_.tests.contains({t, p}) ? 0 : model_.net.input[t][p];
  }

  [[nodiscard]] bool is_enabled(const timed_state& state, std::size_t t) const {
    return std::ranges::all_of(places_, [&](std::size_t p) {
      const std::size_t count = state.ages[p].size();
      const token_count inhibitor = model_.net.inhibitor[t][p];
      return count >= model_.net.input[t][p] && (inhibitor == 0 || count < inhibitor) &&
             (count % 2 == 0 || !model_.guards.contains({t, p}));
    });
  }

  [[nodiscard]] bool is_ready(const timed_state& state, std::size_t t) const {
    return is_enabled(state, t) &&
           (!has_clocks() || state.clocks[t] >= model_.intervals[t].earliest);
  }

  [[nodiscard]] std::set<timed_state> ways_to_take(const timed_state& state, std::size_t t) const {
    const featured_model::interval allowed =
        has_ages() ? model_.intervals[t] : featured_model::interval{};
    std::set<timed_state> ways{state};
    for (const std::size_t p : places_)
      for (token_count count = 0; count < taken(t, p); ++count) {
        std::set<timed_state> further;
        for (const timed_state& way : ways)
          for (const int age : way.ages[p])
            if (timed_state next = way; age >= allowed.earliest && age <= allowed.latest) {
              next.ages[p].erase(std::ranges::find(next.ages[p], age));
              further.insert(std::move(next));
            }
        ways = std::move(further);
      }
    return ways;
  }

  /// A clock runs on only if its transition stays enabled all through the firing.
  [[nodiscard]] timed_state finish(const timed_state& before, const timed_state& between,
                                   std::size_t t) const {
    timed_state next = between;
    for (const std::size_t p : places_) {
      if (model_.resets.contains({t, p}))
        next.ages[p].clear();
      next.ages[p].insert(next.ages[p].begin(),
                          model_.tests.contains({t, p}) ? 0 : model_.net.output[t][p], 0);
    }
    for (const std::size_t u : transitions_)
      if (u == t || !is_enabled(before, u) || !is_enabled(between, u) || !is_enabled(next, u))
        next.clocks[u] = 0;
    return next;
  }

  [[nodiscard]] std::optional<timed_state> waited(timed_state state) const {
    for (const std::size_t t : transitions_) {
      if (!is_enabled(state, t))
        continue;
      if (model_.urgent.contains(t) ||
          (has_clocks() && state.clocks[t] >= model_.intervals[t].latest))
        return std::nullopt;
      state.clocks[t] = has_clocks() ? std::min(state.clocks[t] + 1, oldest) : 0;
    }
    for (const std::size_t p : places_)
      for (int& age : state.ages[p]) {
        if (has_ages() && age >= model_.invariants[p])
          return std::nullopt;
        age = has_ages() ? std::min(age + 1, oldest) : 0;
      }
    return state;
  }

  const featured_model& model_;
  std::vector<std::size_t> places_;
  std::vector<std::size_t> transitions_;
  std::vector<std::set<std::size_t>> above_;
};

void add_random_transition(dice& roll, featured_model& made, std::size_t first_place,
                           std::size_t place_count) {
  model& net = made.net;
  const std::size_t t = net.transitions();
  for (auto* arcs : {&net.input, &net.output, &net.inhibitor})
    arcs->emplace_back(net.places());
  const auto own = [&] { return first_place + roll.below(place_count); };
  for (int i = roll.one_in(5) ? 2 : 1; i > 0; --i) {
    ++net.input[t][own()];
    net.output[t][roll.one_in(8) ? roll.below(net.places()) : own()] += roll.one_in(6) ? 0U : 1U;
  }
  if (const std::size_t p = roll.below(net.places());
      roll.one_in(5) && net.input[t][p] + net.output[t][p] == 0) {
    net.input[t][p] = net.output[t][p] = 1;
    if (made.kind != feature_kind::ages && roll.one_in(2))
      made.tests.emplace(t, p);
  }
  if (roll.one_in(7))
    net.inhibitor[t][roll.below(net.places())] = roll.between(1, 2);
}

featured_model::interval random_interval(dice& roll) {
  const int earliest = static_cast<int>(roll.below(3));
  return {earliest, roll.one_in(3)
                        ? featured_model::endless
                        : static_cast<int>(roll.between(static_cast<std::size_t>(earliest), 2))};
}

} // namespace

featured_model featured_model::random(dice& roll, feature_kind kind) {
  using enum feature_kind;
  featured_model made{kind};
  const std::size_t parts = roll.between(2, 3);
  const std::size_t size = roll.between(2, 3);
  for (std::size_t p = 0; p < parts * size; ++p) {
    made.net.initial.push_back(p % size == 0 ? roll.between(1, 2) : 0);
    made.invariants.push_back(kind == ages && roll.one_in(8) ? static_cast<int>(roll.below(3))
                                                             : endless);
  }
  for (std::size_t part = 0; part < parts; ++part)
    for (std::size_t i = roll.between(1, 3); i > 0; --i)
      add_random_transition(roll, made, part * size, size);

  for (std::size_t t = 0; t < made.net.transitions(); ++t) {
    const std::size_t p = roll.below(made.net.places());
    if (roll.one_in(3) && (kind == resets || kind == guards))
      (kind == resets ? made.resets : made.guards).emplace(t, p);
    if (t != 0 && roll.one_in(3) && (kind == priorities || kind == intervals_and_priorities))
      made.priorities.emplace(roll.below(t), t);
    if (kind == feature_kind::levels)
      made.levels.push_back(roll.one_in(2) ? 0 : static_cast<std::uint32_t>(roll.between(1, 2)));
    if (kind == ages && roll.one_in(4))
      made.urgent.insert(t);
    if (kind >= feature_kind::intervals)
      made.intervals.push_back(made.urgent.contains(t) ? interval{} : random_interval(roll));
  }
  return made;
}

pnslice::net_features featured_model::features() const {
  const auto convert = [](const links& given) {
    std::set<pnslice::node_link> converted;
    for (const auto& [t, p] : given)
      converted.insert({to_id<place_id>(p), to_id<transition_id>(t)});
    return converted;
  };
  pnslice::net_features all{.resets = convert(resets),
                            .watches = convert(guards),
                            .levels = levels,
                            .timed = !intervals.empty(),
                            .tests = convert(tests)};
  for (const auto& [higher, lower] : priorities)
    all.priorities.push_back({{to_id<transition_id>(higher)}, {to_id<transition_id>(lower)}});
  for (std::size_t t = 0; t < intervals.size(); ++t)
    if (kind == feature_kind::ages ? urgent.contains(t) : intervals[t].latest == 0)
      all.urgent.insert(to_id<transition_id>(t));
  for (std::size_t p = 0; p < invariants.size(); ++p)
    if (invariants[p] != endless)
      all.invariants.insert(to_id<place_id>(p));
  return all;
}

std::optional<featured_model::behaviour> featured_model::explore(const pnslice::slice& kept) const {
  constexpr std::size_t most_states = 300;
  const featured_game game(*this, kept);
  std::set<timed_state> seen{game.start()};
  behaviour found;
  for (std::deque<const timed_state*> open{&*seen.begin()}; !open.empty(); open.pop_front()) {
    if (seen.size() > most_states)
      return std::nullopt;
    marking counts;
    for (const std::vector<int>& tokens : open.front()->ages)
      counts.push_back(tokens.size());
    found.markings.insert(counts);
    game.for_each_step(*open.front(), [&](std::optional<std::size_t> t, const timed_state& next) {
      if (t)
        found.fired.insert(*t);
      if (const auto added = seen.insert(next); added.second)
        open.push_back(&*added.first);
    });
  }
  return found;
}

} // namespace test
