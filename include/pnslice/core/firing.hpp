// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/concepts.hpp>
#include <pnslice/core/error.hpp>

#include <cstddef>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace pnslice {

/// The tokens on each place, by `index(place)`.
using marking = std::vector<token_count>;

/// A step of a sequence is not enabled.
class firing_error : public input_error {
public:
  firing_error(const std::string& message, std::size_t step, place_id place)
      : input_error(message), step_(step), place_(place) {}

  /// Counts from 1.
  [[nodiscard]] std::size_t step() const noexcept { return step_; }
  [[nodiscard]] place_id blocking_place() const noexcept { return place_; }

private:
  std::size_t step_;
  place_id place_;
};

namespace detail {

inline constexpr token_count most_tokens = std::numeric_limits<token_count>::max();

struct blocking_arc {
  place_id place;
  token_count weight;
  bool inhibits;
};

template <transition_arcs Net>
[[nodiscard]] std::optional<blocking_arc> find_blocking_arc(const Net& net, const marking& tokens,
                                                            transition_id t) {
  std::optional<blocking_arc> found;
  net.for_each_input(t, [&](place_id p, token_count weight) {
    if (!found && tokens[index(p)] < weight)
      found = {p, weight, false};
  });
  net.for_each_inhibitor(t, [&](place_id p, token_count weight) {
    if (!found && tokens[index(p)] >= weight)
      found = {p, weight, true};
  });
  return found;
}

} // namespace detail

template <transition_arcs Net>
requires has_marking<Net>
[[nodiscard]] marking initial_marking(const Net& net) {
  marking tokens(net.place_count());
  for (const place_id p : places(net))
    tokens[index(p)] = net.initial_tokens(p);
  return tokens;
}

template <transition_arcs Net>
[[nodiscard]] bool is_enabled(const Net& net, const marking& tokens, transition_id t) {
  return !detail::find_blocking_arc(net, tokens, t);
}

/// Fires `t`, which must be enabled. After a token_overflow, `tokens` holds no meaningful marking.
template <transition_arcs Net>
void fire(const Net& net, marking& tokens, transition_id t) {
  net.for_each_input(t, [&](place_id p, token_count weight) { tokens[index(p)] -= weight; });
  net.for_each_output(t, [&](place_id p, token_count weight) {
    if (tokens[index(p)] > detail::most_tokens - weight)
      throw token_overflow("firing " + detail::quote(detail::id_text(net, t)) +
                           " overflows the 64-bit token count of place " +
                           detail::quote(detail::id_text(net, p)));
    tokens[index(p)] += weight;
  });
}

/// The marking that `sequence` leads to from the initial one. Throws firing_error if it is blocked.
template <transition_arcs Net>
requires has_marking<Net> marking replay(const Net& net, std::span<const transition_id> sequence) {
  marking tokens = initial_marking(net);
  std::size_t step = 0;
  for (const transition_id t : sequence) {
    ++step;
    if (index(t) >= net.transition_count())
      throw input_error("step " + std::to_string(step) + " is not a transition of this net");
    if (const auto arc = detail::find_blocking_arc(net, tokens, t))
      throw firing_error(
          "step " + std::to_string(step) + " of the sequence, " +
              detail::quote(detail::id_text(net, t)) + ", cannot fire: place " +
              detail::quote(detail::id_text(net, arc->place)) + " holds " +
              std::to_string(tokens[index(arc->place)]) +
              (arc->inhibits ? " and must hold less than " : " and must hold at least ") +
              std::to_string(arc->weight),
          step, arc->place);
    fire(net, tokens, t);
  }
  return tokens;
}

} // namespace pnslice
