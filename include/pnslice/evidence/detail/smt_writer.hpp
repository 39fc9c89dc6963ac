// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/detail/text.hpp>
#include <pnslice/evidence/detail/verifier/condition.hpp>
#include <pnslice/logic/detail/run_logic.hpp>

#include <fmt/format.h>

#include <cstddef>
#include <functional>
#include <map>
#include <string>
#include <utility>
#include <vector>

namespace pnslice::detail {

/// Writes obligations as SMT-LIB. It numbers the places, so that no id can be taken for code.
class smt_writer {
public:
  using truth = std::string;

  explicit smt_writer(const petri_net& net) : net_(net) {}

  [[nodiscard]] std::string text() && {
    std::string head = "; The verdict holds if every check-sat is unsat.\n(set-logic QF_LIA)\n";
    for (const place_id p : place_set(std::move(mentioned_)))
      head += fmt::format("(declare-const p{0} Int) (assert (>= p{0} 0)) ; {1}\n", index(p),
                          one_line(net_.id(p)));
    return head + text_;
  }

  void reaches(const run& steps, const condition& goal) {
    play(steps);
    never("the run ends elsewhere", no(at(steps.transitions.size(), goal, false)));
  }

  void shows(const run& steps, const formula& f, bool value) {
    play(steps);
    never("the run does not show the verdict", no(run_logic(*this, steps).shows(f, value)));
  }

  void excludes(const condition& goal, const linear_proof& proof) {
    text_ += "(push 1)\n";
    for (const lemma& each : proof.lemmas)
      establish(claim_of(net_, each), each.why.direct.empty());
    establish(goal.negated(), proof.why.direct.empty());
    text_ += "(pop 1)\n";
  }

  void excludes(const condition& goal, const marking_list& listed) {
    std::vector<condition> rows;
    for (const marking_list::row& each : listed.markings) {
      std::map<std::uint32_t, token_count> counts(each.begin(), each.end());
      std::vector<condition> bounds;
      for (const auto& [p, meaning] : listed.places)
        bounds.push_back(
            compared({{p}},
                     std::array{comparison::equal, comparison::at_most, comparison::at_least}.at(
                         static_cast<std::size_t>(meaning)),
                     counts[static_cast<std::uint32_t>(bounds.size())]));
      rows.push_back(condition::joined(condition::shape::all, std::move(bounds)));
    }
    text_ += "(push 1)\n";
    establish(condition::joined(condition::shape::any, std::move(rows)), true);
    establish(goal.negated(), false);
    text_ += "(pop 1)\n";
  }

  // For `run_logic`.

  [[nodiscard]] std::vector<truth> row(const formula& f) {
    const condition wanted = condition_of(net_, f);
    std::vector<truth> found;
    for (std::size_t i = 0; i <= count_; ++i)
      found.push_back(defined("Bool", at(i, wanted, i >= cycle_start_)));
    return found;
  }
  [[nodiscard]] static truth constant(bool value) { return value ? "true" : "false"; }
  [[nodiscard]] truth both(const truth& a, const truth& b) {
    return defined("Bool", fmt::format("(and {} {})", a, b));
  }
  [[nodiscard]] truth either(const truth& a, const truth& b) {
    return defined("Bool", fmt::format("(or {} {})", a, b));
  }

private:
  using place_text = std::function<std::string(place_id)>;
  using atom_text = std::function<std::string(const inequality&)>;

  static std::string number(wide_int value) {
    return value < 0 ? fmt::format("(- {})", -value) : fmt::format("{}", value);
  }
  static std::string no(const std::string& claim) { return "(not " + claim + ')'; }

  static std::string sum_text(const inequality& sum, const place_text& tokens) {
    std::string text = "(+ 0";
    for (const term& each : sum.terms)
      text += each.factor == 1 ? ' ' + tokens(each.place)
                               : fmt::format(" (* {} {})", number(each.factor), tokens(each.place));
    return text + ')';
  }

  static atom_text over(place_text tokens) {
    return [tokens = std::move(tokens)](const inequality& sum) {
      return fmt::format("(<= {} {})", sum_text(sum, tokens), number(sum.most));
    };
  }

  static std::string spelt(const condition& given, const atom_text& atom) {
    if (given.kind == condition::shape::atom)
      return atom(given.atom);
    const bool is_all = given.kind == condition::shape::all;
    std::string text = is_all ? "(and true" : "(or false";
    for (const condition& each : given.parts)
      text += ' ' + spelt(each, atom);
    return given.parts.empty() ? constant(is_all) : text + ')';
  }

  std::string defined(std::string_view sort, const std::string& value) {
    text_ += fmt::format("(define-fun d{} () {} {})\n", definitions_, sort, value);
    return fmt::format("d{}", definitions_++);
  }

  void never(std::string_view what, const std::string& claim) {
    text_ += fmt::format("; It cannot be that {}.\n(push 1) (assert {}) (check-sat) (pop 1)\n",
                         one_line(what), claim);
  }

  std::string variable(place_id p) {
    mentioned_.push_back(p);
    return fmt::format("p{}", index(p));
  }

