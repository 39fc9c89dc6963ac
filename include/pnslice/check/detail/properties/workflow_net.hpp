// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/check/problem.hpp>
#include <pnslice/graph/extract.hpp>
#include <pnslice/logic/formula.hpp>

#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

namespace pnslice::detail {

/// A net with one place that nothing feeds, one that feeds nothing, and each node on a path from
/// the first to the second. Inhibitor arcs are no part of a path.
struct workflow_net {
  place_id source;
  place_id sink;

  /// Or why it is none.
  [[nodiscard]] static std::variant<workflow_net, std::string> of(const petri_net& net) {
    std::array<std::vector<place_id>, 2> ends;
    for (const place_id p : places(net)) {
      std::array<bool, 2> has_arc{};
      net.for_each_producer(p, [&](transition_id /*t*/, token_count /*n*/) { has_arc[0] = true; });
      net.for_each_consumer(p, [&](transition_id /*t*/, token_count /*n*/) { has_arc[1] = true; });
      for (const std::size_t side : {0U, 1U})
        if (!has_arc.at(side))
          ends.at(side).push_back(p);
    }
    for (const std::size_t side : {0U, 1U}) {
      const std::vector<place_id>& found = ends.at(side);
      const std::string kind = side == 0 ? "source" : "sink";
      if (found.size() != 1)
        return found.empty() ? "it has no " + kind + " place"
                             : quote(net.id(found[0])) + " and " + quote(net.id(found[1])) +
                                   " are both " + kind + " places";
    }
    for (const std::size_t side : {0U, 1U})
      if (const auto id = first_apart(net, ends.at(side)[0], side == 0))
        return quote(*id) + " is on no path from the source to the sink";
    return workflow_net{ends[0][0], ends[1][0]};
  }

  [[nodiscard]] marking start(const petri_net& net) const {
    marking tokens(net.place_count());
    tokens[index(source)] = 1;
    return tokens;
  }

  [[nodiscard]] formula is_finished() const {
    return formula::compare({{sink}}, comparison::at_least, 1);
  }

  [[nodiscard]] formula leaves_tokens(const petri_net& net) const {
    std::vector<term> all;
    for (const place_id p : places(net))
      all.push_back({p});
    return is_finished() && formula::compare(std::move(all), comparison::at_least, 2);
  }

  /// Empty if the net starts as soundness has it.
  [[nodiscard]] std::string warning_about_start(const petri_net& net) const {
    return initial_marking(net) == start(net)
               ? ""
               : "soundness is judged from one token on the source place " + quote(net.id(source)) +
                     ", which is not the net's initial marking";
  }

  void note_stranded(verdict& found, const marking& tokens) const {
    for (std::uint32_t p = 0; p < tokens.size(); ++p)
      if (const token_count due = p == index(sink) ? 1 : 0; tokens[p] > due) {
        found.culprits.emplace_back(place_id{p});
        found.stranded.emplace_back(place_id{p}, tokens[p] - due);
      }
  }

  /// Settles `sound` for a net that is none.
  [[nodiscard]] static std::optional<workflow_net> of(problem& asked) {
    const auto ends = of(asked.net());
    if (const auto* found = std::get_if<workflow_net>(&ends))
      return *found;
    asked.settle(0, {.value = not_applicable{},
                     .techniques = "TOPOLOGICAL",
                     .cause = "it is no workflow net: " + std::get<std::string>(ends)});
    return std::nullopt;
  }

private:
  static std::optional<std::string_view> first_apart(const petri_net& net, place_id from,
                                                     bool forward) {
    std::vector<bool> has_place(net.place_count());
    std::vector<bool> has_transition(net.transition_count());
    std::vector<place_id> open;
    const auto visit_place = [&](place_id p, token_count /*weight*/) {
      if (!has_place[index(p)])
        open.push_back(p);
      has_place[index(p)] = true;
    };
    const auto visit_transition = [&](transition_id t, token_count /*weight*/) {
      if (!has_transition[index(t)])
        forward ? net.for_each_output(t, visit_place) : net.for_each_input(t, visit_place);
      has_transition[index(t)] = true;
    };
    for (visit_place(from, 1); !open.empty();) {
      const place_id p = open.back();
      open.pop_back();
      forward ? net.for_each_consumer(p, visit_transition)
              : net.for_each_producer(p, visit_transition);
    }
    for (const transition_id t : transitions(net))
      if (!has_transition[index(t)])
        return net.id(t);
    for (const place_id p : places(net))
      if (!has_place[index(p)])
        return net.id(p);
    return std::nullopt;
  }
};

} // namespace pnslice::detail
