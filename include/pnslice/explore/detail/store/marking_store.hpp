// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/firing.hpp>
#include <pnslice/explore/detail/store/packed_markings.hpp>

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <utility>
#include <vector>

namespace pnslice::detail {

/// The markings that a search has met, numbered from 0. One of them is loaded, and new ones are
/// described as edits of it. Places start with few bits; when one overflows, all is packed again.
class marking_store {
public:
  /// `first` becomes state 0. A place of width 0 is not stored, and must never be edited.
  marking_store(marking first, std::vector<unsigned> widths, budget& meter)
      : meter_(meter), widths_(std::move(widths)),
        packed_(std::make_unique<packed_markings>(widths_, meter)), first_(std::move(first)),
        words_(start_with_first(*packed_)), key_(packed_->stored_key(0)) {}

  [[nodiscard]] std::uint32_t size() const noexcept { return packed_->keys().size(); }

  /// Calls `changed(place, tokens)` for each difference from the marking loaded before.
  template <class Changed>
  void load(std::uint32_t state, Changed changed) {
    const packed_markings::key next = packed_->stored_key(state);
    packed_->for_each_difference(key_, next,
                                 [&](std::uint32_t p, token_count /*before*/, token_count after) {
                                   packed_markings::set(words_, packed_->field_of(p), after);
                                   changed(p, after);
                                   return true;
                                 });
    key_ = next;
    loaded_ = state;
  }

  /// Calls `visit(place, in_a, in_b)` where two states differ, until it returns false.
  template <class Visit>
  bool for_each_difference(std::uint32_t a, std::uint32_t b, Visit visit) const {
    return packed_->for_each_difference(packed_->stored_key(a), packed_->stored_key(b), visit);
  }

  /// The numbers of `count` markings, which are stored if they are new. `describe(i, edit)` calls
  /// `edit(place, tokens)` for each difference of the i-th from the loaded one, and may be run
  /// twice.
  template <class Describe>
  std::span<const std::uint32_t> add(std::size_t count, Describe describe) {
    while (!stage(count, describe))
      widen();
    word_table& keys = packed_->keys();
    for (const staged_key& each : staged_)
      keys.prefetch_record(each.hash);
    numbers_.clear();
    for (const staged_key& each : staged_)
      numbers_.push_back(keys.insert(each.key.data(), each.hash));
    return numbers_;
  }

private:
  struct staged_key {
    packed_markings::key key;
    std::uint64_t hash;
  };

  packed_markings::words start_with_first(packed_markings& packed) const {
    packed_markings::words words(packed.word_count());
    for (std::uint32_t p = 0; p < first_.size(); ++p)
      if (widths_[p] != 0)
        packed_markings::set(words, packed.field_of(p), first_[p]);
    const packed_markings::key first = packed.key_of(words, {}, packed.all_chunks());
    packed.keys().insert(first.data(), packed.keys().hash(first.data()));
    return words;
  }

  /// False if a place needs more bits, which widths_ then has.
  template <class Describe>
  bool stage(std::size_t count, Describe& describe) {
    packed_markings& packed = *packed_;
    staged_.clear();
    bool fits = true;
    for (std::size_t i = 0; i < count; ++i) {
      changed_.clear();
      undo_.clear();
      describe(i, [&](std::uint32_t p, token_count tokens) {
        const packed_markings::field& where = packed.field_of(p);
        if (tokens > where.mask) [[unlikely]] {
          fits = false;
          widths_[p] =
              std::max(widths_[p], std::bit_ceil(static_cast<unsigned>(std::bit_width(tokens))));
          widest_overflow_ = std::max(widest_overflow_, widths_[p]);
          return;
        }
        undo_.emplace_back(where.word, words_[where.word]);
        packed_markings::set(words_, where, tokens);
        packed.note_change(where, changed_);
      });
      staged_key& added =
          staged_.emplace_back(staged_key{packed.key_of(words_, key_, changed_), 0});
      added.hash = packed.keys().hash(added.key.data());
      packed.keys().prefetch_slot(added.hash);
      for (auto each = undo_.rbegin(); each != undo_.rend(); ++each)
        words_[each->first] = each->second;
    }
    return fits;
  }

  void widen() {
    // Where places overflow one after another, packing again for each would dominate the search.
    constexpr std::uint64_t free_repacking = 20'000;
    repacked_ += size();
    if (repacked_ > free_repacking + 3 * std::uint64_t{size()}) {
      repacked_ = 0;
      for (unsigned& width : widths_)
        width = width == 0 ? 0 : std::max(width, widest_overflow_);
    }
    widest_overflow_ = 0;

    auto wider = std::make_unique<packed_markings>(widths_, meter_);
    packed_markings::words words = start_with_first(*wider);
    packed_markings::key key = wider->stored_key(0);
    const auto move = [&](std::uint32_t from, std::uint32_t to) {
      changed_.clear();
      for_each_difference(from, to,
                          [&](std::uint32_t p, token_count /*before*/, token_count after) {
                            packed_markings::set(words, wider->field_of(p), after);
                            wider->note_change(wider->field_of(p), changed_);
                            return true;
                          });
      key = wider->key_of(words, key, changed_);
    };
    for (std::uint32_t state = 1; state < size(); ++state) {
      meter_.spend(16 + words.size());
      move(state - 1, state);
      wider->keys().insert(key.data(), wider->keys().hash(key.data()));
    }
    move(size() - 1, loaded_);
    packed_ = std::move(wider);
    words_ = std::move(words);
    key_ = key;
  }

  budget& meter_;
  std::vector<unsigned> widths_;
  std::unique_ptr<packed_markings> packed_;
  marking first_;
  packed_markings::words words_;
  packed_markings::key key_;
  std::uint32_t loaded_ = 0;
  std::uint64_t repacked_ = 0;
  unsigned widest_overflow_ = 0;
  std::vector<staged_key> staged_;
  packed_markings::chunk_list changed_;
  std::vector<std::pair<std::uint32_t, std::uint64_t>> undo_;
  std::vector<std::uint32_t> numbers_;
};

} // namespace pnslice::detail
