// SPDX-License-Identifier: BSL-1.0
// Slices, and why a node is or is not in one.
#include "common/document_slices.hpp"
#include "common/slicers.hpp"
#include "pn_web/answers.hpp"

namespace pn_web {
namespace {

using cli::json;
using pnslice::petri_net;

pnslice::slicer_registry<petri_net> wanted_slicers(const job& asked) {
  const std::string names = asked.text("algorithms");
  auto slicers =
      names.empty() ? pnslice::builtin_slicers<petri_net>() : pnslice::slicer_registry<petri_net>();
  for (const std::string_view name : pnslice::detail::split(names, ','))
    if (!name.empty())
      slicers.add(slicer_for(asked, name));
  if (names.empty() && !asked.text("sequence").empty())
    slicers.add(slicer_for(asked, "sequence"));
  return slicers;
}

template <class Steps>
json nodes_in(const petri_net& net, const Steps& steps) {
  return json::array(steps, [&](const auto& step) { return number_of(net, step.node); });
}

} // namespace

pnslice::any_slicer<petri_net> slicer_for(const job& asked, std::string_view name) {
  return name == "sequence" ? cli::sequence_slicer(asked.transitions("sequence"))
                            : cli::slicer_named(name);
}

std::string slice_all(const job& asked) {
  const pnslice::node_criterion wanted = asked.criterion();
  cli::document_slicer slicing(asked.model(), true, asked.limits(0.4));
  const bool states_guarantees =
      asked.model().coloured || asked.model().file.features().alters_behaviour();
  const auto describe = [&](const pnslice::any_slicer<petri_net>& slicer) {
    const auto start = std::chrono::steady_clock::now();
    const auto kept = slicing.model(slicer, wanted);
    const std::chrono::duration<double, std::micro> time = std::chrono::steady_clock::now() - start;
    if (!kept.known())
      return json::object({{"algorithm", slicer.name()}, {"reason", kept.failure().reason}});
    return json::object(
        {{"algorithm", slicer.name()},
         {"places", numbers_of(kept.value().places)},
         {"transitions", numbers_of(kept.value().transitions)},
         {"reduction", cli::reduction_text(asked.net(), kept.value())},
         {"guarantee", states_guarantees
                           ? json(cli::texts_for(slicing.model.guarantee_of(slicer)).words)
                           : json()},
         {"optimal", kept.value().optimal},
         {"time_us", time.count()}});
  };
  return json::array(wanted_slicers(asked), describe).text();
}

std::string explain_node(const job& asked) {
  const petri_net& net = asked.net();
  const auto place = asked.places("place");
  const auto transition = asked.transitions("transition");
  if (place.size() + transition.size() != 1)
    throw pnslice::input_error("give one place or one transition");
  const pnslice::node_id node = place.empty() ? pnslice::node_id(transition[0]) : place[0];
  const auto slicer = slicer_for(asked, asked.text("algorithm"));
  const pnslice::slice kept = asked.slice();
  cli::document_slicer slicing(asked.model(), true, asked.limits(0.8));
  const auto chain = slicing.model.why(slicer, asked.criterion(), kept, node);
  const auto steps = slicing.model.why_not(slicer, asked.criterion(), kept, node);
  std::vector<pnslice::node_id> named;
  for (const pnslice::exclusion_step& step : steps)
    named.insert(named.end(), {step.node, step.other.value_or(step.node)});
  const cli::node_texts shown(net, asked.text("names") == "true");
  return json::object(
             {{"nodes", nodes_in(net, chain)},
              {"sentences", json::array(cli::sentences_of(shown, kept, chain))},
              {"why_not",
               json::object({{"nodes", json::array(named,
                                                   [&](pnslice::node_id each) {
                                                     return number_of(net, each);
                                                   })},
                             {"sentences", json::array(cli::sentences_of(shown, steps))}})}})
      .text();
}

} // namespace pn_web
