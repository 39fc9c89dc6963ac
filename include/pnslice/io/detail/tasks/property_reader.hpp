// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/lookup.hpp>
#include <pnslice/graph/petri_net.hpp>
#include <pnslice/io/detail/xml/xml.hpp>
#include <pnslice/logic/detail/linear_sum.hpp>
#include <pnslice/logic/formula.hpp>

#include <array>
#include <optional>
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
    if (const std::optional<Id> exact = find_by_id<Id>(net_, element.text()))
      return *exact;
    if (!finder_)
      finder_.emplace(net_, node_naming::ids);
    const node_id found =
        located(element, [&] { return finder_->require(element.text(), kind_of<Id>); });
    if constexpr (std::same_as<Id, place_id>)
      return found.place();
    else
      return found.transition();
  }

  [[nodiscard]] std::vector<formula> operands_of(xml_element element, std::size_t count) const {
    std::vector<formula> operands;
    for (const xml_element child : children(element, count))
      operands.push_back(read(child));
    return operands;
  }

  [[nodiscard]] formula read(xml_element element) const {
    return located(element, [&] { return read_operator(element); });
  }

  [[nodiscard]] formula read_operator(xml_element element) const {
    using enum formula::op;
    const std::string_view name = long_name(element.name());
    if (is_one_of(name, "control", "path-scope") ||
        (is_one_of(name, "exists-path", "all-paths") && element.attribute("name")))
      element.fail("games and formulas over several named paths are not supported");
    for (const auto& known : contest_operators)
      if (name == known.first)
        return {known.second,
                operands_of(element,
                            known.second == conjunction || known.second == disjunction ? 0 : 1)};
    if (name == "invariant")
      return formula::invariant(inside(element));
    if (name == "possibility")
      return formula::reachable(inside(element));
    if (name == "impossibility")
      return !formula::reachable(inside(element));
    if (is_one_of(name, "implication", "equivalence", "exclusive-disjunction")) {
      const std::vector<formula> sides = operands_of(element, 2);
      if (name == "implication")
        return formula::implication(sides[0], sides[1]);
      const formula same = (sides[0] && sides[1]) || (!sides[0] && !sides[1]);
      return name == "equivalence" ? same : !same;
    }
    if (is_one_of(name, "k-safe", "quasi-liveness", "liveness", "stable-marking"))
      return read_global(element, name);
    if (name != "until")
      return read_atom(element, name);
    const auto before = element.child("before");
    const auto reach = element.child("reach");
    if (!before || !reach || children(element).size() != 2)
      element.fail("'until' needs one 'before' and one 'reach'");
    return {until, {inside(*before), inside(*reach)}};
  }

  /// verifypn's short spellings.
  static std::string_view long_name(std::string_view name) {
    if (name == "not")
      return "negation";
    if (name == "and")
      return "conjunction";
    return name == "or" ? "disjunction" : name;
  }

  /// verifypn's questions about the whole net.
  [[nodiscard]] formula read_global(xml_element element, std::string_view name) const {
    std::vector<formula> parts;
    if (name == "k-safe") {
      const linear_sum most = integer(children(element, 1)[0]);
      for (const place_id p : places(net_))
        parts.push_back(linear_sum{{term{p}}}.compared(comparison::at_most, most));
      return formula::invariant({formula::op::conjunction, std::move(parts)});
    }
    if (name == "stable-marking") {
      for (const place_id p : places(net_))
        parts.push_back(
            formula::invariant(formula::compare({{p}}, comparison::equal, net_.initial_tokens(p))));
      return {formula::op::disjunction, std::move(parts)};
    }
    for (const transition_id t : transitions(net_)) {
      const formula can_fire = formula::reachable(formula::fireable(t));
      parts.push_back(name == "liveness" ? formula::invariant(can_fire) : can_fire);
    }
    return {formula::op::conjunction, std::move(parts)};
  }

  [[nodiscard]] formula read_atom(xml_element element, std::string_view name) const {
    if (is_one_of(name, "true", "false"))
      return formula(name == "true");
    if (name == "deadlock")
      return formula::deadlock();
    if (name == "place-bound")
      return formula::maximum(tokens_on(element).terms);
    if (is_one_of(name, "integer-constant", "integer-sum", "integer-difference")) { // Its bound.
      const linear_sum total = integer(element);
      return formula::maximum(total.terms, total.constant);
    }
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
    if (name == "integer-difference" && operands.size() == 1) // As in verifypn.
      return result.times({.constant = -1});
    for (std::size_t i = 1; i < operands.size(); ++i) {
      if (name == "integer-product")
        result = result.times(integer(operands[i]));
      else
        result.add(integer(operands[i]), name == "integer-sum" ? 1 : -1);
    }
    return result;
  }

  const petri_net& net_;
  /// For a text that is no id, which the contest's own files never have.
  mutable std::optional<node_finder<petri_net>> finder_;
};

} // namespace pnslice::detail
