// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/lookup.hpp>
#include <pnslice/logic/analysis.hpp>
#include <pnslice/logic/detail/formula_parser.hpp>
#include <pnslice/logic/formula.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <string>
#include <string_view>
#include <unordered_set>
#include <utility>

namespace pnslice {
namespace detail {

/// Everything by which place_named or transition_named may find a node.
template <dense_id Id, named_net Net>
[[nodiscard]] std::unordered_set<std::string> spellings(const Net& net) {
  std::unordered_set<std::string> all;
  for (const Id node : all_ids<Id>(net)) {
    std::string id(net.id(node));
    all.insert(id);
    std::ranges::replace(id, '-', '_');
    all.insert(std::move(id));
    if constexpr (requires { all.emplace(net.name(node)); })
      all.emplace(net.name(node));
  }
  return all;
}

template <named_net Net>
class formula_printer {
  using op = formula::op;

public:
  explicit formula_printer(const Net& net)
      : net_(net), place_spellings_(spellings<place_id>(net)) {}

  [[nodiscard]] std::string operator()(const formula& f) const {
    constexpr std::array<std::string_view, 17> words{
        "TRUE", "FALSE", "",  "",  "DEADLOCK", "INITIAL", "NOT", "AND", "OR",
        "E",    "A",     "X", "F", "G",        "U",       "R",   ""};
    constexpr std::array<std::string_view, 6> comparisons{"<", "<=", "=", "!=", ">=", ">"};
    const std::string_view word = words.at(static_cast<std::size_t>(f.kind()));
    if (f.kind() == op::compare)
      return fmt::format("{} {} {}", sum(f), comparisons.at(static_cast<std::size_t>(f.how())),
                         number(f.constant()));
    if (f.kind() == op::maximum)
      return fmt::format("MAX({}{})", sum(f),
                         f.constant() == 0 ? "" : " + " + number(f.constant()));
    if (f.kind() == op::fireable)
      return fmt::format("FIREABLE({})", name(net_.id(f.transition())));
    if (f.operands().empty())
      return std::string(word);
    if (f.operands().size() == 1)
      return fmt::format(fmt::runtime(f.operand().kind() == op::compare ? "{} ({})" : "{} {}"),
                         word, (*this)(f.operand()));
    std::string text;
    for (const formula& each : f.operands())
      text += (text.empty() ? "(" : fmt::format(" {} ", word)) + (*this)(each);
    return text + ')';
  }

private:
  static std::string name(std::string_view id) {
    if (starts_like_lola_name(id) && std::ranges::all_of(id, is_lola_name_byte) &&
        !is_formula_keyword(id))
      return std::string(id);
    std::string quoted = "\"";
    for (const char c : id)
      quoted.append(c == '"' || c == '\\' ? "\\" : "") += c;
    return quoted + '"';
  }

  [[nodiscard]] std::string number(wide_int value) const {
    const std::string digits = fmt::format("{}", value);
    return place_spellings_.contains(digits) && value >= 0 ? '+' + digits : digits;
  }

  [[nodiscard]] std::string sum(const formula& f) const {
    std::string text;
    for (const term& each : f.terms()) {
      const wide_int factor = text.empty() ? each.factor : std::abs(each.factor);
      if (!text.empty())
        text += each.factor < 0 ? " - " : " + ";
      text += (factor == 1 ? "" : number(factor) + " * ") + name(net_.id(each.place));
    }
    return text.empty() ? number(0) : text;
  }

  const Net& net_;
  std::unordered_set<std::string> place_spellings_;
};

} // namespace detail

/// Reads a formula in LoLA's syntax; see docs/checking.md. Throws a parse_error that points at the
/// offending token; `file_name` is for its message.
template <named_net Net>
[[nodiscard]] formula parse_formula(const Net& net, std::string text,
                                    std::string file_name = "formula") {
  const auto place_names = detail::spellings<place_id>(net);
  const auto transition_names = detail::spellings<transition_id>(net);
  const auto is_place = [&](std::string_view name) {
    return place_names.contains(std::string(name));
  };
  const detail::node_names names{
      [&](std::string_view name) {
        return is_place(name) || transition_names.contains(std::string(name));
      },
      is_place, [&](std::string_view name) { return place_named(net, name); },
      [&](std::string_view name) { return transition_named(net, name); }};
  const detail::source_text source(std::move(file_name), std::move(text));
  return detail::formula_parser(source, names).run();
}

/// In LoLA's syntax. An id that LoLA could not read is put in double quotes, which only we can
/// read.
template <named_net Net>
[[nodiscard]] std::string format_formula(const Net& net, const formula& f) {
  detail::require_nodes_of(net, f);
  return detail::formula_printer<Net>(net)(f);
}

} // namespace pnslice
