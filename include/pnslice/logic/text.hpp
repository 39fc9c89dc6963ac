// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/lookup.hpp>
#include <pnslice/logic/analysis.hpp>
#include <pnslice/logic/detail/formula_parser.hpp>
#include <pnslice/logic/formula.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

namespace pnslice {

struct parsed_formulas {
  std::vector<formula> formulas;
  /// Where the text may not mean what its author thinks. Show them to the user.
  std::vector<std::string> warnings{};
};

namespace detail {

/// A comment ends at its first `}`, unless only LoLA's rule makes sense of the text.
[[nodiscard]] inline parsed_formulas read_formulas(const source_text& source,
                                                   const node_names& names) {
  const auto read = [&](formula_lexer& lexer, std::string_view difference) {
    formula_parser parser(source, names, lexer.run());
    parsed_formulas parsed{parser.run()};
    if (lexer.disputed_comment() != nullptr)
      parsed.warnings.push_back(source.warning(lexer.disputed_comment(), difference));
    if (auto warning = parser.scope_warning())
      parsed.warnings.push_back(std::move(*warning));
    return parsed;
  };
  formula_lexer ours(source, names, brace_rule::first);
  try {
    return read(ours, "this comment ends at its first '}', but LoLA would skip all up to the last "
                      "'}' of the line");
  } catch (const parse_error& failure) {
    if (ours.disputed_comment() == nullptr)
      throw;
    try {
      formula_lexer theirs(source, names, brace_rule::last_of_line);
      return read(theirs, "as in LoLA, this comment runs to the last '}' of its line");
    } catch (const parse_error&) {
      throw parse_error(failure);
    }
  }
}

/// Everything by which place_named or transition_named may find a node, looked up in constant time.
template <dense_id Id, named_net Net>
class spellings {
public:
  explicit spellings(const Net& net) : net_(net) {
    for (const Id node : all_ids<Id>(net)) {
      std::string id(net.id(node));
      add(id, node, 0);
      if constexpr (requires { std::string(net.name(node)); })
        if (net.name(node) != id)
          add(std::string(net.name(node)), node, 1);
      if (detail::contains(id, "-")) {
        std::ranges::replace(id, '-', '_');
        add(std::move(id), node, 2);
      }
    }
  }

  [[nodiscard]] bool contains(std::string_view text) const {
    return meanings_.contains(std::string(text));
  }
  [[nodiscard]] std::size_t longest_with_operator() const noexcept {
    return longest_with_operator_;
  }

  /// Throws an input_error that says why the text means no single node.
  [[nodiscard]] Id node(std::string_view text) {
    const auto found = meanings_.find(std::string(text));
    if (found == meanings_.end() || !found->second.node)
      return require_named<Id>(net_, text);
    used_.push_back(found->first);
    return *found->second.node;
  }

  [[nodiscard]] std::vector<std::string> warnings() const { return name_clashes<Id>(net_, used_); }

private:
  struct meaning {
    /// Nothing if the text is ambiguous.
    std::optional<Id> node;
    /// The lowest wins.
    int rank;
  };

  void add(std::string text, Id node, int rank) {
    constexpr std::size_t longest_unquoted = 1000;
    if (text.empty())
      return;
    if (text.size() <= longest_unquoted && !std::ranges::all_of(text, is_plain_name_byte) &&
        std::ranges::all_of(text, is_lola_name_byte))
      longest_with_operator_ = std::max(longest_with_operator_, text.size());
    const auto [at, is_new] = meanings_.try_emplace(std::move(text), meaning{node, rank});
    if (!is_new && rank <= at->second.rank)
      at->second = {rank < at->second.rank ? std::optional(node) : std::nullopt, rank};
  }

  const Net& net_;
  std::unordered_map<std::string, meaning> meanings_;
  std::vector<std::string_view> used_;
  std::size_t longest_with_operator_ = 0;
};

template <named_net Net>
class formula_printer {
  using op = formula::op;

public:
  explicit formula_printer(const Net& net) : net_(net), place_spellings_(net) {}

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
  spellings<place_id, Net> place_spellings_;
};

} // namespace detail

/// Reads formulas in LoLA's syntax, one for each part of a compound `f : g`; see docs/checking.md.
/// Throws a parse_error that points at the offending token; `file_name` is for its message.
template <named_net Net>
[[nodiscard]] parsed_formulas parse_formulas(const Net& net, std::string text,
                                             std::string file_name = "formula") {
  detail::spellings<place_id, Net> places(net);
  detail::spellings<transition_id, Net> transitions(net);
  const detail::node_names names{
      [&](std::string_view name) { return places.contains(name) || transitions.contains(name); },
      [&](std::string_view name) { return places.contains(name); },
      [&](std::string_view name) { return places.node(name); },
      [&](std::string_view name) { return transitions.node(name); },
      std::max(places.longest_with_operator(), transitions.longest_with_operator())};
  parsed_formulas parsed = detail::read_formulas({std::move(file_name), std::move(text)}, names);
  for (const auto& more : {places.warnings(), transitions.warnings()})
    parsed.warnings.insert(parsed.warnings.end(), more.begin(), more.end());
  return parsed;
}

/// The same for one formula, without the warnings.
template <named_net Net>
[[nodiscard]] formula parse_formula(const Net& net, std::string text,
                                    std::string file_name = "formula") {
  const parsed_formulas parsed = parse_formulas(net, std::move(text), file_name);
  if (parsed.formulas.size() != 1)
    throw parse_error(std::move(file_name), 1, 1,
                      "this is a compound of several formulas; give them one at a time");
  return parsed.formulas.front();
}

/// In LoLA's syntax. An id that LoLA could not read is put in double quotes, which only we can
/// read.
template <named_net Net>
[[nodiscard]] std::string format_formula(const Net& net, const formula& f) {
  detail::require_nodes_of(net, f);
  return detail::formula_printer<Net>(net)(f);
}

} // namespace pnslice
