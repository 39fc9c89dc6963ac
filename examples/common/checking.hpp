// SPDX-License-Identifier: BSL-1.0
#pragma once

#include "common/json.hpp"

#include <pnslice/check/checker.hpp>
#include <pnslice/check/search_options.hpp>

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace cli {

/// The checkers that a command line asks for.
struct checker_options {
  /// The first that supports a question answers it.
  std::vector<std::string> names{"builtin"};
  bool cross_check = false;
  std::string lola_program;
  std::string apt_jar;
  pnslice::search_options search;

  /// Throws input_error for a checker that is unknown or not installed. Verdicts' warnings get
  /// printed.
  [[nodiscard]] pnslice::any_checker make() const;
};

/// A checker that does something around another's `check_all`.
struct checker_wrapper {
  using answers = std::vector<pnslice::answer<pnslice::verdict>>;

  std::string wrapped_name;
  std::function<answers(const pnslice::petri_net&, std::span<const pnslice::question>,
                        const pnslice::limits&)>
      check_all;

  [[nodiscard]] std::string name() const { return wrapped_name; }
  [[nodiscard]] pnslice::answer<pnslice::verdict> check(const pnslice::petri_net& net,
                                                        const pnslice::question& asked,
                                                        const pnslice::limits& bounds) const {
    return check_all(net, {&asked, 1}, bounds).at(0);
  }
};

template <class Named>
[[nodiscard]] std::vector<pnslice::question> without_names(const std::vector<Named>& named) {
  std::vector<pnslice::question> questions;
  questions.reserve(named.size());
  for (const Named& each : named)
    questions.emplace_back(each.question);
  return questions;
}

/// A number, `+inf`, sets in braces, or one of the two words.
[[nodiscard]] std::string value_text(const pnslice::petri_net& net,
                                     const pnslice::verdict::value_type& value,
                                     std::string_view yes = "Yes", std::string_view no = "No");
[[nodiscard]] json value_json(const pnslice::petri_net& net,
                              const pnslice::verdict::value_type& value);

} // namespace cli
