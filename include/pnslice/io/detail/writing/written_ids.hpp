// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/detail/text.hpp>
#include <pnslice/graph/petri_net.hpp>

#include <cstddef>
#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>

namespace pnslice::detail {

/// The ids under which a net's nodes go into a file. A node keeps its id if the format can hold it
/// and no place has it too; the others get a look-alike of letters, digits and `_` that is unused.
/// The writer records the true id in an annotation.
class written_ids {
public:
  /// `can_hold` must accept every plain identifier that starts with a letter and ends in
  /// `_<digits>`.
  template <class CanHold>
  written_ids(const petri_net& net, CanHold can_hold) : net_(net) {
    for (const place_id p : places(net))
      if (!can_hold(net.id(p)))
        substitutes_.emplace(net.vertex_of(p), invent(net.id(p), 'p', can_hold));
    for (const transition_id t : transitions(net))
      if (!can_hold(net.id(t)) || net.find_place(net.id(t)))
        substitutes_.emplace(net.vertex_of(t), invent(net.id(t), 't', can_hold));
  }

  template <dense_id Id>
  [[nodiscard]] std::string_view operator()(Id node) const {
    const auto found = substitutes_.find(net_.vertex_of(node));
    return found == substitutes_.end() ? net_.id(node) : std::string_view(found->second);
  }

  /// An id for something that is not a node of the net.
  [[nodiscard]] std::string unused(std::string id) const {
    while (is_taken(id) || id == net_.id())
      id += '_';
    return id;
  }

  [[nodiscard]] bool is_taken(const std::string& id) const {
    return net_.find_place(id) || net_.find_transition(id) || invented_.contains(id);
  }

private:
  template <class CanHold>
  std::string invent(std::string_view id, char initial, CanHold& can_hold) {
    std::string stem = is_letter(id.front()) ? "" : std::string(1, initial);
    for (const char c : id)
      stem += is_letter(c) || is_digit(c) ? c : '_';
    std::string candidate = stem;
    while (is_taken(candidate) || !can_hold(candidate))
      candidate = stem + '_' + std::to_string(++last_suffix_[stem] + 1);
    invented_.insert(candidate);
    return candidate;
  }

  const petri_net& net_;
  std::unordered_map<petri_net::vertex_descriptor, std::string> substitutes_;
  std::unordered_set<std::string> invented_;
  std::unordered_map<std::string, std::size_t> last_suffix_;
};

} // namespace pnslice::detail
