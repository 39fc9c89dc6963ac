// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/check/checker.hpp>
#include <pnslice/explore/detail/search/explorer.hpp>

#include <fmt/format.h>

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

// Says how a verdict was found, where there is no run or invariant to show.
namespace pnslice::detail {

[[nodiscard]] inline std::string method_in_words(const verdict& found) {
  using method = std::pair<std::string_view, std::string_view>;
  constexpr auto methods = std::to_array<method>(
      {{"DECISION_DIAGRAMS", "all markings that bear on it were computed as one set, and examined"},
       {"NET_UNFOLDING",
        "all runs were laid out with their independent steps side by side, and examined"},
       {"COVERABILITY",
        "all markings were searched, with places that can grow without end taken as full"},
       {"STUBBORN_SETS",
        "the markings were searched, but for orders of steps that make no difference"},
       {"EXPLICIT", "the markings that bear on it were searched one by one"},
       {"STATE_EQUATION", "no count of how often each transition fires could give another verdict"},
       {"WALK", "steps were tried at random until a run showed it"},
       {"SKELETON", "it already follows from the numbers of tokens, whatever their colours"},
       {"INITIAL_STATE", "the initial marking settles it"},
       {"TOPOLOGICAL", "it follows from the arcs and the initial tokens, without a search"},
       {"STRUCTURAL_REDUCTION",
        "once the nodes that make no difference were merged or dropped, nothing was left "
        "that could give another verdict"}});
  for (const auto& [word, words] : methods)
    if (found.techniques.find(word) != std::string::npos)
      return std::string(words);
  return "it was decided by " + found.techniques + ", which gave no reason";
}

/// `subject` is what to call the net.
[[nodiscard]] inline std::string what_was_searched(const petri_net& net, std::string_view subject,
                                                   const verdict& found, const limits& bounds) {
  constexpr std::uint64_t most_work = 2'000'000;
  budget meter(bounds, most_work);
  const auto count = within_limits([&] {
    const compact_net compact(net, whole(net));
    explorer all(compact, meter);
    return all.run([](const explorer::visit& /*node*/) { return true; }) ==
                   explorer::status::finished
               ? all.states().size()
               : 0;
  });
  if (!count.known() || count.value() == 0)
    return method_in_words(found);
  return fmt::format("{} can reach only {} marking{}, and {}", subject, count.value(),
                     count.value() == 1 ? "" : "s", method_in_words(found));
}

} // namespace pnslice::detail
