// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/check/statistics.hpp>
#include <pnslice/check/technique.hpp>

#include <functional>
#include <span>
#include <string>
#include <vector>

namespace pnslice {

/// The default ones of check/techniques/, in the order in which they get their turns.
[[nodiscard]] PNSLICE_API std::vector<any_technique> builtin_techniques();

/// Those, and then the ones that pay only on some kinds of net.
[[nodiscard]] PNSLICE_API std::vector<any_technique> all_techniques();

/// Those with these names, in their usual order. An unknown name throws an input_error
/// that suggests the nearest.
[[nodiscard]] PNSLICE_API std::vector<any_technique>
techniques_named(std::span<const std::string> names);

/// A checker that gives its techniques ever longer turns, until one has the answer.
///
/// Whatever the techniques, it looks at the initial marking, and splits Boolean combinations and
/// global properties into smaller questions.
struct portfolio {
  std::vector<any_technique> techniques = builtin_techniques();
  search_options options{};
  /// Called after each question, or once for several that are answered together.
  std::function<void(const search_statistics&)> on_statistics{};

  [[nodiscard]] static std::string name() { return "builtin"; }

  [[nodiscard]] answer<verdict> check(const petri_net& net, const question& asked,
                                      const limits& bounds = {}) const {
    return detail::ask_one(*this, net, asked, bounds);
  }

  /// Sees a question's position and its answer as soon as that is final, on the caller's thread.
  using answer_observer = std::function<void(std::size_t, const answer<verdict>&)>;

  /// Questions about the whole state space share one exploration. No verdict depends on the others.
  [[nodiscard]] PNSLICE_API std::vector<answer<verdict>>
  check_all(const petri_net& net, std::span<const question> questions, const limits& bounds = {},
            const answer_observer& on_answer = {}) const;

  /// Formulas are over the net's shape. They and the global properties count all colours of a place
  /// together, and take any binding of a transition. If no technique takes colours, the net is
  /// unfolded for them; if all do, the built-in others work on the nets that those derive.
  [[nodiscard]] PNSLICE_API std::vector<answer<verdict>>
  check_coloured(const coloured_net& net, std::span<const question> questions,
                 const limits& bounds = {}, const answer_observer& on_answer = {}) const;

  /// Gets a formula's position, its answer, and what is left of its limits.
  using answer_handler = std::function<void(std::size_t, answer<verdict>, const limits&)>;

  /// For many formulas about one net. They share walks, the state equation, a diagram and the
  /// unfolding; for those that stay open the net is reduced, as `options.reduction_effort` says.
  /// They take turns, so a hard one holds up no other, and each answer is handed over as it comes,
  /// on the caller's thread. Each formula has the time limit for itself, and all have the memory
  /// limit between them.
  PNSLICE_API void check_each(const petri_net& net, std::span<const formula> formulas,
                              const limits& bounds, const answer_handler& on_answer) const;
  PNSLICE_API void check_each(const coloured_net& net, std::span<const formula> formulas,
                              const limits& bounds, const answer_handler& on_answer) const;
};

namespace detail {
/// Starts only the techniques that handle these features, and the colours if there are any.
[[nodiscard]] PNSLICE_API std::vector<answer<verdict>>
check_with_features(const portfolio& tool, const petri_net& net, const coloured_net* coloured,
                    feature_set others, const model& source, std::span<const question> questions,
                    const limits& bounds);

} // namespace detail

} // namespace pnslice

#ifndef PNSLICE_COMPILED
#include <pnslice/check/detail/impl/all_techniques.hpp>
#include <pnslice/check/detail/impl/portfolio.hpp>
#endif
