// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/io/detail/reading/text_cut.hpp>

#include <string_view>

namespace pnslice::detail {

/// Cuts dropped places out of a list, each with a comma. It does nothing without a cut.
class comma_list {
public:
  explicit comma_list(text_cut* cut) noexcept : cut_(cut) {}

  void item(std::string_view span, place_id p) {
    if (cut_ == nullptr)
      return;
    if (cut_->keeps(p)) {
      has_kept_ = true;
      after_kept_ = nullptr;
    } else {
      has_dropped_ = true;
      cut_->remove(span);
    }
  }

  void comma(const char* where) {
    if (cut_ == nullptr)
      return;
    if (!has_kept_ && !has_dropped_)
      leading_ = where;
    else if (has_kept_ && after_kept_ == nullptr)
      after_kept_ = where;
    else
      cut_->remove({where, 1});
  }

  /// Whether the list has lost all its items.
  bool finish() {
    for (const char* spare : {leading_, after_kept_})
      if (has_dropped_ && spare != nullptr)
        cut_->remove({spare, 1});
    return has_dropped_ && !has_kept_;
  }

private:
  text_cut* cut_;
  const char* leading_ = nullptr;
  const char* after_kept_ = nullptr;
  bool has_kept_ = false;
  bool has_dropped_ = false;
};

} // namespace pnslice::detail
