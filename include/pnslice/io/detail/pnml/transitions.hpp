// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/io/detail/pnml/context.hpp>
#include <pnslice/io/detail/pnml/nodes.hpp>

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace pnslice::detail::pnml {

struct transition_element {
  node_fields fields;
  /// It has a delay drawn at random, and is not immediate.
  bool timed = false;
  std::string_view priority{};
  /// What the dialect takes for a missing priority.
  double usual_priority = 0;
  bool urgent = false;
  std::string_view rate{};
  std::vector<std::string> notes{};
  /// Texts that may be rates or guards.
  std::vector<std::string_view> expressions{};

  void record(feature_log& features, transition_id t) const {
    const auto level = priority.empty() ? usual_priority : parse_coordinate(priority);
    if (!level)
      features.note_unknown_order();
    features.set_rank(t, {!timed, timed ? 0 : level.value_or(0)});
    if (urgent)
      features.known().urgent.insert(t);
    for (const std::string& note : notes)
      features.add_note(t, note);
    if (!rate.empty() && (timed || parse_coordinate(rate) != 1.0))
      features.add_note(t, fmt::format("{} {}", timed ? "rate" : "weight", rate));
    if (level != usual_priority)
      features.add_note(t, fmt::format("priority {}", priority));
    features.add_expression(t, rate);
    for (const std::string_view text : expressions)
      features.add_expression(t, text);
  }
};

/// Reads transitions, and warns once their timing or priorities would keep some from firing.
class transition_reader {
public:
  explicit transition_reader(context& file) : file_(file) {}

  [[nodiscard]] transition_element read(xml_element element) {
    current_ = {};
    element.for_each_attribute([&](std::string_view key, std::string_view value) {
      if (!current_.fields.take_attribute(key, value))
        read_attribute(element, key, trim(value));
    });
    element.for_each_child([&](xml_element label) {
      const std::string_view name = label.name();
      if (!is_one_of(name, "name", "graphics", "condition"))
        gather_expressions(label);
      if (name == "toolspecific" && label.attribute("tool") == "StochasticPetriNet")
        read_stochastic_properties(label);
      else if (!current_.fields.take_label(file_, label, name))
        read_label(label, name);
    });
    note_if(current_.timed, extras_log::rates);
    if (current_.timed) // Priorities order immediate transitions only.
      current_.priority = {};
    const precedence rank{current_.timed, current_.priority};
    if (!first_rank_)
      first_rank_ = rank;
    else if (rank.timed != first_rank_->timed)
      warn_of_lost_order(
          element, "immediate transitions have priority over timed ones in this stochastic net");
    else if (rank.priority != first_rank_->priority)
      warn_of_lost_order(element, "the transitions have unequal priorities");
    return std::move(current_);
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
    file_.draft().warn_of_dropping(
        at.where(), what + "; priorities are dropped, so the net as read allows more");
  }

  void set_rate(std::string_view text) {
    current_.rate = text;
    // Editors give a transition the rate or weight 1 unasked.
    note_if(!text.empty() && parse_coordinate(text) != 1.0, extras_log::rates);
  }

  void read_attribute(xml_element element, std::string_view key, std::string_view value) {
    if (key == "guard") {
      if (!is_one_of(value, "", "true"))
        refuse_data(element, "this transition has the guard " + quote(value));
    } else if (key == "urgent") {
      if (value == "false")
        return;
      current_.urgent = true;
      current_.notes.emplace_back("urgent");
      file_.note_time(element, "this transition is urgent");
    } else if (key == "priority") {
      current_.priority = value;
    } else if (key == "player") {
      note_if(value != "0", "players");
      if (value != "0")
        file_.draft().warn_of_dropping(element.where(),
                                       "the net is a game; its players are ignored");
    } else if (is_one_of(key, "invisible", "silent")) {
      note_if(value == "true", extras_log::silent_steps);
    } else if (key == "weight") {
      set_rate(value);
    } else if (key == "distribution") {
      const std::string_view delay = file_.constant_value(element.attribute("value").value_or(""));
      current_.urgent = current_.urgent || (value == "constant" && parse_coordinate(delay) == 0.0);
    } else if (!is_one_of(key, "infiniteServer", "firingMode", "value")) {
      if (may_be_expression(key))
        current_.expressions.push_back(value);
      file_.other_attribute(element, key, "transition");
    }
  }

  void read_label(xml_element label, std::string_view name) {
    if (name == "timed") {
      current_.timed = file_.caption(label) == "true";
      current_.usual_priority = file_.is_pipe() ? 1 : 0;
    } else if (name == "priority") {
      current_.priority = file_.caption(label);
      current_.usual_priority = file_.is_pipe() ? 1 : 0;
    } else if (name == "rate") {
      set_rate(file_.caption(label));
    } else if (is_one_of(name, "silent", "invisible")) {
      note_if(file_.is_set(label), extras_log::silent_steps);
    } else if (name == "type") {
      label.fail("a transition with a type, such as XOR, is not supported");
    } else if (name != "infiniteServer" && (!is_timing(name) || read_delay(label))) {
      file_.other_label(label, "transition");
    }
  }

  /// Tina writes an interval in MathML. Returns false for [0,w[, which is no delay.
  bool read_delay(xml_element delay) {
    const auto interval = delay.name() == "delay" ? delay.child("interval") : std::nullopt;
    std::vector<std::string_view> ends;
    if (interval)
      interval->for_each_child([&](xml_element end) {
        ends.push_back(end.name() == "infinity" ? "infty" : end.text());
      });
    if (ends.size() != 2) {
      current_.urgent = true; // For all that we know.
      return true;
    }
    const std::string_view closure = interval->attribute("closure").value_or("closed");
    const bool is_endless = ends[1] == "infty";
    if (closure.starts_with("closed") && ends[0] == "0" && is_endless)
      return false;
    current_.urgent =
        current_.urgent || (!is_endless && parse_coordinate(ends[1]).value_or(0) == 0);
    current_.notes.push_back(fmt::format("{}{},{}{}", closure.starts_with("closed") ? '[' : ']',
                                         ends[0], is_endless ? "w" : ends[1],
                                         closure.ends_with("closed") && !is_endless ? ']' : '['));
    return true;
  }

  /// ProM and pm4py.
  void read_stochastic_properties(xml_element properties) {
    std::string_view distribution;
    std::string_view parameters;
    properties.for_each_child([&](xml_element property) {
      const auto key = property.attribute("key");
      if (key == "distributionType")
        distribution = property.text();
      else if (key == "distributionParameters" && !property.has_children())
        parameters = property.text();
      else if (key == "priority")
        current_.priority = property.text();
      else if (key == "invisible")
        note_if(property.text() == "true", extras_log::silent_steps);
      else if (key == "weight")
        set_rate(property.text());
    });
    if (distribution.empty())
      return;
    current_.timed = distribution != "IMMEDIATE";
    current_.urgent =
        !current_.timed || parameters.find_first_of("123456789") == std::string_view::npos;
    if (!current_.timed)
      return;
    current_.rate = {}; // That was no rate.
    current_.notes.push_back(fmt::format("{} {}", distribution, parameters));
    if (distribution != "EXPONENTIAL")
      file_.features().known().timed = true;
  }

  [[nodiscard]] static bool may_be_expression(std::string_view key) {
    std::string name(key);
    for (char& c : name)
      c = to_lower(c);
    return name.starts_with("rate") || name.ends_with("rate") || contains(name, "guard") ||
           contains(name, "condition") || contains(name, "expr") || contains(name, "function") ||
           contains(name, "weight") || contains(name, "enabl");
  }

  /// Whatever a tool calls a rate or a guard may name a place.
  void gather_expressions(xml_element element, bool is_inside = false) {
    is_inside = is_inside || may_be_expression(element.name());
    element.for_each_attribute([&](std::string_view key, std::string_view value) {
      if (is_one_of(key, "key", "name") && may_be_expression(value))
        is_inside = true;
    });
    element.for_each_attribute([&](std::string_view key, std::string_view value) {
      if (is_inside || may_be_expression(key))
        current_.expressions.push_back(value);
    });
    if (is_inside && !element.has_children())
      current_.expressions.push_back(element.text());
    element.for_each_child([&](xml_element child) {
      if (child.name() != "graphics")
        gather_expressions(child, is_inside);
    });
  }

  context& file_;
  transition_element current_;
  std::optional<precedence> first_rank_;
};

} // namespace pnslice::detail::pnml
