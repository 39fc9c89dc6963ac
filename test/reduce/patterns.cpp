// SPDX-License-Identifier: BSL-1.0
#include "reduce/patterns.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace test {
namespace {

class planter {
public:
  planter(model& net, dice& roll) : net_(net), roll_(roll) {}

  void plant() {
    constexpr std::array patterns{
        &planter::split_transition, &planter::split_transition, &planter::split_place,
        &planter::split_place,      &planter::copy_place,       &planter::copy_transition,
        &planter::free_cycle,       &planter::shortcut,         &planter::complement,
        &planter::tested_constant,  &planter::opening_step,     &planter::start_signal};
    (this->*patterns.at(roll_.below(patterns.size())))();
  }

  void disturb() {
    const std::size_t t =
        net_.transitions() - 1 - roll_.below(std::min<std::size_t>(net_.transitions(), 3));
    const std::size_t p = roll_.one_in(2) ? net_.places() - 1 : any_place();
    switch (roll_.below(5)) {
    case 0:
      net_.inhibitor[roll_.one_in(2) ? t : any_transition()][p] = roll_.between(1, 3);
      break;
    case 1:
      ++net_.input[t][p];
      break;
    case 2:
      ++net_.output[t][p];
      break;
    case 3:
      ++net_.input[t][p];
      ++net_.output[t][p];
      break;
    default:
      ++net_.initial[p];
    }
  }

private:
  std::size_t any_place() { return roll_.below(net_.places()); }
  std::size_t any_transition() { return roll_.below(net_.transitions()); }
  token_count any_weight() { return roll_.one_in(4) ? 2 : 1; }

  std::size_t add_place(token_count tokens = 0) {
    net_.initial.push_back(tokens);
    for (auto* arcs : {&net_.input, &net_.output, &net_.inhibitor})
      for (marking& row : *arcs)
        row.push_back(0);
    return net_.places() - 1;
  }

  std::size_t add_transition() {
    for (auto* arcs : {&net_.input, &net_.output, &net_.inhibitor})
      arcs->emplace_back(net_.places());
    return net_.transitions() - 1;
  }

  std::size_t add_move(std::size_t from, std::size_t to) {
    const std::size_t t = add_transition();
    net_.input[t][from] = net_.output[t][to] = 1;
    return t;
  }

  /// Its outputs come a step later, perhaps after a choice.
  void split_transition() {
    const std::size_t first = any_transition();
    const std::size_t between = add_place();
    const std::size_t second = add_transition();
    std::swap(net_.output[first], net_.output[second]);
    net_.input[second][between] = any_weight();
    net_.output[first][between] = net_.input[second][between] * any_weight();
    if (roll_.one_in(3)) {
      const std::size_t other = add_move(between, roll_.below(between));
      net_.input[other][between] = net_.input[second][between];
    }
  }

  /// Its tokens take a step before some or all consumers can have them.
  void split_place() {
    const std::size_t early = any_place();
    const std::size_t late = add_place();
    const bool all = roll_.one_in(2);
    for (marking& inputs : net_.input)
      if (all || roll_.one_in(2))
        std::swap(inputs[early], inputs[late]);
    add_move(early, late);
  }

  void free_cycle() {
    const std::size_t home = any_place();
    std::size_t last = home;
    for (std::size_t count = roll_.between(1, 2); count > 0; --count) {
      const std::size_t next = add_place(roll_.one_in(4) ? 1 : 0);
      for (std::size_t t = 0; t < net_.transitions(); ++t)
        if (auto& arcs = roll_.one_in(2) ? net_.input[t] : net_.output[t]; roll_.one_in(3))
          std::swap(arcs[home], arcs[next]);
      add_move(std::exchange(last, next), next);
    }
    add_move(last, home);
  }

  void copy_place() {
    const std::size_t source = any_place();
    const token_count times = any_weight();
    const std::size_t copy = add_place(net_.initial[source] * times + roll_.below(2));
    for (auto* arcs : {&net_.input, &net_.output})
      for (marking& row : *arcs)
        row[copy] = row[source] * times;
  }

  void copy_transition() {
    const std::size_t source = any_transition();
    const std::size_t copy = add_transition();
    for (auto* arcs : {&net_.input, &net_.output, &net_.inhibitor})
      (*arcs)[copy] = (*arcs)[source];
    if (roll_.one_in(3))
      net_.output[copy][any_place()] = 0;
    if (roll_.one_in(6))
      net_.output[copy] = net_.input[copy];
  }

  void shortcut() {
    const std::size_t first = any_transition();
    const std::size_t second = any_transition();
    const std::size_t both = add_transition();
    for (std::size_t p = 0; p < net_.places(); ++p) {
      const token_count passed = std::min(net_.output[first][p], net_.input[second][p]);
      net_.input[both][p] = net_.input[first][p] + net_.input[second][p] - passed;
      net_.output[both][p] = net_.output[first][p] + net_.output[second][p] - passed;
    }
  }

  void complement() {
    const std::size_t source = any_place();
    const std::size_t room = add_place(roll_.between(1, 3));
    for (std::size_t t = 0; t < net_.transitions(); ++t) {
      const token_count read = std::min(net_.input[t][source], net_.output[t][source]);
      net_.input[t][room] = net_.output[t][source] - read;
      net_.output[t][room] = net_.input[t][source] - read;
    }
  }

  void tested_constant() {
    const std::size_t p = add_place(roll_.below(3));
    const std::size_t reader = any_transition();
    net_.input[reader][p] = net_.output[reader][p] = any_weight();
    net_.inhibitor[any_transition()][p] = roll_.below(4);
  }

  void opening_step() {
    const std::size_t target = any_place();
    add_move(add_place(any_weight()), target);
  }

  void start_signal() {
    marking tokens = std::exchange(net_.initial, marking(net_.places()));
    const std::size_t signal = add_place(1);
    const std::size_t start = add_transition();
    tokens.push_back(0);
    net_.input[start][signal] = 1;
    net_.output[start] = tokens;
  }

  model& net_;
  dice& roll_;
};

} // namespace

model random_reducible_model(dice& roll) {
  model net = roll.one_in(2) ? random_model(roll, 5, 5) : random_machines(roll);
  planter garden(net, roll);
  for (std::size_t count = roll.between(1, 3); count > 0; --count) {
    garden.plant();
    if (roll.one_in(3))
      garden.disturb();
  }
  return net;
}

} // namespace test
