// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/detail/api.hpp>
#include <pnslice/core/lookup.hpp>
#include <pnslice/logic/analysis.hpp>
#include <pnslice/logic/detail/formula_syntax.hpp>
#include <pnslice/logic/formula.hpp>

#include <algorithm>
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

[[nodiscard]] PNSLICE_API parsed_formulas read_formulas(std::string file_name, std::string text,
                                                        const node_names& names);
[[nodiscard]] PNSLICE_API std::string print_formula(const formula& f, const node_ids& ids);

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
  parsed_formulas parsed = detail::read_formulas(std::move(file_name), std::move(text), names);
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
  const detail::spellings<place_id, Net> places(net);
  const auto id_of = [&](auto node) { return std::string(net.id(node)); };
  return detail::print_formula(
      f, {id_of, id_of, [&](std::string_view text) { return places.contains(text); }});
}

} // namespace pnslice

#ifndef PNSLICE_COMPILED
#include <pnslice/logic/detail/impl/text.hpp>
#endif
