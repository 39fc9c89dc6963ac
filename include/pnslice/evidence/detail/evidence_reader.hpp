// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/lookup.hpp>
#include <pnslice/evidence/detail/evidence_writer.hpp>

#include <algorithm>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

namespace pnslice::detail {

/// Reads one answer, and finds its nodes in the subject's net.
class evidence_reader {
public:
  explicit evidence_reader(const evidence_subject& subject) : subject_(subject) {}

  [[nodiscard]] stored_answer read(const json_tree& given) && {
    stored_.id = given.get("id", "");
    try {
      only(given, {"id", "formula", "verdict", "evidence", "core", "checksum"});
      if (const json_tree* sum = find(given, "checksum");
          sum != nullptr && sum->data() != checksum_of(given))
        throw input_error("its checksum is wrong");
      if (const std::string& value = at(given, "verdict").data(); is_one_of(value, "true", "false"))
        stored_.value = value == "true";
      else if (value != "null")
        stored_.value = wide_number(value);
      if (const json_tree* core = find(given, "core"))
        stored_.core = {
            static_cast<stored_core::scope>(position_in(scope_names, at(*core, "covers").data())),
            texts(at(*core, "places")), texts(at(*core, "transitions")), texts(at(*core, "lines"))};
      const json_tree* const shown = find(given, "evidence");
      read_formula(at(given, "formula").data(), shown != nullptr);
      if (shown != nullptr)
        stored_.shown = evidence_in(*shown);
    } catch (const input_error& failure) {
      stored_ = {.id = stored_.id,
                 .fault = std::string("it is damaged: ") + failure.what(),
                 .is_damaged = true};
    }
    return std::move(stored_);
  }

private:
  static const json_tree* find(const json_tree& object, const std::string& key) {
    const auto found = object.find(key);
    return found == object.not_found() ? nullptr : &found->second;
  }

  static const json_tree& at(const json_tree& object, const std::string& key) {
    if (const json_tree* const found = find(object, key))
      return *found;
    throw input_error(quote(key) + " is missing");
  }

  static void only(const json_tree& object, std::initializer_list<std::string_view> keys) {
    for (const auto& each : object)
      if (std::ranges::count(keys, each.first) == 0 || object.count(each.first) != 1)
        throw input_error("the key " + quote(each.first) + " is out of place");
  }

  static std::ptrdiff_t position_in(std::span<const std::string_view> words,
                                    std::string_view word) {
    if (const auto found = std::ranges::find(words, word); found != words.end())
      return found - words.begin();
    throw input_error("the word " + quote(word) + " is out of place");
  }

  static std::vector<std::string> texts(const json_tree& list) {
    std::vector<std::string> all;
    for (const auto& each : list)
      all.push_back(each.second.data());
    return all;
  }

  template <std::integral Number>
  static Number number(std::string_view text) {
    if (const std::optional<Number> value = parse_number<Number>(text))
      return *value;
    throw input_error(quote(text) + " is no whole number within its range");
  }

  static wide_int wide_number(std::string_view text) {
    constexpr std::size_t most_digits = 32;
    const std::string_view digits = text.substr(text.starts_with('-') ? 1 : 0);
    if (!is_number(digits) || digits.size() > most_digits)
      throw input_error(quote(text) + " is no whole number within its range");
    wide_int value = 0;
    for (const char c : digits)
      value = 10 * value + (c - '0');
    return digits == text ? value : -value;
  }

  static exact_time time_in(const json_tree& given) {
    if (const std::optional<exact_time> value = exact_time::parse(given.data()))
      return *value;
    throw input_error(quote(given.data()) + " is no time");
  }

  void note_fault(std::string fault) {
    if (stored_.fault.empty())
      stored_.fault = std::move(fault);
  }

  void read_formula(const std::string& text, bool has_evidence) {
    try {
      stored_.asked =
          parse_formula(subject_.source().bare_net(), text, "formula", lola_task_reading);
    } catch (const parse_error& failure) {
      if (has_evidence)
        note_fault("its formula is not one of this net: " + failure.cause());
    }
  }

  template <dense_id Id>
  std::optional<Id> node(const std::string& id) {
    const std::optional<Id> found = find_by_id<Id>(subject_.net(), id);
    if (!found)
      note_fault(fmt::format("the net has no {} {}", kind_name<Id>, quote(id)));
    return found;
  }

