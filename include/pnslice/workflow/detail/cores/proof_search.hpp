// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/token_game.hpp>
#include <pnslice/linear/detail/certificate.hpp>
#include <pnslice/logic/condition.hpp>
#include <pnslice/workflow/detail/cores/subnets.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <utility>
#include <vector>

namespace pnslice::detail {

/// What a proof's core has to show.
struct proof_task {
  /// A condition that cannot be reached or, if it `idles`, LTL that no run meets.
  formula wanted;
  bool is_directed = true;
  bool idles = false;
  /// The core holds these, with their guards.
  slice kept{};
  /// One of these is always enabled, where the condition speaks of a deadlock.
  transition_set alive{};

  /// The condition, or a weaker one that is the same in the net and in any subnet with `alive`.
  [[nodiscard]] formula goal(const formula& part, bool is_negated = false) const {
    std::vector<formula> operands;
    if (part.kind() == formula::op::deadlock) {
      for (const transition_id t : is_negated ? transition_set() : alive)
        operands.push_back(!formula::fireable(t));
      return is_negated ? formula(false) : formula(formula::op::conjunction, std::move(operands));
    }
    for (const formula& each : part.operands())
      operands.push_back(goal(each, is_negated != (part.kind() == formula::op::negation)));
    return operands.empty() ? part : formula(part.kind(), std::move(operands));
  }
  [[nodiscard]] formula goal() const { return goal(wanted); }
};

/// The places of a formula, each wanted the way that can make it true or greater.
[[nodiscard]] inline criterion directions_of(const petri_net& net, const formula& f) {
  polarities ways;
  ways.add(over_places(net, f));
  criterion wanted(place_set(std::move(ways.high)), direction::high);
  for (const place_id p : place_set(std::move(ways.low)))
    wanted.add(p, direction::low);
  return wanted;
}

/// Looks for few guards with which a subnet still has the verdict. Each run that a subnet has and
/// the net lacks tells of places of which a proof needs one.
class proof_search {
public:
  proof_search(subnets& parts, proof_task task)
      : parts_(parts), task_(std::move(task)), given_(task_.kept) {
    if (mentions(task_.wanted, formula::op::deadlock) && task_.alive.empty() &&
        parts_.coloured() == nullptr)
      cover_some_runs();
    restate();
  }

  [[nodiscard]] const proof_task& task() const noexcept { return task_; }
  /// Those of the net that the first proof rested on, if it found some.
  [[nodiscard]] const std::optional<std::vector<net_fact>>& facts() const noexcept {
    return facts_;
  }

  [[nodiscard]] std::optional<slice> find() {
    std::optional<slice> core = refined();
    if (core) {
      thin_out_the_live(*core);
      thin_out(*core);
    }
    return core;
  }

  [[nodiscard]] slice closure(const place_set& followed) {
    return parts_.closure(wanted_, task_.is_directed, followed, task_.kept);
  }

  /// With a run against the verdict, or true if there is none.
  [[nodiscard]] std::optional<verdict> test(const slice& core) {
    return parts_.ask(core, question_, work_for_a_subnet, task_.idles);
  }

private:
  static constexpr std::uint64_t work_for_a_subnet = 2'000'000;
  static constexpr std::uint64_t work_for_facts = 60'000'000;

  static bool is_proof(const std::optional<verdict>& found) {
    return found && found->value == verdict::value_type(true);
  }

  void restate() {
    const formula goal = task_.goal();
    task_.kept = parts_.completed(given_ | slice{{}, task_.alive});
    wanted_ = directions_of(parts_.effects(), goal);
    question_ = task_.idles ? !goal : formula::invariant(!goal);
  }

  /// False in a deadlock.
  bool keep_alive(const marking& tokens) {
    const petri_net& net = parts_.net();
    if (std::ranges::any_of(task_.alive,
                            [&](transition_id t) { return is_enabled(net, tokens, t); }))
      return true;
    const std::vector<transition_id> enabled = enabled_transitions(net, tokens);
    parts_.spend(net.arc_count());
    if (!enabled.empty())
      task_.alive.insert(std::ranges::min(
          enabled, {}, [&](transition_id t) { return in_degree(net.vertex_of(t), net); }));
    return !enabled.empty();
  }

  void cover_some_runs() {
    constexpr std::uint64_t walks = 8;
    constexpr std::uint64_t steps = 500;
    for (std::uint64_t seed = 0; seed < walks && parts_.work_left() != 0; ++seed) {
      marking tokens = initial_marking(parts_.net());
      marking end = tokens;
      keep_alive(tokens);
      for (const transition_id t : random_run(parts_.net(), end, steps, seed)) {
        fire(parts_.net(), tokens, t);
        if (holds_in(parts_.net(), tokens, task_.goal()))
          keep_alive(tokens);
      }
    }
  }

