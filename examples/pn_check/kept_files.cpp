// SPDX-License-Identifier: BSL-1.0
#include "pn_check/kept_files.hpp"

#include "common/output_files.hpp"

#include <pnslice/io/files.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <string>
#include <string_view>

namespace pn_check {
namespace {

bool has_content(const std::string& path) {
  std::error_code missing;
  return std::filesystem::is_regular_file(path, missing) &&
         !std::filesystem::is_empty(path, missing);
}

/// The name may be a slip for that of an input.
void require_kind(const std::optional<std::string>& output, std::string_view mark,
                  std::string_view kind, const pnslice::read_limits& bounds) {
  if (output && has_content(*output) &&
      !pnslice::detail::contains(pnslice::read_bytes(*output, bounds), mark))
    throw pnslice::input_error(fmt::format(
        "{} is no {}, and is not replaced; choose another name, or delete it", *output, kind));
}

} // namespace

void require_separate_files(const request& asked) {
  namespace fs = std::filesystem;
  const auto refuse_if_same = [](const std::optional<std::string>& output,
                                 const std::optional<std::string>& other) {
    if (output && other &&
        fs::weakly_canonical(fs::absolute(*output)) == fs::weakly_canonical(fs::absolute(*other)))
      throw pnslice::input_error("writing " + *output + " would destroy " + *other +
                                 "; choose another name");
  };
  for (const std::optional<std::string>& output : {asked.junit, asked.evidence}) {
    if (output == "-")
      throw pnslice::input_error("the answers go to stdout, so --junit and --evidence need a file");
    if (output)
      cli::refuse_to_overwrite(asked.source, *output);
    if (const fs::path folder = fs::absolute(output.value_or("-")).parent_path();
        !fs::is_directory(folder))
      throw pnslice::output_error("cannot write " + *output + ": there is no folder " +
                                  folder.string());
    refuse_if_same(output, asked.formulas.file);
  }
  refuse_if_same(asked.junit, asked.evidence);
  refuse_if_same(asked.junit, asked.reuse);
  require_kind(asked.junit, "<testsuite", "JUnit report", asked.source.limits());
  require_kind(asked.evidence, "pnslice evidence", "evidence", asked.source.limits());
}

std::vector<pnslice::stored_answer> read_earlier(const request& asked,
                                                 const pnslice::evidence_subject& subject) {
  if (!asked.reuse || (asked.reuse == asked.evidence && !has_content(*asked.reuse)))
    return {};
  std::vector<pnslice::stored_answer> earlier = parse_evidence(
      subject, pnslice::read_bytes(*asked.reuse, asked.source.limits()), *asked.reuse);
  for (const pnslice::stored_answer& each : earlier)
    if (each.is_damaged)
      cli::warn(fmt::format("{}: {} is checked anew, as {}", *asked.reuse, each.id, each.fault));
  return earlier;
}

void write_evidence(const request& asked, const pnslice::evidence_subject& subject,
                    std::vector<std::optional<pnslice::stored_answer>> fresh,
                    const std::vector<pnslice::stored_answer>& earlier) {
  std::vector<pnslice::stored_answer> all;
  for (std::optional<pnslice::stored_answer>& each : fresh)
    if (each)
      all.push_back(std::move(*each));
  if (asked.formulas.only && asked.reuse == asked.evidence)
    for (const pnslice::stored_answer& each : earlier)
      if (each.asked && each.fault.empty() &&
          std::ranges::count(all, each.id, &pnslice::stored_answer::id) == 0)
        all.push_back(each);
  cli::write_output(asked.source, *asked.evidence, format_evidence(subject, all));
}

} // namespace pn_check
