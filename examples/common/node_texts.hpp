// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/check/checker.hpp>
#include <pnslice/colour/coloured_net.hpp>
#include <pnslice/graph/petri_net.hpp>

#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace cli {

/// Nodes as a line of text shows them: by id, or by name.
class node_texts {
public:
  /// The net must outlive this.
  explicit node_texts(const pnslice::petri_net& net, bool use_names = false);

  /// A name that could stand for another node too is followed by the id.
  [[nodiscard]] std::string operator()(pnslice::node_id node) const;

  template <class Ids>
  [[nodiscard]] std::string list(const Ids& nodes, std::string_view separator) const {
    std::string text;
    for (const auto node : nodes)
      text.append(text.empty() ? "" : separator).append((*this)(node));
    return text;
  }

  /// Such as "a + 2*b".
  [[nodiscard]] std::string sum(const pnslice::semiflow& factors) const;

  /// Each step with its binding, if the net is coloured.
  [[nodiscard]] std::vector<std::string> steps(const pnslice::firing_sequence& run,
                                               const pnslice::coloured_net* coloured,
                                               std::span<const pnslice::binding> bindings) const;

private:
  const pnslice::petri_net& net_;
  /// How many nodes have each name; empty if ids are shown.
  std::unordered_map<std::string_view, std::size_t> bearers_;
};

/// As `node_texts::steps`, with the true ids.
[[nodiscard]] std::vector<std::string> step_ids(const pnslice::petri_net& net,
                                                const pnslice::firing_sequence& run,
                                                const pnslice::coloured_net* coloured,
                                                std::span<const pnslice::binding> bindings);

} // namespace cli
