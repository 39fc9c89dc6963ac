// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/concepts.hpp>
#include <pnslice/core/detail/text.hpp>

#include <algorithm>
#include <array>
#include <concepts>
#include <cstddef>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace pnslice::detail {

using node_list = std::vector<node_id>;

/// A net's nodes by id and by name, in constant time. Of those that share a text it keeps two,
/// which is enough to tell that the text is ambiguous.
template <named_net Net>
class node_index {
public:
  struct text_with_comma {
    std::string text;
    node_kind kind;
  };

  /// The net must outlive this.
  explicit node_index(const Net& net) : net_(net) {
    for_each_node(std::nullopt, [&](node_id node, std::string_view id, std::string_view name) {
      const node_kind kind = node.is_place() ? node_kind::place : node_kind::transition;
      tables& own = tables_.at(static_cast<std::size_t>(kind));
      if constexpr (!finds_ids)
        add(own.ids, std::string(id), node);
      if (!name.empty() && name != id)
        add(own.names, std::string(name), node);
      if (contains(id, "-")) {
        std::string plain(id);
        std::ranges::replace(plain, '-', '_');
        add(own.underscored, std::move(plain), node);
      }
      for (const std::string_view text : {id, name})
        if (contains(text, ","))
          with_commas_[std::string(text.substr(0, text.find(',')))].push_back(
              {std::string(text), kind});
    });
  }

  /// Without a kind, the places and then the transitions.
  template <std::invocable<node_id, std::string_view, std::string_view> Visit>
  void for_each_node(std::optional<node_kind> only, Visit visit) const {
    if (only != node_kind::transition)
      for (const place_id p : places(net_))
        visit(p, net_.id(p), name_of(p));
    if (only != node_kind::place)
      for (const transition_id t : transitions(net_))
        visit(t, net_.id(t), name_of(t));
  }

  [[nodiscard]] std::string id(node_id node) const {
    return node.is_place() ? std::string(net_.id(node.place()))
                           : std::string(net_.id(node.transition()));
  }

  /// Empty if it has none.
  [[nodiscard]] std::string net_id() const {
    if constexpr (requires { std::string(net_.id()); })
      return std::string(net_.id());
    else
      return {};
  }

  /// Empty if it has none.
  [[nodiscard]] std::string name(node_id node) const {
    return node.is_place() ? std::string(name_of(node.place()))
                           : std::string(name_of(node.transition()));
  }

  [[nodiscard]] node_list with_id(std::string_view text, node_kind kind) const {
    if constexpr (finds_ids) {
      const auto listed = [](const auto& found) { return found ? node_list{*found} : node_list(); };
      return kind == node_kind::place ? listed(net_.find_place(text))
                                      : listed(net_.find_transition(text));
    } else {
      return in(&tables::ids, text, kind);
    }
  }

  /// Editors show a node without a name by its id, so that counts if no node has this name.
  [[nodiscard]] node_list with_name(std::string_view text, node_kind kind) const {
    node_list found = in(&tables::names, text, kind);
    for (const node_id node : with_id(text, kind))
      if (const std::string own = name(node); own == text || (own.empty() && found.empty()))
        found.push_back(node);
    return found;
  }

  /// Those whose id is this once `-` is written `_`.
  [[nodiscard]] node_list with_underscores(std::string_view text, node_kind kind) const {
    return in(&tables::underscored, text, kind);
  }

  /// The ids and names that have this before their first comma.
  [[nodiscard]] std::span<const text_with_comma> texts_with_commas(std::string_view head) const {
    const auto found = with_commas_.find(head);
    return found == with_commas_.end() ? std::span<const text_with_comma>() : found->second;
  }

private:
  static constexpr bool finds_ids = requires(const Net& net, std::string_view text) {
    net.find_place(text);
    net.find_transition(text);
  };

  struct text_hash : std::hash<std::string_view> {
    using is_transparent = void;
  };
  template <class Value>
  using by_text = std::unordered_map<std::string, Value, text_hash, std::equal_to<>>;

  struct tables {
    by_text<node_list> ids;
    by_text<node_list> names;
    by_text<node_list> underscored;
  };

  template <dense_id Id>
  [[nodiscard]] decltype(auto) name_of([[maybe_unused]] Id node) const {
    if constexpr (requires { std::string_view(net_.name(node)); })
      return net_.name(node);
    else
      return std::string_view();
  }

  static void add(by_text<node_list>& table, std::string text, node_id node) {
    if (node_list& bearers = table[std::move(text)]; bearers.size() < 2)
      bearers.push_back(node);
  }

  [[nodiscard]] node_list in(by_text<node_list> tables::*which, std::string_view text,
                             node_kind kind) const {
    const by_text<node_list>& table = tables_.at(static_cast<std::size_t>(kind)).*which;
    const auto found = table.find(text);
    return found == table.end() ? node_list() : found->second;
  }

  const Net& net_;
  /// By kind.
  std::array<tables, 2> tables_;
  by_text<std::vector<text_with_comma>> with_commas_;
};

} // namespace pnslice::detail
