// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <cstddef>
#include <map>
#include <span>
#include <string>
#include <vector>

namespace pn_check {

struct test_case {
  /// From the least grave to the most.
  enum class status { passed, unknown, expected_but_unknown, failed, unreadable };

  std::string name;
  status outcome;
  std::string message{};
  std::vector<std::string> details{};
};

/// The answers of a run, as tests.
class test_tally {
public:
  void add(std::size_t position, test_case made) { cases_.emplace(position, std::move(made)); }

  [[nodiscard]] int exit_code() const;
  [[nodiscard]] std::string as_junit(const std::string& suite,
                                     std::span<const std::string> warnings) const;

private:
  [[nodiscard]] std::size_t count(test_case::status wanted) const;

  std::map<std::size_t, test_case> cases_;
};

} // namespace pn_check
