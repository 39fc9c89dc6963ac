// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/linear/detail/case_search.hpp>
#include <pnslice/logic/detail/linear_sum.hpp>
#include <pnslice/logic/detail/simplify.hpp>

#include <algorithm>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

namespace pnslice::detail {

/// Proves that no reachable marking meets a condition, because none is the initial one plus a
/// non-negative mix of the transitions' effects. Every place invariant follows from that equation.
/// It stays true of the net while edits only take behaviour away.
///
/// The variables are the firing counts, then how far each place is above its initial tokens.
template <marked_net Net, work_allowance Meter>
class state_equation : public case_search<Meter> {
public:
  /// Nothing if the allowance does not cover setting it up.
  [[nodiscard]] static std::optional<state_equation> of(const Net& net, Meter& meter) {
    if (!meter.spend(8 * net.place_count()))
      return std::nullopt;
    const auto effects =
        effects_by_place(net, [&](std::uint64_t entries) { return meter.spend(8 * entries); });
    return effects ? std::optional(state_equation(net, meter, *effects)) : std::nullopt;
  }

  [[nodiscard]] const Net& net() const noexcept { return net_; }
  [[nodiscard]] simplex::variable variable_of(place_id p) const noexcept {
    return static_cast<simplex::variable>(net_.transition_count()) + index(p);
  }

  [[nodiscard]] constraint tokens_on(place_id p, std::optional<wide_int> least,
                                     std::optional<wide_int> most) const {
    return constraint::range(variable_of(p), net_.initial_tokens(p), least, most);
  }

  [[nodiscard]] static constraint has_fired(transition_id t) {
    return constraint::range(index(t), 0, 1, std::nullopt);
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
    this->meter().spend(4 + f.terms().size());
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

  /// Whether it is proved that no reachable marking meets both this and what is assumed.
  [[nodiscard]] bool excludes(const constraint& wanted, const refiner& refine = {}) {
    return case_search<Meter>::excludes(wanted, [&]() -> std::optional<refinement> {
      if (std::optional<constraint> trap = uses_traps_ ? emptied_trap() : std::nullopt)
        return refinement{std::move(*trap)};
      return refine ? refine() : std::nullopt;
    });
  }

  /// From now on, solutions must also leave each marked trap marked. That costs far more.
  void use_traps(bool used = true) noexcept { uses_traps_ = used; }
  /// Those that it has found, each sorted.
  [[nodiscard]] const std::vector<std::vector<term>>& traps() const noexcept { return traps_; }

private:
  state_equation(const Net& net, Meter& meter, const std::vector<sparse_row>& effects)
      : case_search<Meter>(net.transition_count(), effects, meter), net_(net) {
    for (const place_id p : places(net))
      static_cast<void>(this->assume(tokens_on(p, 0, std::nullopt)));
  }

  constraint compared(const std::vector<term>& terms, comparison how, wide_int constant) {
    using enum comparison;
    if (how == unequal)
      return {constraint::shape::any,
              {compared(terms, less, constant), compared(terms, greater, constant)}};
    if (terms.size() > 1 && !this->is_usable())
      return {};
    const auto end = [&](bool has_it, int gap) {
      return has_it ? std::optional(constant + gap) : std::nullopt;
    };
    sparse_row entries;
    entries.reserve(terms.size());
    for (const term& each : terms)
      entries.push_back({variable_of(each.place), each.factor});
    return constraint::range(this->sum_of(entries), initial_value(net_, terms),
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
      if (!this->meter().spend(16 * blocked.parts.size()))
        break;
      dead.parts.push_back(std::move(blocked));
    }
    return dead;
  }

  /// That a marked trap which the solution empties is marked.
  std::optional<constraint> emptied_trap() {
    std::vector<bool> empty(net_.place_count());
    for (const place_id p : places(net_))
      empty[index(p)] = is_present(net_, p) && net_.initial_tokens(p) < simplex::endless &&
                        this->is_met(tokens_on(p, std::nullopt, 0));
    std::vector<term> terms;
    for (const place_id p : marked_trap(net_, std::move(empty), this->meter()))
      terms.push_back({p});
    if (terms.empty())
      return std::nullopt;
    std::ranges::sort(terms, {}, &term::place);
    return compared(traps_.emplace_back(std::move(terms)), comparison::at_least, 1);
  }

  const Net& net_;
  std::vector<std::vector<term>> traps_;
  bool uses_traps_ = false;
};

} // namespace pnslice::detail
