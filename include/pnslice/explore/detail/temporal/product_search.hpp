// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/run.hpp>
#include <pnslice/explore/detail/temporal/lazy_graph.hpp>
#include <pnslice/explore/detail/temporal/letter_reader.hpp>
#include <pnslice/logic/detail/buchi.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <memory_resource>
#include <optional>
#include <unordered_set>
#include <utility>
#include <vector>

namespace pnslice::detail {

/// Looks for a run that an automaton accepts, in the product of the two. Its components are found
/// on the fly, and the search ends once one has all marks (Couvreur, 1999).
template <state_graph States = navigator>
class product_search {
public:
  /// Unless it `needs_cycle`, it stops as soon as the automaton accepts whatever follows.
  product_search(lazy_graph<States>& graph, const letter_reader& atoms, buchi automaton,
                 bool needs_cycle, budget& meter)
      : graph_(graph), atoms_(atoms), automaton_(std::move(automaton)), meter_(meter),
        numbers_(automaton_.edges.size(), meter.memory()), letters_(meter.memory()),
        path_(meter.memory()), open_(meter.memory()), roots_(meter.memory()) {
    for (std::uint32_t state = 0; state < automaton_.edges.size(); ++state)
      is_final_.push_back(!needs_cycle && automaton_.accepts_anything_from(state));
    enter({0, 0}, buchi::all_marks);
  }

  [[nodiscard]] bool is_exhausted() const noexcept { return path_.empty(); }

  /// Goes on for about this much work.
  [[nodiscard]] std::optional<pnslice::run> run(std::uint64_t work) {
    for (const std::uint64_t end = meter_.work() + work; !path_.empty() && meter_.work() < end;) {
      meter_.spend(6);
      frame& top = path_.back();
      const std::optional<move> next = advance(top);
      if (!next)
        leave();
      else if (is_final_[next->to.state])
        return pnslice::run{steps_of(path_to(top.from))};
      else if (number(next->to) == unseen)
        enter(next->to, next->missing);
      else if (number(next->to) != finished && closes_accepting_cycle(*next))
        return lasso();
    }
    return std::nullopt;
  }

private:
  // Any other number is a position in open_, counted from 1.
  static constexpr std::uint32_t unseen = 0;
  static constexpr std::uint32_t finished = ~std::uint32_t{0};

  struct pair {
    std::uint32_t marking;
    std::uint32_t state;

    [[nodiscard]] std::uint64_t key() const noexcept {
      return std::uint64_t{marking} << 32U | state;
    }
  };
  struct move {
    pair to;
    letter missing;
  };
  struct frame {
    pair from;
    /// The automaton's next edge, and the markings left for the one before.
    std::uint32_t edge = 0;
    edge_range left{0, 0};
  };
  struct root {
    std::uint32_t number;
    letter missing_inside;
    letter missing_on_entry;
  };

  std::uint32_t& number(pair at) {
    std::pmr::vector<std::uint32_t>& row = numbers_[at.state];
    if (at.marking >= row.size())
      row.resize(at.marking + std::size_t{1});
    return row[at.marking];
  }

  letter letter_of(std::uint32_t marking) {
    while (letters_.size() <= marking)
      letters_.emplace_back();
    if (!letters_[marking]) {
      graph_.states().go_to(marking);
      letters_[marking] = atoms_.read(graph_.states().here());
    }
    return *letters_[marking];
  }

  std::optional<move> advance(frame& at) {
    const std::vector<buchi::edge>& edges = automaton_.edges[at.from.state];
    std::uint32_t marking = at.from.marking; // A dead one follows itself.
    if (at.left.empty()) {
      const letter atoms = letter_of(marking);
      while (at.edge < edges.size() && !edges[at.edge].reads(atoms))
        ++at.edge;
      if (at.edge == edges.size())
        return std::nullopt;
      ++at.edge;
      at.left = graph_.successors(marking);
    }
    if (!at.left.empty())
      marking = graph_.target(at.left.next++);
    return move{{marking, edges[at.edge - 1].target}, edges[at.edge - 1].missing};
  }

