// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/graph/net_builder.hpp>
#include <pnslice/io/detail/bytes/json_parser.hpp>
#include <pnslice/workflow/detail/map_writer.hpp>

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace pnslice::detail {

/// A `map.json`, as read. Whatever is malformed throws input_error.
class stored_map {
public:
  /// The part of the original; its transitions have the names of the steps for ids.
  petri_net original;
  reduction_map way_back;
  /// The task's transitions, without arcs. Those of the reduced net come first.
  petri_net task;
  std::size_t reduced_transitions = 0;
  std::optional<formula> goal;
  /// By step, where that would not read back as it is.
  std::map<std::string, std::string> spellings;

  stored_map(std::string_view text, const std::string& file_name) {
    const tree root = parse_json(text, file_name);
    try {
      if (const std::string& version = root.get_child("version").data();
          version != std::to_string(witness_map_version))
        throw input_error("it has version " + quote(version) + "; upgrade pnslice to read it");
      read_original(root);
      read_sequences(root);
      read_task(root);
      if (const std::string& given = root.get_child("goal").data(); given != "null")
        goal = parse_formula(original, given, "goal", lola_task_reading);

    } catch (const std::runtime_error& failure) {
      throw input_error(file_name + ": cannot read the map: " + failure.what());
    }
  }

private:
  using tree = boost::property_tree::ptree;

  static const tree& item(const tree& list, std::size_t position) {
    if (position >= list.size())
      throw input_error("a list is too short");
    return std::next(list.begin(), static_cast<std::ptrdiff_t>(position))->second;
  }

  static std::uint64_t number(const tree& value) {
    if (const auto parsed = parse_number<std::uint64_t>(value.data()))
      return *parsed;
    throw input_error(quote(value.data()) + " is no whole number");
  }

  static std::size_t number_below(std::size_t count, const tree& value) {
    if (number(value) >= count)
      throw input_error("it refers to item " + value.data() + ", which is not there");
    return number(value);
  }

  [[nodiscard]] std::vector<place_arcs> arcs_in(const tree& owner) const {
    std::vector<place_arcs> all;
    for (const auto& [key, arcs] : owner.get_child("arcs"))
      all.push_back({to_id<place_id>(number_below(place_count_, item(arcs, 0))),
                     number(item(arcs, 1)), number(item(arcs, 2)), number(item(arcs, 3))});
    return all;
  }

  [[nodiscard]] recipe sequence(const tree& value) const {
    return sequences_[number_below(sequences_.size(), value)];
  }

  void read_original(const tree& root) {
    net_builder builder;
    for (const auto& [key, place] : root.get_child("places"))
      builder.add_place(item(place, 0).data(), number(item(place, 1)));
    place_count_ = root.get_child("places").size();
    for (const auto& [key, given] : root.get_child("sequences")) {
      if (given.count("step") == 0)
        continue;
      const transition_id t = builder.add_transition(given.get_child("step").data());
      if (const auto spelling = given.get_child_optional("spelling"))
        spellings[given.get_child("step").data()] = spelling->data();
      for (const place_arcs& each : arcs_in(given)) {
        builder.add_arc(each.place, t, each.takes);
        builder.add_arc(t, each.place, each.gives);
        if (each.inhibits != 0)
          builder.add_inhibitor_arc(each.place, t, each.inhibits);
      }
    }
    original = std::move(builder).build();
  }

  void read_sequences(const tree& root) {
    recipe_book& book = way_back.parts_.recipes = recipe_book(original.transition_count());
    std::uint32_t steps = 0;
    for (const auto& [key, given] : root.get_child("sequences")) {
      std::optional<recipe> made;
      if (given.count("step") != 0)
        made = recipe{steps++};
      else if (given.count("repeat") == 0)
        made = book.joined(sequence(given.get_child("first")), sequence(given.get_child("then")));
      else if (const std::uint64_t times = number(given.get_child("times")); times != 0)
        made = book.repeated(sequence(given.get_child("repeat")), times);
      if (!made)
        throw input_error("a sequence is empty or too long");
      sequences_.push_back(*made);
    }
  }

  void read_task(const tree& root) {
    detail::way_back& parts = way_back.parts_;
    net_builder builder;
    for (const auto& [key, given] : root.get_child("transitions")) {
      const transition_id t = builder.add_transition(item(given, 0).data());
      if (item(given, 1).data() == "null")
        continue;
      if (index(t) != reduced_transitions++)
        throw input_error("a transition without a sequence comes before one with");
      parts.transitions.push_back(sequence(item(given, 1)));
    }
    task = std::move(builder).build();
    for (const auto& [key, given] : root.get_child("opening"))
      parts.opening.push_back(sequence(given));
    for (const auto& [key, given] : root.get_child("closing"))
      parts.postponed.push_back({arcs_in(given), sequence(given.get_child("sequence"))});
    parts.seeks_deadlock = root.get<bool>("seeks_deadlock");
  }

  std::size_t place_count_ = 0;
  std::vector<recipe> sequences_;
};

} // namespace pnslice::detail
