// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/check/checker.hpp>
#include <pnslice/logic/analysis.hpp>
#include <pnslice/logic/text.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <utility>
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

/// Reads a list such as "conflict_free,siphons,lola:EF DEADLOCK". Besides the names of
/// `net_property`, it knows `deadlock`. Each part of a compound formula is a question, with its
/// number after the name. An unknown name throws an input_error that suggests the nearest.
[[nodiscard]] inline parsed_properties parse_property_list(const petri_net& net,
                                                           std::string_view list) {
  constexpr std::string_view formula_mark = "lola:";
  parsed_properties parsed;
  const auto add = [&](std::string name, question asked) {
    if (std::ranges::count(parsed.questions, name, &named_question::name) == 0)
      parsed.questions.push_back({std::move(name), std::move(asked)});
  };
  while (!list.empty()) {
    std::size_t end = 0; // A comma inside a quoted name does not end a formula.
    for (bool quoted = false; end < list.size() && (quoted || list[end] != ',');
         end += quoted && list[end] == '\\' ? 2U : 1U)
      quoted = quoted != (list[end] == '"');
    const std::string name(detail::trim(list.substr(0, end)));
    list.remove_prefix(std::min(end + 1, list.size()));
    if (name.starts_with(formula_mark)) {
      const parsed_formulas parts = parse_formulas(net, name.substr(formula_mark.size()));
      for (std::size_t i = 0; i < parts.formulas.size(); ++i)
        add(parts.formulas.size() == 1 ? name : fmt::format("{} (part {})", name, i + 1),
            parts.formulas[i]);
      parsed.warnings.insert(parsed.warnings.end(), parts.warnings.begin(), parts.warnings.end());
    } else if (!name.empty()) {
      add(name, name == "deadlock" ? question(examination::reachability_deadlock)
                                   : question(property_named(name)));
    }
  }
  if (parsed.questions.empty())
    throw input_error("the name of a property is missing");
  return parsed;
}

/// The same without the warnings.
[[nodiscard]] inline std::vector<named_question> parse_properties(const petri_net& net,
                                                                  std::string_view list) {
  return parse_property_list(net, list).questions;
}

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

/// Holds a net's answers to some questions, and compares other nets with it, such as its slices.
/// Nodes correspond by id. A failed check is never preserved, and neither is a formula about a node
/// that the other net lacks, nor a property that applies to neither net.
class net_comparer {
public:
  /// Asks the questions about `net`, which must outlive this.
  net_comparer(any_checker tool, const petri_net& net, std::vector<question> questions,
               limits bounds = {})
      : tool_(std::move(tool)), net_(&net), questions_(std::move(questions)),
        bounds_(std::move(bounds)), before_(tool_.check_all(net, questions_, bounds_)) {}
  net_comparer(any_checker, const petri_net&&, std::vector<question>, limits = {}) = delete;

  /// One finding for each question.
  [[nodiscard]] std::vector<finding> compare(const petri_net& other) const {
    std::vector<std::optional<unknown>> skipped(questions_.size());
    std::vector<question> asked;
    for (std::size_t i = 0; i < questions_.size(); ++i) {
      answer<question> translated =
          before_[i].known() ? in_terms_of(other, questions_[i]) : before_[i].failure();
      if (translated.known())
        asked.push_back(std::move(translated).value());
      else
        skipped[i] = translated.failure();
    }
    const std::vector<answer<verdict>> answers = tool_.check_all(other, asked, bounds_);
    std::vector<finding> findings;
    for (std::size_t i = 0, next = 0; i < questions_.size(); ++i)
      findings.push_back(judged(before_[i], skipped[i] ? *skipped[i] : answers.at(next++), other));
    return findings;
  }

private:
  [[nodiscard]] answer<question> in_terms_of(const petri_net& other, const question& asked) const {
    const formula* f = std::get_if<formula>(&asked);
    if (f == nullptr)
      return asked;
    std::string lacking;
    question renumbered = detail::map_nodes(*f, [&]<dense_id Id>(Id node) {
      const auto same = detail::find_by_id<Id>(other, net_->id(node));
      if (!same && lacking.empty())
        lacking = std::string(detail::kind_name<Id>) + ' ' + detail::quote(net_->id(node));
      return same.value_or(node);
    });
    if (!lacking.empty())
      return unknown{unknown::cause::unsupported,
                     "the formula is about " + lacking + ", which one of the nets lacks"};
    return renumbered;
  }

  static std::set<std::set<std::string_view>> by_id(const petri_net& net,
                                                    const std::vector<place_set>& sets) {
    std::set<std::set<std::string_view>> all;
    for (const place_set& each : sets) {
      std::set<std::string_view> ids;
      for (const place_id p : each)
        ids.insert(net.id(p));
      all.insert(std::move(ids));
    }
    return all;
  }

  [[nodiscard]] finding judged(const answer<verdict>& before, const answer<verdict>& after,
                               const petri_net& other) const {
    if (!after.known())
      return {comparison_status::unknown, before, after, after.failure().reason};
    const verdict::value_type& old_value = before.value().value;
    const verdict::value_type& new_value = after.value().value;
    if (std::holds_alternative<not_applicable>(old_value) &&
        std::holds_alternative<not_applicable>(new_value))
      return {comparison_status::unknown, before, after,
              "it is defined for neither net: it needs a plain or a bounded one"};
    const auto* old_sets = std::get_if<std::vector<place_set>>(&old_value);
    const auto* new_sets = std::get_if<std::vector<place_set>>(&new_value);
    const bool same = old_sets != nullptr && new_sets != nullptr
                          ? by_id(*net_, *old_sets) == by_id(other, *new_sets)
                          : old_value == new_value;
    return {same ? comparison_status::preserved : comparison_status::changed, before, after};
  }

  any_checker tool_;
  const petri_net* net_;
  std::vector<question> questions_;
  limits bounds_;
  std::vector<answer<verdict>> before_;
};

/// Changed if any is, else unknown if any is, else preserved.
[[nodiscard]] inline comparison_status overall(std::span<const finding> findings) {
  for (const comparison_status status : {comparison_status::changed, comparison_status::unknown})
    if (std::ranges::count(findings, status, &finding::status) != 0)
      return status;
  return comparison_status::preserved;
}

} // namespace pnslice
