// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/evidence/detail/smt_writer.hpp>
#include <pnslice/evidence/detail/verifier/marking_check.hpp>
#include <pnslice/evidence/detail/verifier/obligations.hpp>
#include <pnslice/evidence/detail/verifier/proof_check.hpp>
#include <pnslice/evidence/detail/verifier/run_check.hpp>
#include <pnslice/evidence/verify.hpp>

#include <string>

namespace pnslice {
namespace detail {

struct exact_judge {
  const petri_net& net;

  void reaches(const run& steps, const condition& goal) const {
    if (!run_check(net, steps).ends_in(goal))
      throw flawed_evidence("the run does not end where the verdict says");
  }
  void shows(const run& steps, const formula& f, bool value) const {
    if (run_check table(net, steps); !run_logic(table, steps).shows(f, value))
      throw flawed_evidence("the run does not show the verdict");
  }
  void excludes(const condition& goal, const linear_proof& proof) const {
    proof_check(net).excludes(goal, proof);
  }
  void excludes(const condition& goal, const marking_list& listed) const {
    marking_check(net, listed).excludes(goal);
  }
};

template <obligation_judge Judge>
void put_to(Judge& judge, const evidence_subject& subject, const stored_answer& stored) {
  if (!stored.fault.empty())
    throw flawed_evidence(stored.fault);
  if (!stored.asked || !stored.value || !stored.shown)
    throw flawed_evidence("it lacks a formula, a verdict or the evidence");
  require_nodes_of(subject.source().bare_net(), *stored.asked);
  obligations(subject.net(), judge)
      .of(subject.translate(*stored.asked), *stored.value, *stored.shown);
}

} // namespace detail

PNSLICE_API verification verify(const evidence_subject& subject, const stored_answer& stored) {
  if (!stored.shown && stored.fault.empty())
    return {evidence_status::none};
  try {
    detail::exact_judge judge{subject.net()};
    detail::put_to(judge, subject, stored);
    return {evidence_status::valid};
  } catch (const input_error& flaw) {
    return {evidence_status::invalid, flaw.what()};
  } catch (const token_overflow& flaw) {
    return {evidence_status::invalid, flaw.what()};
  }
}

PNSLICE_API std::string format_smt(const evidence_subject& subject, const stored_answer& stored) {
  detail::smt_writer writer(subject.net());
  detail::put_to(writer, subject, stored);
  return std::move(writer).text();
}

} // namespace pnslice
