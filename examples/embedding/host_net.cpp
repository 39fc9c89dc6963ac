// SPDX-License-Identifier: BSL-1.0
// Slices a model checker's own net, which stores arcs per transition only.
#include <pnslice/graph/indexed_net.hpp>
#include <pnslice/slice/rakow_safety.hpp>

#include <iostream>
#include <string>
#include <vector>

namespace checker {

struct arc {
  unsigned place;
  unsigned weight;
};

struct rule {
  std::string name;
  std::vector<arc> takes;
  std::vector<arc> gives;
};

struct model {
  std::vector<unsigned> start;
  std::vector<rule> rules;
};

} // namespace checker

/// All that pnslice needs to know about it.
struct wrapper {
  const checker::model& model;

  std::size_t place_count() const { return model.start.size(); }
  std::size_t transition_count() const { return model.rules.size(); }
  pnslice::token_count initial_tokens(pnslice::place_id p) const { return model.start[index(p)]; }

  void for_each_input(pnslice::transition_id t, auto visit) const {
    for (const checker::arc& arc : model.rules[index(t)].takes)
      visit(pnslice::place_id{arc.place}, arc.weight);
  }
  void for_each_output(pnslice::transition_id t, auto visit) const {
    for (const checker::arc& arc : model.rules[index(t)].gives)
      visit(pnslice::place_id{arc.place}, arc.weight);
  }
  void for_each_inhibitor(pnslice::transition_id /*t*/, auto /*visit*/) const {}
};

int main() {
  const checker::model model{
      {1, 0, 0},
      {{"request", {{0, 1}}, {{1, 1}}}, {"serve", {{1, 1}}, {{2, 1}}}, {"log", {{2, 1}}, {}}}};
  const pnslice::indexed_net net(wrapper{model});

  // One engine serves every question. For "EF p >= k", the place need only be wanted high.
  pnslice::slice_engine engine(net);
  for (const pnslice::place_id p : places(net)) {
    const pnslice::criterion wanted({p}, pnslice::direction::high);
    std::cout << "to fill place " << index(p) << ':';
    for (const pnslice::transition_id t : pnslice::rakow_safety{}(engine, wanted).transitions)
      std::cout << ' ' << model.rules[index(t)].name;
    std::cout << '\n';
  }
}
