// SPDX-License-Identifier: BSL-1.0
#include "common/output_files.hpp"
#include "pn_tools/commands.hpp"

#include <pnslice/evidence/verify.hpp>
#include <pnslice/io/files.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <set>
#include <string>
#include <vector>

namespace pn_tools {
namespace {

using pnslice::evidence_status;
using pnslice::stored_answer;

/// The evidence's answers to the user's own formulas, under their names.
std::vector<stored_answer> answers_to(const std::vector<pnslice::listed_property>& wanted,
                                      const std::vector<stored_answer>& stored) {
  std::vector<stored_answer> answers;
  for (const pnslice::listed_property& each : wanted) {
    if (!each.asked.known())
      throw pnslice::input_error(each.id + " cannot be asked: " + each.asked.failure().reason);
    const auto same =
        std::ranges::find(stored, std::optional(each.asked.value()), &stored_answer::asked);
    const auto namesake = std::ranges::find(stored, each.id, &stored_answer::id);
    stored_answer& made = answers.emplace_back(same != stored.end() ? *same : stored_answer());
    made.id = each.id;
    if (same == stored.end() && namesake != stored.end())
      made.fault = namesake->is_damaged ? namesake->fault : "it was made for another formula";
    if (made.shown && made.value && made.fault.empty() && each.expected &&
        !each.expected->admits(*made.value))
      made.fault = "it is for another verdict than the expected " + each.expected->text();
  }
  return answers;
}

void write_smt(const verify_request& asked, const pnslice::evidence_subject& subject,
               const std::vector<stored_answer>& answers) {
  const cli::output_folder folder(asked.source, *asked.smt);
  std::set<std::string> taken;
  for (const stored_answer& each : answers) {
    if (!each.shown)
      continue;
    std::string name = cli::safe_file_name(each.id).substr(0, 200);
    while (!taken.insert(name).second)
      name += '_';
    try {
      const std::string text = format_smt(subject, each);
      const std::filesystem::path file =
          folder.path() /
          (folder.free_name(name, asked.source.stem() + '_' + name, {{".smt2"}}) + ".smt2");
      if (std::error_code missing; std::filesystem::equivalent(file, asked.evidence, missing))
        throw pnslice::output_error("writing " + file.string() + " would destroy the evidence");
      folder.prepare(file);
      folder.write(file, text);
    } catch (const pnslice::input_error& flaw) {
      cli::warn(fmt::format("{}: nothing to write as SMT: {}", each.id, flaw.what()));
    }
  }
}

} // namespace

bool verify(const verify_request& asked) {
  const pnslice::evidence_subject subject(asked.source.open_to_fire(), asked.limits.limits());
  std::vector<stored_answer> answers = parse_evidence(
      subject, pnslice::read_bytes(asked.evidence, asked.source.limits()), asked.evidence);
  if (asked.formulas.is_given())
    answers = answers_to(asked.formulas.read_properties(subject.source(), asked.source.limits()),
                         answers);
  if (answers.empty())
    cli::warn(asked.evidence + " has no answers");
  bool is_sound = true;
  for (const stored_answer& each : answers) {
    const pnslice::verification found = verify(subject, each);
    cli::print(fmt::format(
        "{} {}\n", each.id.empty() ? "-" : pnslice::detail::one_line(each.id, " "),
        std::array{"VALID", "INVALID", "NONE"}.at(static_cast<std::size_t>(found.status))));
    if (found.status == evidence_status::invalid)
      cli::inform(fmt::format("{}: {}", each.id, found.reason));
    is_sound = is_sound && found.status != evidence_status::invalid;
  }
  if (asked.smt)
    write_smt(asked, subject, answers);
  return is_sound;
}

} // namespace pn_tools
