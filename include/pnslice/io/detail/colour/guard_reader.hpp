// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/io/detail/colour/term_reader.hpp>

#include <array>
#include <optional>
#include <string_view>
#include <vector>

namespace pnslice::detail::colour {

/// Reads conditions, and moves their negations into the comparisons.
class guard_reader {
public:
  guard_reader(const declarations& declared, term_reader& terms)
      : declared_(declared), terms_(terms) {}

  [[nodiscard]] guard read(xml_element term, bool negated = false) {
    terms_.count_items(term, 1);
    const std::string_view kind = term.name();
    if (kind == "not")
      return read(subterms_of(term, 1, 1)[0], !negated);
    if (is_one_of(kind, "and", "or", "imply")) {
      guard all = junction(kind == "and", negated);
      const std::vector<xml_element> operands =
          kind == "imply" ? subterms_of(term, 2, 2) : subterms_of(term, 1);
      for (const xml_element each : operands)
        all.operands.push_back(read(each, negated != (kind == "imply" && all.operands.empty())));
      return all;
    }
    if (const auto how = comparison_named(kind))
      return compared(term, negated ? opposite(*how) : *how);
    if (const auto named = declared_.find_operator(term.attribute("declaration").value_or(""));
        named && kind == "useroperator")
      return terms_.with_definition(term, *named,
                                    [&](xml_element body) { return read(body, negated); });
    const term_reader::typed_bag flag = terms_.single_colour(term);
    if (flag.sort != sort{declared_.boolean()})
      term_reader::mismatch(term, flag.sort, {declared_.boolean()});
    return {guard::op::compare,
            {},
            comparison::equal,
            flag.terms.patterns[0].parts[0],
            {scalar::constant, negated ? 0U : 1U, 2}};
  }

private:
  static guard junction(bool is_conjunction, bool negated) {
    return {is_conjunction != negated ? guard::op::all_of : guard::op::any_of};
  }

  static std::optional<comparison> comparison_named(std::string_view kind) {
    using enum comparison;
    if (is_one_of(kind, "equality", "inequality"))
      return kind == "equality" ? equal : unequal;
    if (is_one_of(kind, "lessthan", "lt", "ltp"))
      return less;
    if (is_one_of(kind, "greaterthan", "gt", "gtp"))
      return greater;
    if (is_one_of(kind, "lessthanorequal", "leq"))
      return at_most;
    return is_one_of(kind, "greaterthanorequal", "geq") ? std::optional(at_least) : std::nullopt;
  }

  static comparison opposite(comparison how) {
    using enum comparison;
    return std::array{at_least, greater, unequal, equal, less, at_most}.at(
        static_cast<std::size_t>(how));
  }

  static bool is_condition(xml_element term) {
    return is_one_of(term.name(), "not", "and", "or", "imply") || comparison_named(term.name());
  }

  guard compared(xml_element term, comparison how) {
    const std::vector<xml_element> sides = subterms_of(term, 2, 2);
    const bool is_order = how != comparison::equal && how != comparison::unequal;
    if (!is_order && (is_condition(sides[0]) || is_condition(sides[1]))) {
      guard either{guard::op::any_of};
      for (const bool negated : {false, true})
        either.operands.push_back(
            {guard::op::all_of,
             {read(sides[0], negated), read(sides[1], negated != (how == comparison::unequal))}});
      return either;
    }
    const term_reader::typed_bag left = terms_.single_colour(sides[0]);
    const term_reader::typed_bag right = terms_.single_colour(sides[1]);
    if (left.sort != right.sort)
      term_reader::mismatch(sides[1], right.sort, left.sort);
    if (is_order && left.sort.size() != 1)
      term.fail("type error: " + quote(term.name()) + " does not apply to the product " +
                quote(term_text::of(left.sort)));
    guard all = junction(how != comparison::unequal, false);
    for (std::size_t i = 0; i < left.sort.size(); ++i)
      all.operands.push_back({guard::op::compare,
                              {},
                              how,
                              left.terms.patterns[0].parts[i],
                              right.terms.patterns[0].parts[i]});
    return all.operands.size() == 1 ? all.operands[0] : all;
  }

  const declarations& declared_;
  term_reader& terms_;
};

} // namespace pnslice::detail::colour
