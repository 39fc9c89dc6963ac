// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace pn_tools {

/// Thrown by each question below when there are no more answers.
struct end_of_input {};

/// Prints the prompt, and returns the next line without blanks around it.
[[nodiscard]] std::string ask(std::string_view prompt);

/// Numbered from 1, in PN-Suite's form. A bad answer repeats the question.
struct menu {
  std::string question;
  std::vector<std::string> entries;

  /// The position of an entry, which may be given by its number or its text.
  [[nodiscard]] std::size_t choose() const;
  /// Nothing if the answer is `f`.
  [[nodiscard]] std::optional<std::size_t> choose_or_finish() const;
  /// At least one, separated by blanks or commas.
  [[nodiscard]] std::vector<std::size_t> choose_several() const;
};

} // namespace pn_tools
