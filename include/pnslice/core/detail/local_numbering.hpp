// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/ids.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

namespace pnslice::detail {

/// Gives each of some ids its position among them, at a cost that follows their number and not the
/// net's size: by table where they lie close together, by binary search where they do not.
template <dense_id Id>
class local_numbering {
public:
  explicit local_numbering(const std::vector<Id>& ascending) {
    if (ascending.empty())
      return;
    first_ = index(ascending.front());
    const std::size_t span = index(ascending.back()) - first_ + std::size_t{1};
    if (span > ascending.size() * sparsest_table) {
      sparse_ = ascending;
      return;
    }
    table_.resize(span, absent);
    for (std::uint32_t number = 0; number < ascending.size(); ++number)
      table_[index(ascending[number]) - first_] = number;
  }

  /// Requires one of the ids.
  [[nodiscard]] std::uint32_t operator()(Id id) const noexcept {
    if (!table_.empty())
      return table_[index(id) - first_];
    return static_cast<std::uint32_t>(std::lower_bound(sparse_.begin(), sparse_.end(), id) -
                                      sparse_.begin());
  }

  /// For any id.
  [[nodiscard]] std::optional<std::uint32_t> find(Id id) const noexcept {
    const bool has =
        table_.empty() ? std::binary_search(sparse_.begin(), sparse_.end(), id)
                       : index(id) - first_ < table_.size() && table_[index(id) - first_] != absent;
    return has ? std::optional((*this)(id)) : std::nullopt;
  }

private:
  static constexpr std::size_t sparsest_table = 64;
  static constexpr std::uint32_t absent = ~std::uint32_t{0};

  std::uint32_t first_ = 0;
  std::vector<std::uint32_t> table_;
  std::vector<Id> sparse_;
};

} // namespace pnslice::detail
