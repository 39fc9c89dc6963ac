// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/slice/criterion.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>

namespace pnslice::detail {

/// The engine's worklist. Each place enters at most once per direction, so it never has to grow.
class place_queue {
public:
  struct entry {
    place_id place;
    direction way;
  };

  explicit place_queue(std::size_t place_count)
      : first_(std::make_unique_for_overwrite<words>(2 * place_count)), end_(first_.get()) {}

  void clear() noexcept { end_ = first_.get(); }

  // One word per entry: reading back two narrow stores as one stalls the processor.
  void push(entry next) noexcept {
    *end_++ = std::uint64_t{index(next.place)} << 2U | static_cast<std::uint64_t>(next.way);
  }

  /// First in, first out; `visit` may push more.
  template <class Visit>
  void drain(Visit visit) {
    for (const std::uint64_t* next = first_.get(); next != end_; ++next)
      visit(entry{to_id<place_id>(*next >> 2U), static_cast<direction>(*next & 3U)});
  }

private:
  using words = std::uint64_t[]; // NOLINT(modernize-avoid-c-arrays): a vector would zero them.

  std::unique_ptr<words> first_;
  std::uint64_t* end_;
};

} // namespace pnslice::detail
