// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/graph/features.hpp>
#include <pnslice/io/detail/xml/xml.hpp>

#include <functional>
#include <vector>

namespace pnslice::detail::pnml {

/// Where the PNML reader leaves the elements of a coloured net, whose terms it does not know.
struct colour_labels {
  struct place {
    xml_element element;
    token_count plain_tokens;
  };
  struct arc {
    xml_element element;
    node_link link;
    bool is_input;
    token_count plain_weight;
  };

  /// Called once all are here, while the elements are still valid.
  std::function<void(const colour_labels&)> interpret{};
  std::vector<xml_element> declarations{};
  /// By number.
  std::vector<place> places{};
  std::vector<xml_element> transitions{};
  std::vector<arc> arcs{};
};

} // namespace pnslice::detail::pnml
