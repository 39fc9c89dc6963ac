// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/explore/detail/navigator.hpp>
#include <pnslice/explore/detail/predicate.hpp>
#include <pnslice/logic/analysis.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <memory>
#include <memory_resource>
#include <optional>
#include <vector>

namespace pnslice::detail {

/// Evaluates CTL on the fly: it generates only the markings that the answer depends on. Each
/// temporal operator remembers its value in every marking that it has settled, so the whole is
/// linear in the formula times the graph.
class ctl_evaluator {
public:
  /// Requires a CTL formula over places.
  ctl_evaluator(const compact_net& net, const formula& f, budget& meter)
      : net_(net), meter_(meter), states_(net, meter), edges_(meter.memory()),
        ranges_(meter.memory()), root_(compile(f)) {}

  /// Goes on for about this much work, towards the formula's truth in the initial marking.
  [[nodiscard]] std::optional<bool> run(std::uint64_t work) {
    pause_at_ = meter_.work() + work;
    try {
      return evaluate(root_, 0);
    } catch (const paused&) {
      return std::nullopt;
    }
  }

private:
  enum class sort { state, all, any, exists_next, exists_until, for_all_until };

  // What a temporal operator knows of a state; a greater value is a position on the search's stack.
  static constexpr std::uint32_t unsettled = 0;
  static constexpr std::uint32_t is_false = 1;
  static constexpr std::uint32_t is_true = 2;
  static constexpr std::uint32_t first_position = 3;

  /// Unwinds the recursion. All that it has found is in the nodes, so it finds its way back.
  struct paused {};

  struct edge_range {
    std::uint64_t next = ~std::uint64_t{0};
    std::uint64_t end = 0;
  };

  struct frame {
    std::uint32_t state;
    edge_range left;
    /// The least position on the stack that the state is known to reach.
    std::uint32_t low;
  };

  struct node {
    sort kind;
    std::vector<node> parts;
    std::pmr::vector<std::uint32_t> known;
    /// Of an until's search, if one is under way.
    std::pmr::vector<std::uint32_t> stack{known.get_allocator()};
    std::pmr::vector<frame> path{known.get_allocator()};
    bool negated = false;
    std::unique_ptr<predicate> test{};
  };

  void pause_if_due() const {
    if (meter_.work() >= pause_at_)
      throw paused{};
  }

  static node negation_of(node n) {
    n.negated = !n.negated;
    return n;
  }

  node make(sort kind, const std::vector<formula>& operands) {
    node result{kind, {}, std::pmr::vector<std::uint32_t>(meter_.memory())};
    for (const formula& each : operands)
      result.parts.push_back(compile(each));
    return result;
  }

  node compile(const formula& f) {
    using enum formula::op;
    if (fragment_of(f) == fragment::state) {
      node leaf = make(sort::state, {});
      leaf.test = std::make_unique<predicate>(net_, f);
      return leaf;
    }
    if (f.kind() == negation)
      return negation_of(compile(f.operand()));
    if (!is_quantifier(f.kind())) {
      node junction = make(f.kind() == conjunction ? sort::all : sort::any, f.operands());
      std::stable_partition(junction.parts.begin(), junction.parts.end(),
                            [](const node& part) { return part.kind == sort::state; });
      return junction;
    }
    const formula& path = f.operand();
    const bool some = f.kind() == exists;
    const sort own_until = some ? sort::exists_until : sort::for_all_until;
    const sort dual_until = some ? sort::for_all_until : sort::exists_until;
    switch (path.kind()) {
    case next:
      return some ? make(sort::exists_next, {path.operand()})
                  : negation_of(make(sort::exists_next, {!path.operand()}));
    case eventually:
      return make(own_until, {formula(true), path.operand()});
    case until:
      return make(own_until, path.operands());
    case always:
      return negation_of(make(dual_until, {formula(true), !path.operand()}));
    case release:
      return negation_of(make(dual_until, {!path.operand(0), !path.operand(1)}));
    default:
      return compile(path);
    }
  }

