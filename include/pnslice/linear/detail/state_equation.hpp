// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/linear/detail/marked_trap.hpp>
#include <pnslice/linear/detail/simplex.hpp>
#include <pnslice/logic/detail/linear_sum.hpp>
#include <pnslice/logic/detail/simplify.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <utility>
#include <vector>

namespace pnslice::detail {

/// A condition in terms of the solver: all of `parts`, any of them, or a variable in a range.
struct constraint {
  enum class shape { all, any, range };

  shape kind = shape::all;
  std::vector<constraint> parts{};
  simplex::variable variable = 0;
  wide_int least = 0;
  wide_int most = 0;
};

/// Proves that no reachable marking meets a condition, because none is the initial one plus a
/// non-negative mix of the transitions' effects. Every place invariant follows from that equation.
/// It stays true of the net while edits only take behaviour away.
template <marked_net Net, work_allowance Meter>
class state_equation {
public:
  /// Withdraws, at its end, what was assumed during its life.
  class scope {
  public:
    explicit scope(state_equation& equation)
        : equation_(equation), bounds_(equation.solver_.mark()),
          choices_(equation.choices_.size()) {}
    scope(const scope&) = delete;
    scope& operator=(const scope&) = delete;
    ~scope() {
      equation_.solver_.relax(bounds_);
      equation_.choices_.resize(choices_);
    }

  private:
    state_equation& equation_;
    std::size_t bounds_;
    std::size_t choices_;
  };

  /// Nothing if the allowance does not cover setting it up.
  [[nodiscard]] static std::optional<state_equation> of(const Net& net, Meter& meter) {
    if (!meter.spend(8 * net.place_count()))
      return std::nullopt;
    std::vector<std::vector<simplex::entry>> changes(net.place_count());
    std::vector<wide_int> effects(net.place_count());
    for (const transition_id t : transitions(net)) {
      std::uint64_t entries = 0;
      const auto record = [&](place_id p, token_count /*weight*/) {
        if (const wide_int effect = std::exchange(effects[index(p)], 0); effect != 0) {
          changes[index(p)].push_back(
              {index(t), static_cast<std::int64_t>(std::clamp<wide_int>(
                             effect, -simplex::largest_factor, simplex::largest_factor))});
          ++entries;
        }
      };
      net.for_each_input(t, [&](place_id p, token_count weight) { effects[index(p)] -= weight; });
      net.for_each_output(t, [&](place_id p, token_count weight) { effects[index(p)] += weight; });
      net.for_each_input(t, record);
      net.for_each_output(t, record);
      if (!meter.spend(8 * entries))
        return std::nullopt;
    }
    return state_equation(net, meter, changes);
  }

  [[nodiscard]] constraint tokens_on(place_id p, std::optional<wide_int> least,
                                     std::optional<wide_int> most) const {
    return range(first_place_ + index(p), net_.initial_tokens(p), least, most);
  }

  [[nodiscard]] static constraint has_fired(transition_id t) {
    return range(index(t), 0, 1, std::nullopt);
  }

  /// What the transition's guards ask, apart from those on one place.
  [[nodiscard]] constraint enabling(transition_id t,
                                    std::optional<place_id> ignored = std::nullopt) const {
    constraint all;
    net_.for_each_input(t, [&](place_id p, token_count weight) {
      if (p != ignored)
        all.parts.push_back(tokens_on(p, weight, std::nullopt));
    });
    net_.for_each_inhibitor(t, [&](place_id p, token_count weight) {
      if (p != ignored)
        all.parts.push_back(tokens_on(p, std::nullopt, weight - 1));
    });
    return all;
  }

  /// The condition or its negation, or something weaker.
  [[nodiscard]] constraint compile(const formula& f, bool negated = false) {
    using enum formula::op;
    meter_.spend(4 + f.terms().size());
    if (f.kind() == negation)
      return compile(f.operand(), !negated);
    if (f.kind() == compare)
      return compared(f.terms(), negated ? opposite(f.how()) : f.how(), f.constant());
    if (f.kind() == deadlock)
      return negated ? constraint{} : nothing_enabled();
    constraint result{(f.kind() == conjunction || f.kind() == truth) != negated
                          ? constraint::shape::all
                          : constraint::shape::any};
    result.parts.reserve(f.operands().size());
    for (const formula& each : f.operands())
      result.parts.push_back(compile(each, negated));
    return result;
  }

