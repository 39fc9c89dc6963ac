// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/evidence/detail/smt_writer.hpp>
#include <pnslice/evidence/detail/verifier/marking_check.hpp>
#include <pnslice/evidence/detail/verifier/obligations.hpp>
#include <pnslice/evidence/detail/verifier/proof_check.hpp>
#include <pnslice/evidence/detail/verifier/ruled_run_check.hpp>
#include <pnslice/evidence/detail/verifier/run_check.hpp>
#include <pnslice/evidence/verify.hpp>
#include <pnslice/model/detail/model_rule.hpp>

#include <string>

namespace pnslice {
namespace detail {

/// A proof is about the bare net. Throws flawed_evidence unless it says as much about the model.
[[nodiscard]] inline condition goal_of_proof(const evidence_subject& subject, const formula& goal) {
  if (!ruled_features(subject.source()).empty() &&
      !(is_within_bare_net(subject.source().features()) && carries_to_bare_net(goal)))
    throw flawed_evidence("a proof about the bare net does not carry over to this model");
  return condition_of(subject.net(), goal);
}

struct exact_judge {
  const evidence_subject& subject;

  [[nodiscard]] bool has_rule(const run& steps) const {
    return !ruled_features(subject.source()).empty() || !steps.delays.empty() ||
           steps.final_wait != 0;
  }

  void reaches(const run& steps, const formula& goal) const {
    if (!(has_rule(steps)
              ? ruled_run_check(rule_of(subject.source()), steps).ends_in(goal)
              : run_check(subject.net(), steps).ends_in(condition_of(subject.net(), goal))))
      throw flawed_evidence("the run does not end where the verdict says");
  }

  void shows(const run& steps, const formula& f, bool value) const {
    const auto require_shown = [&](auto table) {
      if (!run_logic(table, steps).shows(f, value))
        throw flawed_evidence("the run does not show the verdict");
    };
    if (!has_rule(steps))
      return require_shown(run_check(subject.net(), steps));
    const firing_rule rule = rule_of(subject.source());
    require_shown(ruled_run_check(rule, steps));
  }

  void excludes(const formula& goal, const linear_proof& proof) const {
    proof_check(subject.net()).excludes(goal_of_proof(subject, goal), proof);
  }
  void excludes(const formula& goal, const marking_list& listed) const {
    marking_check(subject.net(), listed).excludes(goal_of_proof(subject, goal));
  }
};

struct smt_judge {
  const evidence_subject& subject;
  smt_writer writer{subject.net()};

  void require_plain() const {
    if (!ruled_features(subject.source()).empty())
      throw input_error("a run under priorities, time or the like is only replayed");
  }

  void reaches(const run& steps, const formula& goal) {
    require_plain();
    writer.reaches(steps, condition_of(subject.net(), goal));
  }
  void shows(const run& steps, const formula& f, bool value) {
    require_plain();
    writer.shows(steps, f, value);
  }
  void excludes(const formula& goal, const linear_proof& proof) {
    writer.excludes(goal_of_proof(subject, goal), proof);
  }
  void excludes(const formula& goal, const marking_list& listed) {
    writer.excludes(goal_of_proof(subject, goal), listed);
  }
};

template <obligation_judge Judge>
void put_to(Judge& judge, const evidence_subject& subject, const stored_answer& stored) {
  if (!stored.fault.empty())
    throw flawed_evidence(stored.fault);
  if (!stored.asked || !stored.value || !stored.shown)
    throw flawed_evidence("it lacks a formula, a verdict or the evidence");
  require_nodes_of(subject.source().bare_net(), *stored.asked);
  obligations<Judge>(judge).of(subject.translate(*stored.asked), *stored.value, *stored.shown);
}

} // namespace detail

PNSLICE_API verification verify(const evidence_subject& subject, const stored_answer& stored) {
  if (!stored.shown && stored.fault.empty())
    return {evidence_status::none};
  try {
    detail::exact_judge judge{subject};
    detail::put_to(judge, subject, stored);
    return {evidence_status::valid};
  } catch (const input_error& flaw) {
    return {evidence_status::invalid, flaw.what()};
  } catch (const token_overflow& flaw) {
    return {evidence_status::invalid, flaw.what()};
  }
}

PNSLICE_API std::string format_smt(const evidence_subject& subject, const stored_answer& stored) {
  detail::smt_judge judge{subject};
  detail::put_to(judge, subject, stored);
  return std::move(judge.writer).text();
}

} // namespace pnslice
