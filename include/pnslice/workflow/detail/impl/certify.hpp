// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/evidence/verify.hpp>
#include <pnslice/model/model_formulas.hpp>
#include <pnslice/workflow/certify.hpp>
#include <pnslice/workflow/detail/certifying/evidence_core.hpp>
#include <pnslice/workflow/detail/certifying/evidence_finder.hpp>
#include <pnslice/workflow/detail/certifying/run_mender.hpp>

#include <cstddef>
#include <optional>
#include <span>
#include <utility>

namespace pnslice {
namespace detail {

inline void set_run(verdict& found, const run& steps) {
  const auto start =
      static_cast<std::ptrdiff_t>(steps.cycle_start.value_or(steps.transitions.size()));
  found.witness.emplace(steps.transitions.begin(), steps.transitions.begin() + start);
  if (steps.cycle_start)
    found.cycle.emplace(steps.transitions.begin() + start, steps.transitions.end());
  if (!steps.bindings.empty()) {
    found.bindings.assign(steps.bindings.begin(), steps.bindings.begin() + start);
    found.cycle_bindings.assign(steps.bindings.begin() + start, steps.bindings.end());
  }
}

/// With just its value and its run, in the subject's net.
[[nodiscard]] inline verdict for_subject(const evidence_subject& subject, const verdict& found) {
  verdict plain{found.value};
  std::optional<run> steps = found.whole_run();
  if (steps && subject.unfolding() != nullptr)
    steps = subject.unfolding()->lower(*steps);
  if (steps)
    set_run(plain, *steps);
  return plain;
}

[[nodiscard]] inline bool is_mended(const evidence_subject& subject, stored_answer& stored,
                                    const limits& bounds) {
  const formula f = subject.translate(*stored.asked);
  const wide_int* const bound = std::get_if<wide_int>(&*stored.value);
  const std::optional<reachability_goal> wanted =
      bound != nullptr && f.kind() == formula::op::maximum
          ? reachability_goal{formula::compare(f.terms(), comparison::at_least,
                                               *bound - f.constant()),
                              true}
          : goal_in_any_logic(f);
  if (!wanted || !stored.shown->steps)
    return false;
  budget meter(bounds);
  const auto steps = within_limits([&] {
    return mended_run(subject.net(), wanted->goal, stored.shown->steps->transitions, meter);
  });
  if (!steps.known() || !steps.value())
    return false;
  stored.shown->steps = run{*steps.value()};
  stored.fault.clear(); // Whatever the net lacks was left out, and the rest is verified anew.
  return verify(subject, stored).status == evidence_status::valid;
}

} // namespace detail

PNSLICE_API stored_answer certify(const evidence_subject& subject, const named_formula& asked,
                                  const answer<verdict>& found, const check_options& options) {
  stored_answer stored{asked.id, asked.formula};
  if (const bool* const truth = found.known() ? std::get_if<bool>(&found.value().value) : nullptr)
    stored.value = *truth;
  else if (const wide_int* const bound =
               found.known() ? std::get_if<wide_int>(&found.value().value) : nullptr)
    stored.value = *bound;
  else
    return stored;
  try {
    const formula f = subject.translate(asked.formula);
    stored.shown = detail::evidence_finder(subject.net(), options)
                       .find(f, detail::for_subject(subject, found.value()));
    if (verify(subject, stored).status != evidence_status::valid)
      stored.shown.reset();
    stored.core = detail::core_of(subject.net(), f, stored.shown);
  } catch (const error&) { // The verdict stays: the model is too large to unfold, or has features.
    stored.shown.reset();
  }
  return stored;
}

PNSLICE_API std::optional<verdict> reuse(const evidence_subject& subject, stored_answer& stored,
                                         const limits& bounds) {
  if (!stored.asked || !stored.value || !stored.shown)
    return std::nullopt;
  try {
    verdict kept{
        .value = std::visit([](auto value) { return verdict::value_type(value); }, *stored.value),
        .techniques = "EVIDENCE"};
    if (verify(subject, stored).status != evidence_status::valid) {
      stored_answer other = stored;
      if (!detail::is_mended(subject, other, bounds))
        return std::nullopt;
      stored = std::move(other);
      kept.techniques += " MENDED_RUN";
    }
    stored.core = detail::core_of(subject.net(), subject.translate(*stored.asked), stored.shown);
    if (std::optional<run> steps = stored.shown->steps;
        steps && stored.asked->kind() != formula::op::maximum) {
      if (subject.unfolding() != nullptr)
        steps = run{subject.unfolding()->origin(steps->transitions),
                    subject.unfolding()->lift(steps->transitions).bindings, steps->cycle_start};
      detail::set_run(kept, *steps);
    }
    return kept;
  } catch (const error&) { // As in `certify`; a fresh check may still answer.
    return std::nullopt;
  }
}

} // namespace pnslice
