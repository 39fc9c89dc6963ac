// SPDX-License-Identifier: BSL-1.0
#include <pnslice/checking.hpp>

// Verdicts, with their runs and reasons.
#include "common/checking.hpp"
#include "common/node_texts.hpp"
#include "pn_web/answers.hpp"

namespace pn_web {
namespace {

using cli::json;
using pnslice::answer;
using pnslice::petri_net;
using pnslice::reason;
using pnslice::verdict;

constexpr std::size_t most_steps_played = 100'000;
constexpr std::size_t most_reasons = 500;

pnslice::check_options options_for(const job& asked) {
  asked.model().require_firing_rule();
  pnslice::check_options options = cli::checker_options{}.for_model(asked.limits(0.8));
  options.run = true;
  options.use_names = asked.text("names") == "true";
  // The verdict is ready by then, and should not wait long for its run or its reasons.
  options.time_for_extras = std::chrono::seconds(3);
  return options;
}

json run_json(const job& asked, const verdict& found) {
  const std::optional<pnslice::run> whole = found.whole_run();
  if (!whole || whole->transitions.size() > most_steps_played)
    return {};
  std::array<std::vector<json>, 2> parts;
  for (std::size_t i = 0; i < whole->transitions.size(); ++i)
    parts.at(i < found.witness->size() ? 0 : 1)
        .push_back(step_json(asked, whole->transitions[i], whole->binding_at(i)));
  std::vector<json::member> members{{"steps", json::array(parts[0])},
                                    {"cycle", whole->cycle_start ? json::array(parts[1]) : json()}};
  if (asked.model().has_time())
    cli::add_delays(members, *whole);
  return json::object(members);
}

/// What every answer has.
std::vector<json::member> members_for(const job& asked, const answer<verdict>& found,
                                      std::span<const reason> reasons) {
  std::string why_unknown = found.failure().reason;
  if (const auto& interval = found.failure().interval)
    why_unknown += fmt::format("; the bound is in [{}, {}]", interval->least,
                               interval->most ? fmt::format("{}", *interval->most) : "+inf");
  std::vector<std::string> warnings = asked.model().firing_warnings();
  if (found.known() && !found.value().warning.empty() &&
      std::ranges::count(warnings, found.value().warning) == 0)
    warnings.push_back(found.value().warning);
  if (found.known())
    warnings.insert(warnings.end(), found.value().idle_premises.begin(),
                    found.value().idle_premises.end());
  const auto describe = [&](const reason& each) {
    return json::object(
        {{"text", each.text}, {"nodes", json::array(each.nodes, [&](pnslice::node_id node) {
                                 return number_of(asked.net(), node);
                               })}});
  };
  return {
      {"verdict", found.known() ? json(format_value(asked.net(), found.value().value)) : json()},
      {"reason", why_unknown},
      {"warnings", json::array(warnings)},
      {"run", found.known() ? run_json(asked, found.value()) : json()},
      {"reasons", json::array(reasons.first(std::min(reasons.size(), most_reasons)), describe)}};
}

/// Nothing if it overflows.
std::optional<pnslice::wide_int> weighted_tokens(const petri_net& net,
                                                 const pnslice::semiflow& factors) {
  pnslice::wide_int sum = 0;
  for (const auto& [node, factor] : factors)
    if (__builtin_add_overflow(sum, pnslice::wide_int{factor} * net.initial_tokens(node.place()),
                               &sum))
      return std::nullopt;
  return sum;
}

std::vector<reason> items_of(const petri_net& net, const cli::node_texts& shown,
                             const verdict& found) {
  std::vector<reason> items;
  for (const pnslice::semiflow& factors : found.semiflows) {
    reason& item = items.emplace_back(reason{shown.sum(factors)});
    for (const auto& [node, factor] : factors)
      item.nodes.push_back(node);
    if (const auto sum =
            item.nodes.front().is_place() ? weighted_tokens(net, factors) : std::nullopt)
      item.text += fmt::format(" = {}", *sum);
  }
  for (const pnslice::node_id dead : found.culprits)
    items.push_back({shown(dead), {dead}});
  return items;
}

pnslice::place_id source_of(const petri_net& workflow) {
  const auto all = places(workflow);
  return *std::ranges::find_if(all, [&](pnslice::place_id p) {
    bool is_fed = false;
    workflow.for_each_producer(
        p, [&](pnslice::transition_id /*t*/, pnslice::token_count /*weight*/) { is_fed = true; });
    return !is_fed;
  });
}

} // namespace

std::string check_formula(const job& asked) {
  pnslice::check_options options = options_for(asked);
  const auto naming =
      options.use_names ? pnslice::node_naming::names : pnslice::node_naming::either;
  const pnslice::formula f =
      parse_formula(asked.model(), asked.text("formula"), "formula", {.naming = naming});
  std::size_t places_left = 0;
  std::size_t transitions_left = 0;
  options.reasons = true;
  options.on_reduced = [&](const petri_net& small) {
    places_left = small.place_count();
    transitions_left = small.transition_count();
  };
  const answer<verdict> found = check(asked.model(), f, options);
  std::vector<json::member> members =
      members_for(asked, found, found.known() ? found.value().reasons : std::vector<reason>());
  members.insert(members.end(),
                 {{"formula", format_formula(asked.net(), f, naming)},
                  {"ltl", fragment_of(f) == pnslice::fragment::beyond_ctl},
                  {"is_about_a_goal", fragment_of(f) <= pnslice::fragment::reachability},
                  {"places", places_left},
                  {"transitions", transitions_left}});
  return json::object(members).text();
}

std::string analyse_net(const job& asked) {
  constexpr auto offered = std::to_array<std::string_view>(
      {"sound", "p_invariants", "t_invariants", "dead_transitions"});
  const pnslice::net_property property = pnslice::property_named(
      offered.at(pnslice::detail::position_of(asked.text("property"), offered, "property")));
  const petri_net& net = asked.net();
  const answer<verdict> found = check(asked.model(), property, options_for(asked));
  const cli::node_texts shown(net, asked.text("names") == "true");
  if (!found.known() || property != pnslice::net_property::sound)
    return json::object(members_for(asked, found,
                                    found.known() ? items_of(net, shown, found.value())
                                                  : std::vector<reason>()))
        .text();

  const verdict& sound = found.value();
  const bool is_workflow = std::holds_alternative<bool>(sound.value);
  std::vector<reason> reasons;
  if (!is_workflow)
    reasons.push_back({sound.cause});
  else if (!sound.cause.empty())
    reasons.push_back(
        {fmt::format("the condition \"{}\" fails{}{}", sound.cause,
                     sound.culprits.empty() ? "" : " at ", shown.list(sound.culprits, ", ")),
         sound.culprits});
  std::vector<json::member> members = members_for(asked, found, reasons);
  members.emplace_back("start", is_workflow ? json(index(source_of(net))) : json());
  return json::object(members).text();
}

} // namespace pn_web