  /// False if that plainly contradicts what is assumed. A constraint with a choice in it must
  /// outlive the scope.
  [[nodiscard]] bool assume(const constraint& fact) {
    if (fact.kind == constraint::shape::range)
      return solver_.bound(fact.variable, fact.least, fact.most);
    if (fact.kind == constraint::shape::all)
      return std::ranges::all_of(fact.parts, [&](const constraint& each) { return assume(each); });
    choices_.push_back(&fact);
    return true;
  }

  /// Whether it is proved that no reachable marking meets both this and what is assumed.
  [[nodiscard]] bool excludes(const constraint& wanted) {
    const scope trial(*this);
    if (!assume(wanted))
      return true;
    if (depth_ == deepest)
      return false;
    ++depth_;
    const bool excluded = assumptions_are_excluded();
    --depth_;
    return excluded;
  }

  /// From now on, solutions must also leave each marked trap marked. That costs far more.
  void use_traps() noexcept { uses_traps_ = true; }

  /// Whether the last solution meets the constraint.
  [[nodiscard]] bool is_met(const constraint& wanted) const {
    meter_.spend(1);
    const auto part_is_met = [&](const constraint& each) { return is_met(each); };
    if (wanted.kind == constraint::shape::range)
      return solver_.is_within(wanted.variable, wanted.least, wanted.most);
    return wanted.kind == constraint::shape::all ? std::ranges::all_of(wanted.parts, part_is_met)
                                                 : std::ranges::any_of(wanted.parts, part_is_met);
  }

  /// Whether it is worth asking more.
  [[nodiscard]] bool is_usable() const { return meter_.spend(1) && !solver_.is_broken(); }

private:
  /// Keeps the recursion within any thread's stack.
  static constexpr std::size_t deepest = 400;

  /// The variables are the firing counts, then how far each place is above its initial tokens.
  state_equation(const Net& net, Meter& meter,
                 const std::vector<std::vector<simplex::entry>>& changes)
      : net_(net), meter_(meter), solver_(net.transition_count()) {
    first_place_ = static_cast<simplex::variable>(net.transition_count());
    for (const place_id p : places(net)) {
      solver_.add_sum(changes[index(p)]);
      static_cast<void>(assume(tokens_on(p, 0, std::nullopt)));
    }
  }

  /// `offset + v` is in the range. An end that the solver cannot hold is left open.
  static constraint range(simplex::variable v, wide_int offset, std::optional<wide_int> least,
                          std::optional<wide_int> most) {
    const auto shifted = [&](std::optional<wide_int> end, wide_int open) {
      return end && *end - offset > -simplex::endless && *end - offset < simplex::endless
                 ? *end - offset
                 : open;
    };
    return {constraint::shape::range,
            {},
            v,
            shifted(least, -simplex::endless),
            shifted(most, simplex::endless)};
  }

  simplex::variable variable_for(const std::vector<term>& terms) {
    if (terms.size() == 1 && terms[0].factor == 1)
      return first_place_ + index(terms[0].place);
    const auto [known, is_new] = sums_.try_emplace(terms);
    if (is_new) {
      std::vector<simplex::entry> entries;
      entries.reserve(terms.size());
      for (const term& each : terms)
        entries.push_back({first_place_ + index(each.place), each.factor});
      known->second = solver_.add_sum(entries);
    }
    return known->second;
  }

  constraint compared(const std::vector<term>& terms, comparison how, wide_int constant) {
    using enum comparison;
    if (how == unequal)
      return {constraint::shape::any,
              {compared(terms, less, constant), compared(terms, greater, constant)}};
    if (terms.size() > 1 && !is_usable())
      return {};
    const auto end = [&](bool has_it, int gap) {
      return has_it ? std::optional(constant + gap) : std::nullopt;
    };
    return range(variable_for(terms), initial_value(net_, terms),
                 end(how >= equal, how == greater ? 1 : 0),
                 end(how <= equal, how == less ? -1 : 0));
  }

