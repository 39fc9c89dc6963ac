// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/ids.hpp>
#include <pnslice/explore/detail/store/word_table.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <optional>
#include <span>
#include <vector>

namespace pnslice::detail {

/// A set of markings with a fixed number of bits for each place.
///
/// A marking of up to four words is its own key. A longer one is cut into eight chunks that are
/// numbered separately, and its key is their numbers. Neighbouring places belong together in most
/// models, so the chunks repeat, and a marking costs 32 bytes whatever the size of the net. Where
/// an eighth would be long, it is cut into eight again, so that a step stores only a short chunk
/// and the branches above it.
class packed_markings {
public:
  static constexpr std::size_t key_words = 4;
  using key = std::array<std::uint64_t, key_words>;
  using words = std::vector<std::uint64_t>;
  using chunk_list = std::vector<std::uint32_t>;

  struct field {
    std::uint32_t word;
    std::uint32_t shift;
    /// The greatest value that fits.
    token_count mask;
  };

  packed_markings(const std::vector<unsigned>& widths, budget& meter)
      : fields_(lay_out(widths)), keys_(std::min(word_count_, key_words), meter) {
    if (word_count_ <= key_words)
      return;
    const auto eighth = [](std::size_t count) { return (count + fan_out - 1) / fan_out; };
    for (chunk_words_ = eighth(word_count_); chunk_words_ > most_chunk_words;
         chunk_words_ = eighth(chunk_words_))
      chunks_per_part_ *= fan_out;
    word_count_ = (word_count_ + chunk_words_ - 1) / chunk_words_ * chunk_words_;
    for (std::size_t word = 0; word < word_count_; ++word)
      chunk_of_.push_back(static_cast<std::uint32_t>(word / chunk_words_));
    while (chunks_.size() * chunks_per_part_ * chunk_words_ < word_count_)
      chunks_.emplace_back(chunk_words_, meter);
    if (chunks_per_part_ > 1) {
      const key blank{}; // Becomes branch 0, so that a new key has branches to start from.
      branches_.emplace(key_words, meter);
      branches_->insert(blank.data(), branches_->hash(blank.data()));
    }
  }

  [[nodiscard]] std::size_t word_count() const noexcept { return word_count_; }
  [[nodiscard]] const field& field_of(std::uint32_t place) const noexcept { return fields_[place]; }
  [[nodiscard]] word_table& keys() noexcept { return keys_; }
  [[nodiscard]] const word_table& keys() const noexcept { return keys_; }

  static void set(words& marking, const field& where, token_count value) noexcept {
    marking[where.word] = (marking[where.word] & ~(where.mask << where.shift)) | value
                                                                                     << where.shift;
  }

  /// Notes the chunk that holds this field, for key_of.
  void note_change(const field& where, chunk_list& changed) const {
    if (!chunks_.empty() && (changed.empty() || changed.back() != chunk_of_[where.word]))
      changed.push_back(chunk_of_[where.word]);
  }
  [[nodiscard]] chunk_list all_chunks() const {
    chunk_list all(chunks_.empty() ? 0 : word_count_ / chunk_words_);
    std::iota(all.begin(), all.end(), 0U);
    return all;
  }

  /// The key of a marking that differs from the one with the key `like` only in the given chunks.
  [[nodiscard]] key key_of(const words& marking, key like, std::span<const std::uint32_t> changed) {
    if (chunks_.empty())
      std::copy_n(marking.begin(), word_count_, like.begin());
    for (const std::uint32_t chunk : changed) {
      const std::uint64_t* const content = marking.data() + chunk * chunk_words_;
      word_table& table = chunks_[table_of(chunk)];
      put(like, chunks_per_part_, chunk, table.insert(content, table.hash(content)));
    }
    return like;
  }

  [[nodiscard]] key stored_key(std::uint32_t state) const noexcept {
    key found{};
    std::copy_n(keys_[state], std::min(word_count_, key_words), found.begin());
    return found;
  }

