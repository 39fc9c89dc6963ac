// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/detail/text.hpp>

#include <cstddef>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

namespace pnslice::detail {

/// Where the content of large elements can be cut into pieces that parse by themselves. A tree
/// takes several times the room of its text, so reading piece by piece saves most of the memory and
/// time.
class xml_outline {
public:
  /// Some whole elements, or one large one.
  struct piece {
    const char* begin;
    const char* end;
    std::optional<std::size_t> large{};
  };

  struct large_element {
    const char* start;
    /// Just past the start tag.
    const char* content;
    std::vector<piece> pieces;
  };

  explicit xml_outline(const char* text) { open(text, text); }

  void open(const char* start, const char* content) {
    open_.push_back({start, content, content, pieces_.size()});
  }

  /// A piece cannot have text between its elements.
  void note_text() noexcept { open_.back().has_text = true; }

  /// For an element that is over, and is not large.
  void pass(const char* end) {
    if (end - open_.back().uncut > piece_bytes)
      cut(end);
  }

  void close(const char* end_tag, const char* end) {
    const frame& ended = open_.back();
    const char* const start = ended.start;
    if (ended.first_piece == pieces_.size()) {
      open_.pop_back();
    } else if (finish(end_tag, closes(start, {end_tag + 2, end - 1}))) {
      cut(start);
      pieces_.push_back({start, open_.back().uncut = end, large_.size() - 1});
      return;
    }
    pass(end);
  }

  /// The last one is the document. There are none if that cannot be cut.
  [[nodiscard]] std::vector<large_element> take(const char* end) && {
    return !pieces_.empty() && finish(end, true) ? std::move(large_) : std::vector<large_element>();
  }

private:
  static constexpr std::ptrdiff_t piece_bytes = 16'000;

  struct frame {
    const char* start;
    const char* content;
    const char* uncut;
    std::size_t first_piece;
    bool has_text = false;
  };

  /// If not, the parser gets the element whole, and complains.
  static bool closes(const char* start, std::string_view name) {
    while (!name.empty() && is_blank(name.back()))
      name.remove_suffix(1);
    const char* after = start + 1;
    while (*after != '>' && !is_blank(*after))
      ++after;
    return name == std::string_view(start + 1, after);
  }

  void cut(const char* end) { pieces_.push_back({std::exchange(open_.back().uncut, end), end}); }

  bool finish(const char* end, bool is_well_closed) {
    cut(end);
    const frame ended = open_.back();
    open_.pop_back();
    const auto first = pieces_.begin() + static_cast<std::ptrdiff_t>(ended.first_piece);
    const bool is_large = is_well_closed && !ended.has_text;
    if (is_large)
      large_.push_back({ended.start, ended.content, {first, pieces_.end()}});
    pieces_.erase(first, pieces_.end());
    return is_large;
  }

  std::vector<frame> open_;
  /// Those of the open elements.
  std::vector<piece> pieces_;
  std::vector<large_element> large_;
};

} // namespace pnslice::detail
