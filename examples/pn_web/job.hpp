// SPDX-License-Identifier: BSL-1.0
#pragma once

#include "pn_web/settings.hpp"

#include <pnslice/core/budget.hpp>
#include <pnslice/graph/slice.hpp>
#include <pnslice/io/net_file.hpp>

#include <map>
#include <string>
#include <vector>

namespace pn_web {

/// One request, as a worker sees it. Whatever is malformed throws input_error.
class job {
public:
  /// The body is a line of JSON, with a string for each parameter, and then the net's file.
  job(std::string body, const settings& chosen);

  [[nodiscard]] const pnslice::net_file& file() const noexcept { return file_; }
  [[nodiscard]] const pnslice::petri_net& net() const noexcept { return file_.net; }

  /// Empty if it was not given.
  [[nodiscard]] std::string text(const std::string& parameter) const;
  /// Nodes are given by their numbers, with commas between.
  [[nodiscard]] std::vector<pnslice::place_id> places(const std::string& parameter) const;
  [[nodiscard]] std::vector<pnslice::transition_id> transitions(const std::string& parameter) const;
  /// From the parameters `places` and `transitions`.
  [[nodiscard]] pnslice::slice slice() const;

  /// A share of the time that is left, so that "unknown" goes out before the worker is killed.
  [[nodiscard]] pnslice::limits limits(double share) const;

private:
  const settings& settings_;
  pnslice::budget clock_;
  std::map<std::string, std::string> parameters_;
  pnslice::net_file file_;
};

} // namespace pn_web
