// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/check/detail/word_table.hpp>
#include <pnslice/core/ids.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace pnslice::detail {

/// A set of markings with a fixed number of bits for each place.
///
/// A marking of up to four words is its own key. A longer one is cut into eight chunks that are
/// numbered separately, and its key is their numbers. Neighbouring places belong together in most
/// models, so the chunks repeat, and a marking costs 32 bytes whatever the size of the net.
class packed_markings {
public:
  static constexpr std::size_t key_words = 4;
  using key = std::array<std::uint64_t, key_words>;
  using words = std::vector<std::uint64_t>;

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
    chunk_words_ = (word_count_ + most_chunks - 1) / most_chunks;
    while (chunks_.size() * chunk_words_ < word_count_)
      chunks_.emplace_back(chunk_words_, meter);
    word_count_ = chunks_.size() * chunk_words_;
    for (std::size_t word = 0; word < word_count_; ++word)
      chunk_of_.push_back(static_cast<std::uint8_t>(word / chunk_words_));
  }

  [[nodiscard]] std::size_t word_count() const noexcept { return word_count_; }
  [[nodiscard]] const field& field_of(std::uint32_t place) const noexcept { return fields_[place]; }
  [[nodiscard]] word_table& keys() noexcept { return keys_; }
  [[nodiscard]] const word_table& keys() const noexcept { return keys_; }

  static void set(words& marking, const field& where, token_count value) noexcept {
    marking[where.word] = (marking[where.word] & ~(where.mask << where.shift)) | value
                                                                                     << where.shift;
  }

  /// A bit for the chunk that holds this field.
  [[nodiscard]] unsigned chunk_bit(const field& where) const noexcept {
    return chunks_.empty() ? 0 : 1U << chunk_of_[where.word];
  }
  [[nodiscard]] unsigned all_chunks() const noexcept { return (1U << chunks_.size()) - 1; }

  /// The key of a marking that differs from the one with the key `like` only in the given chunks.
  [[nodiscard]] key key_of(const words& marking, key like, unsigned changed_chunks) {
    if (chunks_.empty())
      std::copy_n(marking.begin(), word_count_, like.begin());
    for (; changed_chunks != 0; changed_chunks &= changed_chunks - 1) {
      const auto chunk = static_cast<unsigned>(std::countr_zero(changed_chunks));
      const std::uint64_t* const part = marking.data() + chunk * chunk_words_;
      const std::uint64_t number = chunks_[chunk].insert(part, chunks_[chunk].hash(part));
      const unsigned shift = chunk % 2 * 32;
      like[chunk / 2] = (like[chunk / 2] & ~(std::uint64_t{0xFFFFFFFFU} << shift)) | number
                                                                                         << shift;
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
    for (std::size_t chunk = 0; chunk < chunks_.size(); ++chunk) {
      const auto number = [&](const key& of) {
        return static_cast<std::uint32_t>(of[chunk / 2] >> (chunk % 2 * 32));
      };
      if (number(a) != number(b) &&
          !compare_words(chunks_[chunk][number(a)], chunks_[chunk][number(b)], chunk * chunk_words_,
                         chunk_words_, visit))
        return false;
    }
    return true;
  }

private:
  static constexpr std::size_t most_chunks = 2 * key_words;
  static constexpr std::uint32_t word_bits = 64;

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
  std::vector<std::uint8_t> chunk_of_;
};

} // namespace pnslice::detail
