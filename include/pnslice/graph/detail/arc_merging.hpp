// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/error.hpp>
#include <pnslice/core/firing.hpp>
#include <pnslice/core/ids.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

namespace pnslice::detail {

enum class arc_kind : std::uint8_t { input, output, read, inhibitor };

struct given_arc {
  token_count weight;
  place_id place;
  transition_id transition;
  arc_kind kind;
};

/// Says which of a builder's arcs, counted from 0, made a sum of weights overflow.
class weight_overflow : public input_error {
public:
  weight_overflow(const std::string& message, std::size_t arc) : input_error(message), arc_(arc) {}
  [[nodiscard]] std::size_t arc() const noexcept { return arc_; }

private:
  std::size_t arc_;
};

/// All the arcs between one place and one transition, as at most one of each plain kind.
/// A weight of 0 is no arc. The functions return false on overflow.
struct merged_arcs {
  token_count input = 0;
  token_count output = 0;
  token_count inhibitor = 0;
  token_count read = 0;

  [[nodiscard]] bool add(const given_arc& arc) noexcept {
    switch (arc.kind) {
    case arc_kind::input:
      return increase(input, arc.weight);
    case arc_kind::output:
      return increase(output, arc.weight);
    case arc_kind::read:
      read = std::max(read, arc.weight);
      break;
    case arc_kind::inhibitor:
      inhibit_from(arc.weight);
      break;
    }
    return true;
  }

  /// Expresses the read arc and the place's capacity through the other three weights.
  [[nodiscard]] bool finish(std::optional<token_count> capacity) noexcept {
    if (capacity && output > input) {
      const token_count raise = output - input;
      if (raise <= *capacity) {
        inhibit_from(*capacity - raise + 1);
      } else {
        // It can never fire. An inhibitor weight of 0 would say so, but tools disagree about what
        // that means, so require the place to be both marked and empty.
        inhibit_from(1);
        read = std::max<token_count>(read, 1);
      }
    }
    // Tokens that are consumed also satisfy the read arc.
    const token_count only_read = read > input ? read - input : 0;
    input += only_read;
    return increase(output, only_read);
  }

private:
  void inhibit_from(token_count weight) noexcept {
    inhibitor = inhibitor == 0 ? weight : std::min(inhibitor, weight);
  }

  static bool increase(token_count& total, token_count weight) noexcept {
    const bool fits = total <= most_tokens - weight;
    total += weight;
    return fits;
  }
};

} // namespace pnslice::detail
