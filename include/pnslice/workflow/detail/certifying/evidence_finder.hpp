// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/workflow/detail/certifying/linear_prover.hpp>
#include <pnslice/workflow/detail/certifying/marking_lister.hpp>
#include <pnslice/workflow/detail/cores/core_finder.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

namespace pnslice::detail {

/// Looks for evidence of a known verdict on a place/transition net. The less of the net it rests
/// on, the more edits it outlasts.
class evidence_finder {
public:
  evidence_finder(const petri_net& net, const check_options& options)
      : net_(net), options_(options), clock_(options.bounds()) {}

  [[nodiscard]] std::optional<evidence> find(const formula& f, const verdict& found,
                                             std::size_t depth = 0) {
    if (const wide_int* const bound = std::get_if<wide_int>(&found.value)) {
      const auto sum_is = [&](comparison how) {
        return formula::compare(f.terms(), how, *bound - f.constant());
      };
      const std::optional<evidence> reached =
          with_run_for(formula::reachable(sum_is(comparison::at_least)), {true});
      std::optional<evidence> both = reached ? against(sum_is(comparison::greater)) : std::nullopt;
      if (both)
        both->steps = reached->steps;
      return both;
    }
    const bool* const value = std::get_if<bool>(&found.value);
    if (value == nullptr)
      return std::nullopt;
    if (fragment_of(f) == fragment::state)
      return evidence();
    if (const std::optional<reachability_goal> wanted = goal_in_any_logic(f))
      return wanted->holds_if_reached == *value ? with_run_for(f, found) : against(wanted->goal);
    if (has_witness(f, *value))
      if (std::optional<evidence> shown =
              with_run_for(f, with_run(net_, f, found, clock_.remaining())))
        return shown;
    if (fragment_of(f) > fragment::ctl)
      return std::nullopt;
    if (f.kind() == formula::op::negation)
      return find(f.operand(), {!*value}, depth);
    return f.operands().size() > 1 ? of_operands(f, *value, depth) : std::nullopt;
  }

private:
  [[nodiscard]] check_options options_now() const {
    check_options now = options_;
    now.time = clock_.remaining().time;
    return now;
  }

  std::optional<evidence> with_run_for(const formula& f, const verdict& found) {
    constexpr std::uint64_t work_for_a_smaller_run = 20'000'000;
    if (!goal_in_any_logic(f) && !found.witness)
      return std::nullopt;
    std::optional<run> steps =
        core_finder(net_, nullptr, f, found, options_now(), work_for_a_smaller_run).find().steps;
    return steps ? std::optional(evidence{std::move(steps)}) : std::nullopt;
  }

  std::optional<evidence> of_operands(const formula& f, bool value, std::size_t depth) {
    constexpr std::size_t deepest = 16;
    constexpr std::uint64_t work_for_an_operand = 200'000'000;
    const bool needs_all = (f.kind() == formula::op::conjunction) == value;
    portfolio tool = options_.builtin;
    tool.options.witnesses = true;
    tool.options.work_budget = work_for_an_operand;
    tool.on_statistics = nullptr;
    evidence all;
    for (std::size_t i = 0; i < f.operands().size() && depth < deepest; ++i) {
      answer<verdict> found = check_reduced(tool, net_, f.operand(i), clock_.remaining());
      if (needs_all && !found.known())
        found = verdict{value};
      std::optional<evidence> part =
          found.known() && found.value().value == verdict::value_type(value)
              ? find(f.operand(i), found.value(), depth + 1)
              : std::nullopt;
      if (part)
        all.parts.emplace_back(std::move(*part)).operand = i;
      if (part.has_value() != needs_all)
        return part ? std::optional(std::move(all)) : std::nullopt;
      if (!found.known() && found.failure().why != unknown::cause::work_limit)
        break;
    }
    return needs_all && all.parts.size() == f.operands().size() ? std::optional(std::move(all))
                                                                : std::nullopt;
  }

  template <std::invocable<budget&> Search>
  auto within(std::uint64_t work, Search search) {
    budget meter(clock_.remaining(), work);
    auto found = within_limits([&] { return search(meter); });
    return found.known() ? std::move(found).value() : std::nullopt;
  }

  /// The cheap and small kinds first.
  std::optional<evidence> against(const formula& given) {
    constexpr std::size_t few_counts = 50'000;
    constexpr std::size_t many_counts = 4'000'000;
    const condition goal = condition_of(net_, given);
    evidence found;
    const auto proves = [&](std::uint64_t work) {
      found.proof = within(
          work, [&](budget& meter) { return linear_prover(net_, meter, work / 3).prove(goal); });
      return found.proof.has_value();
    };
    subnets parts(net_, nullptr, options_now(), usual_core_work);
    const auto lists = [&](const place_set& followed, std::size_t most_counts) {
      found.listed = within(200 * most_counts, [&](budget& meter) {
        return list_markings(parts, goal, followed, most_counts, meter);
      });
      return found.listed.has_value();
    };
    const auto lists_a_core = [&] {
      const std::optional<slice> core =
          proof_search(parts, {given, true, false, nodes_named_by(net_, given)}).find();
      return core && lists(core->places, many_counts);
    };
    const place_set all = whole(net_).places;
    if (proves(30'000'000) || lists_a_core() || lists(all, few_counts) || proves(600'000'000) ||
        lists(all, many_counts))
      return found;
    return std::nullopt;
  }

  const petri_net& net_;
  const check_options& options_;
  budget clock_;
};

} // namespace pnslice::detail