  /// Once shown, the claim is assumed.
  void establish(const condition& claim, bool by_induction) {
    const atom_text now = over([&](place_id p) { return variable(p); });
    // A function of its sums, so that a step only has to say what it adds to each.
    std::map<std::vector<std::pair<place_id, std::int32_t>>, std::size_t> numbers;
    std::vector<std::pair<inequality, std::string>> sums;
    const std::string body = spelt(claim, [&](const inequality& sum) {
      std::vector<std::pair<place_id, std::int32_t>> key;
      for (const term& each : sum.terms)
        key.emplace_back(each.place, each.factor);
      const auto [known, is_new] = numbers.try_emplace(key, sums.size());
      if (is_new)
        sums.emplace_back(sum,
                          defined("Int", sum_text(sum, [&](place_id p) { return variable(p); })));
      return fmt::format("(<= s{} {})", known->second, number(sum.most));
    });
    const std::string name = fmt::format("claim{}", definitions_++);
    text_ += "(define-fun " + name + " (";
    for (std::size_t i = 0; i < sums.size(); ++i)
      text_ += fmt::format("(s{} Int)", i);
    text_ += ") Bool " + body + ")\n";
    const auto applied = [&](const auto& argument_for) {
      std::string text = name;
      for (const auto& [sum, value] : sums)
        text += ' ' + argument_for(sum, value);
      return sums.empty() ? text : '(' + text + ')';
    };
    const std::string holds =
        defined("Bool", applied([](const auto&, const auto& value) { return value; }));
    if (by_induction) {
      never(name + " fails at the start", no(applied([&](const auto& sum, const auto&) {
              return sum_text(sum, [&](place_id p) { return number(net_.initial_tokens(p)); });
            })));
      for (const transition_id t : touching(claim))
        never(fmt::format("{} ends {}", net_.id(t), name),
              fmt::format("(and {} {} {})", holds, spelt(enabling_of(net_, t), now),
                          no(applied([&](const auto& sum, const auto& value) {
                            return fmt::format("(+ {} {})", value, number(gain_of(net_, t, sum)));
                          }))));
    } else {
      never(name + " fails", no(holds));
    }
    text_ += "(assert " + holds + ")\n";
  }

  [[nodiscard]] transition_set touching(const condition& claim) const {
    std::vector<place_id> counted;
    claim.for_each_atom([&](const inequality& sum) {
      for (const term& each : sum.terms)
        counted.push_back(each.place);
    });
    std::vector<transition_id> found;
    for (const place_id p : place_set(std::move(counted))) {
      net_.for_each_raiser(p, [&](transition_id t) { found.push_back(t); });
      net_.for_each_lowerer(p, [&](transition_id t) { found.push_back(t); });
    }
    return transition_set(std::move(found));
  }

  /// Defines the run's markings, and asks whether it can be fired.
  void play(const run& steps) {
    count_ = steps.transitions.size();
    cycle_start_ = std::min(steps.cycle_start.value_or(count_), count_);
    history_.clear();
    for (std::size_t i = 0; i < count_; ++i)
      for (const auto& [p, arcs] : links_of(net_, steps.transitions[i]))
        if (arcs.input != arcs.output) {
          std::string next = defined(
              "Int", fmt::format("(+ (- {} {}) {})", tokens_at(i, p), arcs.input, arcs.output));
          history_[p][i + 1] = std::move(next);
        }
    std::string fires = "(and true true";
    for (std::size_t i = 0; i < count_; ++i)
      fires += "\n  " + at(i, enabling_of(net_, steps.transitions[i]), i >= cycle_start_);
    if (steps.cycle_start == count_)
      fires += "\n  " + at(count_, condition_of(net_, formula::deadlock()), false);
    never("a step is not enabled", no(fires + ')'));
  }

  [[nodiscard]] std::string tokens_at(std::size_t position, place_id p) const {
    if (const auto changes = history_.find(p); changes != history_.end())
      if (const auto later = changes->second.upper_bound(position);
          later != changes->second.begin())
        return std::prev(later)->second;
    return number(net_.initial_tokens(p));
  }

  [[nodiscard]] std::string at(std::size_t position, const condition& wanted,
                               bool in_every_round) const {
    const auto in = [this](std::size_t i) {
      return [this, i](place_id p) { return tokens_at(i, p); };
    };
    return spelt(wanted, [&](const inequality& sum) {
      const std::string now = over(in(position))(sum);
      return in_every_round && cycle_start_ < count_
                 ? fmt::format("(and {} (<= {} {}))", now, sum_text(sum, in(count_)),
                               sum_text(sum, in(cycle_start_)))
                 : now;
    });
  }

  const petri_net& net_;
  std::string text_;
  std::vector<place_id> mentioned_;
  std::size_t definitions_ = 0;

  std::size_t count_ = 0;
  std::size_t cycle_start_ = 0;
  /// The name of a place's count from each position on.
  std::map<place_id, std::map<std::size_t, std::string>> history_;
};

} // namespace pnslice::detail
