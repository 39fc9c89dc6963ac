// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/evidence/detail/verifier/condition.hpp>
#include <pnslice/linear/detail/case_search.hpp>
#include <pnslice/linear/detail/metered_equation.hpp>
#include <pnslice/workflow/detail/certifying/lemma_book.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <map>
#include <optional>
#include <utility>
#include <vector>

namespace pnslice::detail {

/// The state equation, which knows where each of its bounds came from. So it can turn a conflict
/// into an invariant and a sum of inequalities.
///
/// The variables are the firing counts, then how far each place, and each sum of places, is above
/// where it starts.
class justified_equation {
public:
  struct source {
    enum class sort { nature, hypothesis, lemma };
    sort kind = sort::nature;
    std::size_t number = 0;
  };

  justified_equation(const petri_net& net, lemma_book& lemmas, budget& meter)
      : net_(net), lemmas_(lemmas), meter_(meter), solver_(net.transition_count(), false),
        dead_(net.transition_count()) {
    meter.spend(16 * (net.arc_count() + net.place_count()));
    for (const sparse_row& effects : effects_by_place(net))
      solver_.add_sum(effects);
    for (const place_id p : places(net)) {
      sums_.push_back({{p}});
      static_cast<void>(assume(compile(at_least(p, 0)), {}));
    }
  }

  [[nodiscard]] const simplex& solver() const noexcept { return solver_; }
  [[nodiscard]] simplex::variable variable_of(place_id p) const noexcept {
    return static_cast<simplex::variable>(net_.transition_count()) + index(p);
  }

  /// With the same shape.
  [[nodiscard]] constraint compile(const condition& given) {
    meter_.spend(8 + 4 * given.atom.terms.size());
    if (given.kind != condition::shape::atom) {
      constraint all{given.kind == condition::shape::all ? constraint::shape::all
                                                         : constraint::shape::any};
      for (const condition& each : given.parts)
        all.parts.push_back(compile(each));
      return all;
    }
    const bool is_upper = given.atom.terms[0].factor > 0;
    const inequality sum = (is_upper ? given : given.negated()).atom;
    const simplex::variable v = variable_for(sum.terms);
    const wide_int start = initial_value(net_, sum.terms);
    return is_upper ? constraint::range(v, start, std::nullopt, sum.most)
                    : constraint::range(v, start, sum.most + 1, std::nullopt);
  }

  /// The reverse, for a range with one end.
  [[nodiscard]] inequality inequality_of(const constraint& range) const {
    const std::vector<term>& terms = sums_[range.variable - net_.transition_count()];
    const wide_int start = initial_value(net_, terms);
    return range.most != simplex::endless
               ? inequality{terms, range.most + start}
               : condition::of({terms, range.least - 1 + start}).negated().atom;
  }

  [[nodiscard]] std::pair<std::size_t, std::size_t> mark() const {
    return {solver_.mark(), trail_.size()};
  }
  void relax(std::pair<std::size_t, std::size_t> marked) {
    solver_.relax(marked.first);
    for (; trail_.size() > marked.second; trail_.pop_back())
      sources_[trail_.back().first] = trail_.back().second;
  }

  /// For a range with one end. Gives the contradiction, if it is a plain one.
  [[nodiscard]] std::optional<proof_step> assume(const constraint& range, source from) {
    const bool is_upper = range.most != simplex::endless;
    const auto [least, most] = solver_.bounds(range.variable);
    if (range.least <= least && range.most >= most)
      return std::nullopt;
    if (!solver_.bound(range.variable, range.least, range.most)) {
      proof_step step;
      note(step, from, 1);
      note(step, sources_[end_of(range.variable, !is_upper)], 1);
      return step;
    }
    const std::size_t end = end_of(range.variable, is_upper);
    trail_.emplace_back(end, std::exchange(sources_[end], from));
    return std::nullopt;
  }

