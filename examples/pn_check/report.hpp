// SPDX-License-Identifier: BSL-1.0
#pragma once

#include "common/node_texts.hpp"
#include "pn_check/checks.hpp"

#include <pnslice/check/reasons.hpp>

#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace pn_check {

struct outcome {
  /// JSON keeps the order of the questions.
  std::size_t position;
  std::string_view id;
  pnslice::answer<pnslice::verdict> found;

  /// About this answer alone.
  std::vector<std::string> warnings{};
};

/// Prints the contest's lines at once, or JSON at the end.
class report {
public:
  /// `cost` is that of the answers that are added next.
  report(const request& asked, const pnslice::model& input, const pnslice::search_statistics& cost);

  /// `kind` is the contest's FORMULA or STATE_SPACE.
  void add(std::string_view kind, outcome result);
  void print_statistics(std::string_view id) const;
  void finish() const;

private:
  void print(std::string_view kind, const outcome& result) const;
  void keep_json(outcome& result);
  [[nodiscard]] cli::json as_json(const outcome& result) const;

  const request& asked_;
  const pnslice::petri_net& net_;

  cli::node_texts shown_;
  const pnslice::search_statistics& cost_;
  std::map<std::size_t, cli::json> entries_;

  /// For the runs in JSON, which is held until the end.
  std::size_t bytes_left_;
};

} // namespace pn_check
