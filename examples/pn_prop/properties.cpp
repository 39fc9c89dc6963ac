// SPDX-License-Identifier: BSL-1.0
#include "pn_prop/properties.hpp"

#include "common/node_texts.hpp"

#include <pnslice/workflow/compare.hpp>

#include <fmt/ranges.h>

#include <map>

namespace pn_prop {
namespace {

using cli::json;
using pnslice::comparison_status;
using pnslice::named_question;
using pnslice::petri_net;
using pnslice::verdict;

std::vector<named_question> questions_of(const request& asked, const petri_net& net) {
  if (asked.properties) {
    const auto parsed = parse_property_list(net, *asked.properties);
    cli::warn_all(parsed.warnings);
    return parsed.questions;
  }
  std::vector<named_question> all;
  all.reserve(pnslice::apt_properties.size());
  for (const pnslice::net_property property : pnslice::apt_properties)
    all.push_back({std::string(property_name(property)), property});
  return all;
}

bool is_omitted(const pnslice::answer<verdict>& found) {
  return found.known() && std::holds_alternative<pnslice::not_applicable>(found.value().value);
}

/// Gives each reason once, with the properties that it holds for.
class reason_log {
public:
  void add(const std::string& name, const std::string& reason) { names_[reason].push_back(name); }

  void warn() const {
    for (const auto& [reason, names] : names_)
      cli::warn(fmt::format("{}: {}", fmt::join(names, ", "), reason));
  }

private:
  std::map<std::string, std::vector<std::string>> names_;
};

std::vector<std::string_view> culprits_of(const petri_net& net, const verdict& found) {
  std::vector<std::string_view> ids(found.culprits.size());
  std::ranges::transform(found.culprits, ids.begin(),
                         [&](pnslice::node_id node) { return cli::id_of(net, node); });
  return ids;
}

std::string witness_line(const cli::node_texts& shown, const pnslice::coloured_net* coloured,
                         const verdict& found) {
  std::vector<std::string> parts;
  if (!found.cause.empty())
    parts.push_back(found.cause + " fails" + (found.culprits.empty() && !found.witness ? "" : ":"));
  if (!found.culprits.empty())
    parts.push_back(shown.list(found.culprits, ", "));
  if (found.witness)
    parts.push_back(
        found.witness->empty()
            ? "at the start"
            : fmt::format("after {}",
                          fmt::join(shown.steps(*found.witness, coloured, found.bindings), ",")));
  return parts.empty() ? "" : fmt::format("  witness: {}\n", fmt::join(parts, " "));
}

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

json items_json(const petri_net& net, const verdict& found) {
  if (!found.culprits.empty())
    return json::array(culprits_of(net, found));
  return json::array(found.semiflows, [&](const pnslice::semiflow& each) {
    std::vector<json::member> factors;
    for (const auto& [node, factor] : each)
      factors.emplace_back(cli::id_of(net, node), factor);
    return json::object(factors);
  });
}

json witness_json(const cli::any_net& input, const verdict& found) {
  const petri_net& net = input.file.net;
  std::vector<json::member> members{
      {"nodes", json::array(culprits_of(net, found))},
      {"sequence", found.witness ? json::array(cli::step_ids(net, *found.witness, input.colours(),
                                                             found.bindings))
                                 : json()}};
  if (!found.cause.empty())
    members.emplace_back("condition", found.cause);
  return json::object(members);
}

std::string list_text(const std::vector<std::string>& names) {
  return names.empty() ? "None"
                       : pnslice::detail::one_line(fmt::format("{}", fmt::join(names, ", ")));
}

} // namespace

void examine(const request& asked) {
  pnslice::any_checker tool = asked.checkers.make();
  const cli::any_net input = asked.source.read_any();
  const petri_net& net = input.file.net;
  if (input.coloured)
    tool = asked.checkers.make_for(*input.coloured);
  const std::vector<named_question> questions = questions_of(asked, net);
  const auto answers = tool.check_all(net, cli::without_names(questions), asked.limits.limits());

  const cli::node_texts shown(net, asked.source.use_names);
  std::string text;
  std::vector<json::member> values;
  std::vector<json::member> witnesses;
  reason_log reasons;
  for (std::size_t i = 0; i < questions.size(); ++i) {
    const std::string& name = questions[i].name;
    if (is_omitted(answers[i])) {
      const std::string& cause = answers[i].value().cause;
      if (asked.properties)
        reasons.add(name,
                    "omitted, as " + (cause.empty() ? "it needs a plain or a bounded net" : cause));
      continue;
    }
    text += (pnslice::detail::is_one_of(name, "siphons", "traps") ? "minimal_" : "") +
            pnslice::detail::one_line(name) + ": ";
    if (!answers[i].known()) {
      text += "unknown\n";
      values.emplace_back(name, json());
      reasons.add(name, answers[i].failure().reason);
      continue;
    }
    const verdict& found = answers[i].value();
    if (is_a_list(questions[i].question)) {
      text += items_text(shown, found) + '\n';
      values.emplace_back(name, items_json(net, found));
      continue;
    }
    text += format_value(net, found.value, "Yes", "No") + '\n';
    values.emplace_back(name, cli::value_json(net, found.value));
    if (asked.witness && (found.witness || !found.culprits.empty() || !found.cause.empty())) {
      text += witness_line(shown, input.colours(), found);
      witnesses.emplace_back(name, witness_json(input, found));
    }
  }
  if (asked.witness)
    values.emplace_back("witnesses", json::object(witnesses));
  reasons.warn();
  cli::print(asked.json ? json::object(values).text() + '\n' : text);
}

void compare(const request& asked) {
  const pnslice::any_checker tool = asked.checkers.make();
  petri_net first = asked.source.read().net;
  petri_net second = asked.source.other(*asked.other_path).read().net;
  std::vector<named_question> questions;
  try {
    questions = questions_of(asked, first);
  } catch (const pnslice::parse_error&) { // The slice may have been given first.
    std::swap(first, second);
    questions = questions_of(asked, first);
  }
  const auto findings =
      pnslice::net_comparer(tool, first, cli::without_names(questions), asked.limits.limits())
          .compare(second);

  std::map<comparison_status, std::vector<std::string>> names;
  reason_log reasons;
  for (std::size_t i = 0; i < questions.size(); ++i) {
    if (!asked.properties && is_omitted(findings[i].before) && is_omitted(findings[i].after))
      continue;
    names[findings[i].status].push_back(questions[i].name);
    if (findings[i].status == comparison_status::unknown)
      reasons.add(questions[i].name, findings[i].reason);
  }
  reasons.warn();
  const auto& preserved = names[comparison_status::preserved];
  const auto& changed = names[comparison_status::changed];
  const auto& unknown = names[comparison_status::unknown];
  const bool all = changed.empty() && unknown.empty();
  const std::optional<bool> result =
      changed.empty() && !unknown.empty() ? std::nullopt : std::optional(all);
  if (asked.json)
    return cli::print(json::object({{"result", result},
                                    {"preserved", json::array(preserved)},
                                    {"changed", json::array(changed)},
                                    {"unknown", json::array(unknown)}})
                          .text() +
                      '\n');
  if (asked.properties)
    return cli::print(result ? fmt::format("{}\n", *result) : "unknown\n");
  cli::print(fmt::format("Preserved properties:\n{}\n\nChanged properties:\n{}\n",
                         all ? "All" : list_text(preserved), list_text(changed)));
  if (!unknown.empty())
    cli::print(fmt::format("\nUnknown properties:\n{}\n", list_text(unknown)));
}

} // namespace pn_prop
