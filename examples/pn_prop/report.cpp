// SPDX-License-Identifier: BSL-1.0
#include "pn_prop/report.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <string_view>

namespace pn_prop {
namespace {

using cli::json;
using pnslice::answer;

using pnslice::verdict;

bool is_a_list(const pnslice::question& asked) {
  using enum pnslice::net_property;
  return asked == pnslice::question(p_invariants) || asked == pnslice::question(t_invariants) ||
         asked == pnslice::question(dead_transitions);
}

/// Of semiflows or dead transitions.
std::string items_text(const cli::node_texts& shown, const verdict& found) {
  std::vector<std::string> sums(found.semiflows.size());
  std::ranges::transform(found.semiflows, sums.begin(),
                         [&](const pnslice::semiflow& each) { return shown.sum(each); });
  return fmt::format("{{{}{}}}", fmt::join(sums, ", "), shown.list(found.culprits, ", "));
}

json items_json(const cli::node_texts& shown, const verdict& found) {
  if (!found.culprits.empty())
    return shown.ids(found.culprits);
  return json::array(found.semiflows, [&](const pnslice::semiflow& each) {
    std::vector<json::member> factors;
    for (const auto& [node, factor] : each)
      factors.emplace_back(shown.id(node), factor);
    return json::object(factors);
  });
}

bool shows_why(const verdict& found) {
  return found.witness || !found.culprits.empty() || !found.cause.empty();
}

} // namespace

bool is_omitted(const pnslice::answer<verdict>& found) {
  return found.known() && std::holds_alternative<pnslice::not_applicable>(found.value().value);
}

void reason_log::warn() const {
  for (const auto& [reason, names] : names_)
    cli::warn_all({{fmt::format("{}: {}", fmt::join(names, ", "), reason)}});
}

report::report(const request& asked, const pnslice::model& input,
               std::span<const pnslice::named_question> questions)
    : asked_(asked), input_(input), questions_(questions), shown_(input, asked.source.use_names) {}

void report::add(std::size_t position, const answer<verdict>& found) {
  if (found.known() && !found.value().warning.empty())
    cli::warn_all({&found.value().warning, 1});
  if (!asked_.json)
    waiting_.emplace(position, found);
  print_ready();
}

void report::stop_waiting() {
  keeps_order_ = false;
  print_ready();
}

void report::print_ready() {
  for (; !waiting_.empty() && (!keeps_order_ || waiting_.begin()->first == printed_); ++printed_) {
    print(questions_[waiting_.begin()->first], waiting_.begin()->second);
    waiting_.erase(waiting_.begin());
  }
}

void report::print(const pnslice::named_question& question, const answer<verdict>& found) const {
  if (is_omitted(found))
    return;
  const std::string key =
      (pnslice::detail::is_one_of(question.name, "siphons", "traps") ? "minimal_" : "") +
      pnslice::detail::one_line(question.name) + ": ";
  if (!found.known())
    return cli::print(key + "unknown\n");
  if (is_a_list(question.question))
    return cli::print(key + items_text(shown_, found.value()) + '\n');
  cli::print(key + format_value(input_.bare_net(), found.value().value, "Yes", "No") + '\n');
  if (asked_.witness && shows_why(found.value()))
    print_witness(found.value());
}

void report::print_witness(const verdict& found) const {
  std::string text = "  witness:";
  if (!found.cause.empty())
    text += ' ' + found.cause + " fails" + (found.culprits.empty() && !found.witness ? "" : ":");
  if (!found.culprits.empty())
    text += ' ' + shown_.list(found.culprits, ", ");
  if (found.witness)
    text += found.witness->empty() ? " at the start" : " after ";
  cli::print(text);
  if (found.witness)
    shown_.print(*found.witness, found.bindings);
  if (found.witness && input_.has_time())
    cli::print("\n  delays: " + cli::delays_text(*found.whole_run()));
  text = found.stranded.empty() ? "" : "\n  stranded:";
  for (const auto& [place, tokens] : found.stranded)
    text += fmt::format(" {}={}", shown_(place), tokens);
  for (const pnslice::waiting_transition& each : found.waiting)
    text +=
        fmt::format("\n  {} waits for {}", shown_(each.transition), shown_.list(each.places, ", "));
  cli::print(text + '\n');
}

json report::witness_json(const std::string& name, const verdict& found) const {
  constexpr std::size_t share_of_a_run = 16;

  json sequence;
  if (found.witness) {
    if (shown_.json_size(*found.witness, found.bindings) <=
        *asked_.limits.limits().memory / share_of_a_run)
      sequence = shown_.steps_json(*found.witness, found.bindings);
    else
      cli::warn_all({{name + ": no run: as JSON it would exceed the memory limit"}});
  }
  std::vector<json::member> members{{"nodes", shown_.ids(found.culprits)}, {"sequence", sequence}};
  if (found.witness && input_.has_time())
    cli::add_delays(members, *found.whole_run());
  if (!found.cause.empty())
    members.emplace_back("condition", found.cause);
  if (found.stranded.empty())
    return json::object(members);
  std::vector<json::member> stranded;
  for (const auto& [place, tokens] : found.stranded)
    stranded.emplace_back(shown_.id(place), tokens);
  std::vector<json::member> waiting;
  for (const pnslice::waiting_transition& each : found.waiting)
    waiting.emplace_back(shown_.id(each.transition), shown_.ids(each.places));
  members.emplace_back("stranded", json::object(stranded));
  members.emplace_back("waiting", json::object(waiting));
  return json::object(members);
}

void report::print_json(std::span<const answer<verdict>> answers) const {

  std::vector<json::member> values;
  std::vector<json::member> witnesses;
  for (std::size_t i = 0; i < answers.size(); ++i) {
    const std::string& name = questions_[i].name;
    if (!answers[i].known())
      values.emplace_back(name, json());
    if (!answers[i].known() || is_omitted(answers[i]))
      continue;
    const verdict& found = answers[i].value();
    const bool is_list = is_a_list(questions_[i].question);
    values.emplace_back(name, is_list ? items_json(shown_, found) : shown_.value_json(found.value));
    if (asked_.witness && !is_list && shows_why(found))
      witnesses.emplace_back(name, witness_json(name, found));
  }
  if (asked_.witness)
    values.emplace_back("witnesses", json::object(witnesses));
  cli::print(shown_.answer(values).text() + '\n');
}

void report::finish(std::span<const answer<verdict>> answers) const {
  reason_log reasons;
  for (std::size_t i = 0; i < answers.size(); ++i) {
    if (!answers[i].known()) {
      reasons.add(questions_[i].name, answers[i].failure().reason);
    } else if (is_omitted(answers[i]) && asked_.properties) {
      const std::string& cause = answers[i].value().cause;
      reasons.add(questions_[i].name,
                  "omitted, as " + (cause.empty() ? "it needs a plain or a bounded net" : cause));
    }
  }
  reasons.warn();
  if (asked_.json)
    print_json(answers);
}

} // namespace pn_prop
