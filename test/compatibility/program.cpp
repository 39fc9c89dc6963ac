// SPDX-License-Identifier: BSL-1.0
// Today's documented use. If this stops compiling or prints something else, fix the library, or
// give the upgrade step in the changelog.
#include "signatures.hpp"

#include <pnslice/check/checker.hpp>
#include <pnslice/check/combined_checker.hpp>
#include <pnslice/check/embedded_checker.hpp>
#include <pnslice/check/global_properties.hpp>
#include <pnslice/check/net_prefix.hpp>
#include <pnslice/check/net_property.hpp>
#include <pnslice/check/portfolio.hpp>
#include <pnslice/check/problem.hpp>
#include <pnslice/check/reason.hpp>
#include <pnslice/check/reasons.hpp>
#include <pnslice/check/search_options.hpp>
#include <pnslice/check/state_space.hpp>
#include <pnslice/check/statistics.hpp>
#include <pnslice/check/technique.hpp>
#include <pnslice/check/techniques/bloom.hpp>
#include <pnslice/check/techniques/colour_walks.hpp>
#include <pnslice/check/techniques/coverability.hpp>
#include <pnslice/check/techniques/deletion_sets.hpp>
#include <pnslice/check/techniques/diagrams.hpp>
#include <pnslice/check/techniques/knowledge.hpp>
#include <pnslice/check/techniques/lassos.hpp>
#include <pnslice/check/techniques/leaps.hpp>
#include <pnslice/check/techniques/prefix.hpp>
#include <pnslice/check/techniques/probes.hpp>
#include <pnslice/check/techniques/product.hpp>
#include <pnslice/check/techniques/search.hpp>
#include <pnslice/check/techniques/skeleton.hpp>
#include <pnslice/check/techniques/sleep_sets.hpp>
#include <pnslice/check/techniques/slices.hpp>
#include <pnslice/check/techniques/state_equation.hpp>
#include <pnslice/check/techniques/structure.hpp>
#include <pnslice/check/techniques/sweep_line.hpp>
#include <pnslice/check/techniques/symmetry.hpp>
#include <pnslice/check/techniques/unfolding.hpp>
#include <pnslice/check/techniques/walks.hpp>
#include <pnslice/check/with_run.hpp>
#include <pnslice/checking.hpp>
#include <pnslice/colour/coloured_game.hpp>
#include <pnslice/colour/coloured_net.hpp>
#include <pnslice/colour/slicing_view.hpp>
#include <pnslice/colour/unfold.hpp>
#include <pnslice/colour/unfolded_net.hpp>
#include <pnslice/core/answer.hpp>
#include <pnslice/core/budget.hpp>
#include <pnslice/core/concepts.hpp>
#include <pnslice/core/error.hpp>
#include <pnslice/core/firing.hpp>
#include <pnslice/core/id_set.hpp>
#include <pnslice/core/ids.hpp>
#include <pnslice/core/limits.hpp>
#include <pnslice/core/lookup.hpp>
#include <pnslice/core/run.hpp>
#include <pnslice/core/token_game.hpp>
#include <pnslice/core/version.hpp>
#include <pnslice/cores.hpp>
#include <pnslice/evidence/evidence.hpp>
#include <pnslice/evidence/stored_answer.hpp>
#include <pnslice/evidence/verify.hpp>
#include <pnslice/external/apt.hpp>
#include <pnslice/external/graphviz.hpp>
#include <pnslice/external/lola.hpp>
#include <pnslice/external/mcc.hpp>
#include <pnslice/external/process.hpp>
#include <pnslice/graph/bipartite_adaptor.hpp>
#include <pnslice/graph/expression.hpp>
#include <pnslice/graph/extract.hpp>
#include <pnslice/graph/feature_notes.hpp>
#include <pnslice/graph/feature_set.hpp>
#include <pnslice/graph/features.hpp>
#include <pnslice/graph/indexed_net.hpp>
#include <pnslice/graph/neighbourhood.hpp>
#include <pnslice/graph/net_builder.hpp>
#include <pnslice/graph/node_info.hpp>
#include <pnslice/graph/origin_map.hpp>
#include <pnslice/graph/petri_net.hpp>
#include <pnslice/graph/slice.hpp>
#include <pnslice/graph/subnet_graph.hpp>
#include <pnslice/graph/subnet_view.hpp>
#include <pnslice/graph/timing.hpp>
#include <pnslice/io/coloured_document.hpp>
#include <pnslice/io/document.hpp>
#include <pnslice/io/dot.hpp>
#include <pnslice/io/files.hpp>
#include <pnslice/io/format.hpp>
#include <pnslice/io/losses.hpp>
#include <pnslice/io/net_file.hpp>
#include <pnslice/io/property_set.hpp>
#include <pnslice/io/read.hpp>
#include <pnslice/io/run_dot.hpp>
#include <pnslice/io/task.hpp>
#include <pnslice/io/write.hpp>
#include <pnslice/logic/analysis.hpp>
#include <pnslice/logic/condition.hpp>
#include <pnslice/logic/formula.hpp>
#include <pnslice/logic/text.hpp>
#include <pnslice/model/model.hpp>
#include <pnslice/model/model_formulas.hpp>
#include <pnslice/model/model_game.hpp>
#include <pnslice/model/model_slice.hpp>
#include <pnslice/model/model_summary.hpp>
#include <pnslice/model/property_list.hpp>
#include <pnslice/pnslice.hpp>
#include <pnslice/reduce/builtin_rules.hpp>
#include <pnslice/reduce/formula_class.hpp>
#include <pnslice/reduce/reduce.hpp>
#include <pnslice/reduce/reduced_net.hpp>
#include <pnslice/reduce/reducible_net.hpp>
#include <pnslice/reduce/reduction_map.hpp>
#include <pnslice/reduce/rule.hpp>
#include <pnslice/reduce/rules/choice_agglomeration.hpp>
#include <pnslice/reduce/rules/constant_conditions.hpp>
#include <pnslice/reduce/rules/constant_places.hpp>
#include <pnslice/reduce/rules/dead_transitions.hpp>
#include <pnslice/reduce/rules/dominated_transitions.hpp>
#include <pnslice/reduce/rules/duplicate_transitions.hpp>
#include <pnslice/reduce/rules/forced_initial_steps.hpp>
#include <pnslice/reduce/rules/free_agglomeration.hpp>
#include <pnslice/reduce/rules/free_cycles.hpp>
#include <pnslice/reduce/rules/hopeless_transitions.hpp>
#include <pnslice/reduce/rules/implicit_places.hpp>
#include <pnslice/reduce/rules/implied_conditions.hpp>
#include <pnslice/reduce/rules/impossible_conditions.hpp>
#include <pnslice/reduce/rules/impossible_transitions.hpp>
#include <pnslice/reduce/rules/initial_conditions.hpp>
#include <pnslice/reduce/rules/never_blocking_places.hpp>
#include <pnslice/reduce/rules/no_effect_transitions.hpp>
#include <pnslice/reduce/rules/only_first_step.hpp>
#include <pnslice/reduce/rules/parallel_places.hpp>
#include <pnslice/reduce/rules/post_agglomeration.hpp>
#include <pnslice/reduce/rules/pre_agglomeration.hpp>
#include <pnslice/reduce/rules/shortcut_transitions.hpp>
#include <pnslice/reduce/rules/slicing.hpp>
#include <pnslice/reduce/rules/transitions_past_the_goal.hpp>
#include <pnslice/reduce/step.hpp>
#include <pnslice/slice/batch.hpp>
#include <pnslice/slice/closures.hpp>
#include <pnslice/slice/criterion.hpp>
#include <pnslice/slice/dependency_graph.hpp>
#include <pnslice/slice/engine.hpp>
#include <pnslice/slice/exclusion.hpp>
#include <pnslice/slice/explain.hpp>
#include <pnslice/slice/impact.hpp>
#include <pnslice/slice/llorens.hpp>
#include <pnslice/slice/llorens_maximal.hpp>
#include <pnslice/slice/llorens_minimal.hpp>
#include <pnslice/slice/llorens_prec.hpp>
#include <pnslice/slice/model_slicer.hpp>
#include <pnslice/slice/node_criterion.hpp>
#include <pnslice/slice/policy.hpp>
#include <pnslice/slice/rakow_ctl.hpp>
#include <pnslice/slice/rakow_safety.hpp>
#include <pnslice/slice/registry.hpp>
#include <pnslice/slice/sequence_slicer.hpp>
#include <pnslice/slice/yu.hpp>
#include <pnslice/slicing.hpp>
#include <pnslice/symbolic/marking_set.hpp>
#include <pnslice/workflow/certify.hpp>
#include <pnslice/workflow/check_model.hpp>
#include <pnslice/workflow/check_reduced.hpp>
#include <pnslice/workflow/check_sliced.hpp>
#include <pnslice/workflow/compare.hpp>
#include <pnslice/workflow/compare_models.hpp>
#include <pnslice/workflow/compute_core.hpp>
#include <pnslice/workflow/diff.hpp>
#include <pnslice/workflow/formula_core.hpp>
#include <pnslice/workflow/model_runs.hpp>
#include <pnslice/workflow/preserving_slices.hpp>
#include <pnslice/workflow/reduced_task.hpp>
#include <pnslice/workflow/state_space_export.hpp>
#include <pnslice/workflow/test_model.hpp>
#include <pnslice/workflow/witness_map.hpp>

