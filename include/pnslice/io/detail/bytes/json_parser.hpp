// SPDX-License-Identifier: BSL-1.0
#pragma once

// Without this, Boost 1.74 prints a note about its own use of placeholders.
#ifndef BOOST_BIND_GLOBAL_PLACEHOLDERS
#define BOOST_BIND_GLOBAL_PLACEHOLDERS
#endif

#include <pnslice/core/error.hpp>

#include <boost/property_tree/json_parser.hpp>

#include <cstddef>
#include <sstream>
#include <string>
#include <string_view>

namespace pnslice::detail {

using json_tree = boost::property_tree::ptree;

/// Throws parse_error.
[[nodiscard]] inline json_tree parse_json(std::string_view text, const std::string& file_name) {
  constexpr int deepest = 64; // The parser is recursive.
  int depth = 0;
  bool is_quoted = false;
  for (std::size_t at = 0; at < text.size(); at += text[at] == '\\' ? 2U : 1U) {
    is_quoted = is_quoted != (text[at] == '"');
    if (!is_quoted && (text[at] == ']' || text[at] == '}'))
      --depth;
    if (!is_quoted && (text[at] == '[' || text[at] == '{') && ++depth > deepest)
      throw parse_error(file_name, 1, 1, "it is nested too deeply");
  }
  try {
    std::istringstream in{std::string(text)};
    json_tree root;
    boost::property_tree::read_json(in, root);
    return root;
  } catch (const boost::property_tree::json_parser_error& failure) {
    throw parse_error(file_name, failure.line(), 1, failure.message());
  }
}

} // namespace pnslice::detail