  edge_range successors(std::uint32_t state) {
    if (state >= ranges_.size())
      ranges_.resize(states_.size());
    if (ranges_[state].next > ranges_[state].end) {
      states_.go_to(state);
      const auto targets = states_.successors(states_.here().enabled());
      ranges_[state] = {edges_.size(), edges_.size() + targets.size()};
      edges_.insert(edges_.end(), targets.begin(), targets.end());
    }
    return ranges_[state];
  }

  std::uint32_t& known(node& n, std::uint32_t state) {
    if (state >= n.known.size())
      n.known.resize(states_.size());
    return n.known[state];
  }

  bool evaluate(node& n, std::uint32_t state) {
    meter_.spend(4);
    if (n.kind == sort::state) {
      if (n.test->is_constant())
        return n.test->is_impossible() == n.negated;
      states_.go_to(state);
      meter_.note(n.test->size());
      return n.test->holds(states_.here()) != n.negated;
    }
    if (n.kind == sort::all || n.kind == sort::any) {
      const bool decisive = n.kind == sort::any;
      const bool decided = std::ranges::any_of(
          n.parts, [&](node& part) { return evaluate(part, state) == decisive; });
      return (decided == decisive) != n.negated;
    }
    if (known(n, state) == unsettled || !n.path.empty())
      n.kind == sort::exists_next ? settle_next(n, state) : settle_until(n, state);
    return (known(n, state) == is_true) != n.negated;
  }

  void settle_next(node& n, std::uint32_t state) {
    bool found = false;
    for (edge_range left = successors(state); !found && left.next != left.end; ++left.next)
      found = evaluate(n.parts[0], edges_[left.next]);
    known(n, state) = found ? is_true : is_false;
    pause_if_due();
  }

  /// The value of an until in a state, if its operands there decide it.
  std::optional<bool> decided_at_once(node& n, std::uint32_t state) {
    if (evaluate(n.parts[1], state))
      return true;
    if (!evaluate(n.parts[0], state))
      return false;
    const edge_range edges = successors(state);
    return edges.next == edges.end ? std::optional(false) : std::nullopt;
  }

  /// Searches depth first for what decides the until: a true state for E, a false one or a cycle
  /// for A. All states still on Tarjan's stack reach it; a finished component has the other value.
  void settle_until(node& n, std::uint32_t start) {
    const std::uint32_t decisive = n.kind == sort::exists_until ? is_true : is_false;
    const std::uint32_t otherwise = n.kind == sort::exists_until ? is_false : is_true;
    std::pmr::vector<std::uint32_t>& stack = n.stack;
    std::pmr::vector<frame>& path = n.path;
    const auto look_at = [&](std::uint32_t state) {
      if (known(n, state) != unsettled)
        return known(n, state);
      if (const auto value = decided_at_once(n, state))
        return known(n, state) = *value ? is_true : is_false;
      const auto position = static_cast<std::uint32_t>(first_position + stack.size());
      stack.push_back(state);
      path.push_back({state, successors(state), position});
      known(n, state) = position;
      return otherwise;
    };
    if (path.empty())
      look_at(start);
    while (!path.empty()) {
      meter_.spend(4);
      if (frame& top = path.back(); top.left.next == top.left.end) {
        const std::uint32_t low = top.low;
        if (low == known(n, top.state))
          for (; first_position + stack.size() > low; stack.pop_back())
            known(n, stack.back()) = otherwise;
        path.pop_back();
        if (!path.empty())
          path.back().low = std::min(path.back().low, low);
      } else {
        const std::size_t depth = path.size() - 1;
        const std::uint32_t seen = look_at(edges_[top.left.next]);
        ++path[depth].left.next; // Only now, since looking may pause.
        if (seen == decisive || (seen >= first_position && n.kind == sort::for_all_until))
          path.clear();
        else if (seen >= first_position)
          path.back().low = std::min(path.back().low, seen);
      }
      if (!path.empty())
        pause_if_due();
    }
    for (const std::uint32_t state : stack)
      known(n, state) = decisive;
    stack.clear();
  }

  const compact_net& net_;
  budget& meter_;
  navigator states_;
  std::pmr::deque<std::uint32_t> edges_;
  std::pmr::deque<edge_range> ranges_;
  node root_;
  std::uint64_t pause_at_ = 0;
};

} // namespace pnslice::detail
