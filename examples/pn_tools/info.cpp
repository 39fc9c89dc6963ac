// SPDX-License-Identifier: BSL-1.0
#include "common/json.hpp"
#include "pn_tools/commands.hpp"

#include <pnslice/graph/feature_notes.hpp>
#include <pnslice/model/model_summary.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace pn_tools {
namespace {

using cli::json;
using pnslice::detail::one_line;

template <pnslice::dense_id Id>
json node_json(const pnslice::model& input, Id node) {
  const pnslice::petri_net& net = input.bare_net();
  std::vector<json::member> members{
      {"id", net.id(node)}, {"name", net.name(node).empty() ? net.id(node) : net.name(node)}};
  if constexpr (std::same_as<Id, pnslice::place_id>)
    members.emplace_back("tokens", net.initial_tokens(node));
  if (const std::string note = note_on(input.features(), node); !note.empty())
    members.emplace_back("note", note);
  return json::object(members);
}

template <pnslice::dense_id Id>
std::string node_line(const pnslice::model& input, Id node) {
  const pnslice::petri_net& net = input.bare_net();
  std::string note = note_on(input.features(), node);
  if constexpr (std::same_as<Id, pnslice::place_id>)
    if (const pnslice::token_count tokens = net.initial_tokens(node); tokens != 0)
      note = fmt::format("tokens {}{}{}", tokens, note.empty() ? "" : ", ", note);
  const bool has_name = !net.name(node).empty() && net.name(node) != net.id(node);
  return one_line(fmt::format("{} {}{}{}{}", pnslice::detail::kind_name<Id>, net.id(node),
                              has_name ? fmt::format(" ({})", net.name(node)) : "",
                              note.empty() ? "" : ": ", note)) +
         '\n';
}

std::string info_json(const pnslice::model& input, const std::string& title) {
  const pnslice::petri_net& net = input.bare_net();
  const pnslice::model_summary summary = summary_of(input);
  std::vector<json::member> parameters;
  for (const auto& [name, given] : input.features().parameters)
    parameters.emplace_back(name, given.value());
  const auto describe = [&](auto node) { return node_json(input, node); };
  return cli::with_warnings({{"name", title},
                             {"format", summary.format},
                             {"kind", summary.kind},
                             {"features", json::array(summary.features)},
                             {"parameters", json::object(parameters)},
                             {"counts", json::object({{"places", net.place_count()},
                                                      {"transitions", net.transition_count()},
                                                      {"arcs", summary.arcs},
                                                      {"tokens", json::number(summary.tokens)}})},
                             {"places", json::array(places(net), describe)},
                             {"transitions", json::array(transitions(net), describe)}})
             .text() +
         '\n';
}

std::string info_text(const pnslice::model& input, const std::string& title) {
  const pnslice::petri_net& net = input.bare_net();
  const pnslice::model_summary summary = summary_of(input);
  std::string text = fmt::format(
      "name: {}\nformat: {}\nkind: {}\nfeatures: {}\nplaces: {}\ntransitions: {}\narcs: "
      "{}\ntokens: {}\n",
      one_line(title), summary.format, summary.kind,
      summary.features.empty() ? "none" : fmt::format("{}", fmt::join(summary.features, ", ")),
      net.place_count(), net.transition_count(), summary.arcs, summary.tokens);
  for (const auto& [name, given] : input.features().parameters)
    text += one_line(fmt::format("parameter {} = {}", name,
                                 given.text().empty() ? "no value; give --set" : given.text())) +
            '\n';
  for (const pnslice::place_id p : places(net))
    text += node_line(input, p);
  for (const pnslice::transition_id t : transitions(net))
    text += node_line(input, t);
  return text;
}

} // namespace

void info(const info_request& asked) {
  const pnslice::model input = asked.source.open();
  const std::string title = asked.source.title_of(input.bare_net());
  cli::print(asked.json ? info_json(input, title) : info_text(input, title));
}

} // namespace pn_tools
