// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/check/combined_checker.hpp>

#include <fmt/format.h>

#include <cstddef>

namespace pnslice {
namespace detail {

[[nodiscard]] inline bool failed_by(const answer<verdict>& found, unknown::cause why) {
  return !found.known() && found.failure().why == why;
}

inline void merge_answers(const petri_net& net, answer<verdict>& kept, std::string& kept_name,
                          answer<verdict> fresh, std::string name) {
  const auto summary = [&](const verdict::value_type& value) {
    const auto* sets = std::get_if<std::vector<place_set>>(&value);
    return sets == nullptr ? format_value(net, value)
                           : fmt::format("{} sets of its own", sets->size());
  };
  if (!kept.known() && (fresh.known() || kept.failure().why == unknown::cause::unsupported)) {
    std::swap(kept, fresh);
    std::swap(kept_name, name);
  }
  if (!kept.known() || failed_by(fresh, unknown::cause::unsupported))
    return;
  if (fresh.known() && fresh.value().value != kept.value().value) {
    kept = unknown{unknown::cause::disagreement,
                   fmt::format("the checkers disagree: {} says {}, but {} says {}", kept_name,
                               summary(kept.value().value), name, summary(fresh.value().value))};
  } else if (!fresh.known()) {
    verdict unconfirmed = kept.value();
    unconfirmed.warning +=
        fmt::format("{}not cross-checked by {}: {}", unconfirmed.warning.empty() ? "" : "; ", name,
                    fresh.failure().reason);
    kept = std::move(unconfirmed);
  }
}

} // namespace detail

PNSLICE_API std::vector<answer<verdict>>
combined_checker::check_all(const petri_net& net, std::span<const question> questions,
                            const limits& bounds) const {
  std::vector<answer<verdict>> answers(questions.size(),
                                       unknown{unknown::cause::unsupported, "there is no checker"});
  std::vector<std::string> answered_by(questions.size());
  for (const any_checker& tool : checkers_) {
    std::vector<std::size_t> positions;
    std::vector<question> open;
    for (std::size_t i = 0; i < questions.size(); ++i) {
      if (how_ == mode::cross_check ? !detail::failed_by(answers[i], unknown::cause::disagreement)
                                    : detail::failed_by(answers[i], unknown::cause::unsupported)) {
        positions.push_back(i);
        open.push_back(questions[i]);
      }
    }
    auto fresh = open.empty() ? std::vector<answer<verdict>>() : tool.check_all(net, open, bounds);
    for (std::size_t i = 0; i < positions.size(); ++i)
      detail::merge_answers(net, answers[positions[i]], answered_by[positions[i]],
                            std::move(fresh.at(i)), tool.name());
  }
  return answers;
}

} // namespace pnslice
