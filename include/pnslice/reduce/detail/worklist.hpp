// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/ids.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

namespace pnslice::detail {

/// The nodes that changed since they were last taken, each once.
template <dense_id Id>
class worklist {
public:
  void add(Id node) {
    if (index(node) >= listed_.size())
      listed_.resize(2 * std::size_t{index(node)} + 1);
    if (std::exchange(listed_[index(node)], 1) == 0)
      nodes_.push_back(node);
  }

  [[nodiscard]] bool empty() const noexcept { return nodes_.empty(); }

  [[nodiscard]] std::vector<Id> take() {
    for (const Id node : nodes_)
      listed_[index(node)] = 0;
    return std::exchange(nodes_, {});
  }

private:
  std::vector<std::uint8_t> listed_;
  std::vector<Id> nodes_;
};

} // namespace pnslice::detail
