// SPDX-License-Identifier: BSL-1.0
#include "pn_tools/dialogue.hpp"

#include "common/program.hpp"

#include <pnslice/core/detail/text.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <iostream>

namespace pn_tools {
namespace {

std::string shown(const menu& offered, bool may_finish) {
  constexpr std::size_t most_spelt_out = 20;
  std::string text = "\n";
  std::string numbers;
  for (std::size_t i = 1; i <= offered.entries.size(); ++i) {
    text += fmt::format("{} .- {}\n", i, offered.entries[i - 1]);
    numbers += fmt::format("{}{}", i == 1 ? "" : "/", i);
  }
  if (offered.entries.size() > most_spelt_out)
    numbers = fmt::format("1-{}", offered.entries.size());
  return fmt::format("{}{}{}\n[{}{}]: ", text, may_finish ? "f .- Finish\n" : "", offered.question,
                     numbers, may_finish ? "/f" : "");
}

std::optional<std::size_t> entry_for(const menu& offered, std::string_view answer) {
  if (const auto number = pnslice::detail::parse_number<std::size_t>(answer))
    return *number >= 1 && *number <= offered.entries.size() ? std::optional(*number - 1)
                                                             : std::nullopt;
  const auto found = std::ranges::find(offered.entries, answer);
  if (found == offered.entries.end())
    return std::nullopt;
  return static_cast<std::size_t>(found - offered.entries.begin());
}

std::optional<std::size_t> choose_one(const menu& offered, bool may_finish) {
  for (;;) {
    const std::string answer = ask(shown(offered, may_finish));
    if (may_finish && answer == "f")
      return std::nullopt;
    if (const auto entry = entry_for(offered, answer))
      return entry;
    cli::print("That is not in the menu.\n");
  }
}

} // namespace

std::string ask(std::string_view prompt) {
  cli::print(prompt);
  std::string line;
  if (!std::getline(std::cin, line))
    throw end_of_input{};
  return std::string(pnslice::detail::trim(line));
}

std::size_t menu::choose() const {
  return *choose_one(*this, false);
}

std::optional<std::size_t> menu::choose_or_finish() const {
  return choose_one(*this, true);
}

std::vector<std::size_t> menu::choose_several() const {
  for (;;) {
    std::string answer = ask(shown(*this, false));
    std::ranges::replace_if(
        answer, [](char c) { return c == ',' || c == '\t'; }, ' ');
    std::vector<std::size_t> chosen;
    bool all_known = true;
    for (const std::string_view word : pnslice::detail::split(answer, ' ')) {
      if (const auto entry = entry_for(*this, word))
        chosen.push_back(*entry);
      else if (!word.empty())
        all_known = false;
    }
    if (all_known && !chosen.empty())
      return chosen;
    cli::print("Give one or more numbers of the menu.\n");
  }
}

} // namespace pn_tools
