// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/io/detail/extras_log.hpp>
#include <pnslice/io/detail/xml.hpp>

#include <string>
#include <string_view>

// Tells what in a `toolspecific` element may bear on behaviour. Whatever is not known to be
// harmless may.
namespace pnslice::detail::pnml {

/// An element or an attribute that only says how something looks, or describes it to people.
[[nodiscard]] constexpr bool is_cosmetic(std::string_view name) noexcept {
  return is_one_of(name, "graphics", "name", "description", "documentation", "comment", "color",
                   "colour", "displayName", "angle", "orientation", "placeHolder") ||
         contains(name, "Offset");
}

/// The same inside `toolspecific`, where editors also keep the state of their windows.
[[nodiscard]] constexpr bool is_editor_state(std::string_view name) noexcept {
  return is_cosmetic(name) || name.starts_with("display") || name.starts_with("tree") ||
         is_one_of(name, "position", "offset", "dimension", "size", "font", "fill", "line",
                   "spline", "layout", "tokengraphics", "bounds", "scale", "verticalLayout",
                   "overviewPanelVisible", "operator", "timeUnit", "note", "x", "y");
}

/// WoPeD and Yasper write these whether or not the modeller has set them.
[[nodiscard]] inline bool is_default_setting(xml_element setting) {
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

/// Adds pending extras.
inline void note_tool_data(extras_log& extras, xml_element toolspecific) {
  const std::string_view tool = toolspecific.attribute("tool").value_or("");
  // NUPN units state facts that follow from the net.
  if (is_one_of(tool, "pnslice", "nupn") || contains(tool, "diagraminfo"))
    return;
  const auto note = [&](std::string_view name) {
    extras.add_pending("toolspecific " + quote(name) + " of " + quote(tool));
  };
  toolspecific.for_each_attribute([&](std::string_view key, std::string_view value) {
    if (key == "activity" && contains(value, "$invisible$"))
      extras.add_pending(extras_log::silent_steps);
    else if (!is_one_of(key, "tool", "version", "activity", "localNodeID") &&
             !key.starts_with("xml") && !is_editor_state(key))
      note(key);
  });
  toolspecific.for_each_child([&](xml_element child) {
    if (!is_editor_state(child.name()) && !is_default_setting(child))
      note(child.name());
  });
  if (toolspecific.has_children() ? toolspecific.has_loose_text() : !toolspecific.text().empty())
    note("text");
}

} // namespace pnslice::detail::pnml
