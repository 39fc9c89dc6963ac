// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/error.hpp>

#include <algorithm>
#include <cerrno>
#include <cstddef>
#include <cstdio>
#include <filesystem>
#include <fstream>
#include <istream>
#include <string>
#include <string_view>
#include <system_error>

namespace pnslice::detail {

[[nodiscard]] inline std::error_code last_system_error() noexcept {
  return {errno == 0 ? EIO : errno, std::generic_category()};
}

[[noreturn]] inline void refuse_size(const std::string& name, std::size_t most_bytes) {
  throw input_error(name + ": the file is too large: the limit is " + std::to_string(most_bytes) +
                    " bytes");
}

[[nodiscard]] inline std::string read_stream(std::istream& in, const std::string& name,
                                             std::size_t most_bytes,
                                             std::uintmax_t expected_bytes = 0) {
  constexpr std::size_t chunk = std::size_t{1} << 16U;
  std::string bytes;
  if (expected_bytes <= most_bytes)
    bytes.reserve(static_cast<std::size_t>(expected_bytes) + chunk);
  while (in) {
    const std::size_t size = bytes.size();
    bytes.resize(size + chunk);
    in.read(bytes.data() + size, chunk);
    bytes.resize(size + static_cast<std::size_t>(in.gcount()));
    if (std::max<std::uintmax_t>(expected_bytes, bytes.size()) > most_bytes)
      refuse_size(name, most_bytes);
  }
  if (in.bad())
    throw input_error(name + ": cannot read: " + last_system_error().message());
  return bytes;
}

[[nodiscard]] inline std::string read_file(const std::filesystem::path& path,
                                           std::size_t most_bytes) {
  std::ifstream in(path, std::ios::binary);
  if (!in)
    throw input_error(path.string() + ": cannot open: " + last_system_error().message());
  std::error_code no_size; // As for a pipe.
  const std::uintmax_t size = std::filesystem::file_size(path, no_size);
  return read_stream(in, path.string(), most_bytes, no_size ? 0 : size);
}

[[nodiscard]] inline std::error_code write_and_close(std::FILE* file,
                                                     std::string_view content) noexcept {
  if (file == nullptr)
    return last_system_error();
  std::error_code failure;
  if (!content.empty() && std::fwrite(content.data(), 1, content.size(), file) != content.size())
    failure = last_system_error();
  if (std::fclose(file) != 0 && !failure)
    failure = last_system_error();
  return failure;
}

/// Writes a new file beside `path` and renames it, so that a failure leaves `path` as it was.
[[nodiscard]] inline std::error_code replace_file(const std::filesystem::path& path,
                                                  std::string_view content) {
  std::filesystem::path temporary;
  std::FILE* file = nullptr;
  for (unsigned attempt = 0; file == nullptr; ++attempt) {
    temporary = path.parent_path() / (".pnslice-" + std::to_string(attempt) + ".tmp");
    file = std::fopen(temporary.string().c_str(), "wbx");
    if (file == nullptr && errno != EEXIST)
      return last_system_error();
  }
  std::error_code failure = write_and_close(file, content);
  std::error_code ignored;
  if (const auto old = std::filesystem::status(path, ignored); std::filesystem::exists(old))
    std::filesystem::permissions(temporary, old.permissions(), ignored);
  if (!failure)
    std::filesystem::rename(temporary, path, failure);
  if (failure)
    std::filesystem::remove(temporary, ignored);
  return failure;
}

/// Writes the whole file or nothing. Throws output_error.
inline void write_file(const std::filesystem::path& path, std::string_view content) {
  std::error_code failure;
  const auto status = std::filesystem::status(path, failure);
  if (!std::filesystem::exists(status))
    failure = replace_file(path, content);
  else if (!std::filesystem::is_regular_file(status)) // A device or a pipe must not be replaced.
    failure = write_and_close(std::fopen(path.string().c_str(), "wb"), content);
  else if (const auto target = std::filesystem::canonical(path, failure); !failure)
    failure = replace_file(target, content);
  if (failure)
    throw output_error(path.string() + ": cannot write: " + failure.message());
}

} // namespace pnslice::detail
