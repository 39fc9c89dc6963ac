// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/io/detail/reading/net_draft.hpp>
#include <pnslice/io/detail/reading/unknown_data.hpp>
#include <pnslice/io/detail/xml/xml.hpp>

#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace pnslice::detail::pnml {

/// An element or an attribute that only says how something looks, or describes it to people.
[[nodiscard]] constexpr bool is_cosmetic(std::string_view name) noexcept {
  return is_one_of(name, "graphics", "name", "description", "documentation", "comment", "color",
                   "colour", "displayName", "angle", "orientation", "placeHolder") ||
         contains(name, "Offset");
}

/// What a label such as `priority` says, wherever in it that stands. Where it has several values,
/// this is their source, lest they pass for none.
[[nodiscard]] inline std::string_view setting_of(xml_element label) {
  if (const auto value = label.attribute("value"); value || !label.has_children())
    return value ? trim(*value) : label.text();
  std::string_view found;
  std::size_t count = 0;
  label.for_each_child([&](xml_element child) {
    if (is_one_of(child.name(), "graphics", "toolspecific"))
      return;
    if (const std::string_view inner = setting_of(child); !inner.empty() && inner != found) {
      found = inner;
      ++count;
    }
  });
  return count > 1 || label.has_loose_text() ? trim(*label.content_span()) : found;
}

/// Goes through `toolspecific` and unknown data. What may bear on behaviour is a loss in other
/// formats, and what looks as if it does keeps the bare net from being checked.
class foreign_data {
public:
  explicit foreign_data(net_draft& draft) : draft_(draft) {}

  void read_tool_data(xml_element toolspecific, std::string_view owner) {
    const std::string_view tool = toolspecific.attribute("tool").value_or("");
    // NUPN units state facts that follow from the net.
    if (is_one_of(tool, "pnslice", "nupn") || contains(tool, "diagraminfo"))
      return;
    const auto lose = [&](std::string_view name) {
      std::string what = "toolspecific " + quote(name) + " of " + quote(tool);
      draft_.extras().add_pending(what);
      return what;
    };
    toolspecific.for_each_attribute([&](std::string_view key, std::string_view value) {
      if (!is_one_of(key, "tool", "version", "activity", "localNodeID", "rateDefinition",
                     "markingDefinition") &&
          !key.starts_with("xml") && !is_editor_state(key))
        judge(toolspecific, lose(key), key, value, owner);
    });
    toolspecific.for_each_child([&](xml_element child) {
      if (is_editor_state(child.name()) || is_default_setting(child))
        return;
      if (const std::string what = lose(child.name()); !is_no_firing_rule(tool, child.name()))
        judge_all(child, what, owner);
    });
    if (toolspecific.has_children() ? toolspecific.has_loose_text() : !toolspecific.text().empty())
      judge(toolspecific, lose("text"), setting_of(toolspecific), setting_of(toolspecific), owner);
  }

  void read_element(xml_element element, std::string_view owner) {
    const std::string what = "the element " + quote(element.name());
    if (!is_layout(element.name()))
      pass_over(element, what, owner, judge_all(element, what, owner));
  }

  void read_attribute(xml_element at, std::string_view key, std::string_view value,
                      std::string_view owner) {
    if (is_cosmetic(key) || key.starts_with("xml") || key.starts_with("xsi:") || is_layout(key))
      return;
    const std::string what = "the attribute " + quote(key);
    pass_over(at, what, owner, judge(at, what, key, value, owner));
  }

  /// Those of the transition that was read last. Only equal ones are known to change nothing.
  [[nodiscard]] std::string take_priorities() { return std::exchange(priorities_, {}); }

private:
  /// Inside `toolspecific`, editors also keep the state of their windows.
  static bool is_editor_state(std::string_view name) {
    return is_cosmetic(name) || name.starts_with("tree") || is_layout(name) ||
           is_one_of(name, "size", "spline", "scale", "operator");
  }

  /// WoPeD and Yasper write these whether or not the modeller has set them.
  static bool is_default_setting(xml_element setting) {
    const std::string_view name = setting.name();
    if (setting.has_children())
      return false;
    if (name == "time")
      return setting.text() == "0";
    if (name == "probability")
      return is_one_of(setting.text(), "1", "1.0");
    return setting.text().empty() &&
           is_one_of(name, "resources", "simulations", "partnerLinks", "variables", "roles");
  }

  /// These tools analyse the net without such data, which serves their simulators and exports.
  static bool is_no_firing_rule(std::string_view tool, std::string_view name) {
    if (tool == "WoPeD")
      return is_one_of(name, "time", "probability", "trigger", "resources", "transitionResource",
                       "simulations", "variables", "partnerLinks", "assign", "invoke", "receive",
                       "reply", "wait");
    if (tool == "Yasper")
      return is_one_of(name, "processingTime", "tokenCaseSensitive", "roles", "role", "cost",
                       "connectionWeights");
    return tool == "GreatSPN-tags" || (tool == "ProM" && name == "logevent");
  }

  void pass_over(xml_element at, const std::string& what, std::string_view owner, bool is_judged) {
    draft_.extras().add_pending(what);
    if (!is_judged)
      draft_.warn(at.where(),
                  fmt::format("{} in {} is unknown, and is ignored", what, quote(owner)));
  }

  /// Whether it looks like behaviour.
  bool judge(xml_element at, const std::string& what, std::string_view name, std::string_view value,
             std::string_view owner) {
    const bearing found = bearing_of(name, value, owner);
    if (found == bearing::priority)
      priorities_.append(value) += ' ';
    if (found == bearing::behaviour)
      draft_.add_unknown_behaviour(
          at.where(), contains(what, quote(name)) ? what : quote(name) + " in " + what, value);
    return found != bearing::none;
  }

  bool judge_all(xml_element element, const std::string& what, std::string_view owner) {
    if (is_layout(element.name()) || element.name() == "name")
      return false;
    // As in <property key="capacity">.
    const std::string_view key =
        element.attribute("key").value_or(element.attribute("name").value_or(""));
    bool found = judge(element, what, element.name(), setting_of(element), owner) ||
                 judge(element, what, key, setting_of(element), owner);
    element.for_each_attribute([&](std::string_view name, std::string_view value) {
      found = found || (!name.starts_with("xml") && judge(element, what, name, value, owner));
    });
    element.for_each_child(
        [&](xml_element child) { found = judge_all(child, what, owner) || found; });
    return found;
  }

  net_draft& draft_;
  std::string priorities_;
};

} // namespace pnslice::detail::pnml