#include <boost/graph/breadth_first_search.hpp>

#include <iostream>

using namespace pnslice;

namespace {

void show(const petri_net& net, std::string_view title, const slice& kept) {
  std::cout << title << ':';
  for (const place_id p : kept.places)
    std::cout << ' ' << net.id(p);
  for (const transition_id t : kept.transitions)
    std::cout << ' ' << net.id(t);
  std::cout << '\n';
}

void open_written_nets(const std::filesystem::path& folder) {
  for (const char* name :
       {"net.pnml", "net.xml", "net.lola", "net.apt", "net.net", "inhibitor.pnml"}) {
    const net_file file = read_net(folder / name, read_options{});
    const petri_net& net = file.net;
    std::cout << format_name(file.format) << ' ' << net.id() << ' ' << file.warnings.size() << '\n';
    const auto describe = [&](auto node) {
      const node_info info = net.info(node);
      std::cout << "  " << info.id << '|' << info.name << '|' << info.label;
      if (info.position)
        std::cout << '|' << info.position->x << ',' << info.position->y;
    };
    for (const place_id p : places(net)) {
      describe(p);
      std::cout << " = " << net.initial_tokens(p) << '\n';
    }
    for (const transition_id t : transitions(net)) {
      describe(t);
      net.for_each_input(t,
                         [&](place_id p, token_count n) { std::cout << " -" << n << net.id(p); });
      net.for_each_output(t,
                          [&](place_id p, token_count n) { std::cout << " +" << n << net.id(p); });
      net.for_each_inhibitor(
          t, [&](place_id p, token_count n) { std::cout << " !" << n << net.id(p); });
      std::cout << '\n';
    }
  }
}

void open_written_tasks(const std::filesystem::path& folder) {
  const petri_net net = read_net(folder / "task.pnml").net;
  for (const named_formula& each :
       parse_formula_set(net, read_bytes(folder / "task.xml"), (folder / "task.xml").string())
           .formulas)
    std::cout << each.id << ": "
              << std::get<bool>(embedded_checker{}.check(net, each.formula).value().value) << '\n';
}

petri_net made_by_hand() {
  net_builder builder;
  const place_id ready = builder.add_place("ready", 2);
  const place_id done = builder.add_place("done");
  const place_id aside = builder.add_place("aside", 1);
  const transition_id work = builder.add_transition("work");
  const transition_id idle = builder.add_transition("idle");
  builder.add_arc(ready, work);
  builder.add_arc(work, done, 3);
  builder.add_arc(aside, idle);
  builder.add_inhibitor_arc(done, idle, 4);
  return std::move(builder).build();
}

struct everything_kept {
  static constexpr std::string_view name = "everything";
  static constexpr preservation preserves = preservation::nothing;