  evidence evidence_in(const json_tree& given) {
    only(given, {"operand", "run", "cycle", "delays", "final_wait", "proof", "markings", "parts"});
    evidence found;
    if (const json_tree* const operand = find(given, "operand"))
      found.operand = number<std::size_t>(operand->data());
    if (const json_tree* const steps = find(given, "run"))
      add_steps(*steps, found.steps.emplace());
    const auto its_run = [&]() -> run& {
      return found.steps ? *found.steps : throw input_error("'run' is missing");
    };
    if (const json_tree* const cycle = find(given, "cycle")) {
      its_run().cycle_start = its_run().transitions.size();
      add_steps(*cycle, its_run());
    }
    if (const json_tree* const delays = find(given, "delays"))
      for (const auto& each : *delays)
        its_run().delays.push_back(time_in(each.second));
    if (const json_tree* const wait = find(given, "final_wait"))
      its_run().final_wait = time_in(*wait);
    if (const json_tree* const proof = find(given, "proof"))
      found.proof = proof_in(*proof);
    if (const json_tree* const listed = find(given, "markings"))
      found.listed = markings_in(*listed);
    if (const json_tree* const parts = find(given, "parts"))
      for (const auto& each : *parts)
        found.parts.push_back(evidence_in(each.second));
    return found;
  }

  void add_steps(const json_tree& list, run& steps) {
    for (const auto& each : list)
      if (const auto t = node<transition_id>(each.second.data()))
        steps.transitions.push_back(*t);
  }

  linear_proof proof_in(const json_tree& given) {
    only(given, {"lemmas", "direct", "steps"});
    linear_proof proof{{}, justification_in(given)};
    for (const auto& [key, each] : at(given, "lemmas")) {
      only(each, {"dead", "sum", "at_most", "direct", "steps"});
      if (const json_tree* const dead = find(each, "dead"); dead == nullptr)
        proof.lemmas.push_back({inequality_in(each), std::nullopt, justification_in(each)});
      else if (const auto t = find_by_id<transition_id>(subject_.net(), dead->data()))
        proof.lemmas.push_back({{}, t, justification_in(each)});
      else // What is gone never fires. This says nothing, and keeps the others' numbers.
        proof.lemmas.emplace_back();
    }
    return proof;
  }

  inequality inequality_in(const json_tree& given) {
    inequality sum{{}, wide_number(at(given, "at_most").data())};
    for (const auto& [id, factor] : at(given, "sum"))
      if (const auto p = node<place_id>(id))
        sum.terms.push_back({*p, number<std::int32_t>(factor.data())});
    return sum;
  }

  justification justification_in(const json_tree& given) {
    justification why;
    if (const json_tree* const direct = find(given, "direct"))
      why.direct = refutation_in(*direct);
    if (const json_tree* const steps = find(given, "steps"))
      for (const auto& [id, each] : *steps)
        if (const auto t = find_by_id<transition_id>(subject_.net(), id))
          why.steps[*t] = refutation_in(each);
    return why;
  }

  refutation refutation_in(const json_tree& list) {
    using enum proof_step::rule;
    refutation steps;
    for (const auto& [key, each] : list) {
      if (const json_tree* const choice = find(each, "cases")) {
        steps.push_back({cases, number<std::size_t>(choice->data())});
      } else if (const json_tree* const sum = find(each, "split")) {
        steps.push_back({.kind = split, .at = inequality_in(*sum)});
      } else {
        proof_step& step = steps.emplace_back();
        for (const auto& [name, times] : at(each, "add")) {
          if (!name.starts_with('h') && !name.starts_with('l'))
            throw input_error(quote(name) + " is neither a hypothesis nor a lemma");
          (name[0] == 'h' ? step.of_hypotheses : step.of_lemmas)
              .emplace_back(number<std::size_t>(name.substr(1)),
                            number<std::uint64_t>(times.data()));
        }
      }
    }
    return steps;
  }

  marking_list markings_in(const json_tree& given) {
    marking_list listed;
    const json_tree& all_places = at(given, "places");
    for (const auto& [key, each] : all_places) {
      const auto meaning = static_cast<marking_list::meaning>(
          position_in(meaning_names, each.size() == 1 ? each.front().first : ""));
      if (const auto p = node<place_id>(each.front().second.data()))
        listed.places.emplace_back(*p, meaning);
    }
    for (const auto& [key, each] : at(given, "rows")) {
      marking_list::row& counts = listed.markings.emplace_back();
      for (const std::string_view item : split(each.data(), ' ')) {
        if (item.empty())
          continue;
        const std::size_t equals = item.find('=');
        const auto position = number<std::uint32_t>(item.substr(0, equals));
        if (position >= all_places.size() || (!counts.empty() && position <= counts.back().first))
          throw input_error("a listed marking has its places out of order");
        counts.emplace_back(position, equals == std::string_view::npos
                                          ? 1
                                          : number<token_count>(item.substr(equals + 1)));
      }
    }
    return listed;
  }

  const evidence_subject& subject_;
  stored_answer stored_;
};

} // namespace pnslice::detail
