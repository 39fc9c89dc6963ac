// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/io/detail/files.hpp>
#include <pnslice/io/detail/property_reader.hpp>
#include <pnslice/io/detail/property_writer.hpp>
#include <pnslice/io/net_file.hpp>
#include <pnslice/logic/analysis.hpp>
#include <pnslice/logic/formula.hpp>

#include <filesystem>
#include <span>
#include <string>
#include <utility>
#include <vector>

namespace pnslice {

namespace detail {

/// The contest writes LTL with a leading `all-paths`, so `A X a` there looks like CTL, though the
/// two logics treat a deadlock differently. Only the property's id tells them apart.
[[nodiscard]] inline bool names_ltl(std::string_view id) {
  return contains(id, "LTLCardinality") || contains(id, "LTLFireability");
}

} // namespace detail

/// Reads a property set of the Model Checking Contest. An LTL property comes without its leading
/// path quantifier. Throws parse_error.
[[nodiscard]] inline std::vector<named_formula> parse_property_set(const petri_net& net,
                                                                   std::string bytes,
                                                                   std::string file_name = "<text>",
                                                                   const read_limits& bounds = {}) {
  const detail::source_text source = detail::decode_source(std::move(file_name), std::move(bytes));
  detail::xml_document document(source, bounds.xml_items);
  if (document.root().name() != "property-set")
    document.root().fail("this is not a property set: its root element is " +
                         detail::quote(document.root().name()));
  std::vector<named_formula> properties;
  document.root().for_each_child([&](detail::xml_element property) {
    const auto id = property.child("id");
    const auto body = property.child("formula");
    if (property.name() != "property" || !id || !body)
      property.fail("expected a 'property' with an 'id' and a 'formula'");
    const formula read = detail::property_reader(net).inside(*body);
    const bool is_ltl = detail::names_ltl(id->text()) && read.kind() == formula::op::for_all;
    properties.push_back({std::string(id->text()), is_ltl ? read.operand() : read});
  });
  return properties;
}

[[nodiscard]] inline std::vector<named_formula> read_property_set(const petri_net& net,
                                                                  const std::filesystem::path& path,
                                                                  const read_limits& bounds = {}) {
  return parse_property_set(net, detail::read_file(path, bounds.file_bytes), path.string(), bounds);
}

/// The contest's XML. What it cannot express throws input_error.
[[nodiscard]] inline std::string format_property_set(const petri_net& net,
                                                     std::span<const named_formula> properties) {
  std::string text =
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<property-set xmlns=\"http://mcc.lip6.fr/\">\n";
  for (const named_formula& each : properties) {
    detail::require_nodes_of(net, each.formula);
    if (!detail::xml_can_hold(each.id))
      throw input_error("XML cannot express the id " + detail::quote(each.id));
    const formula written =
        detail::names_ltl(each.id) ? formula(formula::op::for_all, {each.formula}) : each.formula;
    text += fmt::format("  <property>\n    <id>{}</id>\n    <description/>\n    "
                        "<formula>{}</formula>\n  </property>\n",
                        detail::xml_escape(each.id), detail::property_writer(net)(written));
  }
  return text + "</property-set>\n";
}

} // namespace pnslice
