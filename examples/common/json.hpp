// SPDX-License-Identifier: BSL-1.0
#pragma once

#include "common/program.hpp"

#include <pnslice/core/ids.hpp>
#include <pnslice/io/detail/bytes/json_text.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <concepts>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace cli {

/// A JSON value, as its text.
class json {
public:
  using member = std::pair<std::string_view, json>;

  json() = default;
  json(std::string_view text) : text_(pnslice::detail::json_quoted(text)) {}
  json(const std::string& text) : json(std::string_view(text)) {}
  json(const char* text) : json(std::string_view(text)) {}
  template <class Number>
  requires std::integral<Number> || std::floating_point<Number> json(Number value)
      : text_(fmt::to_string(value)) {}
  template <class Value>
  json(const std::optional<Value>& value) : json(value ? json(*value) : json()) {}

  static json number(pnslice::wide_int value) { return verbatim(fmt::format("{}", value)); }

  static json number(const std::string& digits) { return verbatim(digits); }

  static json object(const std::vector<member>& members) {
    std::string text;
    for (const member& each : members)
      text += (text.empty() ? "" : ", ") + pnslice::detail::json_quoted(each.first) + ": " +
              each.second.text_;
    return verbatim('{' + text + '}');
  }

  template <class Items, class Convert>
  static json array(const Items& items, Convert convert) {
    std::string text;
    for (const auto& item : items)
      text += (text.empty() ? "" : ", ") + json(convert(item)).text_;
    return verbatim('[' + text + ']');
  }

  template <class Items>
  static json array(const Items& items) {
    return array(items, [](const auto& item) { return json(item); });
  }

  [[nodiscard]] const std::string& text() const noexcept { return text_; }

private:
  static json verbatim(std::string text) {
    json value;
    value.text_ = std::move(text);
    return value;
  }

  std::string text_ = "null";
};

/// The object with the key `warnings`, unless there are none: those of this run, and these.
[[nodiscard]] inline json with_warnings(std::vector<json::member> members,
                                        std::span<const std::string> own = {}) {
  std::vector<std::string> all = given_warnings();
  for (const std::string& each : own)
    if (std::ranges::count(all, each) == 0)
      all.push_back(each);
  if (!all.empty())
    members.emplace_back("warnings", json::array(all));
  return json::object(members);
}

} // namespace cli
