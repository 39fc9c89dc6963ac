// SPDX-License-Identifier: BSL-1.0
#include "pn_web/actions.hpp"

#include "common/checking.hpp"
#include "common/net_io.hpp"
#include "common/output_format.hpp"
#include "common/program.hpp"
#include "common/slicers.hpp"
#include "pn_web/job.hpp"
#include "pn_web/layout.hpp"

#include <pnslice/core/token_game.hpp>
#include <pnslice/io/dot.hpp>
#include <pnslice/io/files.hpp>
#include <pnslice/io/losses.hpp>
#include <pnslice/workflow/check_reduced.hpp>
#include <pnslice/workflow/compare.hpp>

#include <iostream>

namespace pn_web {
namespace {

using cli::json;
using pnslice::petri_net;

constexpr std::size_t most_nodes_drawn = 600;
constexpr std::size_t most_arcs_drawn = 2000;

template <class Ids>
json numbers_of(const Ids& nodes) {
  return json::array(nodes, [](auto node) { return index(node); });
}

/// JavaScript's numbers would round them.
json counts_of(const pnslice::marking& tokens) {
  return json::array(tokens, [](pnslice::token_count count) { return std::to_string(count); });
}

json arcs_of(const petri_net& net) {
  std::vector<json> arcs;
  for (auto [edge, end] = edges(net); edge != end; ++edge)
    arcs.push_back(json::object({{"from", source(*edge, net)},
                                 {"to", target(*edge, net)},
                                 {"weight", std::to_string(net.weight(*edge))},
                                 {"inhibits", net.is_inhibitor(*edge)}}));
  return json::array(arcs);
}

std::string describe_net(const job& asked) {
  const petri_net& net = asked.net();
  const bool is_drawn = num_vertices(net) <= most_nodes_drawn && net.arc_count() <= most_arcs_drawn;
  const auto describe = [&](auto node) {
    const pnslice::node_info info = net.info(node);
    std::vector<json::member> members{{"id", info.id}};
    if (!info.name.empty() && info.name != info.id)
      members.emplace_back("name", info.name);
    if (is_drawn && info.position)
      members.emplace_back("at", json::array(std::array{info.position->x, info.position->y}));
    return json::object(members);
  };
  return json::object({{"id", net.id()},
                       {"format", format_name(asked.file().format)},
                       {"warnings", json::array(asked.file().warnings)},
                       {"losses", json::array(losses(asked.file(), whole(net)))},
                       {"places", json::array(places(net), describe)},
                       {"transitions", json::array(transitions(net), describe)},
                       {"tokens", counts_of(initial_marking(net))},
                       {"arc_count", net.arc_count()},
                       {"arcs", is_drawn ? arcs_of(net) : json()}})
      .text();
}

std::string lay_out(const job& asked) {
  return automatic_layout(asked).text();
}

std::string slice_all(const job& asked) {
  auto slicers = pnslice::builtin_slicers<pnslice::petri_net>();
  if (!asked.text("sequence").empty())
    slicers.add(cli::sequence_slicer(asked.transitions("sequence")));
  const pnslice::criterion wanted{pnslice::place_set(asked.places("criterion"))};
  return json::array(slicers,
                     [&](const pnslice::any_slicer<petri_net>& slicer) {
                       pnslice::slice_engine engine(asked.net(), asked.limits(0.35));
                       const auto start = std::chrono::steady_clock::now();
                       const auto kept = slicer(engine, wanted);
                       const std::chrono::duration<double, std::micro> time =
                           std::chrono::steady_clock::now() - start;
                       if (!kept.known())
                         return json::object(
                             {{"algorithm", slicer.name()}, {"reason", kept.failure().reason}});
                       return json::object({{"algorithm", slicer.name()},
                                            {"places", numbers_of(kept.value().places)},
                                            {"transitions", numbers_of(kept.value().transitions)},
                                            {"optimal", kept.value().optimal},
                                            {"time_us", time.count()}});
                     })
      .text();
}

std::string explain_node(const job& asked) {
  const petri_net& net = asked.net();
  const auto place = asked.places("place");
  const auto transition = asked.transitions("transition");
  if (place.size() + transition.size() != 1)
    throw pnslice::input_error("give one place or one transition");
  const std::string algorithm = asked.text("algorithm");
  const pnslice::slice kept = asked.slice();
  pnslice::slice_engine engine(net);
  const pnslice::explanation chain =
      explain(engine, pnslice::criterion(pnslice::place_set(asked.places("criterion"))), kept,
              place.empty() ? pnslice::node_id(transition[0]) : place[0],
              algorithm == "sequence"
                  ? std::nullopt
                  : pnslice::builtin_slicers<pnslice::petri_net>().at(algorithm).rule());
  return json::object(
             {{"nodes", json::array(chain,
                                    [&](const pnslice::explanation_step& link) {
                                      return link.node.is_place()
                                                 ? net.vertex_of(link.node.place())
                                                 : net.vertex_of(link.node.transition());
                                    })},
              {"sentences", json::array(cli::sentences_of(cli::node_texts(net), kept, chain))}})
      .text();
}

std::string compare_properties(const job& asked) {
  std::vector<pnslice::net_property> properties(pnslice::apt_properties.begin(),
                                                pnslice::apt_properties.end());
  properties.push_back(pnslice::net_property::deadlock_free);
  const petri_net sliced = extract(asked.net(), asked.slice()).net;
  // Each of the two nets may take several searches.
  const pnslice::net_comparer original(cli::checker_options{}.make(), asked.net(),
                                       {properties.begin(), properties.end()}, asked.limits(0.08));
  const auto shown = [&](const pnslice::answer<pnslice::verdict>& side) {
    return side.known() ? json(format_value(sliced, side.value().value, "yes", "no")) : json();
  };
  auto property = properties.begin();
  return json::array(original.compare(sliced),
                     [&](const pnslice::finding& found) {
                       return json::object({{"property", property_name(*property++)},
                                            {"status", status_name(found.status)},
                                            {"net", shown(found.before)},
                                            {"slice", shown(found.after)},
                                            {"reason", found.reason}});
                     })
      .text();
}

std::string check_formula(const job& asked) {
  const pnslice::parsed_formulas parsed = parse_formulas(asked.net(), asked.text("formula"));
  if (parsed.formulas.size() != 1)
    throw pnslice::input_error("this is a compound of several formulas; give them one at a time");
  const pnslice::formula& f = parsed.formulas.front();
  const pnslice::any_checker tool = cli::checker_options{}.make();
  std::size_t places_left = 0;
  std::size_t transitions_left = 0;
  const pnslice::any_checker measuring{
      tool.name(), [&](const petri_net& small, auto questions, const auto& bounds) {
        places_left = small.place_count();
        transitions_left = small.transition_count();
        return tool.check_all(small, questions, bounds);
      }};
  const auto found = check_reduced(measuring, asked.net(), f, asked.limits(0.8));
  // For other formulas it may be only the start of a run, which the page would show as the whole.
  const bool has_witness =
      found.known() && found.value().witness && fragment_of(f) <= pnslice::fragment::reachability;
  return json::object(
             {{"verdict",
               found.known() ? json(format_value(asked.net(), found.value().value, "true", "false"))
                             : json()},
              {"reason", found.failure().reason},
              {"warnings", json::array(parsed.warnings)},
              {"witness", has_witness ? numbers_of(*found.value().witness) : json()},
              {"places", places_left},
              {"transitions", transitions_left}})
      .text();
}

std::string play_sequence(const job& asked) {
  const pnslice::marking tokens = replay(asked.net(), asked.transitions("sequence"));
  return json::object({{"tokens", counts_of(tokens)},
                       {"enabled", numbers_of(enabled_transitions(asked.net(), tokens))}})
      .text();
}

std::string download_slice(const job& asked) {
  // Some of Graphviz's other formats do more than write bytes.
  constexpr auto offered = std::to_array<std::string_view>(
      {"pnml", "pipe", "lola", "apt", "net", "dot", "svg", "pdf", "png"});
  const auto format = cli::output_format::named(
      offered.at(pnslice::detail::position_of(asked.text("format"), offered, "format")));
  const pnslice::extracted_net sliced = extract(asked.net(), asked.slice());
  if (format.net)
    return cli::net_text(sliced.net, *format.net);
  const pnslice::place_set wanted(asked.places("criterion"));
  return format.render(format_dot(sliced.net, {.highlighted = cli::places_within(sliced, wanted)}),
                       asked.limits(0.9).time->count());
}

struct action {
  std::string_view name;
  std::string (*answer)(const job&);
};

constexpr auto actions = std::to_array<action>({{"net", describe_net},
                                                {"layout", lay_out},
                                                {"slices", slice_all},
                                                {"why", explain_node},
                                                {"properties", compare_properties},
                                                {"check", check_formula},
                                                {"play", play_sequence},
                                                {"download", download_slice}});

int report_failure(int exit_code, const std::vector<json::member>& members) {
  cli::print(json::object(members).text());
  return exit_code;
}

} // namespace

std::vector<std::string_view> action_names() {
  std::vector<std::string_view> names(actions.size());
  std::ranges::transform(actions, names.begin(), &action::name);
  return names;
}

int work(std::string_view action, const settings& chosen) {
  try {
    const auto answer =
        actions.at(pnslice::detail::position_of(action, action_names(), "action")).answer;
    cli::print(answer(job(pnslice::read_bytes(std::cin, "<stdin>"), chosen)));
    return 0;
  } catch (const pnslice::parse_error& failure) {
    return report_failure(2, {{"error", failure.cause()},
                              {"file", failure.file()},
                              {"line", failure.line()},
                              {"column", failure.column()}});
  } catch (const pnslice::input_error& failure) {
    return report_failure(2, {{"error", failure.what()}});
  } catch (const pnslice::error& failure) {
    return report_failure(1, {{"error", failure.what()}});
  } catch (const std::bad_alloc&) {
    return report_failure(
        1, {{"error", fmt::format("the memory limit of {} MiB was reached; see --memory",
                                  chosen.mebibytes)}});
  }
}

} // namespace pn_web