  /// The places that keep the run from firing in the net.
  [[nodiscard]] place_set blockers_of(const run& steps, const slice& core) {
    if (parts_.coloured() != nullptr) // Without a guard, a step may lack some of its variables.
      return parts_.completed({{}, transition_set(steps.transitions)}).places - core.places;
    const petri_net& net = parts_.net();
    std::vector<place_id> found;
    std::map<place_id, wide_int> gains;
    std::map<place_id, wide_int> gains_of_stem;
    for (std::size_t i = 0; i < steps.transitions.size(); ++i) {
      const transition_id t = steps.transitions[i];
      if (i == steps.cycle_start)
        gains_of_stem = gains;
      net.for_each_inhibitor(t, [&](place_id p, token_count weight) {
        if (net.initial_tokens(p) + gains[p] >= weight)
          found.push_back(p);
      });
      net.for_each_input(t, [&](place_id p, token_count weight) {
        if (net.initial_tokens(p) + (gains[p] -= weight) < 0)
          found.push_back(p);
      });
      net.for_each_output(t, [&](place_id p, token_count weight) { gains[p] += weight; });
    }
    for (std::size_t i = steps.cycle_start.value_or(steps.transitions.size());
         i < steps.transitions.size(); ++i) {
      const auto note_if = [&](int drift) {
        return [&, drift](place_id p, token_count /*weight*/) {
          if ((gains[p] - gains_of_stem[p]) * drift > 0)
            found.push_back(p);
        };
      };
      net.for_each_input(steps.transitions[i], note_if(-1));
      net.for_each_inhibitor(steps.transitions[i], note_if(1));
    }
    parts_.spend(64 * steps.transitions.size());
    return place_set(std::move(found)) - core.places;
  }

  /// Nothing if the checker gave no run.
  std::optional<place_set> learn_from(const std::optional<verdict>& found, const slice& core) {
    const std::optional<run> steps = found ? found->whole_run() : std::nullopt;
    if (!steps)
      return std::nullopt;
    place_set blockers = blockers_of(*steps, core);
    if (!blockers.empty())
      needs_one_of_.push_back(blockers);
    return blockers;
  }

  /// Invariants, traps and siphons hold in any subnet that has their places, so this needs no test.
  [[nodiscard]] std::optional<slice> from_facts() {
    if (task_.idles || parts_.coloured() != nullptr)
      return std::nullopt;
    facts_ = parts_.metered(work_for_facts, [&](budget& meter) {
      return certifier(parts_.net(), over_places(parts_.net(), task_.goal()), meter).find();
    });
    if (!facts_)
      return std::nullopt;
    std::vector<place_id> supports;
    for (const net_fact& fact : *facts_)
      for (const term& each : fact.terms)
        supports.push_back(each.place);
    return closure(place_set(std::move(supports)));
  }

  [[nodiscard]] std::optional<slice> refined() {
    const bool is_known_when_whole = !task_.idles && !mentions(task_.wanted, formula::op::deadlock);
    bool has_tried_facts = false;
    for (slice core = closure({}); parts_.work_left() != 0;) {
      const place_set cut = parts_.completed(core).places - core.places;
      if (cut.empty() && is_known_when_whole)
        return core;
      const std::optional<verdict> found = test(core);
      if (is_proof(found))
        return core;
      const place_set more = learn_from(found, core).value_or(cut);
      if (more.empty() && !adds_a_live_one(found))
        return std::nullopt;
      if (!more.empty() && !std::exchange(has_tried_facts, true))
        if (std::optional<slice> proved = from_facts())
          return proved;
      core = closure(core.places | more);
    }
    return std::nullopt;
  }

  /// For a run of the net itself, which only the stand-in for a deadlock can have let through.
  bool adds_a_live_one(const std::optional<verdict>& found) {
    if (!found || !found->witness || task_.idles || parts_.coloured() != nullptr)
      return false;
    const std::size_t before = task_.alive.size();
    keep_alive(replay(parts_.net(), *found->witness));
    restate();
    needs_one_of_.clear();
    return task_.alive.size() != before;
  }

  void thin_out_the_live(slice& core) {
    for (const transition_id t : transition_set(task_.alive)) {
      if (parts_.work_left() == 0)
        return;
      task_.alive = task_.alive - transition_set{t};
      restate();
      if (slice smaller = closure(core.places); is_proof(test(smaller))) {
        core = std::move(smaller);
      } else {
        task_.alive.insert(t);
        restate();
      }
    }
  }

  /// Takes out the places that the proof can do without, first many at a time.
  void thin_out(slice& core) {
    for (std::size_t at_once =
             std::max<std::size_t>((core.places - task_.kept.places).size() / 4, 1);
         ; at_once = (at_once + 3) / 4) {
      const place_set added = core.places - task_.kept.places;
      const std::vector<place_id> all(added.begin(), added.end());
      for (std::size_t at = 0; at < all.size() && parts_.work_left() != 0; at += at_once) {
        const auto chunk = std::span(all).subspan(at, std::min(at_once, all.size() - at));
        try_without(place_set(std::vector(chunk.begin(), chunk.end())), core);
      }
      if (at_once == 1)
        return;
    }
  }

  void try_without(const place_set& some, slice& core) {
    if ((some & core.places).empty())
      return;
    slice smaller = closure(core.places - some);
    parts_.spend(8 * needs_one_of_.size());
    if (smaller.size() >= core.size() ||
        std::ranges::any_of(needs_one_of_,
                            [&](const place_set& each) { return (each & smaller.places).empty(); }))
      return;
    if (const std::optional<verdict> found = test(smaller); is_proof(found))
      core = std::move(smaller);
    else
      learn_from(found, smaller);
  }

  subnets& parts_;
  proof_task task_;
  /// What was to be kept before any live transition was chosen.
  slice given_;
  criterion wanted_;
  formula question_{true};
  std::vector<place_set> needs_one_of_;
  std::optional<std::vector<net_fact>> facts_;
};

} // namespace pnslice::detail
