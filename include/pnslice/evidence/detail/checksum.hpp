// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/io/detail/bytes/json_parser.hpp>

#include <fmt/format.h>

#include <cstdint>
#include <string>
#include <string_view>

namespace pnslice::detail {

/// FNV-1a.
[[nodiscard]] inline std::uint64_t digest_of(std::string_view text) {
  std::uint64_t digest = 0xCBF29CE484222325U;
  for (const char c : text)
    digest = (digest ^ static_cast<unsigned char>(c)) * 0x100000001B3U;
  return digest;
}

/// Neither layout nor the order of an object's keys counts, so other tools may rewrite the file.
[[nodiscard]] inline std::uint64_t digest_of(const json_tree& value, bool is_answer) {
  std::uint64_t digest = digest_of(value.data());
  std::size_t position = 0;
  for (const auto& [key, member] : value)
    if (!is_answer || key != "checksum")
      digest += digest_of(
          fmt::format("{} {} {}", key.empty() ? ++position : 0, key, digest_of(member, false)));
  return digest;
}

[[nodiscard]] inline std::string checksum_of(const json_tree& answer_object) {
  return fmt::format("{:016x}", digest_of(answer_object, true));
}

} // namespace pnslice::detail