  template <net_structure Net>
  slice operator()(slice_engine<Net>& engine, const criterion& /*wanted*/) const {
    return engine.with_guards(whole(engine.net()));
  }
};

struct no_rule {
  static constexpr std::string_view name = "none";
  static constexpr formula_classes preserves{formula_class::reachability};

  bool operator()(reducible_net& net, transition_id t) const { return net[t].arcs().size() > 9; }
};

struct no_checker {
  static std::string name() { return "none"; }
  static answer<verdict> check(const petri_net& /*net*/, const question& /*asked*/,
                               const limits& /*bounds*/) {
    return unknown{unknown::cause::unsupported, "no"};
  }
};

void slice_it(const petri_net& net) {
  const criterion wanted = parse_criterion(net, "done:high");
  slice_engine engine(net);
  slicer_registry<petri_net> slicers = builtin_slicers<petri_net>();
  slicers.add(everything_kept{});
  for (const char* name : {"llorens_prec", "llorens", "rakow_ctl", "yu", "rakow_safety",
                           "llorens_maximal", "llorens_minimal", "everything"})
    show(net, name, slicers.at(name)(engine, wanted).value());
  const slice kept = compute_slice(net, wanted, rakow_safety{});
  const std::vector<criterion> criteria{wanted, parse_criterion(net, "aside")};
  show(net, "batch", slice_batch(net, criteria, rakow_ctl{})[1]);
  show(net, "sequence", compute_slice(net, wanted, sequence_slicer{parse_sequence(net, "work")}));
  show(net, "closures", backward_closure(net, wanted.places()) & forward_closure(net));
  const extracted_net part = extract(net, kept);
  std::cout << explain(engine, wanted, kept, node_named(net, "ready")).size() << ' '
            << subnet_view(net, kept).place_count() << ' ' << net.id(part.origin(place_id{1}))
            << ' ' << share_removed(net, kept) << ' '
            << format_dot(net, {.highlighted = wanted.places()}).starts_with("digraph") << '\n';
  boost::breadth_first_search(net, net.vertex_of(place_named(net, "ready")),
                              boost::visitor(boost::default_bfs_visitor{}));
}

void check_it(const petri_net& net) {
  const formula full =
      formula::reachable(formula::compare({{place_named(net, "done")}}, comparison::at_least, 6));
  const embedded_checker builtin{search_options{true, false, false, 7, 1000}};
  const any_checker tool = combined_checker({no_checker{}, builtin});
  const limits bounds{.time = std::chrono::minutes(1)};
  for (const answer<verdict>& found :
       {tool.check(net, full, bounds), check_sliced(builtin, net, full),
        check_reduced(tool, net, full, bounds)})
    std::cout << std::get<bool>(found.value().value)
              << replay(net, found.value().witness.value())[1] << ' ';
  const std::vector<question> questions{examination::states,
                                        parse_formula(net, "MAX(done + ready)")};
  for (const answer<verdict>& found : builtin.check_all(net, questions))
    std::cout << static_cast<int>(std::get<wide_int>(found.value().value)) << ' ';
  std::cout << format_formula(net, full) << ' ' << (fragment_of(full) == fragment::reachability)
            << ' '
            << reduce(net, full, {}, {.rules = {no_rule{}, rules::dead_transitions{}}})
                   .net.transition_count()
            << '\n';

  const state_space space = build_state_space(net, storage_profile::kts).value();
  std::cout << space.state_count() << ' ' << space.deadlock_count() << ' '
            << space.successors(0).size() << ' ' << format_aut(net, space).substr(0, 13) << '\n';
  for (const slice_candidate& each :
       preserving_slices(pnslice::model(format_net(net)), {parse_criterion(net, "done")},
                         {property_named("plain")}, tool, builtin_slicers<petri_net>()))
    std::cout << each.preserves_all();
  std::cout << ' ' << parse_property_list(net, "safe,lola:EF DEADLOCK").questions.size() << ' '
            << lola_checker::name() << ' ' << apt_checker::name() << '\n';
}

void slice_own_file(const std::filesystem::path& folder) {
  const net_document document = read_document(folder / "queue.PNPRO");
  const petri_net& net = document.skeleton().net;
  model_slicer slicing(net, document.features());
  const auto wanted = node_criterion::of(parse_wanted_nodes(net, "busy"));
  const slice kept = slicing(rakow_ctl{}, wanted).value();
  const written_slice own = document.format_slice(kept);
  const net_document sliced(own.bytes);
  const place_id log = *net.find_place("log");
  std::cout << "own file: " << kept.size() << ' '
            << (slicing.guarantee_of(rakow_ctl{}) == guarantee::slice_markings) << ' '
            << slicing.why(rakow_ctl{}, wanted, kept, *net.find_place("staff")).size() << ' '
            << slicing.why_not(rakow_ctl{}, wanted, kept, log).empty() << ' '
            << slicing(impact{}, wanted).value().contains(log) << ' '
            << diff(net, sliced.skeleton().net).size() << ' ' << neighbourhood(net, log, 1).size()
            << ' ' << loss_warning(losses(document.skeleton(), kept)).has_value() << '\n';
}

void use_colours(const std::filesystem::path& folder) {
  const coloured_document document = read_coloured(folder / "ring.pnml");
  const coloured_net& ring = document.net();
  const question asked = parse_formula(ring.shape(), "AG Turn + Busy = 1");
  const transition_id enter = *ring.shape().find_transition("enter");
  coloured_game game(ring);
  const std::vector<binding> bindings = game.enabled_bindings(enter, 10);
  game.play({{enter}, bindings});
  std::cout << "colours: " << ring.format_binding(enter, bindings.at(0)) << ' '
            << game.holds(parse_formula(ring.shape(), "Busy = 1")) << ' '
            << unfold(ring).value().net.transition_count() << ' '
            << view_for_slicing(ring).net.place_count() << ' '
            << format_value(ring.shape(),
                            portfolio{}.check_coloured(ring, {&asked, 1}).at(0).value().value)
            << '\n';
}

void check_and_explain() {
  const petri_net net = parse_net("pl a (1) tr t a -> b tr u b -> a tr v b -> c").net;
  const embedded_checker tool;
  const formula ends = parse_formula(net, "F G c = 1");
  const verdict lasso = with_run(net, ends, tool.check(net, ends).value());
  const formula goal = parse_formula(net, "EF c = 1");
  const formula safe = parse_formula(net, "AG a + c <= 1");
  const auto all = reachable_set_builder(net).run();
  std::cout
      << "checks: " << format_value(net, lasso.value) << ' ' << lasso.cycle.value().empty() << ' '
      << with_shortest_run(net, goal, tool.check(net, goal).value()).value().witness.value().size()
      << ' ' << reasons_for(net, safe, tool.check(net, safe).value()).empty() << ' '
      << all.value().count() << ' '
      << filter(all.value(), parse_formula(net, "c = 0")).value().count() << ' '
      << (compare_answers(net, tool.check(net, goal), net, tool.check(net, safe)).status ==
          comparison_status::preserved)
      << ' ' << format_task(net, {"goal", goal}).model.name << '\n';
}

void lift_stored_run(const std::filesystem::path& folder) {
  try {
    (void)parse_net(
        "<pnml><net id='a'><place id='p'/></net><net id='b'><place id='q'/></net></pnml>");
  } catch (const several_nets_error& choice) {
    std::cout << "nets: " << choice.ids().at(0) << ' ' << choice.ids().at(1) << '\n';
  }
  std::string witness = read_bytes(folder / "stored/map-1/witness");
  std::erase(witness, '\n');
  std::cout << "lifted:";
  for (const std::string& step :
       lift_witness(read_bytes(folder / "stored/map-1/map.json"), "map.json", witness).witness)
    std::cout << ' ' << step;
  std::cout << '\n';
}

void verify_stored_evidence(const std::filesystem::path& folder) {
  const evidence_subject subject(open_model(folder / "net.net"));
  std::cout << "evidence:";
  for (const stored_answer& each : parse_evidence(subject, read_bytes(folder / "evidence.json"))) {
    const verification found = verify(subject, each);
    std::cout << ' ' << each.id << '=' << (found.status == evidence_status::valid) << found.reason
              << edits_in_core(subject, each).size();
  }
  std::cout << '\n';
}

} // namespace

int main(int argc, char** argv) try {
  if (argc < 2)
    return 2;
  const std::filesystem::path folder = argv[1];
  open_written_nets(folder / "stored/annotations-1");
  open_written_tasks(folder / "stored/annotations-1");
  const petri_net net = parse_net(format_net(made_by_hand(), net_format::pnml)).net;
  slice_it(net);
  check_it(net);
  try {
    static_cast<void>(parse_formula(net, "EF\n nothing > 0"));
  } catch (const parse_error& failure) {
    std::cout << failure.line() << ':' << failure.column() << '\n';
  }
  slice_own_file(folder);
  use_colours(folder);
  check_and_explain();
  lift_stored_run(folder);
  verify_stored_evidence(folder / "stored/evidence-1");
} catch (const std::exception& failure) {
  std::cerr << failure.what() << '\n';
  return 1;
}
