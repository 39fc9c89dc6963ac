// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/reduce/detail/observed_sums.hpp>
#include <pnslice/reduce/detail/step_composer.hpp>
#include <pnslice/reduce/detail/work_meter.hpp>
#include <pnslice/reduce/detail/worklist.hpp>
#include <pnslice/reduce/reduction_map.hpp>

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

namespace pnslice {
namespace detail {
class fixpoint;
}

/// How many transitions have each relation to a place.
struct place_degrees {
  std::uint32_t consumers = 0;
  std::uint32_t producers = 0;
  std::uint32_t raisers = 0;
  std::uint32_t lowerers = 0;
  std::uint32_t inhibited = 0;
};

/// The net and the formula that rules work on. It is a `marked_net`, in which a removed node keeps
/// its id and has no arcs. Edits keep the way back to the original net; that they keep the verdict
/// is up to the rule.
class reducible_net {
public:
  [[nodiscard]] std::size_t place_count() const noexcept { return places_.size(); }
  [[nodiscard]] std::size_t transition_count() const noexcept { return steps_.size(); }
  [[nodiscard]] bool contains(place_id p) const noexcept { return places_[index(p)].present; }
  [[nodiscard]] bool contains(transition_id t) const noexcept { return present_[index(t)] != 0; }
  [[nodiscard]] token_count initial_tokens(place_id p) const noexcept { return initial_[index(p)]; }
  [[nodiscard]] place_degrees degrees(place_id p) const noexcept {
    return places_[index(p)].degrees;
  }
  /// The reference stays valid. A removed transition's step is as it last was.
  [[nodiscard]] const step& operator[](transition_id t) const noexcept { return steps_[index(t)]; }

  /// `visit` may edit the net; it does not see the transitions that it adds.
  void for_each_transition(std::invocable<transition_id> auto&& visit) const {
    for (const transition_id t : detail::id_range<transition_id>(steps_.size()))
      if (contains(t))
        visit(t);
  }
  /// The same for the transitions that have an arc with `p`.
  void for_each_neighbour(place_id p,
                          std::invocable<transition_id, place_arcs> auto&& visit) const {
    const std::vector<transition_id>& neighbours = places_[index(p)].neighbours;
    const open_visit guard(open_visits_);
    for (std::size_t next = 0, count = neighbours.size(); next != count;) { // The list may move.
      const transition_id t = neighbours[next++];
      if (const place_arcs arcs = contains(t) ? (*this)[t].arcs_at(p) : place_arcs{p};
          arcs.guards() || arcs.gives != 0)
        visit(t, arcs);
    }
  }

  void for_each_input(transition_id t, std::invocable<place_id, token_count> auto&& visit) const {
    for_each_weight(t, &place_arcs::takes, visit);
  }
  void for_each_output(transition_id t, std::invocable<place_id, token_count> auto&& visit) const {
    for_each_weight(t, &place_arcs::gives, visit);
  }
  void for_each_inhibitor(transition_id t,
                          std::invocable<place_id, token_count> auto&& visit) const {
    for_each_weight(t, &place_arcs::inhibits, visit);
  }
  void for_each_producer(place_id p,
                         std::invocable<transition_id, token_count> auto&& visit) const {
    for_each_weight(p, &place_arcs::gives, visit);
  }
  void for_each_consumer(place_id p,
                         std::invocable<transition_id, token_count> auto&& visit) const {
    for_each_weight(p, &place_arcs::takes, visit);
  }
  void for_each_raiser(place_id p, std::invocable<transition_id> auto&& visit) const {
    for_each_neighbour(p, [&](transition_id t, place_arcs arcs) {
      if (arcs.raises())
        visit(t);
    });
  }
  void for_each_lowerer(place_id p, std::invocable<transition_id> auto&& visit) const {
    for_each_neighbour(p, [&](transition_id t, place_arcs arcs) {
      if (arcs.lowers())
        visit(t);
    });
  }

  /// The formula, over places only.
  [[nodiscard]] const formula& property() const noexcept { return property_; }
  [[nodiscard]] formula_class property_class() const noexcept { return class_; }
  [[nodiscard]] bool is_observed(place_id p) const noexcept { return observed_.mention(p); }

