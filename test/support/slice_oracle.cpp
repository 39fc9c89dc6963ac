// SPDX-License-Identifier: BSL-1.0
#include "support/slice_oracle.hpp"

#include <algorithm>
#include <iterator>
#include <map>

namespace test::oracle {
namespace {

numbers nonzero(const marking& row) {
  numbers found;
  for (std::size_t p = 0; p < row.size(); ++p)
    if (row[p] != 0)
      found.insert(p);
  return found;
}

numbers operator&(const numbers& a, const numbers& b) {
  numbers both;
  std::ranges::set_intersection(a, b, std::inserter(both, both.end()));
  return both;
}

/// Adds transitions while `helps(t, high, low)`.
template <class Helps>
nodes directed_closure(const model& net, numbers high, numbers low, const numbers& candidates,
                       Helps helps) {
  nodes kept;
  for (bool grew = true; grew;) {
    grew = false;
    for (const std::size_t t : candidates) {
      if (kept.transitions.contains(t) || !helps(t, high, low))
        continue;
      kept.transitions.insert(t);
      high.merge(nonzero(net.input[t]));
      low.merge(nonzero(net.inhibitor[t]));
      grew = true;
    }
  }
  kept.places = high;
  kept.places.merge(low);
  return kept;
}

bool raises_any(const model& net, std::size_t t, const numbers& places) {
  return std::ranges::any_of(places, [&](std::size_t p) { return net.raises(t, p); });
}

bool lowers_any(const model& net, std::size_t t, const numbers& places) {
  return std::ranges::any_of(places, [&](std::size_t p) { return net.lowers(t, p); });
}

} // namespace

nodes nodes_of(const pnslice::slice& kept) {
  nodes result;
  for (const auto p : kept.places)
    result.places.insert(index(p));
  for (const auto t : kept.transitions)
    result.transitions.insert(index(t));
  return result;
}

nodes everything(const model& net) {
  return {nonzero(marking(net.places(), 1)), nonzero(marking(net.transitions(), 1))};
}

nodes with_guards(const model& net, nodes kept) {
  for (const std::size_t t : kept.transitions) {
    kept.places.merge(nonzero(net.input[t]));
    kept.places.merge(nonzero(net.inhibitor[t]));
  }
  return kept;
}

model restricted(const model& net, const nodes& kept) {
  model part = net;
  for (std::size_t t = 0; t < net.transitions(); ++t)
    for (std::size_t p = 0; p < net.places(); ++p)
      if (!kept.transitions.contains(t) || !kept.places.contains(p))
        part.input[t][p] = part.output[t][p] = part.inhibitor[t][p] = 0;
  return part;
}

nodes forward(const model& net, const nodes& within) {
  nodes reached{nonzero(net.initial) & within.places, {}};
  for (std::size_t before = ~std::size_t{0};
       std::exchange(before, reached.size()) != reached.size();) {
    for (const std::size_t t : within.transitions) {
      if (!reached.transitions.contains(t) &&
          std::ranges::includes(reached.places, nonzero(net.input[t]))) {
        reached.transitions.insert(t);
        reached.places.merge(nonzero(net.output[t]) & within.places);
      }
    }
  }
  return reached;
}

nodes backward(const model& net, const numbers& targets, const nodes& within) {
  return directed_closure(net, targets & within.places, {}, within.transitions,
                          [&](std::size_t t, const numbers& high, const numbers& low) {
                            return !(nonzero(net.output[t]) & high).empty() ||
                                   lowers_any(net, t, low);
                          });
}

nodes rakow_ctl(const model& net, const numbers& targets) {
  return directed_closure(net, targets, {}, everything(net).transitions,
                          [&](std::size_t t, numbers high, numbers low) {
                            high.merge(low);
                            return raises_any(net, t, high) || lowers_any(net, t, high);
                          });
}

nodes rakow_safety(const model& net, const numbers& high, const numbers& low) {
  return directed_closure(net, high, low, everything(net).transitions,
                          [&](std::size_t t, const numbers& up, const numbers& down) {
                            return raises_any(net, t, up) || lowers_any(net, t, down);
                          });
}

nodes llorens(const model& net, const numbers& targets) {
  const nodes back = backward(net, targets, everything(net));
  const nodes fore = forward(net, everything(net));
  return with_guards(net, {back.places & fore.places, back.transitions & fore.transitions});
}

nodes yu_walk(const model& net, const numbers& targets) {
  const nodes closure = backward(net, targets, everything(net));
  std::set<numbers> all;
  std::map<numbers, std::size_t> least_transition;
  for (const std::size_t p : closure.places)
    all.insert({p});
  for (const std::size_t t : closure.transitions)
    least_transition.emplace(*all.insert(nonzero(net.input[t])).first, t);

  std::set<numbers> reached;
  nodes kept;
  const auto completes = [&](const numbers& whole, const numbers& part) {
    numbers rest;
    std::ranges::set_difference(whole, part, std::inserter(rest, rest.end()));
    return rest != whole && (rest.empty() || reached.contains(rest));
  };
  for (std::size_t before = ~std::size_t{0};
       std::exchange(before, reached.size()) != reached.size();) {
    for (const numbers& node : all) {
      if (std::ranges::includes(nonzero(net.initial), node) ||
          std::ranges::any_of(reached,
                              [&](const numbers& other) { return completes(node, other); }))
        reached.insert(node);
      if (!reached.contains(node) || !least_transition.contains(node))
        continue;
      kept.transitions.insert(least_transition[node]);
      for (const std::size_t p : nonzero(net.output[least_transition[node]]) & closure.places)
        reached.insert({p});
    }
  }
  for (const numbers& node : reached)
    kept.places.insert(node.begin(), node.end());
  return with_guards(net, kept);
}

bool holds_path(const model& net, const nodes& kept, const numbers& targets) {
  return std::ranges::any_of(forward(net, kept).transitions, [&](std::size_t t) {
    return !(nonzero(net.output[t]) & targets & kept.places).empty();
  });
}

precise_conditions::precise_conditions(const model& net, const numbers& targets)
    : net_(net), live_(llorens(net, targets)),
      goals_(targets & forward(net, everything(net)).places) {}

nodes precise_conditions::spanned_by(const numbers& transitions) const {
  nodes kept{goals_, transitions};
  for (const std::size_t t : transitions)
    kept.places.merge(nonzero(net_.input[t]));
  return kept;
}

bool precise_conditions::met_by(const nodes& kept) const {
  const auto is_raised = [&](std::size_t p, const numbers& by) {
    return std::ranges::any_of(by, [&](std::size_t t) { return net_.raises(t, p); });
  };
  return std::ranges::includes(live_.transitions, kept.transitions) &&
         std::ranges::includes(live_.places, kept.places) &&
         std::ranges::includes(kept.places, spanned_by(kept.transitions).places) &&
         std::ranges::all_of(kept.places,
                             [&](std::size_t p) {
                               return is_raised(p, kept.transitions) ||
                                      !is_raised(p, live_.transitions);
                             }) &&
         forward(net_, kept) == kept;
}

std::size_t precise_conditions::least_size() const {
  const std::vector<std::size_t> candidates(live_.transitions.begin(), live_.transitions.end());
  std::size_t least = live_.size();
  for (std::size_t choice = 0; choice < std::size_t{1} << candidates.size(); ++choice) {
    numbers chosen;
    for (std::size_t i = 0; i < candidates.size(); ++i)
      if ((choice >> i & 1U) != 0)
        chosen.insert(candidates[i]);
    if (const nodes kept = spanned_by(chosen); kept.size() < least && met_by(kept))
      least = kept.size();
  }
  return least;
}

} // namespace test::oracle
