// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/io/detail/tasks/property_reader.hpp>
#include <pnslice/io/detail/xml/xml_escape.hpp>
#include <pnslice/logic/analysis.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <string>
#include <string_view>
#include <vector>

namespace pnslice::detail {

[[nodiscard]] inline bool is_plain_bound(const formula& bound) {
  return !bound.terms().empty() && bound.constant() == 0 &&
         std::ranges::all_of(bound.terms(), [](const term& each) { return each.factor == 1; });
}

/// Writes a formula in the contest's XML. It keeps to the operators of
/// today's contest where it can: `integer-le` is the only comparison there.
class property_writer {
  using op = formula::op;

public:
  explicit property_writer(const petri_net& net) : net_(net) {}

  [[nodiscard]] std::string operator()(const formula& f) const {
    switch (f.kind()) {
    case op::truth:
    case op::falsity:
      return at_most({}, f.kind() == op::truth ? 0 : -1);
    case op::compare:
      return compare(f);
    case op::fireable:
      return element("is-fireable", node("transition", f.transition()));
    case op::deadlock:
      return "<deadlock/>";
    case op::initial:
      return (*this)(over_places(net_, f));
    case op::maximum:
      return bound(f);
    case op::until:
      return element("until", element("before", (*this)(f.operand(0))) +
                                  element("reach", (*this)(f.operand(1))));
    case op::release:
      return (*this)(!formula(op::until, {!f.operand(0), !f.operand(1)}));
    default:
      return operation(f);
    }
  }

  static std::string element(std::string_view name, const std::string& content) {
    return fmt::format("<{0}>{1}</{0}>", name, content);
  }

private:
  [[nodiscard]] std::string operation(const formula& f) const {
    if (is_quantifier(f.kind()) &&
        f.operand().kind() == op::release) { // The quantifier must stay next to its operator.
      const formula until(op::until, {!f.operand().operand(0), !f.operand().operand(1)});
      return (*this)(!formula(f.kind() == op::exists ? op::for_all : op::exists, {until}));
    }
    std::string content;
    for (const formula& each : f.operands())
      content += (*this)(each);
    return element(
        std::ranges::find(contest_operators, f.kind(), &std::pair<std::string_view, op>::second)
            ->first,
        content);
  }

  template <dense_id Id>
  [[nodiscard]] std::string node(std::string_view name, Id id) const {
    if (!xml_can_hold(net_.id(id)))
      throw input_error("XML cannot express the id " + quote(net_.id(id)));
    return element(name, xml_escape(net_.id(id)));
  }

  /// The contest has only the bound of a plain sum. Any other is written as the sum itself, which
  /// other tools reject.
  [[nodiscard]] std::string bound(const formula& f) const {
    if (f.terms().empty())
      return element("integer-constant", fmt::format("{}", f.constant()));
    if (!is_plain_bound(f))
      return element("integer-difference",
                     side(f.terms(), 1, f.constant()) + side(f.terms(), -1, -f.constant()));
    std::string content;
    for (const term& each : f.terms())
      content += node("place", each.place);
    return element("place-bound", content);
  }

  [[nodiscard]] std::string compare(const formula& f) const {
    const auto below = [&] { return at_most(f.terms(), f.constant() - 1); };
    const auto up_to = [&] { return at_most(f.terms(), f.constant()); };
    switch (f.how()) {
    case comparison::less:
      return below();
    case comparison::at_most:
      return up_to();
    case comparison::equal:
      return element("conjunction", up_to() + element("negation", below()));
    case comparison::unequal:
      return element("disjunction", below() + element("negation", up_to()));
    case comparison::at_least:
      return element("negation", below());
    case comparison::greater:
      break;
    }
    return element("negation", up_to());
  }

  /// Whatever is negative goes to the other side.
  [[nodiscard]] std::string at_most(const std::vector<term>& terms, wide_int constant) const {
    return element("integer-le", side(terms, 1, -constant) + side(terms, -1, constant));
  }

  [[nodiscard]] std::string side(const std::vector<term>& terms, int sign,
                                 wide_int constant) const {
    const auto number = [](wide_int value) {
      return element("integer-constant", fmt::format("{}", value));
    };
    std::vector<std::string> parts;
    std::string plain;
    for (const term& each : terms) {
      if (const wide_int factor = wide_int{each.factor} * sign; factor == 1)
        plain += node("place", each.place);
      else if (factor > 1)
        parts.push_back(
            element("integer-product",
                    number(factor) + element("tokens-count", node("place", each.place))));
    }
    if (!plain.empty())
      parts.push_back(element("tokens-count", plain));
    if (constant > 0 || parts.empty())
      parts.push_back(number(std::max<wide_int>(constant, 0)));
    return parts.size() == 1 ? parts[0]
                             : element("integer-sum", fmt::format("{}", fmt::join(parts, "")));
  }

  const petri_net& net_;
};

} // namespace pnslice::detail
