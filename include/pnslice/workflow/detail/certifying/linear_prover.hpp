// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/evidence/detail/verifier/proof_check.hpp>
#include <pnslice/linear/detail/supply.hpp>
#include <pnslice/workflow/detail/certifying/refuter.hpp>

#include <algorithm>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

namespace pnslice::detail {

/// Looks for a linear proof that a goal is out of reach. Where the state equation has a solution,
/// it tries to prove that solution wrong. Throws search_stopped.
class linear_prover {
public:
  /// `work_for_a_try` bounds each attempt at the goal.
  linear_prover(const petri_net& net, budget& meter, std::uint64_t work_for_a_try)
      : net_(net), work_for_a_try_(work_for_a_try), equation_(net, lemmas_, meter),
        refuter_(net, equation_, lemmas_, meter), is_tried_(net.transition_count()) {}

  [[nodiscard]] std::optional<linear_proof> prove(const condition& goal) && {
    for (int round = 0;; ++round) {
      if (std::optional<refutation> direct = refuter_.refute(goal, work_for_a_try_))
        return lemmas_.proof_with({std::move(*direct)}, {});
      if (round == 0) {
        add_siphons();
        add_capacities();
      } else if (!finds_dead_transitions()) {
        break;
      }
    }
    std::vector<std::size_t> needs;
    if (std::optional<justification> why = by_induction(goal.negated(), needs))
      return lemmas_.proof_with(std::move(*why), needs);
    return std::nullopt;
  }

private:
  [[nodiscard]] std::uint64_t work_for_a_side_issue() const { return work_for_a_try_ / 16; }

  bool proves_dead(transition_id t) {
    std::optional<refutation> direct =
        refuter_.refute(enabling_of(net_, t), work_for_a_side_issue());
    if (direct)
      equation_.note_dead(t, lemmas_.add(lemma{{}, t, {std::move(*direct)}}));
    return direct.has_value();
  }

  /// A small empty siphon for each transition that waits for one, so that few edits spoil it.
  void add_siphons() {
    const marking start = initial_marking(net_);
    const supply supplied(net_, start);
    std::vector<std::optional<std::size_t>> siphon_of(net_.place_count());
    for (const transition_id t : transitions(net_)) {
      const std::optional<place_id> seed = supplied.starved_input(net_, start, t);
      if (!seed)
        continue;
      if (!siphon_of[index(*seed)])
        if (const std::optional<inequality> empty = siphon_around(*seed, supplied, start)) {
          const std::size_t number = lemmas_.add(*empty);
          for (const term& each : empty->terms)
            siphon_of[index(each.place)] = siphon_of[index(each.place)].value_or(number);
        }
      if (!siphon_of[index(*seed)])
        continue;
      const condition enabling = enabling_of(net_, t);
      const auto guard = std::ranges::find_if(
          enabling.parts, [&](const condition& each) { return factor_of(each.atom, *seed) < 0; });
      const proof_step step{
          .of_hypotheses = {{static_cast<std::size_t>(guard - enabling.parts.begin()), 1}},
          .of_lemmas = {{*siphon_of[index(*seed)], 1}}};
      equation_.note_dead(t, lemmas_.add(lemma{{}, t, {{step}}}));
    }
  }

  [[nodiscard]] std::optional<inequality> siphon_around(place_id seed, const supply& supplied,
                                                        const marking& start) const {
    std::set<place_id> members{seed};
    for (std::vector open{seed}; !open.empty();) {
      const place_id next = open.back();
      open.pop_back();
      if (start[index(next)] != 0)
        return std::nullopt;
      net_.for_each_raiser(next, [&](transition_id t) {
        if (const place_id p = supplied.starved_input(net_, start, t).value();
            members.insert(p).second)
          open.push_back(p);
      });
    }
    inequality empty;
    for (const place_id p : members)
      empty.terms.push_back({p});
    return empty;
  }

  /// The bounds that inhibitor arcs set.
  void add_capacities() {
    for (const place_id p : places(net_)) {
      inequality bound{{{p}}, net_.initial_tokens(p)};
      bool is_bounded = true;
      net_.for_each_raiser(p, [&](transition_id t) {
        link_weights arcs;
        net_.for_each_inhibitor(t, [&](place_id q, token_count weight) {
          arcs.inhibitor = q == p ? weight : arcs.inhibitor;
        });
        is_bounded = is_bounded && arcs.inhibitor != 0;
        if (is_bounded)
          bound.most = std::max(bound.most, arcs.inhibitor - 1 + gain_of(net_, t, bound));
      });
      if (is_bounded)
        refuter_.heed(bound, lemmas_.add(bound));
    }
  }

  /// Among those that the last solution fires.
  bool finds_dead_transitions() {
    std::vector<transition_id> fired;
    for (const transition_id t : transitions(net_))
      if (!equation_.dead(t) && !is_tried_[index(t)] &&
          !equation_.solver().is_within(index(t), -simplex::endless, 0))
        fired.push_back(t);
    bool has_found = false;
    for (const transition_id t : fired) {
      is_tried_[index(t)] = true;
      has_found = proves_dead(t) || has_found;
    }
    return has_found;
  }

  /// Requires a claim that holds at the start.
  std::optional<justification> by_induction(const condition& claim,
                                            std::vector<std::size_t>& needs) {
    justification why;
    for (const transition_id t : threats_to(net_, claim)) {
      if (const std::optional<std::size_t> dead = equation_.dead(t)) {
        needs.push_back(*dead);
      } else if (claim.kind != condition::shape::atom || !plainly_keeps(net_, t, claim.atom)) {
        std::optional<refutation> step =
            refuter_.refute(breach_by(net_, t, claim), work_for_a_try_);
        if (!step)
          return std::nullopt;
        why.steps[t] = std::move(*step);
      }
    }
    return why;
  }

  const petri_net& net_;
  std::uint64_t work_for_a_try_;
  lemma_book lemmas_;
  justified_equation equation_;
  refuter refuter_;
  std::vector<bool> is_tried_;
};

} // namespace pnslice::detail
