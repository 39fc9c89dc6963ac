// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/io/detail/files.hpp>
#include <pnslice/io/detail/property_reader.hpp>
#include <pnslice/io/detail/property_writer.hpp>
#include <pnslice/io/property_set.hpp>
#include <pnslice/logic/formula.hpp>

#include <algorithm>
#include <utility>

namespace pnslice {

namespace detail {

/// The contest writes LTL with a leading `all-paths`, so `A X a` there looks like CTL, though the
/// two logics treat a deadlock differently. The property's id tells them apart, or in older sets
/// the file's name.
[[nodiscard]] inline bool names_ltl(std::string_view name) {
  return contains(name, "LTLCardinality") || contains(name, "LTLFireability");
}

/// Whether a leading `all-paths` is all that quantifies.
[[nodiscard]] inline bool has_ltl_shape(const formula& f) {
  return f.kind() == formula::op::for_all && !mentions(f.operand(), formula::op::for_all) &&
         !mentions(f.operand(), formula::op::exists);
}

/// Takes the leading quantifier from the properties that are LTL: by their ids, else by the file's
/// name, else because all of them could be LTL and one of them can be nothing else. Without `next`
/// the logics agree, so there a mere hint leaves the formula as it is.
inline void unquantify_ltl(formula_set& set, const std::string& path) {
  const std::string file_name = std::filesystem::path(path).filename().string();
  const bool may_be_ltl = std::ranges::all_of(set.formulas, has_ltl_shape, &named_formula::formula);
  const bool is_ltl_set =
      names_ltl(file_name) ||
      (may_be_ltl && std::ranges::any_of(set.formulas, [](const named_formula& each) {
         return fragment_of(each.formula) == fragment::beyond_ctl;
       }));
  for (named_formula& each : set.formulas) {
    const bool is_named = names_ltl(each.id) || contains(each.id, "CTL") || names_ltl(file_name) ||
                          contains(file_name, "CTL");
    if (may_be_ltl && !is_named && fragment_of(each.formula) == fragment::ctl)
      set.warnings.push_back(fmt::format("{}: {} is read as {}; if the net starts in a deadlock, "
                                         "{} may give another verdict. Choose with --logic",
                                         path, quote(each.id), is_ltl_set ? "LTL" : "CTL",
                                         is_ltl_set ? "CTL" : "LTL"));
    if (each.formula.kind() == formula::op::for_all &&
        (names_ltl(each.id) ||
         (is_ltl_set && !contains(each.id, "CTL") && fragment_of(each.formula) >= fragment::ctl)))
      each.formula = formula(each.formula.operand());
  }
}

/// The formula as a property set holds it, such that no reader takes LTL for CTL.
[[nodiscard]] inline formula as_property(const named_formula& given) {
  using enum formula::op;
  const formula& f = given.formula;
  if (names_ltl(given.id))
    return {for_all, {f}};
  if (fragment_of(f) != fragment::beyond_ctl || is_quantifier(f.kind()))
    return f;
  return {for_all, {f.kind() == next ? !formula(next, {!f.operand()}) : f}};
}

} // namespace detail

PNSLICE_API formula_set parse_formula_set(const petri_net& net, std::string bytes,
                                          std::string file_name, std::optional<logic> given,
                                          const read_limits& bounds) {
  const detail::source_text source = detail::decode_source(std::move(file_name), std::move(bytes));
  detail::xml_document document(source, bounds.xml_items);
  if (document.root().name() != "property-set")
    document.root().fail("this is not a property set: its root element is " +
                         detail::quote(document.root().name()));
  formula_set set;
  document.root().for_each_child([&](detail::xml_element property) {
    const auto id = property.child("id");
    const auto body = property.child("formula");
    if (property.name() != "property" || !id || !body)
      property.fail("expected a 'property' with an 'id' and a 'formula'");
    const formula written = detail::property_reader(net).inside(*body);
    try {
      set.formulas.push_back(
          {std::string(id->text()), given ? in_logic(written, *given) : written});
    } catch (const input_error& misfit) {
      property.fail(misfit.what());
    }
  });
  if (!given)
    detail::unquantify_ltl(set, source.name());
  return set;
}

PNSLICE_API std::vector<named_formula> parse_property_set(const petri_net& net, std::string bytes,
                                                          std::string file_name,
                                                          const read_limits& bounds) {
  return parse_formula_set(net, std::move(bytes), std::move(file_name), std::nullopt, bounds)
      .formulas;
}

PNSLICE_API std::vector<named_formula> read_property_set(const petri_net& net,
                                                         const std::filesystem::path& path,
                                                         const read_limits& bounds) {
  return parse_property_set(net, detail::read_file(path, bounds.file_bytes), path.string(), bounds);
}

PNSLICE_API std::string format_property_set(const petri_net& net,
                                            std::span<const named_formula> properties) {
  std::string text =
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<property-set xmlns=\"http://mcc.lip6.fr/\">\n";
  for (const named_formula& each : properties) {
    detail::require_nodes_of(net, each.formula);
    if (!detail::xml_can_hold(each.id))
      throw input_error("XML cannot express the id " + detail::quote(each.id));
    text += fmt::format("  <property>\n    <id>{}</id>\n    <description/>\n    "
                        "<formula>{}</formula>\n  </property>\n",
                        detail::xml_escape(each.id),
                        detail::property_writer(net)(detail::as_property(each)));
  }
  return text + "</property-set>\n";
}

} // namespace pnslice
