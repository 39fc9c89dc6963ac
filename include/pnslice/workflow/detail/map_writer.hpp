// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/io/detail/bytes/json_text.hpp>
#include <pnslice/io/task.hpp>
#include <pnslice/logic/text.hpp>
#include <pnslice/reduce/reduced_net.hpp>

#include <fmt/ranges.h>

#include <cstddef>
#include <functional>
#include <map>
#include <span>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

namespace pnslice::detail {

inline constexpr int witness_map_version = 1;

/// Writes the part of the original that a lifted run can touch; docs/formats.md has the layout.
class map_writer {
public:
  map_writer(const petri_net& original, const reduction_map& way_back,
             std::function<std::string(transition_id)> step_of,
             std::function<std::string(transition_id)> spelling_of)
      : net_(original), parts_(way_back.parts_), step_of_(std::move(step_of)),
        spelling_of_(std::move(spelling_of)), speller_(original) {}

  [[nodiscard]] std::string write(const formula& f, const checking_task& task) && {
    std::vector<std::string> steps;
    for (std::size_t t = 0; t < task.transitions.size(); ++t)
      steps.push_back(fmt::format("[{}, {}]", json_quoted(task.transitions[t]),
                                  t < parts_.transitions.size()
                                      ? std::to_string(number_of(parts_.transitions[t]))
                                      : "null"));
    std::vector<std::size_t> opening;
    for (const recipe each : parts_.opening)
      opening.push_back(number_of(each));
    std::vector<std::string> closing;
    for (const auto& late : parts_.postponed)
      closing.push_back(fmt::format(R"({{"sequence": {}, "arcs": {}}})", number_of(late.source),
                                    arcs_text(late.arcs)));
    const std::string goal = goal_text(f);
    std::vector<std::string> places;
    for (const place_id p : places_)
      places.push_back(fmt::format("[{}, {}]", json_quoted(net_.id(p)), net_.initial_tokens(p)));
    return fmt::format("{{\"version\": {},\n\"places\": [{}],\n\"sequences\": [\n{}],\n"
                       "\"transitions\": [{}],\n\"opening\": [{}],\n\"closing\": [{}],\n"
                       "\"seeks_deadlock\": {},\n\"goal\": {}}}\n",
                       witness_map_version, fmt::join(places, ", "), fmt::join(sequences_, ",\n"),
                       fmt::join(steps, ", "), fmt::join(opening, ", "), fmt::join(closing, ", "),
                       parts_.seeks_deadlock, goal);
  }

private:
  std::size_t number_of(place_id p) {
    const auto [found, is_new] = place_numbers_.emplace(p, places_.size());
    if (is_new)
      places_.push_back(p);
    return found->second;
  }

  std::string arcs_text(std::span<const place_arcs> arcs) {
    std::vector<std::string> texts;
    for (const place_arcs& each : arcs)
      texts.push_back(fmt::format("[{}, {}, {}, {}]", number_of(each.place), each.takes, each.gives,
                                  each.inhibits));
    return fmt::format("[{}]", fmt::join(texts, ", "));
  }

  std::string transition_text(transition_id t) {
    std::map<place_id, place_arcs> by_place;
    net_.for_each_input(t, [&](place_id p, token_count n) { by_place[p].takes = n; });
    net_.for_each_output(t, [&](place_id p, token_count n) { by_place[p].gives = n; });
    net_.for_each_inhibitor(t, [&](place_id p, token_count n) { by_place[p].inhibits = n; });
    std::vector<place_arcs> arcs;
    arcs.reserve(by_place.size());
    for (const auto& [p, each] : by_place)
      arcs.push_back({p, each.takes, each.gives, each.inhibits});
    const std::string step = step_of_ ? step_of_(t) : std::string(net_.id(t));
    const std::string usual = step == net_.id(t) ? speller_.among_its_kind(t) : step;
    const std::string spelling = spelling_of_ ? spelling_of_(t) : usual;
    return fmt::format(R"({{"step": {}, {}"arcs": {}}})", json_quoted(step),
                       spelling == step ? "" : R"("spelling": )" + json_quoted(spelling) + ", ",
                       arcs_text(arcs));
  }

  /// Writes its parts first. They can be nested millions deep.
  std::size_t number_of(recipe whole) {
    const recipe_book& book = parts_.recipes;
    for (std::vector open{whole}; !open.empty();) {
      const recipe next = open.back();
      if (numbers_.contains(next)) {
        open.pop_back();
        continue;
      }
      if (book.is_single(next)) {
        sequences_.push_back(transition_text(book.last_of(next)));
      } else if (const recipe_book::node& made = book.at(next);
                 !numbers_.contains(made.first) || !numbers_.contains(made.second)) {
        open.insert(open.end(), {made.second, made.first});
        continue;
      } else {
        sequences_.push_back(made.times == 0
                                 ? fmt::format(R"({{"first": {}, "then": {}}})",
                                               numbers_[made.first], numbers_[made.second])
                                 : fmt::format(R"({{"repeat": {}, "times": {}}})",
                                               numbers_[made.first], made.times));
      }
      numbers_[next] = sequences_.size() - 1;
    }
    return numbers_[whole];
  }

  /// Whether the net is dead cannot be told from a part of it.
  std::string goal_text(const formula& f) {
    if (fragment_of(f) != fragment::reachability || mentions(f, formula::op::deadlock))
      return "null";
    const formula goal = over_places(net_, goal_of(f).goal);
    for (const place_id p : support(net_, goal))
      number_of(p);
    return json_quoted(format_formula(net_, goal, node_naming::ids));
  }

  const petri_net& net_;
  const way_back& parts_;
  std::function<std::string(transition_id)> step_of_;
  std::function<std::string(transition_id)> spelling_of_;
  node_speller<petri_net> speller_;
  std::vector<place_id> places_;
  std::unordered_map<place_id, std::size_t> place_numbers_;
  std::vector<std::string> sequences_;
  std::unordered_map<recipe, std::size_t> numbers_;
};

} // namespace pnslice::detail