  /// Whether the step moves a sum of the formula towards its goal. Formulas other than reachability
  /// and bounds have no goal, and there each change of a sum both helps and harms.
  [[nodiscard]] bool helps(const step& s) const { return influence_of(s).helps; }
  [[nodiscard]] bool harms(const step& s) const { return influence_of(s).harms; }
  /// Whether firing `s` in place of `usual` leaves a sum further from the goal.
  [[nodiscard]] bool harms(const step& s, const step& usual) const {
    for (const place_arcs& each : usual.arcs())
      observed_.change(each.place, -each.effect());
    return harms(s);
  }

  /// Counts work, in arcs visited. Once this returns false, the rule should return soon.
  bool spend(std::uint64_t work) const { return meter_.spend(work); }

  /// Nothing if a weight or the sequence would grow too large.
  [[nodiscard]] std::optional<step> joined(const step& first, const step& second) {
    spend(2 * (first.arcs().size() + second.arcs().size()));
    return composer_.joined(first, second);
  }
  /// Nothing as above, or if `times` is 0.
  [[nodiscard]] std::optional<step> repeated(const step& body, token_count times) {
    spend(2 * body.arcs().size());
    return times == 0 ? std::nullopt : composer_.repeated(body, times);
  }

  [[nodiscard]] bool is_enabled_initially(const step& s) const {
    return std::ranges::all_of(
        s.arcs(), [&](const place_arcs& each) { return each.allows(initial_tokens(each.place)); });
  }
  /// It is enabled, and neither a place nor the witnesses would grow too large.
  [[nodiscard]] bool can_fire_initially(const step& s) const {
    return is_enabled_initially(s) &&
           opening_length_ + composer_.recipes().length(s.recipe_) <=
               detail::recipe_book::longest &&
           std::ranges::all_of(s.arcs(), [&](const place_arcs& each) {
             return initial_tokens(each.place) + each.effect() <= fullest_;
           });
  }
  /// Moves the initial marking on. Throws `error` unless can_fire_initially.
  void fire_initially(const step& s) {
    require(can_fire_initially(s), "fired a step that cannot fire initially");
    for (const place_arcs& each : s.arcs()) {
      initial_[index(each.place)] = initial_tokens(each.place) - each.takes + each.gives;
      changed_places_.add(each.place);
    }
    origin_.parts_.opening.push_back(s.recipe_);
    opening_length_ += composer_.recipes().length(s.recipe_);
    ++version_;
  }

  void remove(transition_id t) {
    if (std::exchange(present_[index(t)], 0) == 0)
      return;
    for (const place_arcs& each : (*this)[t].arcs()) {
      count(each, false);
      forget_removed_neighbours(each.place);
    }
    --transitions_left_;
    ++version_;
  }

  /// Its arcs go too. Throws `error` if the formula mentions it.
  void remove(place_id p) {
    require(!is_observed(p), "removed a place of the formula");
    for_each_neighbour(p, [&](transition_id t, place_arcs /*arcs*/) { set_arcs(t, {p}); });
    places_[index(p)] = {.present = false};
    ++version_;
  }

  /// `t` no longer waits for more tokens on `p` than it uses up.
  void drop_read_arc(transition_id t, place_id p) {
    const place_arcs old = (*this)[t].arcs_at(p);
    const token_count read = std::min(old.takes, old.gives);
    set_arcs(t, {p, old.takes - read, old.gives - read, old.inhibits});
  }
  void drop_inhibitor_arc(transition_id t, place_id p) {
    const place_arcs old = (*this)[t].arcs_at(p);
    set_arcs(t, {p, old.takes, old.gives, 0});
  }

  /// Refuses, and changes nothing, if the net would have more transitions or more arcs than the
  /// original. `old` must not name a transition twice.
  [[nodiscard]] bool replace(std::span<const transition_id> old, std::vector<step> fresh) {
    std::size_t arcs = arcs_left_;
    for (const step& each : fresh)
      arcs += arcs_in(each);
    for (const transition_id t : old)
      arcs -= arcs_in((*this)[t]);
    if (arcs > original_arcs_ ||
        transitions_left_ + fresh.size() > original_transitions_ + old.size())
      return false;
    for (const transition_id t : old)
      remove(t);
    for (step& each : fresh)
      add(std::move(each));
    return true;
  }

