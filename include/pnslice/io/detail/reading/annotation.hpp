// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/detail/text.hpp>
#include <pnslice/graph/node_info.hpp>

#include <fmt/format.h>

#include <array>
#include <charconv>
#include <cmath>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

// An annotation carries what a format cannot say about a node or a net, in a place that other tools
// ignore. It reads `id=a%20b name=x label=y at=10,20`; each field is optional. docs/formats.md
// describes it for users. Files that carry one must stay readable for ever.

namespace pnslice::detail {

inline constexpr std::string_view annotation_version = "1";

[[nodiscard]] inline std::optional<double> parse_coordinate(std::string_view text) {
  text = trim(text);
  double value = 0;
  const auto parsed = std::from_chars(text.data(), text.data() + text.size(), value);
  if (parsed.ec != std::errc{} || parsed.ptr != text.data() + text.size() || !std::isfinite(value))
    return std::nullopt;
  return value;
}

[[nodiscard]] inline std::optional<point> parse_point(std::string_view x, std::string_view y) {
  const auto across = parse_coordinate(x);
  const auto down = parse_coordinate(y);
  return across && down ? std::optional(point{*across, *down}) : std::nullopt;
}

/// Without an exponent, which XML Schema's decimals and some editors do not allow.
[[nodiscard]] inline std::string plain_decimal(double number) {
  std::array<char, 400> digits{};
  return {digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), number,
                                       std::chars_format::fixed)
                             .ptr};
}

/// Leaves nothing that could end a comment or need escaping in any of our formats.
[[nodiscard]] inline std::string percent_encode(std::string_view text) {
  std::string encoded;
  for (const char c : text) {
    if (is_letter(c) || is_digit(c) || c == '_' || c == '-' || c == '.')
      encoded += c;
    else
      encoded += fmt::format("%{:02X}", static_cast<unsigned char>(c));
  }
  return encoded;
}

[[nodiscard]] inline std::optional<std::string> percent_decode(std::string_view text) {
  std::string decoded;
  for (std::size_t i = 0; i < text.size(); ++i) {
    auto byte = static_cast<unsigned char>(text[i]);
    if (text[i] == '%') {
      const char* const digits = text.data() + i + 1;
      if (i + 2 >= text.size() || std::from_chars(digits, digits + 2, byte, 16).ptr != digits + 2)
        return std::nullopt;
      i += 2;
    }
    decoded += static_cast<char>(byte);
  }
  return decoded;
}

/// The fields in which the truth differs from what a reader would take from the file.
[[nodiscard]] inline std::string annotation_for(const node_info& truth, const node_info& written) {
  std::string fields;
  const auto add = [&](std::string_view key, std::string_view real, std::string_view shown) {
    if (real != shown)
      fields += fmt::format(" {}={}", key, percent_encode(real));
  };
  add("id", truth.id, written.id);
  add("name", truth.name, written.name);
  add("label", truth.label, written.label);
  if (truth.position != written.position)
    fields +=
        truth.position ? fmt::format(" at={},{}", truth.position->x, truth.position->y) : " at=";
  return fields.empty() ? fields : fields.substr(1);
}

class annotation {
public:
  /// Takes over the fields that are given; false if they are malformed.
  [[nodiscard]] bool read(std::string_view fields) {
    while (!(fields = trim(fields)).empty()) {
      const std::string_view field = fields.substr(0, fields.find(' '));
      fields.remove_prefix(field.size());
      const std::size_t equals = field.find('=');
      const auto value = percent_decode(field.substr(equals + 1));
      if (equals == std::string_view::npos || !value || !set(field.substr(0, equals), *value))
        return false;
    }
    return true;
  }

  void set_label(std::string_view label) { label_ = label; }

  /// The node is there only because the format demands one.
  [[nodiscard]] bool is_padding() const noexcept { return padding_; }

  /// The result refers to this annotation's texts.
  [[nodiscard]] node_info applied_to(node_info info) const {
    const auto apply = [](const std::optional<std::string>& field, std::string_view& text) {
      if (field)
        text = *field;
    };
    apply(id_, info.id);
    apply(name_, info.name);
    apply(label_, info.label);
    if (sets_position_)
      info.position = position_;
    return info;
  }

private:
  bool set(std::string_view key, const std::string& value) {
    if (key == "id") {
      id_ = value;
    } else if (key == "name") {
      name_ = value;
    } else if (key == "label") {
      label_ = value;
    } else if (key == "padding") {
      padding_ = true;
    } else if (key == "at") {
      const std::size_t comma = value.find(',');
      sets_position_ = true;
      position_ = comma == std::string::npos
                      ? std::nullopt
                      : parse_point(value.substr(0, comma), value.substr(comma + 1));
      return value.empty() || position_;
    } else {
      return false;
    }
    return true;
  }

  std::optional<std::string> id_;
  std::optional<std::string> name_;
  std::optional<std::string> label_;
  std::optional<point> position_;
  bool sets_position_ = false;
  bool padding_ = false;
};

} // namespace pnslice::detail
