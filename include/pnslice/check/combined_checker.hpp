// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/check/checker.hpp>

#include <fmt/format.h>

#include <cstddef>
#include <span>
#include <string>
#include <utility>
#include <vector>

namespace pnslice {

/// Several checkers as one.
class combined_checker {
public:
  enum class mode {
    /// The first that supports a question answers it.
    first_supporting,
    /// All are asked. If two disagree, the answer is unknown and its reason names them.
    /// If one fails, the verdict has a warning.
    cross_check,
  };

  explicit combined_checker(std::vector<any_checker> checkers, mode how = mode::first_supporting)
      : checkers_(std::move(checkers)), how_(how) {}

  [[nodiscard]] std::string name() const {
    std::string names;
    for (const any_checker& each : checkers_)
      names += (names.empty() ? "" : ",") + each.name();
    return names;
  }

  [[nodiscard]] answer<verdict> check(const petri_net& net, const question& asked,
                                      const limits& bounds = {}) const {
    return std::move(check_all(net, {&asked, 1}, bounds)[0]);
  }

  /// The limits hold for each checker.
  [[nodiscard]] std::vector<answer<verdict>> check_all(const petri_net& net,
                                                       std::span<const question> questions,
                                                       const limits& bounds = {}) const {
    std::vector<answer<verdict>> answers(
        questions.size(), unknown{unknown::cause::unsupported, "there is no checker"});
    std::vector<std::string> answered_by(questions.size());
    for (const any_checker& tool : checkers_) {
      std::vector<std::size_t> positions;
      std::vector<question> open;
      for (std::size_t i = 0; i < questions.size(); ++i) {
        if (how_ == mode::cross_check ? !failed_by(answers[i], unknown::cause::disagreement)
                                      : failed_by(answers[i], unknown::cause::unsupported)) {
          positions.push_back(i);
          open.push_back(questions[i]);
        }
      }
      auto fresh =
          open.empty() ? std::vector<answer<verdict>>() : tool.check_all(net, open, bounds);
      for (std::size_t i = 0; i < positions.size(); ++i)
        merge(answers[positions[i]], answered_by[positions[i]], std::move(fresh.at(i)),
              tool.name());
    }
    return answers;
  }

private:
  static bool failed_by(const answer<verdict>& found, unknown::cause why) {
    return !found.known() && found.failure().why == why;
  }

  static void merge(answer<verdict>& kept, std::string& kept_name, answer<verdict> fresh,
                    std::string name) {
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
          fmt::format("{}not cross-checked by {}: {}", unconfirmed.warning.empty() ? "" : "; ",
                      name, fresh.failure().reason);
      kept = std::move(unconfirmed);
    }
  }

  static std::string summary(const verdict::value_type& value) {
    if (const bool* holds = std::get_if<bool>(&value))
      return *holds ? "true" : "false";
    if (const wide_int* number = std::get_if<wide_int>(&value))
      return fmt::format("{}", *number);
    if (const auto* sets = std::get_if<std::vector<place_set>>(&value))
      return fmt::format("{} sets of its own", sets->size());
    return std::holds_alternative<unbounded>(value) ? "unbounded" : "not applicable";
  }

  std::vector<any_checker> checkers_;
  mode how_;
};

} // namespace pnslice
