// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/symbolic/detail/path_counter.hpp>

#include <boost/multiprecision/cpp_int.hpp>

#include <algorithm>
#include <cstdint>
#include <map>
#include <optional>
#include <utility>

namespace pnslice::detail::symbolic {

/// The markings of a set, and the edges that leave them.
class exact_counts {
public:
  using number = boost::multiprecision::number<boost::multiprecision::cpp_int_backend<>,
                                               boost::multiprecision::et_off>;

  exact_counts(diagram_space& space, const layered_set& set)
      : space_(space), set_(set), markings_(large().markings()) {}

  [[nodiscard]] const number& markings() const noexcept { return markings_; }

  [[nodiscard]] number edges() {
    __extension__ using small = unsigned __int128;
    number sum;
    // Wrapping round on the way does no harm, as no transition has more edges than there are
    // markings.
    if (markings_ >> 128U != 0) {
      for (const number& each : large().enabling())
        sum += each;
      return sum;
    }
    const auto ways = [&](token_count tokens, std::uint32_t places) {
      const number& all = spreads(tokens, places);
      return small{low_word(all >> 64U)} << 64U | low_word(all);
    };
    for (const small each : path_counter<small>(space_, set_, ways).enabling())
      sum += (number(static_cast<std::uint64_t>(each >> 64U)) << 64U) +
             static_cast<std::uint64_t>(each);
    return sum;
  }

  [[nodiscard]] static std::optional<wide_int> narrowed(const number& count) {
    if (count >> 127U != 0)
      return std::nullopt;
    return wide_int{low_word(count >> 64U)} << 64U | low_word(count);
  }

private:
  static std::uint64_t low_word(const number& count) {
    return static_cast<std::uint64_t>(count & ~std::uint64_t{0});
  }

  path_counter<number> large() {
    return {space_, set_,
            [this](token_count tokens, std::uint32_t places) { return spreads(tokens, places); }};
  }

  /// binomial(tokens + places - 1, places - 1)
  const number& spreads(token_count tokens, std::uint32_t places) {
    const auto [found, is_new] = spreads_.try_emplace({tokens, places}, 1);
    const token_count fewer = std::min<token_count>(tokens, places - 1);
    for (token_count i = 1; is_new && i <= fewer; ++i) {
      space_.nodes.meter().spend(32 + found->second.backend().size());
      found->second *= number(tokens) + (places - 1) - fewer + i;
      found->second /= i;
    }
    return found->second;
  }

  diagram_space& space_;
  const layered_set& set_;
  std::map<std::pair<token_count, std::uint32_t>, number> spreads_;
  number markings_;
};

} // namespace pnslice::detail::symbolic