  /// Calls `visit(place, in_a, in_b)` where two markings differ, until it returns false.
  template <class Visit>
  bool for_each_difference(const key& a, const key& b, Visit visit) const {
    if (chunks_.empty())
      return compare_words(a.data(), b.data(), 0, word_count_, visit);
    return compare_parts(a.data(), b.data(), 0, chunks_per_part_, visit);
  }

private:
  /// A key or a branch holds the 32-bit numbers of this many parts.
  static constexpr std::uint32_t fan_out = 2 * key_words;
  static constexpr std::size_t most_chunk_words = 16;
  static constexpr std::uint32_t word_bits = 64;

  static std::uint32_t number_of(const std::uint64_t* parts, std::uint32_t part) noexcept {
    return static_cast<std::uint32_t>(parts[part / 2] >> (part % 2 * 32));
  }

  /// The chunks in each part of a key have a table of their own.
  [[nodiscard]] std::size_t table_of(std::uint32_t chunk) const noexcept {
    return chunk >> std::countr_zero(chunks_per_part_);
  }

  /// Gives a chunk this number, among parts that each hold `stride` chunks.
  void put(key& parts, std::uint32_t stride, std::uint32_t chunk, std::uint32_t number) {
    const std::uint32_t part = (chunk >> std::countr_zero(stride)) % fan_out;
    if (stride > 1) {
      key branch{};
      std::copy_n((*branches_)[number_of(parts.data(), part)], key_words, branch.begin());
      put(branch, stride / fan_out, chunk, number);
      number = branches_->insert(branch.data(), branches_->hash(branch.data()));
    }
    parts[part / 2] ^= std::uint64_t{number_of(parts.data(), part) ^ number} << (part % 2 * 32);
  }

  template <class Visit>
  bool compare_parts(const std::uint64_t* a, const std::uint64_t* b, std::uint32_t first_chunk,
                     std::uint32_t stride, Visit& visit) const {
    for (std::uint32_t part = 0; part < fan_out; ++part) {
      const std::uint32_t in_a = number_of(a, part);
      const std::uint32_t in_b = number_of(b, part);
      if (in_a == in_b)
        continue;
      const std::uint32_t chunk = first_chunk + part * stride;
      const word_table& table = stride > 1 ? *branches_ : chunks_[table_of(chunk)];
      if (!(stride > 1 ? compare_parts(table[in_a], table[in_b], chunk, stride / fan_out, visit)
                       : compare_words(table[in_a], table[in_b], chunk * chunk_words_, chunk_words_,
                                       visit)))
        return false;
    }
    return true;
  }

  std::vector<field> lay_out(const std::vector<unsigned>& widths) {
    std::vector<field> fields;
    for (const unsigned width : widths) {
      if (owners_.size() % word_bits + width > word_bits)
        owners_.resize((owners_.size() / word_bits + 1) * word_bits);
      const auto bit = static_cast<std::uint32_t>(width == 0 ? 0 : owners_.size());
      owners_.resize(owners_.size() + width, static_cast<std::uint32_t>(fields.size()));
      fields.push_back({bit / word_bits, bit % word_bits,
                        width == 0 ? 0 : ~token_count{0} >> (word_bits - width)});
    }
    word_count_ = std::max<std::size_t>((owners_.size() + word_bits - 1) / word_bits, 1);
    return fields;
  }

  template <class Visit>
  bool compare_words(const std::uint64_t* a, const std::uint64_t* b, std::size_t first_word,
                     std::size_t count, Visit& visit) const {
    for (std::size_t i = 0; i < count; ++i) {
      for (std::uint64_t differing = a[i] ^ b[i]; differing != 0;) {
        const std::uint32_t place = owners_[(first_word + i) * word_bits +
                                            static_cast<unsigned>(std::countr_zero(differing))];
        const field& where = fields_[place];
        differing &= ~(where.mask << where.shift);
        if (!visit(place, a[i] >> where.shift & where.mask, b[i] >> where.shift & where.mask))
          return false;
      }
    }
    return true;
  }

  std::vector<std::uint32_t> owners_; // The place of each bit.
  std::size_t word_count_ = 1;
  std::vector<field> fields_;
  word_table keys_;
  std::size_t chunk_words_ = 0;
  std::vector<word_table> chunks_;
  std::vector<std::uint32_t> chunk_of_;
  std::uint32_t chunks_per_part_ = 1; // Of a key; a power of fan_out.
  std::optional<word_table> branches_;
};

} // namespace pnslice::detail
