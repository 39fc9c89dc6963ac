// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/evidence/detail/verifier/condition.hpp>

#include <boost/multiprecision/cpp_int.hpp>
#include <fmt/format.h>

#include <cstddef>
#include <deque>
#include <map>
#include <optional>
#include <span>
#include <vector>

namespace pnslice::detail {

/// Whether the transition's guards alone show that it keeps the inequality: it cannot fire while
/// that holds, as with an empty siphon, or leaves the sum low enough anyway, as with a trap.
[[nodiscard]] inline bool plainly_keeps(const petri_net& net, transition_id t,
                                        const inequality& sum) {
  // A place that does not inhibit the transition may hold any number of tokens.
  auto open_above = std::ranges::count_if(sum.terms, [](term each) { return each.factor > 0; });
  auto open_below = std::ssize(sum.terms) - open_above;
  wide_int least = 0;
  wide_int most = 0;
  net.for_each_input(t, [&](place_id p, token_count weight) {
    const wide_int factor = factor_of(sum, p);
    (factor > 0 ? least : most) += factor * weight;
  });
  net.for_each_inhibitor(t, [&](place_id p, token_count weight) {
    const wide_int factor = factor_of(sum, p);
    (factor > 0 ? most : least) += factor * (weight - 1);
    (factor > 0 ? open_above : open_below) -= factor == 0 ? 0 : 1;
  });
  return (open_below == 0 && least > sum.most) ||
         (open_above == 0 && most + gain_of(net, t, sum) <= sum.most);
}

/// Goes through a linear proof. Whatever does not follow throws flawed_evidence.
class proof_check {
public:
  explicit proof_check(const petri_net& net) : net_(net), is_dead_(net.transition_count()) {}

  void excludes(const condition& goal, const linear_proof& proof) && {
    for (const lemma& each : proof.lemmas) {
      condition claim = claim_of(net_, each);
      subject_ = fmt::format("lemma {}", lemmas_.size());
      establish(claim, each.why);
      lemmas_.push_back(std::move(claim));
      if (each.dead)
        is_dead_[index(*each.dead)] = true;
    }
    subject_ = "the formula";
    establish(goal.negated(), proof.why);
  }

private:
  using rule = proof_step::rule;

  /// Still to be refuted: so many of the hypotheses, and this.
  struct branch {
    std::size_t inherited;
    const condition* assumed;
  };

  void require(bool holds, std::string_view fault) const {
    if (!holds)
      throw flawed_evidence(fmt::format("for {}, {}", subject_, fault));
  }

  void establish(const condition& claim, const justification& why) {
    if (!why.direct.empty())
      return refute(claim.negated(), why.direct);
    require(claim.holds([&](const inequality& sum) {
      return sum_over(sum, [&](place_id p) { return net_.initial_tokens(p); }) <= sum.most;
    }),
            "the initial marking is against it");
    for (const transition_id t : threats_to(net_, claim)) {
      if (is_dead_[index(t)] ||
          (claim.kind == condition::shape::atom && plainly_keeps(net_, t, claim.atom)))
        continue;
      const auto given = why.steps.find(t);
      require(given != why.steps.end(), "nothing shows that " + quote(net_.id(t)) + " keeps it");
      refute(breach_by(net_, t, claim), given->second);
    }
  }

  /// No marking meets both the lemmas and this.
  void refute(const condition& start, const refutation& steps) {
    std::deque<condition> splits;
    std::vector<branch> open{{0, &start}};
    for (const proof_step& step : steps) {
      require(!open.empty(), "a refutation has too many steps");
      hypotheses_.resize(open.back().inherited);
      assume(*open.back().assumed);
      open.pop_back();
      if (step.kind == rule::add) {
        require(is_contradiction(step), "a sum of inequalities is no contradiction");
      } else if (step.kind == rule::split) {
        const condition& holds = splits.emplace_back(condition::of(step.at));
        open.push_back({hypotheses_.size(), &splits.emplace_back(holds.negated())});
        open.push_back({hypotheses_.size(), &holds});
      } else {
        const condition& choice = *item(hypotheses_, step.hypothesis);
        require(choice.kind == condition::shape::any, "a hypothesis has no cases");
        for (auto way = choice.parts.rbegin(); way != choice.parts.rend(); ++way)
          open.push_back({hypotheses_.size(), &*way});
      }
    }
    require(open.empty(), "a case is left open");
  }

  void assume(const condition& given) {
    if (given.kind != condition::shape::all)
      return hypotheses_.push_back(&given);
    for (const condition& each : given.parts)
      assume(each);
  }

  /// Tokens are never negative, so a sum without negative factors cannot be below 0.
  [[nodiscard]] bool is_contradiction(const proof_step& step) const {
    std::map<place_id, boost::multiprecision::cpp_int> factors;
    boost::multiprecision::cpp_int most;
    const auto add = [&](const condition& given, std::uint64_t times) {
      require(given.kind == condition::shape::atom, "something is added that is no inequality");
      for (const term& each : given.atom.terms)
        factors[each.place] += wide_int{each.factor} * times;
      most += boost::multiprecision::cpp_int(given.atom.most) * times;
    };
    for (const auto& [number, times] : step.of_hypotheses)
      add(*item(hypotheses_, number), times);
    for (const auto& [number, times] : step.of_lemmas)
      add(item(lemmas_, number), times);
    return most < 0 && std::ranges::all_of(factors, [](auto& each) { return each.second >= 0; });
  }

  template <std::movable Item>
  [[nodiscard]] const Item& item(const std::vector<Item>& known, std::size_t number) const {
    require(number < known.size(), "a step uses something that is not known there");
    return known[number];
  }

  const petri_net& net_;
  std::string subject_;
  std::vector<condition> lemmas_;
  std::vector<bool> is_dead_;
  std::vector<const condition*> hypotheses_;
};

} // namespace pnslice::detail
