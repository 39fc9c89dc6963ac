// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/lookup.hpp>
#include <pnslice/graph/petri_net.hpp>
#include <pnslice/io/detail/xml.hpp>
#include <pnslice/logic/detail/linear_sum.hpp>
#include <pnslice/logic/formula.hpp>

#include <array>
#include <string_view>
#include <utility>
#include <vector>

namespace pnslice::detail {

inline constexpr auto contest_operators = std::to_array<std::pair<std::string_view, formula::op>>(
    {{"negation", formula::op::negation},
     {"conjunction", formula::op::conjunction},
     {"disjunction", formula::op::disjunction},
     {"exists-path", formula::op::exists},
     {"all-paths", formula::op::for_all},
     {"next", formula::op::next},
     {"finally", formula::op::eventually},
     {"globally", formula::op::always}});

/// In the order of `comparison`.
inline constexpr std::array<std::string_view, 6> contest_comparisons{
    "integer-lt", "integer-le", "integer-eq", "integer-ne", "integer-ge", "integer-gt"};

/// Reads a formula of the Model Checking Contest. The recursion is bounded by
/// xml_precheck::deepest.
class property_reader {
public:
  explicit property_reader(const petri_net& net) : net_(net) {}

  /// The one formula inside `parent`.
  [[nodiscard]] formula inside(xml_element parent) const { return read(children(parent, 1)[0]); }

private:
  /// `count` of them, or any number but none.
  static std::vector<xml_element> children(xml_element parent, std::size_t count = 0) {
    std::vector<xml_element> all;
    parent.for_each_child([&](xml_element child) { all.push_back(child); });
    if (all.empty() || (count != 0 && all.size() != count))
      parent.fail(quote(parent.name()) +
                  " has the wrong number of operands: " + std::to_string(all.size()));
    return all;
  }

  template <class Read>
  static auto located(xml_element element, Read read) {
    try {
      return read();
    } catch (const parse_error&) {
      throw;
    } catch (const input_error& failure) {
      element.fail(failure.what());
    }
  }

  template <dense_id Id>
  [[nodiscard]] Id node(xml_element element) const {
    if (element.name() != kind_name<Id>)
      element.fail("expected a " + std::string(kind_name<Id>) + ", but found " +
                   quote(element.name()));
    return located(element, [&] { return require_named<Id>(net_, element.text()); });
  }

  [[nodiscard]] formula read(xml_element element) const {
    const std::string_view name = element.name();
    for (const auto& known : contest_operators) {
      if (name != known.first)
        continue;
      std::vector<formula> operands;
      for (const xml_element child :
           children(element, is_one_of(name, "conjunction", "disjunction") ? 0 : 1))
        operands.push_back(read(child));
      return located(element, [&] { return formula(known.second, std::move(operands)); });
    }
    if (name != "until")
      return located(element, [&] { return read_atom(element, name); });
    const auto before = element.child("before");
    const auto reach = element.child("reach");
    if (!before || !reach || children(element).size() != 2)
      element.fail("'until' needs one 'before' and one 'reach'");
    return located(element, [&] {
      return formula(formula::op::until, {inside(*before), inside(*reach)});
    });
  }

  [[nodiscard]] formula read_atom(xml_element element, std::string_view name) const {
    if (is_one_of(name, "true", "false"))
      return formula(name == "true");
    if (name == "deadlock")
      return formula::deadlock();
    if (name == "place-bound")
      return formula::maximum(tokens_on(element).terms);
    if (name == "integer-constant") // A bound that is already known.
      return formula::maximum({}, integer(element).constant);
    if (name == "is-fireable") {
      std::vector<formula> any;
      for (const xml_element child : children(element))
        any.push_back(formula::fireable(node<transition_id>(child)));
      return {formula::op::disjunction, std::move(any)};
    }
    const auto how = std::ranges::find(contest_comparisons, name);
    if (how == contest_comparisons.end())
      element.fail("unknown operator " + quote(name));
    const auto sides = children(element, 2);
    return integer(sides[0]).compared(static_cast<comparison>(how - contest_comparisons.begin()),
                                      integer(sides[1]));
  }

  [[nodiscard]] linear_sum tokens_on(xml_element list) const {
    linear_sum total;
    for (const xml_element child : children(list))
      total.terms.push_back({node<place_id>(child)});
    return total;
  }

  [[nodiscard]] linear_sum integer(xml_element element) const {
    const std::string_view name = element.name();
    if (name == "tokens-count")
      return tokens_on(element);
    if (name == "integer-constant") {
      const bool negative = element.text().starts_with('-');
      const wide_int size = element.source().count(element.text().substr(negative ? 1 : 0),
                                                   element.where(), "constant");
      return {.constant = negative ? -size : size};
    }
    if (!is_one_of(name, "integer-sum", "integer-difference", "integer-product"))
      element.fail("expected an integer expression, but found " + quote(name));
    const auto operands = children(element);
    linear_sum result = integer(operands[0]);
    for (std::size_t i = 1; i < operands.size(); ++i) {
      if (name == "integer-product")
        result = result.times(integer(operands[i]));
      else
        result.add(integer(operands[i]), name == "integer-sum" ? 1 : -1);
    }
    return result;
  }

  const petri_net& net_;
};

} // namespace pnslice::detail
