// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/logic/detail/buchi.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <map>
#include <optional>
#include <utility>
#include <vector>

namespace pnslice::detail {

/// Translates a path formula into an automaton (Couvreur, 1999). A state is a set of subformulas
/// that must hold, and an edge misses the mark of each until that it puts off.
class tableau {
public:
  tableau(const path_formula& f, budget& meter)
      : formula_(f), meter_(meter), ways_(f.nodes().size()) {
    number_of({f.root()});
  }

  /// Goes on for about this much work.
  [[nodiscard]] std::optional<buchi> run(std::uint64_t work) {
    for (const std::uint64_t end = meter_.work() + work; made_.edges.size() < states_.size();) {
      if (meter_.work() >= end)
        return std::nullopt;
      std::vector<way> all{{}};
      for (const std::uint32_t n : obligations(states_[made_.edges.size()]))
        all = both(all, ways_of(n));
      std::vector<buchi::edge>& out = made_.edges.emplace_back();
      for (way& each : all) {
        each.step.target = number_of(each.later);
        out.push_back(each.step);
      }
      meter_.require_memory((edge_count_ += out.size() + 4) * 2 * sizeof(buchi::edge));
    }
    made_.shrink(meter_);
    return std::move(made_);
  }

private:
  using sort = path_formula::sort;
  /// Nodes, in ascending order.
  using obligations = std::vector<std::uint32_t>;

  /// One way to meet some obligations.
  struct way {
    buchi::edge step{};
    obligations later{};

    [[nodiscard]] bool covers(const way& other) const {
      return step.covers(other.step) && std::ranges::includes(other.later, later);
    }
  };

  static constexpr std::size_t most_edges = 5000;

  std::uint32_t number_of(const obligations& given) {
    obligations state;
    for (const std::uint32_t n : given)
      if (std::ranges::none_of(given, [&](std::uint32_t other) { return demands(other, n); }))
        state.push_back(n);
    const auto [found, is_new] =
        numbers_.try_emplace(state, static_cast<std::uint32_t>(states_.size()));
    if (is_new)
      states_.push_back(std::move(state));
    return found->second;
  }

  /// Whether every way to meet `n` includes one to meet `part`, as for `G F a` and `F a`.
  [[nodiscard]] bool demands(std::uint32_t n, std::uint32_t part) const {
    const auto leads_to_it = [&](std::uint32_t each) {
      return each == part || demands(each, part);
    };
    const path_formula::node& here = formula_.nodes()[n];
    return (here.kind == sort::all && std::ranges::any_of(here.parts, leads_to_it)) ||
           (here.kind == sort::release && leads_to_it(here.parts[1]));
  }

  void add(std::vector<way>& ways, way fresh) {
    meter_.spend(ways.size() + 16);
    if (std::ranges::any_of(ways, [&](const way& each) { return each.covers(fresh); }))
      return;
    std::erase_if(ways, [&](const way& each) { return fresh.covers(each); });
    ways.push_back(std::move(fresh));
    if (ways.size() > most_edges)
      throw search_stopped{{unknown::cause::memory_limit,
                            "a state of the formula's automaton has more than 5,000 edges"}};
  }

  std::vector<way> either(std::vector<way> first, const std::vector<way>& second) {
    for (const way& each : second)
      add(first, each);
    return first;
  }

  std::vector<way> both(const std::vector<way>& first, const std::vector<way>& second) {
    std::vector<way> ways;
    for (const way& a : first)
      for (const way& b : second) {
        way joint{{0, a.step.holding | b.step.holding, a.step.failing | b.step.failing,
                   a.step.missing | b.step.missing}};
        if ((joint.step.holding & joint.step.failing) != 0)
          continue;
        std::ranges::set_union(a.later, b.later, std::back_inserter(joint.later));
        add(ways, std::move(joint));
      }
    return ways;
  }

  const std::vector<way>& ways_of(std::uint32_t n) {
    if (!ways_[n])
      ways_[n] = expanded(n, formula_.nodes()[n]);
    return *ways_[n];
  }

  std::vector<way> expanded(std::uint32_t n, const path_formula::node& here) {
    switch (here.kind) {
    case sort::holds:
      return {{{0, here.bit, 0, 0}}};
    case sort::fails:
      return {{{0, 0, here.bit, 0}}};
    case sort::next:
      return {{{}, here.parts}};
    case sort::until:
      return either(ways_of(here.parts[1]),
                    both(ways_of(here.parts[0]), {way{{0, 0, 0, here.bit}, {n}}}));
    case sort::release:
      return both(ways_of(here.parts[1]), either(ways_of(here.parts[0]), {way{{}, {n}}}));
    default:
      std::vector<way> ways(here.kind == sort::all ? 1 : 0);
      for (const std::uint32_t part : here.parts)
        ways = here.kind == sort::all ? both(ways, ways_of(part))
                                      : either(std::move(ways), ways_of(part));
      return ways;
    }
  }

  const path_formula& formula_;
  budget& meter_;
  std::vector<std::optional<std::vector<way>>> ways_;
  std::map<obligations, std::uint32_t> numbers_;
  std::vector<obligations> states_;
  std::size_t edge_count_ = 0;
  buchi made_;
};

} // namespace pnslice::detail