  /// Says that the removed `t` now fires only when another transition needs it. A witness of a
  /// deadlock then ends by firing it for as long as it can.
  void postpone(transition_id t) {
    origin_.parts_.seeks_deadlock =
        origin_.parts_.seeks_deadlock || class_ == formula_class::deadlock;
    if (class_ > formula_class::bounds)
      origin_.parts_.postponed.push_back({(*this)[t].arcs_, (*this)[t].recipe_});
  }

  /// The new formula must be over places of this net.
  void rewrite(formula f) {
    spend(4 * f.size() + place_count());
    property_ = std::move(f);
    class_ = detail::class_of(property_);
    observed_ = detail::observed_sums(place_count(), property_, class_);
    ++version_;
  }

private:
  friend detail::fixpoint;

  /// Counts the lists of neighbours that are being gone through, and so must not be shortened.
  class open_visit {
  public:
    explicit open_visit(std::size_t& count) noexcept : count_(++count) {}
    open_visit(const open_visit&) = delete;
    open_visit& operator=(const open_visit&) = delete;
    ~open_visit() { --count_; }

  private:
    std::size_t& count_;
  };

  struct place_state {
    bool present = true;
    place_degrees degrees{};
    /// In ascending order. It may still list transitions that are gone, or have lost their arcs
    /// here.
    std::vector<transition_id> neighbours{};
  };

  template <marked_net Net>
  reducible_net(const Net& net, const formula& f, limits bounds)
      : meter_(std::move(bounds)), composer_(net.transition_count()), places_(net.place_count()),
        initial_(initial_marking(net)), original_transitions_(net.transition_count()) {
    for (const token_count tokens : initial_)
      fullest_ = std::max(fullest_, tokens);
    std::vector<place_arcs> arcs;
    std::vector<std::uint32_t> position(net.place_count());
    const auto set = [&](token_count place_arcs::*kind) {
      return [&, kind](place_id p, token_count weight) {
        std::uint32_t& at = position[index(p)];
        if (at >= arcs.size() || arcs[at].place != p) {
          at = static_cast<std::uint32_t>(arcs.size());
          arcs.push_back({p});
        }
        arcs[at].*kind = weight;
        composer_.allow_weight(weight);
      };
    };
    for (const transition_id t : transitions(net)) {
      arcs.clear();
      net.for_each_input(t, set(&place_arcs::takes));
      net.for_each_output(t, set(&place_arcs::gives));
      net.for_each_inhibitor(t, set(&place_arcs::inhibits));
      std::ranges::sort(arcs, {}, &place_arcs::place);
      add({arcs, detail::recipe{index(t)}});
    }
    original_arcs_ = arcs_left_;
    rewrite(over_places(net, f));
  }

  static void require(bool holds, const char* mistake) {
    if (!holds)
      throw error(std::string("a reduction rule ") + mistake);
  }

  static std::size_t arcs_in(const place_arcs& arcs) noexcept {
    return (arcs.takes != 0 ? 1U : 0U) + (arcs.gives != 0 ? 1U : 0U) +
           (arcs.inhibits != 0 ? 1U : 0U);
  }
  static std::size_t arcs_in(const step& s) noexcept {
    std::size_t total = 0;
    for (const place_arcs& each : s.arcs())
      total += arcs_in(each);
    return total;
  }

  void for_each_weight(transition_id t, token_count place_arcs::*kind, auto& visit) const {
    if (contains(t))
      for (const place_arcs& each : (*this)[t].arcs())
        if (each.*kind != 0)
          visit(each.place, each.*kind);
  }
  void for_each_weight(place_id p, token_count place_arcs::*kind, auto& visit) const {
    for_each_neighbour(p, [&](transition_id t, place_arcs arcs) {
      if (arcs.*kind != 0)
        visit(t, arcs.*kind);
    });
  }

