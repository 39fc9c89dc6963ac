// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/detail/text.hpp>
#include <pnslice/io/detail/reading/annotation.hpp>

#include <algorithm>
#include <array>
#include <string>
#include <string_view>

// Judges data that no known tool writes, by its name and its value.
namespace pnslice::detail {

/// A name's words in lower case, each between blanks: " max tokens " for `maxTokens`.
[[nodiscard]] inline std::string words_in(std::string_view name) {
  std::string words = " ";
  for (std::size_t i = 0; i < name.size(); ++i) {
    if (i != 0 && name[i] != to_lower(name[i]) && name[i - 1] == to_lower(name[i - 1]))
      words += ' ';
    words += is_letter(name[i]) ? to_lower(name[i]) : ' ';
  }
  return words + ' ';
}

/// `stems` has bars between. One with a dot at its end must be a whole word.
[[nodiscard]] inline bool has_stem(std::string_view words, std::string_view stems) {
  return std::ranges::any_of(split(stems, '|'), [&](std::string_view stem) {
    return stem.ends_with('.')
               ? contains(words, ' ' + std::string(stem.substr(0, stem.size() - 1)) + ' ')
               : contains(words, stem);
  });
}

/// Whether it says how something looks, or describes it to people.
[[nodiscard]] inline bool is_layout(std::string_view name) {
  return has_stem(words_in(name),
                  "x.|y.|graphic|offset|position|dimension|bounds.|layout|zoom|font|line.|stroke|"
                  "border|fill.|style|shape|icon|image|width|height|angle.|rotation|orientation|"
                  "magnet|display|show|visible.|description|documentation|comment|note.|notes.|"
                  "author|date.|stamp|creation|created|modified|last.|unit.");
}

enum class bearing { none, priority, behaviour };

/// `owner` is "place", "transition", "arc" or the like.
[[nodiscard]] inline bearing bearing_of(std::string_view name, std::string_view given,
                                        std::string_view owner) {
  struct family {
    std::string_view stems;
    /// The values that restrict nothing; "+" is any positive number.
    std::string_view idle;
  };
  const auto families = std::to_array<family>(
      {{"inhibit|reset.|urgen|immediate|timed.|fair", "false|no|none|0"},
       {owner == "arc" ? "transport|read.|test." : "readarc|testarc|arc.|arcs.", "false|no|none|0"},
       {"guard|condition|enabl", "|true"},
       {"capacit|bound.|limit|max.|maximum", "|0|-1|inf|infinite|infinity|unbounded|none"},
       {"weight|multiplicit|mult.|cardinalit|inscription|threshold",
        owner == "transition" ? "|+" : "|1"},
       {"rate.|rates.|lambda|probabilit|server", "|+|infinite|false"},
       {"marking|token|age.|delay|time.|timing|timer|timeout|duration|deadline|interval|clock|eft.|"
        "lft.|"
        "earliest|latest|invariant|distribution|firing",
        "|0|false|none"},
       {"expr|function|action.|script.|code.|variable|assignment|update.|effect.|uplink|downlink|"
        "create.|domain.|sort.",
        ""}});
  const std::string words = words_in(name);
  const std::string value = in_lower_case(trim(given));
  if (is_layout(name) || has_stem(words, "final|color.|colour."))
    return bearing::none;
  if (has_stem(words, "priorit|prio.") && !value.empty())
    return owner == "transition" ? bearing::priority : bearing::behaviour;
  const auto number = parse_coordinate(value);
  const auto matches = [&](std::string_view idle) {
    return idle == value ||
           (number && (idle == "+" ? *number > 0 : parse_coordinate(idle) == number));
  };
  for (const family& each : families)
    if (has_stem(words, each.stems))
      return std::ranges::any_of(split(each.idle, '|'), matches) ? bearing::none
                                                                 : bearing::behaviour;
  const bool is_special =
      has_stem(words, "type|kind|mode.") &&
      has_stem(words_in(given), "inhibit|reset.|read.|test.|clear.|flush|transfer|equal|modifier|"
                                "immediate|deterministic|timed.|continuous");
  return is_special ? bearing::behaviour : bearing::none;
}

} // namespace pnslice::detail
