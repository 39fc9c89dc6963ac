// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/check/checker.hpp>
#include <pnslice/core/detail/api.hpp>
#include <pnslice/logic/text.hpp>

#include <array>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace pnslice {

struct named_question {
  std::string name;
  pnslice::question question;
};

struct parsed_properties {
  std::vector<named_question> questions;
  /// Those of the formulas.
  std::vector<std::string> warnings{};
};

/// Reads a list such as "conflict_free,siphons,EF DEADLOCK". Besides the names of
/// `net_property`, it knows `deadlock`. After `lola:`, a formula has LoLA's scopes. Each part of a
/// compound formula is a question, with its number after the name. An unknown name throws an
/// input_error that suggests the nearest.
[[nodiscard]] PNSLICE_API parsed_properties parse_property_list(
    const petri_net& net, std::string_view list, const formula_constants& constants = {});

enum class comparison_status { preserved, changed, unknown };

[[nodiscard]] constexpr std::string_view status_name(comparison_status status) {
  return std::array{"preserved", "changed", "unknown"}.at(static_cast<std::size_t>(status));
}

/// How one question fares in two nets. Preserved means that the answers are equal, not that they
/// are true.
struct finding {
  comparison_status status;
  answer<verdict> before;
  answer<verdict> after;
  /// Why the status is unknown.
  std::string reason{};
};

/// For answers to one question that you already have. Nodes correspond by id.
[[nodiscard]] PNSLICE_API finding compare_answers(const petri_net& net,
                                                  const answer<verdict>& before,
                                                  const petri_net& other,
                                                  const answer<verdict>& after);

/// Holds a net's answers to some questions, and compares other nets with it, such as its slices.
/// Nodes correspond by id. A failed check is never preserved, and neither is a formula about a node
/// that the other net lacks, nor a property that applies to neither net.
class net_comparer {
public:
  /// Asks the questions about `net`, which must outlive this.
  PNSLICE_API net_comparer(any_checker tool, const petri_net& net, std::vector<question> questions,
                           limits bounds = {});
  net_comparer(any_checker, const petri_net&&, std::vector<question>, limits = {}) = delete;

  /// One finding for each question.
  [[nodiscard]] PNSLICE_API std::vector<finding> compare(const petri_net& other) const;

private:
  any_checker tool_;
  const petri_net* net_;
  std::vector<question> questions_;
  limits bounds_;
  std::vector<answer<verdict>> before_;
};

/// Changed if any is, else unknown if any is, else preserved.
[[nodiscard]] PNSLICE_API comparison_status overall(std::span<const finding> findings);

} // namespace pnslice

#ifndef PNSLICE_COMPILED
#include <pnslice/workflow/detail/impl/compare.hpp>
#endif