  [[nodiscard]] detail::observed_sums::influence influence_of(const step& s) const {
    for (const place_arcs& each : s.arcs())
      observed_.change(each.place, each.effect());
    return observed_.conclude();
  }

  void count(const place_arcs& arcs, bool added) {
    const auto tally = [added](std::uint32_t& total, bool counts) {
      if (counts)
        total = added ? total + 1 : total - 1;
    };
    place_degrees& at = places_[index(arcs.place)].degrees;
    tally(at.consumers, arcs.takes != 0);
    tally(at.producers, arcs.gives != 0);
    tally(at.raisers, arcs.raises());
    tally(at.lowerers, arcs.lowers());
    tally(at.inhibited, arcs.inhibits != 0);
    arcs_left_ = added ? arcs_left_ + arcs_in(arcs) : arcs_left_ - arcs_in(arcs);
    changed_places_.add(arcs.place);
  }

  void add(step fresh) {
    const auto t = detail::to_id<transition_id>(steps_.size());
    for (const place_arcs& each : fresh.arcs()) {
      places_[index(each.place)].neighbours.push_back(t);
      count(each, true);
    }
    steps_.push_back(std::move(fresh));
    present_.push_back(1);
    changed_transitions_.add(t);
    ++transitions_left_;
    ++version_;
  }

  /// Changes only arcs that exist.
  void set_arcs(transition_id t, const place_arcs& fresh) {
    std::vector<place_arcs>& arcs = steps_[index(t)].arcs_;
    const auto old = std::ranges::lower_bound(arcs, fresh.place, {}, &place_arcs::place);
    if (!contains(t) || old == arcs.end() || old->place != fresh.place)
      return;
    spend(4 + arcs.size() / 8);
    count(*old, false);
    count(fresh, true);
    if (arcs_in(fresh) == 0)
      arcs.erase(old);
    else
      *old = fresh;
    changed_transitions_.add(t);
    ++version_;
  }

  /// Once they are most of the list, so that going through it costs in proportion to the arcs.
  void forget_removed_neighbours(place_id p) {
    place_state& at = places_[index(p)];
    const std::size_t arcs =
        std::size_t{at.degrees.consumers} + at.degrees.producers + at.degrees.inhibited;
    if (open_visits_ == 0 && at.neighbours.size() > 2 * arcs + 4)
      std::erase_if(at.neighbours, [&](transition_id t) {
        return !contains(t) || arcs_in((*this)[t].arcs_at(p)) == 0;
      });
  }

  /// For the nodes that are left, in their order. With `emptied`, for none.
  [[nodiscard]] reduction_map origin(bool emptied) const {
    reduction_map map = origin_;
    map.parts_.recipes = composer_.recipes();
    if (emptied)
      return map;
    for (const place_id p : detail::id_range<place_id>(place_count()))
      if (contains(p))
        map.places_.push_back(p);
    for_each_transition(
        [&](transition_id t) { map.parts_.transitions.push_back((*this)[t].recipe_); });
    return map;
  }

  [[nodiscard]] transition_id last_original_of(transition_id t) const {
    return composer_.recipes().last_of((*this)[t].recipe_);
  }

  mutable detail::work_meter meter_;
  detail::step_composer composer_;
  std::vector<place_state> places_;
  marking initial_;
  std::deque<step> steps_;
  std::vector<std::uint8_t> present_;
  mutable std::size_t open_visits_ = 0;

  formula property_{true};
  formula_class class_ = formula_class::ctl;

  mutable detail::observed_sums observed_;

  reduction_map origin_;
  std::uint64_t opening_length_ = 0;
  token_count fullest_ = 0x7FFF'FFFF; // Other tools count in 32 bits.
  std::size_t original_transitions_;
  std::size_t original_arcs_ = 0;
  std::size_t transitions_left_ = 0;
  std::size_t arcs_left_ = 0;

  std::uint64_t version_ = 0;
  detail::worklist<place_id> changed_places_;
  detail::worklist<transition_id> changed_transitions_;
};

} // namespace pnslice
