// SPDX-License-Identifier: BSL-1.0
// Slices, and why a node is or is not in one.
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
  pnslice::model_slicer slicing = asked.model().slicer(asked.limits(0.4));
  const auto describe = [&](const pnslice::any_slicer<petri_net>& slicer) {
    const auto start = std::chrono::steady_clock::now();
    const auto kept = slicing(slicer, wanted);
    const std::chrono::duration<double, std::micro> time = std::chrono::steady_clock::now() - start;
    if (!kept.known())
      return json::object({{"algorithm", slicer.name()}, {"reason", kept.failure().reason}});
    return json::object({{"algorithm", slicer.name()},
                         {"places", numbers_of(kept.value().places)},
                         {"transitions", numbers_of(kept.value().transitions)},
                         {"reduction", cli::reduction_text(asked.net(), kept.value())},
                         {"guarantee", cli::states_guarantees(asked.model())
                                           ? json(guarantee_text(slicing.guarantee_of(slicer)))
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
  const auto [chain, steps, sentences] =
      pnslice::model_slice(asked.model(), slicer_for(asked, asked.text("algorithm")),
                           asked.criterion(), {asked.slice()})
          .why(node, asked.text("names") == "true");
  const std::vector<std::string> none;
  std::vector<pnslice::node_id> named;
  for (const pnslice::exclusion_step& step : steps)
    named.insert(named.end(), {step.node, step.other.value_or(step.node)});

  return json::object(
             {{"nodes", nodes_in(net, chain)},
              {"sentences", json::array(steps.empty() ? sentences : none)},
              {"why_not",
               json::object({{"nodes", json::array(named,
                                                   [&](pnslice::node_id each) {
                                                     return number_of(net, each);
                                                   })},
                             {"sentences", json::array(steps.empty() ? none : sentences)}})}})
      .text();
}

} // namespace pn_web
