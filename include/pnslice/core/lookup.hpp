// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/concepts.hpp>
#include <pnslice/core/detail/node_finder.hpp>

#include <concepts>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace pnslice {
namespace detail {

template <dense_id Id>
inline constexpr node_kind kind_of =
    std::same_as<Id, place_id> ? node_kind::place : node_kind::transition;

template <dense_id Id>
inline constexpr std::string_view kind_name = kind_word(kind_of<Id>);

template <dense_id Id, named_net Net>
[[nodiscard]] std::optional<Id> find_by_id(const Net& net, std::string_view id) {
  if constexpr (std::same_as<Id, place_id>)
    return net.find_place(id);
  else
    return net.find_transition(id);
}

} // namespace detail

/// The place with this id or this name, else with this id once `-` is read as `_`. `id:` or `name:`
/// in front allows only that. Throws an input_error that suggests the nearest or, for a text that
/// fits two places, the spelling of each. It reads all the net's names, so look up many nodes as
/// one list.
template <named_net Net>
[[nodiscard]] place_id place_named(const Net& net, std::string_view text,
                                   node_naming naming = node_naming::either) {
  return detail::node_finder(net, naming).require(text, node_kind::place).place();
}

/// As place_named.
template <named_net Net>
[[nodiscard]] transition_id transition_named(const Net& net, std::string_view text,
                                             node_naming naming = node_naming::either) {
  return detail::node_finder(net, naming).require(text, node_kind::transition).transition();
}

/// The same for both kinds. A place goes before a transition that is called the same, unless
/// `transition:` stands in front.
template <named_net Net>
[[nodiscard]] node_id node_named(const Net& net, std::string_view text,
                                 node_naming naming = node_naming::either) {
  return detail::node_finder(net, naming).require(text, std::nullopt);
}

/// Reads a list such as "T1,T2,T1"; a blank one is the empty sequence.
template <named_net Net>
[[nodiscard]] firing_sequence parse_sequence(const Net& net, std::string_view list,
                                             node_naming naming = node_naming::either) {
  const detail::node_finder finder(net, naming);
  firing_sequence sequence;
  if (!detail::trim(list).empty())
    for (const std::string_view item : finder.split(list, node_kind::transition))
      sequence.push_back(finder.require(item, node_kind::transition).transition());
  return sequence;
}

/// Spells nodes so that they read back, alone or joined by commas: as "P3", or where that would be
/// ambiguous as "id:P3" and the like. Making one reads the whole net, and each node then takes
/// constant time.
template <named_net Net>
class node_speller {
public:
  /// The net must outlive this. With `by_name`, a name that several nodes have is followed by the
  /// id, as in "send (t1)".
  explicit node_speller(const Net& net, bool by_name = false) : finder_(net), by_name_(by_name) {}
  explicit node_speller(const Net&&, bool = false) = delete;

  /// For wherever the node may stand, such as in a criterion.
  [[nodiscard]] std::string operator()(node_id node) const {
    return finder_.spell(node, std::nullopt, by_name_);
  }

  /// For where only its kind may stand, such as in a sequence.
  template <dense_id Id>
  [[nodiscard]] std::string among_its_kind(Id node) const {
    return finder_.spell(node, detail::kind_of<Id>, by_name_);
  }

private:
  detail::node_finder<Net> finder_;
  bool by_name_;
};

} // namespace pnslice
