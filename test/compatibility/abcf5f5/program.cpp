// SPDX-License-Identifier: BSL-1.0
// Written against release abcf5f5, which printed program.expected and wrote the files in written/.
// If this stops compiling or prints something else, fix the library.
#include <pnslice/check/checker.hpp>
#include <pnslice/check/combined_checker.hpp>
#include <pnslice/check/embedded_checker.hpp>
#include <pnslice/check/net_property.hpp>
#include <pnslice/check/search_options.hpp>
#include <pnslice/check/state_space.hpp>
#include <pnslice/core/answer.hpp>
#include <pnslice/core/concepts.hpp>
#include <pnslice/core/error.hpp>
#include <pnslice/core/firing.hpp>
#include <pnslice/core/id_set.hpp>
#include <pnslice/core/ids.hpp>
#include <pnslice/core/limits.hpp>
#include <pnslice/core/lookup.hpp>
#include <pnslice/core/token_game.hpp>
#include <pnslice/core/version.hpp>
#include <pnslice/external/apt.hpp>
#include <pnslice/external/graphviz.hpp>
#include <pnslice/external/lola.hpp>
#include <pnslice/graph/bipartite_adaptor.hpp>
#include <pnslice/graph/extract.hpp>
#include <pnslice/graph/indexed_net.hpp>
#include <pnslice/graph/net_builder.hpp>
#include <pnslice/graph/node_info.hpp>
#include <pnslice/graph/origin_map.hpp>
#include <pnslice/graph/petri_net.hpp>
#include <pnslice/graph/slice.hpp>
#include <pnslice/graph/subnet_graph.hpp>
#include <pnslice/graph/subnet_view.hpp>
#include <pnslice/io/dot.hpp>
#include <pnslice/io/format.hpp>
#include <pnslice/io/net_file.hpp>
#include <pnslice/io/property_set.hpp>
#include <pnslice/io/read.hpp>
#include <pnslice/io/write.hpp>
#include <pnslice/logic/analysis.hpp>
#include <pnslice/logic/formula.hpp>
#include <pnslice/logic/text.hpp>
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
#include <pnslice/slice/explain.hpp>
#include <pnslice/slice/llorens.hpp>
#include <pnslice/slice/llorens_maximal.hpp>
#include <pnslice/slice/llorens_minimal.hpp>
#include <pnslice/slice/llorens_prec.hpp>
#include <pnslice/slice/policy.hpp>
#include <pnslice/slice/rakow_ctl.hpp>
#include <pnslice/slice/rakow_safety.hpp>
#include <pnslice/slice/registry.hpp>
#include <pnslice/slice/sequence_slicer.hpp>
#include <pnslice/slice/yu.hpp>
#include <pnslice/workflow/check_reduced.hpp>
#include <pnslice/workflow/check_sliced.hpp>
#include <pnslice/workflow/compare.hpp>
#include <pnslice/workflow/preserving_slices.hpp>
#include <pnslice/workflow/state_space_export.hpp>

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

} // namespace

int main(int argc, char** argv) {
  if (argc < 2)
    return 2;
  open_written_nets(std::filesystem::path(argv[1]) / "written");
  open_written_tasks(std::filesystem::path(argv[1]) / "written");
  const petri_net net = parse_net(format_net(made_by_hand(), net_format::pnml)).net;
  slice_it(net);
  check_it(net);
  try {
    static_cast<void>(parse_formula(net, "EF\n nothing > 0"));
  } catch (const parse_error& failure) {
    std::cout << failure.line() << ':' << failure.column() << '\n';
  }
}