  /// While nothing is assumed that will be relaxed.
  void note_dead(transition_id t, std::size_t lemma_number) {
    dead_[index(t)] = lemma_number;
    static_cast<void>(solver_.bound(index(t), 0, 0));
  }
  /// The lemma that says so.
  [[nodiscard]] std::optional<std::size_t> dead(transition_id t) const { return dead_[index(t)]; }

  /// The contradiction, if there is one. Throws search_stopped where numbers grow too large.
  [[nodiscard]] std::optional<proof_step> solve() {
    const simplex::outcome found = solver_.solve([&](std::uint64_t work) {
      meter_.require_memory(solver_.bytes());
      meter_.spend(work);
      return true;
    });
    if (found == simplex::outcome::undecided)
      throw search_stopped{{unknown::cause::overflow, "a factor grew too large"}};
    return found == simplex::outcome::feasible ? std::nullopt : std::optional(from_conflict());
  }

private:
  std::size_t end_of(simplex::variable v, bool is_upper) {
    sources_.resize(std::max<std::size_t>(sources_.size(), 2 * std::size_t{v} + 2));
    return 2 * std::size_t{v} + (is_upper ? 1 : 0);
  }

  simplex::variable variable_for(const std::vector<term>& terms) {
    if (terms.size() == 1)
      return variable_of(terms[0].place);
    sparse_row entries;
    for (const term& each : terms)
      entries.push_back({variable_of(each.place), each.factor});
    const auto [known, is_new] = variables_.try_emplace(entries);
    if (is_new) {
      known->second = solver_.add_sum(entries);
      sums_.push_back(terms);
    }
    return known->second;
  }

  static void note(proof_step& step, source from, std::int64_t times) {
    if (from.kind != source::sort::nature)
      (from.kind == source::sort::lemma ? step.of_lemmas : step.of_hypotheses)
          .emplace_back(from.number, std::abs(times));
  }

  /// The conflict is a sum that is always 0. With the right sign, the bounds keep it below 0, and
  /// no firing lowers its part over places.
  [[nodiscard]] proof_step from_conflict() {
    const sparse_row conflict = solver_.conflict();
    const simplex::variable basic = conflict.back().of;
    const std::int64_t sign =
        solver_.is_within(basic, solver_.bounds(basic).first, simplex::endless) ? -1 : 1;
    proof_step step;
    std::map<place_id, wide_int> factors;
    std::vector<std::size_t> needs;
    for (const sparse_entry& each : conflict) {
      const std::int64_t times = sign * each.factor;
      if (each.of >= net_.transition_count()) {
        note(step, sources_[end_of(each.of, times > 0)], times);
        for (const term& part : sums_[each.of - net_.transition_count()])
          factors[part.place] -= wide_int{times} * part.factor;
      } else if (times > 0) {
        needs.push_back(dead_[each.of].value());
      }
    }
    meter_.spend(32 * (conflict.size() + factors.size()));
    std::int64_t common = 0;
    for (const auto& [p, factor] : factors) {
      if (std::max(factor, -factor) > std::numeric_limits<std::int32_t>::max())
        throw search_stopped{{unknown::cause::overflow, "a factor grew too large"}};
      common = std::gcd(common, static_cast<std::int64_t>(factor));
    }
    inequality invariant;
    for (const auto& [p, factor] : factors)
      if (factor != 0)
        invariant.terms.push_back({p, static_cast<std::int32_t>(factor / common)});
    invariant.most = initial_value(net_, invariant.terms);
    if (common != 0)
      step.of_lemmas.emplace_back(lemmas_.add(std::move(invariant), std::move(needs)), common);
    return step;
  }

  const petri_net& net_;
  lemma_book& lemmas_;
  budget& meter_;
  simplex solver_;
  /// What each variable after the firing counts stands for.
  std::vector<std::vector<term>> sums_;
  std::map<sparse_row, simplex::variable> variables_;
  /// Of each variable's lower and upper bound.
  std::vector<source> sources_;
  std::vector<std::pair<std::size_t, source>> trail_;
  std::vector<std::optional<std::size_t>> dead_;
};

} // namespace pnslice::detail
