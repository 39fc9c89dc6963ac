// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/logic/detail/simplify.hpp>
#include <pnslice/symbolic/detail/layered_set.hpp>
#include <pnslice/symbolic/detail/saturator.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <optional>
#include <span>
#include <utility>
#include <vector>

namespace pnslice::detail::symbolic {

/// The markings of a set that meet a condition on places. It may collect.
class condition_filter {
public:
  explicit condition_filter(diagram_space& space) : space_(space), images_(space) {}

  [[nodiscard]] node operator()(node set, const formula& condition) {
    return filter(set, folded(condition, [](const formula& atom) { return atom; }));
  }

private:
  using op = formula::op;

  /// Requires negations only on atoms.
  node filter(node given, const formula& f) {
    if (given == nothing || constant_value(f))
      return f.kind() == op::truth ? given : nothing;
    const held_node set(space_.nodes, given);
    if (f.kind() == op::deadlock || f.kind() == op::negation) {
      const node alive = meeting_any(set, guards());
      return f.kind() == op::deadlock ? space_.sets.subtract(set, alive) : alive;
    }
    if (const std::optional<step_rule> box = as_box(f))
      return meeting_any(set, {&*box, 1});
    if (f.kind() == op::compare)
      return compared(set, f);
    // Boxes, and the negations of boxes, are found all at once.
    const bool is_any = f.kind() == op::disjunction;
    std::vector<step_rule> boxes;
    std::vector<const formula*> others;
    for (const formula& each : f.operands()) {
      if (auto box = as_box(is_any ? each : folded(each, std::identity{}, true)))
        boxes.push_back(std::move(*box));
      else
        others.push_back(&each);
    }
    held_node result(space_.nodes, meeting_any(set, boxes));
    if (!is_any)
      result = space_.sets.subtract(set, result);
    for (const formula* each : others) {
      const node part = filter(is_any ? set.get() : result.get(), *each);
      result = is_any ? space_.sets.unite(result, part) : part;
    }
    return result;
  }

  const std::vector<step_rule>& guards() {
    for (std::size_t t = guards_.size(); t < space_.net.steps.size(); ++t)
      guards_.push_back(guard_of(space_.net.steps[t]));
    return guards_;
  }

  node meeting_any(node set, std::span<const step_rule> boxes) {
    return images_.image(set, space_.steps.add(boxes, false).any).value();
  }

  /// A conjunction of ranges of single places.
  static std::optional<step_rule> as_box(const formula& f) {
    step_rule box;
    for (const formula& each :
         f.kind() == op::conjunction ? std::span(f.operands()) : std::span(&f, 1)) {
      if (each.kind() != op::compare || each.terms().size() != 1 || each.terms()[0].factor != 1 ||
          each.how() == comparison::unequal)
        return std::nullopt;
      const wide_int least = each.how() < comparison::equal
                                 ? 0
                                 : each.constant() + (each.how() == comparison::greater ? 1 : 0);
      const wide_int most = each.how() > comparison::equal
                                ? most_tokens
                                : each.constant() - (each.how() == comparison::less ? 1 : 0);
      if (least > most_tokens || most < 0)
        return std::nullopt;
      box.push_back({index(each.terms()[0].place),
                     static_cast<token_count>(std::max<wide_int>(least, 0)),
                     static_cast<token_count>(std::min<wide_int>(most, most_tokens))});
    }
    rule_net::merge_rules(box);
    return box;
  }

  /// A node, and the sum of the levels above it.
  struct state {
    std::uint32_t number;
    wide_int sum;

    friend bool operator==(const state&, const state&) = default;
  };

  /// The states of a level that the sums below leave undecided.
  struct open_level {
    std::pmr::vector<state> states;
    hash_index numbers{};

    std::uint32_t number_of(const state& wanted) {
      const std::uint64_t hash =
          scramble(scramble(wanted.number) + static_cast<std::uint64_t>(wanted.sum));
      if (const auto known =
              numbers.find(hash, [&](std::uint32_t i) { return states[i] == wanted; }))
        return *known;
      numbers.insert(hash, static_cast<std::uint32_t>(states.size()));
      states.push_back(wanted);
      return static_cast<std::uint32_t>(states.size() - 1);
    }
  };

  node compared(node set, const formula& atom) {
    budget& meter = space_.nodes.meter();
    const layered_set layers(space_, set);
    const sum_ranges sums(space_, layers, atom.terms());
    const auto decided = [&](std::uint32_t level, const state& at) -> std::optional<node> {
      const auto [least, most] = sums.below(level, at.number);
      const wide_int left = atom.constant() - at.sum;
      const bool holds = holds_between(least, atom.how(), left);
      if (holds != holds_between(most, atom.how(), left) || (least < left && left < most))
        return std::nullopt;
      return holds ? layers[level].nodes[at.number] : nothing;
    };
    const auto for_each_edge = [&](std::uint32_t level, const state& at, auto visit) {
      meter.spend(16 * layers[level][at.number].size());
      for (const edge& way : layers[level][at.number]) {
        const state next{way.child, at.sum + sums.part(level, way.value)};
        visit(way.value, next, decided(level - 1, next));
      }
    };
    if (const std::optional<node> at_once = decided(layers.top(), {0, 0}))
      return *at_once;
    std::vector<open_level> open;
    for (std::uint32_t level = 0; level <= layers.top(); ++level)
      open.push_back({std::pmr::vector<state>(meter.memory())});
    open.back().number_of({0, 0});
    for (std::uint32_t level = layers.top(); level != 0; --level)
      for (const state& at : open[level].states)
        for_each_edge(level, at, [&](std::uint32_t /*value*/, const state& next, auto known) {
          if (!known)
            open[level - 1].number_of(next);
        });
    std::vector<node> below;
    std::vector<edge> edges;
    for (std::uint32_t level = 1; level <= layers.top(); ++level) {
      std::vector<node> here;
      for (const state& at : open[level].states) {
        edges.clear();
        for_each_edge(level, at, [&](std::uint32_t value, const state& next, auto known) {
          if (const node child = known ? *known : below[open[level - 1].number_of(next)])
            edges.push_back({value, child});
        });
        here.push_back(space_.nodes.make(edges));
      }
      below = std::move(here);
    }
    return below[0];
  }

  diagram_space& space_;
  saturator images_;
  std::vector<step_rule> guards_;
};

} // namespace pnslice::detail::symbolic
