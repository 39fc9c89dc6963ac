// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/io/detail/pnml/context.hpp>

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace pnslice::detail::pnml {

/// What places and transitions have in common.
class node_fields {
public:
  [[nodiscard]] const node_info& info() const noexcept { return info_; }

  bool take_attribute(std::string_view key, std::string_view value) {
    if (key == "id")
      info_.id = value;
    else if (key == "name")
      info_.name = value;
    else if (key == "positionX")
      x_ = value;
    else if (key == "positionY")
      y_ = value;
    else
      return false;
    if (!x_.empty() && !y_.empty())
      info_.position = parse_point(x_, y_);
    return true;
  }

  bool take_label(context& file, xml_element label, std::string_view name) {
    if (name == "name") {
      info_.name = file.caption(label);
    } else if (name == "label") {
      info_.label = file.caption(label);
    } else if (name == "graphics") {
      label.for_each_child([&](xml_element child) {
        if (child.name() == "position")
          info_.position =
              parse_point(child.attribute("x").value_or(""), child.attribute("y").value_or(""));
      });
    } else if (name == "toolspecific") {
      if (label.attribute("tool") == "pnslice")
        label.store_once(annotation_);
      note_tool_data(file.extras(), label);
    } else {
      return false;
    }
    return true;
  }

  void annotate(context& file, node_id node) const {
    if (annotation_)
      file.read_annotation(*annotation_, node);
  }

private:
  node_info info_;
  std::string_view x_;
  std::string_view y_;
  std::optional<xml_element> annotation_;
};

struct place_element {
  node_fields fields;
  token_count tokens = 0;
  std::optional<token_count> capacity;
};

[[nodiscard]] inline place_element read_place(context& file, xml_element element) {
  place_element place;
  std::optional<token_count> tokens;
  std::optional<xml_element> marking;
  std::optional<xml_element> capacity;
  element.for_each_attribute([&](std::string_view key, std::string_view value) {
    if (place.fields.take_attribute(key, value))
      return;
    if (key == "initialMarking") {
      file.note_tapaal();
      tokens = file.count(element, value, "marking");
    } else if (key == "invariant") {
      if (!is_one_of(without_blanks(value), "<inf", ""))
        refuse_timed(element, "this place has the invariant " + quote(value));
    } else {
      file.other_attribute(element, key, "place");
    }
  });
  element.for_each_child([&](xml_element label) {
    const std::string_view name = label.name();
    if (place.fields.take_label(file, label, name))
      return;
    if (name == "initialMarking")
      label.store_once(marking);
    else if (name == "capacity")
      label.store_once(capacity);
    else if (file.is_declared_uncoloured() && tokens && is_one_of(name, "type", "hlinitialMarking"))
      return;
    else if (name == "type")
      refuse_coloured(label, "this place has a type");
    else
      file.other_label(label, "place");
  });
  if (const auto labelled = marking ? file.count(*marking, "marking") : std::nullopt) {
    if (tokens && tokens != labelled)
      marking->fail("the place has two different initial markings");
    tokens = labelled;
  }
  place.tokens = tokens.value_or(0);
  if (const auto bound = capacity ? file.count(*capacity, "capacity") : std::nullopt;
      bound != token_count{0})
    place.capacity = bound; // 0 stands for no bound.
  return place;
}

/// Reads transitions, and warns once their timing or priorities would keep some from firing.
class transition_reader {
public:
  explicit transition_reader(context& file) : file_(file) {}

  [[nodiscard]] node_fields read(xml_element element) {
    node_fields fields;
    precedence rank;
    element.for_each_attribute([&](std::string_view key, std::string_view value) {
      if (!fields.take_attribute(key, value))
        read_attribute(element, key, trim(value), rank);
    });
    element.for_each_child([&](xml_element label) {
      const std::string_view name = label.name();
      if (name == "toolspecific" && label.attribute("tool") == "StochasticPetriNet")
        read_stochastic_properties(label, rank);
      else if (!fields.take_label(file_, label, name))
        read_label(label, name, rank);
    });
    note_if(rank.timed, extras_log::rates);
    if (rank.timed) // Priorities order immediate transitions only.
      rank.priority = {};
    if (!first_rank_)
      first_rank_ = rank;
    else if (rank.timed != first_rank_->timed)
      warn_of_lost_order(
          element, "immediate transitions have priority over timed ones in this stochastic net");
    else if (rank.priority != first_rank_->priority)
      warn_of_lost_order(element, "the transitions have unequal priorities");
    return fields;
  }

private:
  struct precedence {
    bool timed = false;
    std::string_view priority;
  };

  void note_if(bool present, std::string_view what) {
    if (present)
      file_.extras().add_pending(what);
  }

  void warn_of_lost_order(xml_element at, const std::string& what) {
    file_.extras().add(extras_log::priorities);
    file_.draft().warn(at.where(),
                       what + "; priorities are dropped, so the net as read allows more");
  }

  void read_attribute(xml_element element, std::string_view key, std::string_view value,
                      precedence& rank) {
    if (key == "guard") {
      if (!is_one_of(value, "", "true"))
        refuse_data(element, "this transition has the guard " + quote(value));
    } else if (key == "urgent") {
      if (value != "false")
        refuse_timed(element, "this transition is urgent");
    } else if (key == "priority") {
      rank.priority = value;
    } else if (key == "player") {
      note_if(value != "0", "players");
      if (value != "0")
        file_.draft().warn(element.where(), "the net is a game; its players are ignored");
    } else if (is_one_of(key, "invisible", "silent")) {
      note_if(value == "true", extras_log::silent_steps);
    } else if (key == "weight") {
      note_if(!is_one(value), extras_log::rates);
    } else if (!is_one_of(key, "infiniteServer", "firingMode", "distribution", "value")) {
      file_.other_attribute(element, key, "transition");
    }
  }

  void read_label(xml_element label, std::string_view name, precedence& rank) {
    if (name == "timed")
      rank.timed = file_.caption(label) == "true";
    else if (name == "priority")
      rank.priority = file_.caption(label);
    else if (name == "rate")
      note_if(!is_one(file_.caption(label)), extras_log::rates);
    else if (is_one_of(name, "silent", "invisible"))
      note_if(file_.is_set(label), extras_log::silent_steps);
    else if (name == "type")
      label.fail("a transition with a type, such as XOR, is not supported");
    else if (name != "infiniteServer" && !(name == "delay" && is_unbounded(label)))
      file_.other_label(label, "transition");
  }

  /// The rate or weight that editors give a transition unasked.
  [[nodiscard]] static bool is_one(std::string_view number) {
    return number.empty() || parse_coordinate(number) == 1.0;
  }

  /// Whether a delay of Tina's is the MathML for [0,w[.
  [[nodiscard]] static bool is_unbounded(xml_element delay) {
    const auto interval = delay.child("interval");
    if (!interval || !interval->attribute("closure").value_or("closed").starts_with("closed"))
      return false;
    std::vector<std::string_view> ends;
    interval->for_each_child(
        [&](xml_element end) { ends.push_back(end.name() == "infinity" ? "infty" : end.text()); });
    return ends.size() == 2 && ends[0] == "0" && ends[1] == "infty";
  }

  /// ProM and pm4py.
  void read_stochastic_properties(xml_element properties, precedence& rank) {
    properties.for_each_child([&](xml_element property) {
      const auto key = property.attribute("key");
      if (key == "distributionType")
        rank.timed = property.text() != "IMMEDIATE";
      else if (key == "priority")
        rank.priority = property.text();
      else if (key == "invisible")
        note_if(property.text() == "true", extras_log::silent_steps);
      else if (key == "weight")
        note_if(!is_one(property.text()), extras_log::rates);
    });
  }

  context& file_;
  std::optional<precedence> first_rank_;
};

} // namespace pnslice::detail::pnml