  void enter(pair at, letter missing) {
    open_.push_back(at);
    number(at) = static_cast<std::uint32_t>(open_.size());
    roots_.push_back({number(at), buchi::all_marks, missing});
    path_.push_back({at});
  }

  void leave() {
    const std::uint32_t own = number(path_.back().from);
    path_.pop_back();
    if (roots_.back().number != own)
      return;
    roots_.pop_back();
    for (; open_.size() >= own; open_.pop_back())
      number(open_.back()) = finished;
  }

  bool closes_accepting_cycle(move back) {
    for (; roots_.back().number > number(back.to); roots_.pop_back())
      back.missing &= roots_.back().missing_inside & roots_.back().missing_on_entry;
    return (roots_.back().missing_inside &= back.missing) == 0;
  }

  /// Extends a path by a shortest way to a wanted move, among the open pairs from number `least`
  /// on. Returns the marks that are missing on all of it.
  letter extend(std::vector<pair>& path, std::uint32_t least, std::predicate<move> auto is_wanted) {
    struct reached {
      move by;
      std::size_t from;
    };
    std::pmr::deque<reached> queue(1, {{path.back(), buchi::all_marks}, 0}, meter_.memory());
    std::pmr::unordered_set<std::uint64_t> seen(meter_.memory());
    for (std::size_t at = 0;; ++at) {
      frame here{queue.at(at).by.to};
      while (const std::optional<move> next = advance(here)) {
        meter_.spend(6);
        if (number(next->to) < least || number(next->to) == finished)
          continue;
        const bool is_end = is_wanted(*next);
        if (is_end || seen.insert(next->to.key()).second)
          queue.push_back({*next, at});
        if (!is_end)
          continue;
        letter missing = buchi::all_marks;
        const auto old_size = std::ssize(path);
        for (std::size_t back = queue.size() - 1; back != 0; back = queue[back].from) {
          path.push_back(queue[back].by.to);
          missing &= queue[back].by.missing;
        }
        std::reverse(path.begin() + old_size, path.end());
        return missing;
      }
    }
  }

  std::vector<pair> path_to(pair end) {
    std::vector<pair> path{{0, 0}};
    if (end.key() != 0)
      extend(path, 1, [&](move each) { return each.to.key() == end.key(); });
    return path;
  }

  firing_sequence steps_of(const std::vector<pair>& path) {
    std::vector<std::uint32_t> markings(path.size());
    std::ranges::transform(path, markings.begin(), &pair::marking);
    return steps_along(graph_.states(), markings);
  }

  pnslice::run lasso() {
    const std::uint32_t least = roots_.back().number;
    std::vector<pair> stem{{0, 0}};
    if (least != 1)
      extend(stem, 1, [&](move each) { return number(each.to) >= least; });
    std::vector<pair> cycle{stem.back()};
    for (letter missing = buchi::all_marks; missing != 0;)
      missing &= extend(cycle, least, [&](move each) { return (missing & ~each.missing) != 0; });
    if (cycle.back().key() != cycle[0].key())
      extend(cycle, least, [&](move each) { return each.to.key() == cycle[0].key(); });

    pnslice::run found{steps_of(stem)};
    found.cycle_start = found.transitions.size();
    std::ranges::copy(steps_of(cycle), std::back_inserter(found.transitions));
    return found;
  }

  lazy_graph<States>& graph_;
  const letter_reader& atoms_;
  buchi automaton_;
  budget& meter_;
  std::vector<bool> is_final_;
  /// By state of the automaton, and then by marking.
  std::pmr::vector<std::pmr::vector<std::uint32_t>> numbers_;
  std::pmr::deque<std::optional<letter>> letters_;
  std::pmr::deque<frame> path_;
  std::pmr::deque<pair> open_;
  std::pmr::deque<root> roots_;
};

} // namespace pnslice::detail
