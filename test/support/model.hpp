// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/firing.hpp>
#include <pnslice/graph/petri_net.hpp>
#include <pnslice/graph/slice.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <random>
#include <string>
#include <string_view>
#include <vector>

namespace test {

using pnslice::marking;
using pnslice::token_count;

/// Seeded, and the same with every standard library.
class dice {
public:
  explicit dice(unsigned seed) : engine_(seed) {}
  std::size_t below(std::size_t bound) { return engine_() % bound; }
  std::size_t between(std::size_t least, std::size_t most) {
    return least + below(most - least + 1);
  }
  bool one_in(std::size_t odds) { return below(odds) == 0; }

private:
  std::mt19937 engine_;
};

/// A net as plain matrices, [transition][place], with a firing rule that shares no code with the
/// library.
struct model {
  marking initial;
  std::vector<marking> input;
  std::vector<marking> output;
  std::vector<marking> inhibitor;

  [[nodiscard]] std::size_t places() const { return initial.size(); }
  [[nodiscard]] std::size_t transitions() const { return input.size(); }
  [[nodiscard]] bool raises(std::size_t t, std::size_t p) const {
    return output[t][p] > input[t][p];
  }
  [[nodiscard]] bool lowers(std::size_t t, std::size_t p) const {
    return output[t][p] < input[t][p];
  }
  /// Nothing if `t` is not enabled.
  [[nodiscard]] std::optional<marking> fired(marking tokens, std::size_t t) const;

  friend bool operator==(const model&, const model&) = default;
};

struct state_graph {
  struct step {
    std::size_t transition;
    std::size_t target;
  };
  /// In breadth-first order.
  std::vector<marking> states;
  std::vector<std::vector<step>> steps;
};

/// Nothing if there are more than `most` states.
[[nodiscard]] std::optional<state_graph> explore(const model& net, std::size_t most = 400);

/// With weights, read arcs, inhibitor arcs, and now and then a transition without inputs.
[[nodiscard]] model random_model(dice& roll, std::size_t most_places = 8,
                                 std::size_t most_transitions = 8);

/// A few state machines that synchronise, test each other and share a counter. Such nets run far
/// longer than random_model's, and have true concurrency.
[[nodiscard]] model random_machines(dice& roll);

/// Nodes are called p0, t0 and so on.
[[nodiscard]] pnslice::petri_net to_net(const model& net);
/// Transitions t and t + 3 share a label.
[[nodiscard]] pnslice::petri_net with_repeated_labels(const pnslice::petri_net& net);
[[nodiscard]] model to_model(const pnslice::petri_net& net);

/// From text such as "p=2 q; t: 2*p !q -> r; u: ->", where `!` marks an inhibitor arc.
[[nodiscard]] pnslice::petri_net make_net(std::string_view text);
/// The inverse of make_net.
[[nodiscard]] std::string describe(const pnslice::petri_net& net);
/// Such as "p q, t".
[[nodiscard]] std::string describe(const pnslice::petri_net& net, const pnslice::slice& nodes);
/// The same arcs, tokens, ids, names, labels and positions, in the same order.
[[nodiscard]] bool identical(const pnslice::petri_net& a, const pnslice::petri_net& b);

/// p0 -> t0 -> p1 -> ..., with a token on p0.
[[nodiscard]] pnslice::petri_net chain(std::size_t transitions);

} // namespace test
