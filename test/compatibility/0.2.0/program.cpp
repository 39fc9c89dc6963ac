// SPDX-License-Identifier: BSL-1.0
// Written against what release 0.2.0 added. That printed program.expected, and wrote
// written/map.json. If this stops compiling or prints something else, fix the library.
#include <pnslice/check/portfolio.hpp>
#include <pnslice/check/reasons.hpp>
#include <pnslice/check/with_run.hpp>
#include <pnslice/colour/coloured_game.hpp>
#include <pnslice/colour/slicing_view.hpp>
#include <pnslice/colour/unfold.hpp>
#include <pnslice/graph/neighbourhood.hpp>
#include <pnslice/io/coloured_document.hpp>
#include <pnslice/io/files.hpp>
#include <pnslice/io/losses.hpp>
#include <pnslice/io/task.hpp>
#include <pnslice/pnslice.hpp>
#include <pnslice/slice/impact.hpp>
#include <pnslice/slice/model_slicer.hpp>
#include <pnslice/symbolic/marking_set.hpp>
#include <pnslice/workflow/diff.hpp>
#include <pnslice/workflow/witness_map.hpp>

#include <filesystem>
#include <iostream>

namespace {

void slice_own_file(const std::filesystem::path& folder) {
  const pnslice::net_document document = pnslice::read_document(folder / "queue.PNPRO");
  const pnslice::petri_net& net = document.skeleton().net;
  pnslice::model_slicer model(net, document.features());
  const auto wanted = pnslice::node_criterion::of(pnslice::parse_wanted_nodes(net, "busy"));
  const pnslice::slice kept = model(pnslice::rakow_ctl{}, wanted).value();
  const pnslice::written_slice own = document.format_slice(kept);
  const pnslice::net_document sliced(own.bytes);
  const pnslice::place_id log = *net.find_place("log");
  std::cout << "own file: " << kept.size() << ' '
            << (model.guarantee_of(pnslice::rakow_ctl{}) == pnslice::guarantee::slice_markings)
            << ' ' << model.why(pnslice::rakow_ctl{}, wanted, kept, *net.find_place("staff")).size()
            << ' ' << model.why_not(pnslice::rakow_ctl{}, wanted, kept, log).empty() << ' '
            << model(pnslice::impact{}, wanted).value().contains(log) << ' '
            << pnslice::diff(net, sliced.skeleton().net).size() << ' '
            << pnslice::neighbourhood(net, log, 1).size() << ' '
            << pnslice::loss_warning(pnslice::losses(document.skeleton(), kept)).has_value()
            << '\n';
}

void use_colours(const std::filesystem::path& folder) {
  const pnslice::coloured_document document = pnslice::read_coloured(folder / "ring.pnml");
  const pnslice::coloured_net& ring = document.net();
  const pnslice::question asked = pnslice::parse_formula(ring.shape(), "AG Turn + Busy = 1");
  const pnslice::transition_id enter = *ring.shape().find_transition("enter");
  pnslice::coloured_game game(ring);
  const std::vector<pnslice::binding> bindings = game.enabled_bindings(enter, 10);
  game.play({{enter}, bindings});
  std::cout << "colours: " << ring.format_binding(enter, bindings.at(0)) << ' '
            << game.holds(pnslice::parse_formula(ring.shape(), "Busy = 1")) << ' '
            << pnslice::unfold(ring).value().net.transition_count() << ' '
            << pnslice::view_for_slicing(ring).net.place_count() << ' '
            << pnslice::format_value(
                   ring.shape(),
                   pnslice::portfolio{}.check_coloured(ring, {&asked, 1}).at(0).value().value)
            << '\n';
}

void check_and_explain() {
  const pnslice::petri_net net =
      pnslice::parse_net("pl a (1) tr t a -> b tr u b -> a tr v b -> c").net;
  const pnslice::embedded_checker tool;
  const pnslice::formula ends = pnslice::parse_formula(net, "F G c = 1");
  const pnslice::verdict lasso = pnslice::with_run(net, ends, tool.check(net, ends).value());
  const pnslice::formula goal = pnslice::parse_formula(net, "EF c = 1");
  const pnslice::formula safe = pnslice::parse_formula(net, "AG a + c <= 1");
  const auto all = pnslice::reachable_set_builder(net).run();
  std::cout
      << "checks: " << pnslice::format_value(net, lasso.value) << ' ' << lasso.cycle.value().empty()
      << ' '
      << pnslice::with_shortest_run(net, goal, tool.check(net, goal).value())
             .value()
             .witness.value()
             .size()
      << ' ' << pnslice::reasons_for(net, safe, tool.check(net, safe).value()).empty() << ' '
      << all.value().count() << ' '
      << pnslice::filter(all.value(), pnslice::parse_formula(net, "c = 0")).value().count() << ' '
      << (pnslice::compare_answers(net, tool.check(net, goal), net, tool.check(net, safe)).status ==
          pnslice::comparison_status::preserved)
      << ' ' << pnslice::format_task(net, {"goal", goal}).model.name << '\n';
}

void open_written(const std::filesystem::path& folder) {
  try {
    (void)pnslice::parse_net(
        "<pnml><net id='a'><place id='p'/></net><net id='b'><place id='q'/></net></pnml>");
  } catch (const pnslice::several_nets_error& choice) {
    std::cout << "nets: " << choice.ids().at(0) << ' ' << choice.ids().at(1) << '\n';
  }
  std::string witness = pnslice::read_bytes(folder / "written/witness");
  std::erase(witness, '\n');
  std::cout << "lifted:";
  for (const std::string& step :
       pnslice::lift_witness(pnslice::read_bytes(folder / "written/map.json"), "map.json", witness)
           .witness)
    std::cout << ' ' << step;
  std::cout << '\n';
}

} // namespace

int main(int /*count*/, char** arguments) try {
  slice_own_file(arguments[1]);
  use_colours(arguments[1]);
  check_and_explain();
  open_written(arguments[1]);
  return 0;
} catch (const std::exception& failure) {
  std::cerr << failure.what() << '\n';
  return 1;
}
