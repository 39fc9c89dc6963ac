// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/io/detail/bytes/encoding.hpp>
#include <pnslice/io/detail/bytes/files.hpp>
#include <pnslice/io/detail/tasks/property_reader.hpp>
#include <pnslice/io/detail/tasks/property_writer.hpp>
#include <pnslice/io/property_set.hpp>
#include <pnslice/logic/condition.hpp>

#include <algorithm>
#include <utility>

namespace pnslice {

namespace detail {

[[nodiscard]] inline bool names_ltl_examination(std::string_view name) {
  return contains(name, "LTLCardinality") || contains(name, "LTLFireability");
}

/// The logic that a property's id or a file's name speaks of. A contest's id starts with the
/// model's name, which may hold any letters.
[[nodiscard]] inline std::optional<logic> logic_named_in(std::string_view name) {
  if (names_ltl_examination(name))
    return logic::ltl;
  if (contains(name, "CTLCardinality") || contains(name, "CTLFireability"))
    return logic::ctl;
  if (contains(name, "CTL") == contains(name, "LTL"))
    return std::nullopt;
  return contains(name, "CTL") ? logic::ctl : logic::ltl;
}

/// Whether a leading `all-paths` is all that quantifies.
[[nodiscard]] inline bool has_ltl_shape(const formula& f) {
  return f.kind() == formula::op::for_all && !mentions(f.operand(), formula::op::for_all) &&
         !mentions(f.operand(), formula::op::exists);
}

/// The contest writes LTL with a leading `all-paths`, so `A X a` is both CTL and LTL. It is the one
/// such formula on which they can differ: in a deadlock it holds in CTL, and in LTL only if `a`
/// does.
[[nodiscard]] inline bool is_of_both_logics(const formula& f) {
  return has_ltl_shape(f) && fragment_of(f) == fragment::ctl;
}

/// An LTL property without its leading quantifier, and any other as it is. Nothing if the verdict
/// depends on a logic that is not named.
[[nodiscard]] inline std::optional<formula> in_own_logic(const named_formula& written,
                                                         std::string_view file_name,
                                                         const initial_test& holds_at_start) {
  const formula& f = written.formula;
  if ((f.kind() == formula::op::for_all && names_ltl_examination(written.id)) ||
      (has_ltl_shape(f) && fragment_of(f) == fragment::beyond_ctl))
    return f.operand();
  if (!is_of_both_logics(f))
    return f;
  for (const std::string_view name : {std::string_view(written.id), file_name})
    if (const std::optional<logic> named = logic_named_in(name))
      return in_logic(f, *named);
  if (holds_at_start(formula::deadlock() && !f.operand().operand()))
    return std::nullopt;
  return f;
}

/// The formula as a property set holds it, such that no reader takes one logic for the other.
[[nodiscard]] inline formula as_property(const named_formula& given) {
  using enum formula::op;
  const formula& f = given.formula;
  if (names_ltl_examination(given.id))
    return {for_all, {f}};
  if (is_of_both_logics(f) && logic_named_in(given.id) != logic::ctl)
    return !formula(exists, {formula(next, {!f.operand().operand()})});
  if (fragment_of(f) != fragment::beyond_ctl || is_quantifier(f.kind()))
    return f;
  return {for_all, {f.kind() == next ? !formula(next, {!f.operand()}) : f}};
}

} // namespace detail

PNSLICE_API formula_set parse_formula_set(const petri_net& net, std::string bytes,
                                          const std::string& file_name, std::optional<logic> given,
                                          const read_limits& bounds,
                                          const initial_test& holds_at_start) {
  const detail::source_text source = detail::decode_source(file_name, std::move(bytes));
  detail::xml_document document(source, bounds.xml_items);
  if (document.root().name() != "property-set")
    document.root().fail("this is not a property set: its root element is " +
                         detail::quote(document.root().name()));
  const std::string base_name = std::filesystem::path(source.name()).filename().string();
  const initial_test holds_in_plain_net = [&](const formula& condition) {
    return holds_in(net, initial_marking(net), condition);
  };
  const detail::property_reader reader(net);
  formula_set set;
  document.root().for_each_child([&](detail::xml_element property) {
    const auto id = property.child("id");
    const auto body = property.child("formula");
    if (property.name() != "property" || !id || !body)
      property.fail("expected a 'property' with an 'id' and a 'formula'");
    const named_formula written{std::string(id->text()), reader.inside(*body)};
    std::optional<formula> meant;
    try {
      meant = given ? in_logic(written.formula, *given)
                    : detail::in_own_logic(written, base_name,
                                           holds_at_start ? holds_at_start : holds_in_plain_net);
    } catch (const input_error& misfit) {
      property.fail(misfit.what());
    }
    if (meant)
      return set.formulas.push_back({written.id, std::move(*meant)});
    set.unsettled.push_back({set.formulas.size() + set.unsettled.size(), written.id});
    set.warnings.push_back(
        fmt::format("{}: {} is true in CTL but false in LTL, as the net starts in a deadlock; "
                    "choose with --logic ctl or --logic ltl",
                    source.name(), detail::quote(written.id)));
  });
  return set;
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