  [[nodiscard]] constraint nothing_enabled() const {
    constraint dead;
    for (const transition_id t : transitions(net_)) {
      if (!is_present(net_, t))
        continue;
      constraint blocked{constraint::shape::any};
      net_.for_each_input(t, [&](place_id p, token_count weight) {
        blocked.parts.push_back(tokens_on(p, std::nullopt, weight - 1));
      });
      net_.for_each_inhibitor(t, [&](place_id p, token_count weight) {
        blocked.parts.push_back(tokens_on(p, weight, std::nullopt));
      });
      if (!meter_.spend(16 * blocked.parts.size()))
        break;
      dead.parts.push_back(std::move(blocked));
    }
    return dead;
  }

  /// Whether the bounds alone leave room for it.
  [[nodiscard]] bool is_open(const constraint& wanted) const {
    meter_.spend(1);
    const auto part_is_open = [&](const constraint& each) { return is_open(each); };
    if (wanted.kind == constraint::shape::range)
      return solver_.allows(wanted.variable, wanted.least, wanted.most);
    return wanted.kind == constraint::shape::all ? std::ranges::all_of(wanted.parts, part_is_open)
                                                 : std::ranges::any_of(wanted.parts, part_is_open);
  }

  /// Of the choices that the solution fails, the one with the fewest ways left.
  [[nodiscard]] const constraint* tightest_unmet_choice() const {
    const constraint* tightest = nullptr;
    std::ptrdiff_t fewest = 0;
    for (const constraint* choice : choices_) {
      if (is_met(*choice))
        continue;
      const auto ways = std::ranges::count_if(
          choice->parts, [&](const constraint& each) { return is_open(each); });
      if (tightest == nullptr || ways < fewest) {
        tightest = choice;
        fewest = ways;
      }
      if (fewest == 0)
        break;
    }
    return tightest;
  }

  /// Assumes that a marked trap which the solution empties is marked. False if there is none.
  bool rule_out_by_a_trap() {
    std::vector<bool> empty(net_.place_count());
    for (const place_id p : places(net_))
      empty[index(p)] = is_present(net_, p) && net_.initial_tokens(p) < simplex::endless &&
                        is_met(tokens_on(p, std::nullopt, 0));
    std::vector<term> terms;
    for (const place_id p : marked_trap(net_, std::move(empty), meter_))
      terms.push_back({p});
    if (terms.empty())
      return false;
    std::ranges::sort(terms, {}, &term::place);
    traps_.push_back(compared(terms, comparison::at_least, 1));
    return !is_met(traps_.back());
  }

  bool assumptions_are_excluded() {
    for (;;) {
      const simplex::outcome found = solver_.solve([&](std::uint64_t work) {
        if constexpr (requires { meter_.hold(solver_.bytes()); })
          meter_.hold(solver_.bytes());
        return meter_.spend(work);
      });
      if (found != simplex::outcome::feasible)
        return found == simplex::outcome::infeasible;
      if (const auto trap =
              std::ranges::find_if(traps_, [&](const constraint& each) { return !is_met(each); });
          trap != traps_.end()) {
        if (!assume(*trap))
          return true;
      } else if (const constraint* choice = tightest_unmet_choice()) {
        return excludes_each(choice->parts);
      } else if (!uses_traps_ || !rule_out_by_a_trap()) {
        return false;
      }
    }
  }

  bool excludes_each(const std::vector<constraint>& ways) {
    for (const constraint& way : ways) {
      if (!excludes(way))
        return false;
      // Sums of tokens are whole numbers, so the other ways lie at least one beyond this one.
      if (way.kind != constraint::shape::range ||
          (way.least == -simplex::endless) == (way.most == simplex::endless))
        continue;
      if (!assume(way.most == simplex::endless
                      ? range(way.variable, 0, std::nullopt, way.least - 1)
                      : range(way.variable, 0, way.most + 1, std::nullopt)))
        return true;
    }
    return true;
  }

  const Net& net_;
  Meter& meter_;
  simplex solver_;
  simplex::variable first_place_ = 0;
  std::map<std::vector<term>, simplex::variable, terms_order> sums_;
  std::vector<const constraint*> choices_;
  std::vector<constraint> traps_;
  std::size_t depth_ = 0;
  bool uses_traps_ = false;
};

} // namespace pnslice::detail
