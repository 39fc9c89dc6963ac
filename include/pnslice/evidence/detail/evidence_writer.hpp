// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/evidence/detail/checksum.hpp>
#include <pnslice/evidence/stored_answer.hpp>
#include <pnslice/io/detail/bytes/json_text.hpp>
#include <pnslice/logic/text.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>
#include <functional>
#include <span>
#include <string>
#include <vector>

namespace pnslice::detail {

/// In the order of `marking_list::meaning`.
inline constexpr std::array<std::string_view, 3> meaning_names{"exactly", "at_most", "at_least"};

/// In the order of `stored_core::scope`.
inline constexpr std::array<std::string_view, 3> scope_names{"nodes", "closed", "net"};

class evidence_writer {
public:
  explicit evidence_writer(const evidence_subject& subject) : subject_(subject) {}

  [[nodiscard]] std::string operator()(const stored_answer& stored) const {
    const auto value_text = [](auto value) { return fmt::format("{}", value); };
    members all{
        member("id", json_quoted(stored.id)),
        member("formula", json_quoted(format_formula(subject_.source().bare_net(),
                                                     stored.asked.value(), node_naming::ids))),
        member("verdict", stored.value ? std::visit(value_text, *stored.value) : "null")};
    if (stored.shown)
      all.push_back(member("evidence", text_of(*stored.shown, false)));
    if (!stored.core.lines.empty()) {
      all.push_back(member(
          "core", object({member("places", list(stored.core.places, json_quoted)),
                          member("transitions", list(stored.core.transitions, json_quoted)),
                          member("covers", json_quoted(scope_names.at(
                                               static_cast<std::size_t>(stored.core.covers)))),
                          member("lines", list(stored.core.lines, json_quoted))})));
    }
    all.push_back(member("checksum", json_quoted(checksum_of(parse_json(object(all), stored.id)))));
    return object(all, ",\n   ");
  }

private:
  using members = std::vector<std::string>;

  static std::string member(std::string_view key, const std::string& value) {
    return json_quoted(key) + ": " + value;
  }
  static std::string object(const members& all, std::string_view separator = ", ") {
    return fmt::format("{{{}}}", fmt::join(all, separator));
  }
  template <std::ranges::input_range Items, std::invocable<std::ranges::range_value_t<Items>> Text>
  static std::string list(const Items& items, const Text& text, std::string_view separator = ", ") {
    std::string all;
    for (const auto& each : items)
      all.append(all.empty() ? "" : separator).append(text(each));
    return '[' + all + ']';
  }

  [[nodiscard]] std::string text_of(const evidence& given, bool is_part) const {
    members all;
    if (is_part)
      all.push_back(member("operand", std::to_string(given.operand)));
    if (given.steps) {
      const std::span steps(given.steps->transitions);
      const auto id = [&](transition_id t) { return json_quoted(subject_.net().id(t)); };
      const std::size_t start =
          std::min(given.steps->cycle_start.value_or(steps.size()), steps.size());
      all.push_back(member("run", list(steps.first(start), id)));
      if (given.steps->cycle_start)
        all.push_back(member("cycle", list(steps.subspan(start), id)));
      if (!given.steps->delays.empty())
        all.push_back(member("delays", list(given.steps->delays, std::mem_fn(&exact_time::text))));
      if (given.steps->final_wait != 0)
        all.push_back(member("final_wait", given.steps->final_wait.text()));
    }
    if (given.proof) {
      members proof = members_of(given.proof->why);
      proof.insert(
          proof.begin(),
          member("lemmas", list(
                               given.proof->lemmas,
                               [&](const lemma& each) { return text_of(each); }, ",\n     ")));
      all.push_back(member("proof", object(proof, ",\n    ")));
    }
    if (given.listed)
      all.push_back(member("markings", text_of(*given.listed)));
    if (!given.parts.empty())
      all.push_back(member(
          "parts",
          list(
              given.parts, [&](const evidence& each) { return text_of(each, true); }, ",\n    ")));
    return object(all);
  }

  [[nodiscard]] std::string text_of(const lemma& given) const {
    members all = given.dead ? members{member("dead", json_quoted(subject_.net().id(*given.dead)))}
                             : members_of(given.sum);
    std::ranges::move(members_of(given.why), std::back_inserter(all));
    return object(all);
  }

  [[nodiscard]] members members_of(const inequality& sum) const {
    members terms;
    for (const term& each : sum.terms)
      terms.push_back(member(subject_.net().id(each.place), std::to_string(each.factor)));
    return {member("sum", object(terms)), member("at_most", fmt::format("{}", sum.most))};
  }

  [[nodiscard]] members members_of(const justification& why) const {
    const auto text = [&](const refutation& steps) {
      return list(steps, [&](const proof_step& each) { return text_of(each); });
    };
    members steps;
    for (const auto& [t, each] : why.steps)
      steps.push_back(member(subject_.net().id(t), text(each)));
    if (!why.direct.empty())
      return {member("direct", text(why.direct))};
    return steps.empty() ? members() : members{member("steps", object(steps))};
  }

  [[nodiscard]] std::string text_of(const proof_step& step) const {
    if (step.kind == proof_step::rule::cases)
      return object({member("cases", std::to_string(step.hypothesis))});
    if (step.kind == proof_step::rule::split)
      return object({member("split", object(members_of(step.at)))});
    members multiples;
    for (const auto& [number, times] : step.of_hypotheses)
      multiples.push_back(fmt::format("\"h{}\": {}", number, times));
    for (const auto& [number, times] : step.of_lemmas)
      multiples.push_back(fmt::format("\"l{}\": {}", number, times));
    return object({member("add", object(multiples))});
  }

  [[nodiscard]] std::string text_of(const marking_list& listed) const {
    const auto place_text = [&](const auto& each) {
      return object({member(meaning_names.at(static_cast<std::size_t>(each.second)),
                            json_quoted(subject_.net().id(each.first)))});
    };
    const auto row_text = [](const marking_list::row& counts) {
      std::string text;
      for (const auto& [position, count] : counts)
        text += fmt::format("{}{}{}", text.empty() ? "" : " ", position,
                            count == 1 ? "" : fmt::format("={}", count));
      return '"' + text + '"';
    };
    return object({member("places", list(listed.places, place_text)),
                   member("rows", list(listed.markings, row_text))});
  }

  const evidence_subject& subject_;
};

} // namespace pnslice::detail
