// SPDX-License-Identifier: BSL-1.0
// Verdicts, with their runs and reasons.
#include "common/checking.hpp"
#include "common/node_texts.hpp"
#include "pn_web/answers.hpp"

#include <pnslice/check/reasons.hpp>
#include <pnslice/check/with_run.hpp>
#include <pnslice/logic/text.hpp>
#include <pnslice/workflow/check_reduced.hpp>

namespace pn_web {
namespace {

using cli::json;
using pnslice::answer;
using pnslice::petri_net;
using pnslice::reason;
using pnslice::verdict;

constexpr std::size_t most_steps_played = 100'000;
constexpr std::size_t most_reasons = 500;

pnslice::any_checker checker_for(const job& asked) {
  asked.require_firing_rule();
  const cli::checker_options options;
  return asked.model().coloured ? options.make_for(*asked.model().coloured) : options.make();
}

/// The verdict is ready by then, and should not wait long for its run or its reasons.
pnslice::limits limits_for_extras(const job& asked) {
  pnslice::limits bounds = asked.limits(0.45);
  bounds.time = std::min(*bounds.time, std::chrono::duration<double>(3));
  return bounds;
}

json run_json(const job& asked, const verdict& found) {
  if (!found.witness ||
      found.witness->size() + (found.cycle ? found.cycle->size() : 0) > most_steps_played)
    return {};
  const auto steps = [&](const pnslice::firing_sequence& run,
                         const std::vector<pnslice::binding>& bindings) {
    std::size_t next = 0;
    return json::array(run, [&](pnslice::transition_id t) {
      return step_json(asked, t, asked.model().coloured ? bindings.at(next++) : pnslice::binding());
    });
  };
  return json::object(
      {{"steps", steps(*found.witness, found.bindings)},
       {"cycle", found.cycle ? steps(*found.cycle, found.cycle_bindings) : json()}});
}

/// What every answer has.
std::vector<json::member> members_for(const job& asked, const answer<verdict>& found,
                                      std::vector<std::string> warnings,
                                      std::span<const reason> reasons) {
  std::string why_unknown = found.failure().reason;
  if (const auto& interval = found.failure().interval)
    why_unknown += fmt::format("; the bound is in [{}, {}]", interval->least,
                               interval->most ? fmt::format("{}", *interval->most) : "+inf");
  if (found.known() && !found.value().warning.empty())
    warnings.push_back(found.value().warning);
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

/// For writing a formula in the words of the picture.
class net_with_texts_as_ids : public petri_net {
public:
  net_with_texts_as_ids(const petri_net& net, const cli::node_texts& shown) : petri_net(net) {
    texts_.reserve(num_vertices(net));
    for (std::uint32_t v = 0; v < num_vertices(net); ++v)
      texts_.push_back(shown(net.node_of(v)));
  }

  [[nodiscard]] std::string_view id(pnslice::place_id p) const { return texts_[vertex_of(p)]; }
  [[nodiscard]] std::string_view id(pnslice::transition_id t) const { return texts_[vertex_of(t)]; }

private:
  std::vector<std::string> texts_;
};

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
  const pnslice::any_checker tool = checker_for(asked);
  const petri_net& net = asked.net();
  const pnslice::coloured_net* const coloured = asked.model().colours();
  const pnslice::parsed_formulas parsed = parse_formulas(net, asked.text("formula"));
  if (parsed.formulas.size() != 1)
    throw pnslice::input_error("this is a compound of several formulas; give them one at a time");
  const pnslice::formula& f = parsed.formulas.front();
  std::size_t places_left = 0;
  std::size_t transitions_left = 0;
  const pnslice::any_checker measuring{
      tool.name(), [&](const petri_net& small, auto questions, const auto& bounds) {
        places_left = small.place_count();
        transitions_left = small.transition_count();
        return tool.check_all(small, questions, bounds);
      }};
  answer<verdict> found = coloured != nullptr ? measuring.check(net, f, asked.limits(0.8))
                                              : check_reduced(measuring, net, f, asked.limits(0.8));

  std::vector<reason> reasons;
  const cli::node_texts shown(net, asked.text("names") == "true");
  if (found.known() && coloured != nullptr) {
    found = with_run(*coloured, f, found.value(), limits_for_extras(asked));
    reasons = reasons_for(*coloured, f, found.value(), limits_for_extras(asked));
  } else if (found.known()) {
    found = with_run(net, f, found.value(), limits_for_extras(asked));
    reasons = reasons_for(net, f, found.value(), limits_for_extras(asked), {std::cref(shown)});
  }
  // For other formulas it may be only the start of a run, which a client would take for the whole.
  const bool is_whole_run =
      found.known() && found.value().witness && fragment_of(f) <= pnslice::fragment::reachability;
  std::vector<json::member> members = members_for(asked, found, parsed.warnings, reasons);
  members.insert(members.end(),
                 {{"formula", pnslice::format_formula(net_with_texts_as_ids(net, shown), f)},
                  {"ltl", fragment_of(f) == pnslice::fragment::beyond_ctl},
                  {"witness", is_whole_run ? numbers_of(*found.value().witness) : json()},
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
  const answer<verdict> found = checker_for(asked).check(net, property, asked.limits(0.8));
  const cli::node_texts shown(net, asked.text("names") == "true");
  if (!found.known() || property != pnslice::net_property::sound)
    return json::object(members_for(asked, found, {},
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
  std::vector<json::member> members = members_for(asked, found, {}, reasons);
  members.emplace_back("start", is_workflow ? json(index(source_of(net))) : json());
  return json::object(members).text();
}

} // namespace pn_web
