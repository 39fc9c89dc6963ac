// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/colour/detail/terms.hpp>
#include <pnslice/core/detail/text.hpp>

#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace pnslice::detail::colour {

/// The dot, the Booleans, an enumeration, a range of integers or a partition.
struct basic_sort {
  std::string name;
  value size = 1;
  /// Empty for a range.
  std::vector<std::string> names{};
  std::int64_t first = 0;
  /// For a partition: the sort that it divides, and the group of each colour of that.
  const basic_sort* divided = nullptr;
  std::vector<value> groups{};

  [[nodiscard]] std::string name_of(value colour) const {
    return names.empty() ? std::to_string(first + colour) : names[colour];
  }
  [[nodiscard]] std::optional<value> find(std::string_view text) const {
    if (!names.empty()) {
      const auto found = std::ranges::find(names, text);
      return found == names.end() ? std::nullopt
                                  : std::optional(static_cast<value>(found - names.begin()));
    }
    const auto number = parse_number<std::int64_t>(text);
    return number && *number >= first && wide_int{*number} - first < size
               ? std::optional(static_cast<value>(*number - first))
               : std::nullopt;
  }
};

/// A product, with nested ones flattened.
using sort = std::vector<const basic_sort*>;

struct place {
  colour::sort sort{};
  std::vector<value> sizes{};
  bag initial{};

  [[nodiscard]] code colour_count() const noexcept {
    code count = 1;
    for (const value size : sizes)
      count = capped_product(count, size);
    return count;
  }

  /// The names of the colour's parts.
  [[nodiscard]] std::string name_of(code colour, char separator) const {
    std::string text;
    for (std::size_t i = sizes.size(); i-- != 0; colour /= sizes[i])
      text.insert(0, (i == 0 ? "" : std::string(1, separator)) +
                         sort[i]->name_of(static_cast<value>(colour % sizes[i])));
    return text;
  }
};

struct variable {
  std::string name;
  const basic_sort* sort;
};

/// All arcs between one place and a transition.
struct link {
  place_id place;
  bag taken{};
  bag given{};

  friend bool operator==(const link&, const link&) = default;
};

struct transition {
  /// Those that its arcs and its guard use, as its terms number them.
  std::vector<variable> variables{};
  colour::guard guard{};
  /// In ascending order of place.
  std::vector<link> links{};
};

/// Terms and sorts point into it, so it is never copied.
struct model {
  std::deque<basic_sort> sorts;
  std::vector<place> places;
  std::vector<transition> transitions;

  model() = default;
  model(const model&) = delete;
  model& operator=(const model&) = delete;
  ~model() = default;
};

} // namespace pnslice::detail::colour
