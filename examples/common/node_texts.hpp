// SPDX-License-Identifier: BSL-1.0
#pragma once

#include "common/json.hpp"

#include <pnslice/check/checker.hpp>
#include <pnslice/colour/coloured_net.hpp>
#include <pnslice/core/lookup.hpp>
#include <pnslice/graph/petri_net.hpp>

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace cli {

/// A run with the binding of each step, if the net is coloured.
struct run_view {
  std::span<const pnslice::transition_id> steps;
  const pnslice::coloured_net* coloured = nullptr;
  std::span<const pnslice::binding> bindings{};

  [[nodiscard]] std::string binding_at(std::size_t step) const {
    return coloured == nullptr ? "" : coloured->format_binding(steps[step], bindings[step]);
  }
};

/// Nodes as a line of text shows them: by id or by name, and so that they can be pasted back.
class node_texts {
public:
  /// The net must outlive this.
  explicit node_texts(const pnslice::petri_net& net, bool use_names = false)
      : net_(net), use_names_(use_names) {}

  [[nodiscard]] std::string operator()(pnslice::node_id node) const { return speller()(node); }

  template <class Ids>
  [[nodiscard]] std::string list(const Ids& nodes, std::string_view separator) const {
    std::string text;
    for (const auto node : nodes)
      text.append(text.empty() ? "" : separator).append((*this)(node));
    return text;
  }

  /// Such as "a + 2*b".
  [[nodiscard]] std::string sum(const pnslice::semiflow& factors) const;

  /// Prints the steps with commas between, a piece at a time, as the text may be huge.
  void print(const run_view& run) const;

private:
  [[nodiscard]] const pnslice::node_speller<pnslice::petri_net>& speller() const;

  const pnslice::petri_net& net_;
  bool use_names_;
  /// It reads the whole net, and most output names no node.
  mutable std::optional<pnslice::node_speller<pnslice::petri_net>> speller_;
};

/// The steps by their true ids.
[[nodiscard]] json steps_json(const pnslice::petri_net& net, const run_view& run);

/// The length of that text.
[[nodiscard]] std::size_t steps_json_size(const pnslice::petri_net& net, const run_view& run);

} // namespace cli
