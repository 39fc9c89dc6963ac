// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/version.hpp>
#include <pnslice/evidence/detail/core_lines.hpp>
#include <pnslice/evidence/detail/evidence_reader.hpp>
#include <pnslice/evidence/stored_answer.hpp>
#include <pnslice/io/files.hpp>

#include <algorithm>
#include <iterator>
#include <string>
#include <utility>
#include <vector>

namespace pnslice {

PNSLICE_API const unfolded_net* evidence_subject::unfolding() const {
  if (whole_.colours() == nullptr)
    return nullptr;
  if (!unfolded_)
    try {
      unfolded_ = whole_.unfolded({.merge_symmetric = false}, bounds_, whole_.kinds());
    } catch (const limit_error& failure) {
      unfolded_ = unknown{unknown::cause::memory_limit, failure.what()};
    }
  if (!unfolded_->known())
    throw limit_error(unfolded_->failure().reason);
  return &unfolded_->value();
}

PNSLICE_API formula evidence_subject::translate(const formula& f) const {
  const bool ignores_fairness =
      fragment_of(f) <= fragment::nested_reachability || fragment_of(f) == fragment::bound;
  whole_.require_only(
      (ignores_fairness ? feature_set{feature::fairness} : feature_set()) |
      (whole_.colours() != nullptr ? feature_set{feature::colours} : detail::features_with_a_rule));
  return unfolding() != nullptr ? unfolding()->translate(f) : f;
}

PNSLICE_API std::string format_evidence(const evidence_subject& subject,
                                        std::span<const stored_answer> answers) {
  std::string text = fmt::format(
      R"({{"format": "pnslice evidence", "version": {}, "written_by": "{}", "answers": [)",
      evidence_version, version);
  for (const stored_answer& each : answers)
    text += (&each == answers.data() ? "\n  " : ",\n  ") + detail::evidence_writer(subject)(each);
  return text + "\n]}\n";
}

PNSLICE_API std::vector<stored_answer>
parse_evidence(const evidence_subject& subject, std::string bytes, const std::string& file_name) {
  detail::json_tree root;
  try {
    root = detail::parse_json(decode_text(std::move(bytes), file_name), file_name);
  } catch (const parse_error& failure) {
    throw parse_error(file_name, failure.line(), failure.column(),
                      "this is no evidence, or it is damaged or cut short: " + failure.cause());
  }
  if (root.get("format", "") != "pnslice evidence" || root.count("answers") != 1)
    throw input_error(file_name + ": this is no evidence file; pn_check --evidence writes one");
  if (const std::string given = root.get("version", ""); given != std::to_string(evidence_version))
    throw input_error(fmt::format("{}: the evidence has version {}; upgrade pnslice to read it",
                                  file_name, detail::quote(given)));
  std::vector<stored_answer> answers;
  for (const auto& each : root.get_child("answers"))
    answers.push_back(detail::evidence_reader(subject).read(each.second));
  return answers;
}

PNSLICE_API std::vector<std::string> edits_in_core(const evidence_subject& subject,
                                                   const stored_answer& stored) {
  if (stored.core.lines.empty())
    return {};
  const std::vector<std::string> now = detail::core_lines(subject, stored.core);
  std::vector<std::string> before = stored.core.lines;
  std::ranges::sort(before);
  std::vector<std::string> edits;
  for (const bool is_added : {false, true}) {
    std::vector<std::string> lines;
    std::ranges::set_difference(is_added ? now : before, is_added ? before : now,
                                std::back_inserter(lines));
    for (const std::string& each : lines)
      edits.push_back((is_added ? "+ " : "- ") + each);
  }
  return edits;
}

} // namespace pnslice
