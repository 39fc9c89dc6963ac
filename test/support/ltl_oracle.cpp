// SPDX-License-Identifier: BSL-1.0
// LTL without automata: each state is paired with every guess about what the next one satisfies.
#include "support/checking.hpp"

#include <algorithm>
#include <stdexcept>

namespace test {
namespace {

bool looks_ahead(const pnslice::formula& f) {
  return f.kind() >= pnslice::formula::op::next && f.kind() <= pnslice::formula::op::release;
}

std::size_t count_looking_ahead(const pnslice::formula& f) {
  std::size_t count = looks_ahead(f) ? 1 : 0;
  for (const pnslice::formula& each : f.operands())
    count += count_looking_ahead(each);
  return count;
}

class guessing_graph {
public:
  using nodes = std::vector<bool>;

  guessing_graph(const model& net, const state_graph& graph, const pnslice::formula& path)
      : net_(net), graph_(graph), guesses_(std::size_t{1} << count_looking_ahead(path)),
        confirms_(size()), sources_(graph.states.size()) {
    holds_ = values(path);
    for (std::size_t state = 0; state < graph.states.size(); ++state) {
      for (const auto& step : graph.steps[state])
        sources_[step.target].push_back(state);
      if (graph.steps[state].empty())
        sources_[state].push_back(state);
    }
  }

  /// Whether the formula holds under every first guess that some run bears out for ever.
  [[nodiscard]] bool always_holds() const {
    nodes fair(size(), true);
    for (nodes before; std::exchange(before, fair) != fair;)
      for (const nodes& kept : promises_kept_)
        fair = leading_to(kept, fair);
    for (std::size_t guess = 0; guess < guesses_; ++guess)
      if (fair[guess] && !holds_[guess])
        return false;
    return true;
  }

private:
  [[nodiscard]] std::size_t size() const { return graph_.states.size() * guesses_; }

  nodes values(const pnslice::formula& f) {
    using enum pnslice::formula::op;
    nodes own(size(), f.kind() != disjunction);
    if (count_looking_ahead(f) == 0) {
      const std::vector<bool> plain = evaluate(net_, graph_, f);
      for (std::size_t n = 0; n < size(); ++n)
        own[n] = plain[n / guesses_];
    } else if (looks_ahead(f)) {
      own = guessed(f);
    } else {
      for (const pnslice::formula& each : f.operands()) {
        const nodes part = values(each);
        for (std::size_t n = 0; n < size(); ++n)
          own[n] = f.kind() == disjunction ? own[n] || part[n]
                                           : own[n] && part[n] != (f.kind() == negation);
      }
    }
    return own;
  }

  nodes guessed(const pnslice::formula& f) {
    using enum pnslice::formula::op;
    const bool must_end = f.kind() == eventually || f.kind() == until;
    const nodes last = values(f.operands().back());
    const nodes first = f.operands().size() == 2 ? values(f.operand(0)) : nodes(size(), must_end);
    const std::size_t bit = std::size_t{1} << promises_kept_.size();
    nodes own(size());
    nodes& kept = promises_kept_.emplace_back(size());
    for (std::size_t n = 0; n < size(); ++n) {
      const bool later = (n & bit) != 0;
      own[n] = must_end ? last[n] || (first[n] && later) : last[n] && (first[n] || later);
      if (f.kind() == next)
        own[n] = later;
      kept[n] = f.kind() == next || own[n] != must_end || last[n] == must_end;
      confirms_[n] |= (f.kind() == next ? last[n] : own[n]) ? bit : 0;
    }
    return own;
  }

  /// Those of `within` that get to a wanted one of them, by a step or more.
  [[nodiscard]] nodes leading_to(const nodes& wanted, const nodes& within) const {
    nodes found(size());
    std::vector<std::size_t> open;
    for (std::size_t n = 0; n < size(); ++n)
      if (wanted[n] && within[n])
        open.push_back(n);
    for (std::size_t at = 0; at < open.size(); ++at)
      for (const std::size_t state : sources_[open[at] / guesses_])
        if (const std::size_t n = state * guesses_ + confirms_[open[at]]; within[n] && !found[n]) {
          found[n] = true;
          open.push_back(n);
        }
    return found;
  }

  const model& net_;
  const state_graph& graph_;
  std::size_t guesses_;
  /// The only guess that is right just before each node.
  std::vector<std::size_t> confirms_;
  std::vector<std::vector<std::size_t>> sources_;
  /// For each temporal operator, where it puts nothing off.
  std::vector<nodes> promises_kept_;
  nodes holds_;
};

pnslice::formula random_path(dice& roll, const std::function<pnslice::formula()>& atom,
                             bool with_next, std::size_t depth) {
  using enum pnslice::formula::op;
  if (depth == 0 || roll.one_in(6))
    return atom();
  const auto kind = std::array{negation,   conjunction, disjunction, until, release, eventually,
                               eventually, always,      always,      next,  next}
                        .at(roll.below(with_next ? 11 : 9));
  std::vector operands{random_path(roll, atom, with_next, depth - 1)};
  if (kind == conjunction || kind == disjunction || kind == until || kind == release)
    operands.push_back(random_path(roll, atom, with_next, depth - 1));
  return {kind, std::move(operands)};
}

} // namespace

bool holds_on_all_runs(const model& net, const state_graph& graph, const pnslice::formula& path) {
  return guessing_graph(net, graph, path).always_holds();
}

state_graph lasso_graph(const model& net, const pnslice::firing_sequence& witness,
                        const pnslice::firing_sequence& cycle) {
  // By then, a growing sum is past every constant of a random formula.
  constexpr std::size_t most_rounds = 24;
  state_graph run{{net.initial}, {}};
  const auto fire = [&](const pnslice::firing_sequence& steps) {
    for (const pnslice::transition_id t : steps) {
      run.steps.push_back({{index(t), run.states.size()}});
      run.states.push_back(net.fired(run.states.back(), index(t)).value());
    }
  };
  fire(witness);
  if (cycle.empty()) {
    run.steps.emplace_back();
    if (!evaluate(net, run, pnslice::formula::deadlock()).back())
      throw std::logic_error("an empty cycle without a deadlock");
    return run;
  }
  fire(cycle);
  const marking start = run.states[witness.size()];
  if (!std::ranges::equal(start, run.states.back(), std::less_equal{}))
    throw std::logic_error("a cycle that loses tokens");
  for (std::size_t round = 1; round < most_rounds && run.states.back() != start; ++round)
    fire(cycle);
  run.states.pop_back();
  run.steps.back()[0].target -= cycle.size();
  return run;
}

pnslice::formula random_ltl(dice& roll, const std::function<pnslice::formula()>& atom,
                            bool with_next) {
  for (;;) {
    pnslice::formula f = random_path(roll, atom, with_next, roll.between(2, 4));
    if (const std::size_t count = count_looking_ahead(f); count >= 1 && count <= 6)
      return f;
  }
}

pnslice::formula random_ltl(dice& roll, const model& net, bool with_next) {
  const std::array atoms{random_condition(roll, net, 0), random_condition(roll, net, 0),
                         random_condition(roll, net, 1)};
  return random_ltl(
      roll, [&] { return atoms.at(roll.below(atoms.size())); }, with_next);
}

} // namespace test
