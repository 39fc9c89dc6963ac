// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/detail/hash_index.hpp>
#include <pnslice/core/error.hpp>
#include <pnslice/core/ids.hpp>
#include <pnslice/graph/node_info.hpp>

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace pnslice::detail {

/// The ids, names and positions of the nodes of one kind, searchable by id.
class node_table {
public:
  [[nodiscard]] std::size_t size() const noexcept { return rows_.size(); }

  /// Ids often count up. Ten that differ in the last digit get adjacent slots, which saves most
  /// cache misses on a large net.
  [[nodiscard]] static std::uint64_t hash(std::string_view id) noexcept {
    const bool is_numbered = !id.empty() && id.back() >= '0' && id.back() <= '9';
    return is_numbered
               ? plain_hash(id.substr(0, id.size() - 1)) + static_cast<std::uint64_t>(id.back())
               : plain_hash(id);
  }

  [[nodiscard]] std::optional<std::uint32_t> find(std::string_view id,
                                                  std::uint64_t id_hash) const {
    return by_id_.find(id_hash, [&](std::uint32_t row) { return text(rows_[row].id) == id; });
  }

  /// The new node's number, or nothing if its id is taken.
  std::optional<std::uint32_t> add(const node_info& info) {
    const std::uint64_t id_hash = hash(info.id);
    if (find(info.id, id_hash))
      return std::nullopt;
    const auto number = static_cast<std::uint32_t>(rows_.size());
    const span id = store(info.id);
    rows_.push_back({id, info.name == info.id ? id : store(info.name), store(info.label)});
    if (info.position) {
      positions_.resize(number);
      positions_.push_back(info.position);
    }
    by_id_.insert(id_hash, number);
    return number;
  }

  [[nodiscard]] std::string_view id(std::size_t row) const noexcept { return text(rows_[row].id); }

  [[nodiscard]] node_info info(std::size_t row) const noexcept {
    return {id(row), text(rows_[row].name), text(rows_[row].label),
            row < positions_.size() ? positions_[row] : std::nullopt};
  }

private:
  struct span {
    std::uint32_t start;
    std::uint32_t length;
  };
  struct texts {
    span id;
    span name;
    span label;
  };

  [[nodiscard]] static std::uint64_t plain_hash(std::string_view id) noexcept {
    // std::hash is a call into the runtime library, which took a tenth of the time of reading.
    std::uint64_t state = id.size();
    std::uint64_t word = 0;
    if (id.size() < sizeof word) {
      for (const char c : id)
        word = word << 8U | static_cast<unsigned char>(c);
      return scramble(word ^ state << 56U);
    }
    for (std::size_t at = 0; at + sizeof word < id.size(); at += sizeof word) {
      std::memcpy(&word, id.data() + at, sizeof word);
      state = scramble(state ^ word);
    }
    std::memcpy(&word, id.data() + id.size() - sizeof word, sizeof word);
    return scramble(state + word);
  }

  span store(std::string_view added) {
    if (pool_.size() + added.size() > std::numeric_limits<std::uint32_t>::max())
      throw input_error("the net is too large: its ids and names exceed 4 GiB");
    const span stored{static_cast<std::uint32_t>(pool_.size()),
                      static_cast<std::uint32_t>(added.size())};
    pool_ += added;
    return stored;
  }

  [[nodiscard]] std::string_view text(span stored) const noexcept {
    return {pool_.data() + stored.start, stored.length};
  }

  std::string pool_;
  std::vector<texts> rows_;
  std::vector<std::optional<point>> positions_; // Ends at the last node that has one.
  hash_index by_id_{0, 11};                     // A stride that clears such a run.
};

/// The tables of a net. A place and a transition may share an id, as in LoLA.
struct node_tables {
  node_table places;
  node_table transitions;

  template <dense_id Id>
  [[nodiscard]] const node_table& of() const noexcept {
    return std::same_as<Id, place_id> ? places : transitions;
  }

  template <dense_id Id>
  [[nodiscard]] std::optional<Id> find(std::string_view id) const {
    if (const auto row = of<Id>().find(id, node_table::hash(id)))
      return Id{*row};
    return std::nullopt;
  }
};

} // namespace pnslice::detail
