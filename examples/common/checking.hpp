// SPDX-License-Identifier: BSL-1.0
#pragma once

#include "common/json.hpp"

#include <pnslice/check/checker.hpp>
#include <pnslice/check/search_options.hpp>
#include <pnslice/check/statistics.hpp>
#include <pnslice/colour/coloured_net.hpp>

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace pnslice {
struct portfolio;
}

namespace cli {

/// The checkers that a command line asks for.
struct checker_options {
  /// The first that supports a question answers it.
  std::vector<std::string> names{"builtin"};
  bool cross_check = false;
  std::string lola_program;
  std::string apt_jar;
  pnslice::search_options search;
  /// Of the built-in checker; all if there are none.
  std::vector<std::string> techniques;
  /// Where the programs were built with a solver.
  bool uses_sat = true;
  std::function<void(const pnslice::search_statistics&)> on_statistics;

  /// Throws input_error for a checker that is unknown or not installed. Verdicts' warnings get
  /// printed.
  [[nodiscard]] pnslice::any_checker make() const;
  [[nodiscard]] bool is_builtin_alone() const { return names.size() == 1 && names[0] == "builtin"; }
  [[nodiscard]] pnslice::portfolio builtin() const;
  /// A checker for this coloured net, which takes its shape as the net. Other programs get the
  /// unfolding. The net must outlive it.
  [[nodiscard]] pnslice::any_checker make_for(const pnslice::coloured_net& net) const;
};

template <class Named>
[[nodiscard]] std::vector<pnslice::question> without_names(const std::vector<Named>& named) {
  std::vector<pnslice::question> questions;
  questions.reserve(named.size());
  for (const Named& each : named)
    questions.emplace_back(each.question);
  return questions;
}

/// Adds the key `warnings`, unless there are none.
void add_warnings(std::vector<json::member>& members, std::span<const std::string> warnings);

[[nodiscard]] json value_json(const pnslice::petri_net& net,
                              const pnslice::verdict::value_type& value);

} // namespace cli
