// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/error.hpp>

#include <algorithm>
#include <cerrno>
#include <cstddef>
#include <cstdio>
#include <deque>
#include <filesystem>
#include <fstream>
#include <istream>
#include <span>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>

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

/// A file under an unused name beside another. It is removed unless it is moved.
class temporary_file {
public:
  temporary_file() = default;
  temporary_file(const temporary_file&) = delete;
  temporary_file& operator=(const temporary_file&) = delete;
  ~temporary_file() {
    if (std::error_code ignored; !path_.empty())
      std::filesystem::remove(path_, ignored);
  }

  [[nodiscard]] bool exists() const noexcept { return !path_.empty(); }

  [[nodiscard]] std::error_code write(const std::filesystem::path& beside,
                                      std::string_view content) {
    for (unsigned attempt = 0;; ++attempt) {
      const auto path = beside.parent_path() / (".pnslice-" + std::to_string(attempt) + ".tmp");
      std::FILE* const file = std::fopen(path.string().c_str(), "wbx");
      if (file == nullptr && errno == EEXIST)
        continue;
      if (file != nullptr)
        path_ = path;
      const std::error_code failure = write_and_close(file, content);
      std::error_code ignored;
      if (const auto old = std::filesystem::status(beside, ignored);
          !failure && std::filesystem::exists(old))
        std::filesystem::permissions(path_, old.permissions(), ignored);
      return failure;
    }
  }

  /// Moves a file here, out of its way.
  [[nodiscard]] std::error_code take(const std::filesystem::path& file) {
    std::error_code failure = write(file, "");
    if (!failure)
      std::filesystem::rename(file, path_, failure);
    if (std::error_code ignored; failure && exists())
      std::filesystem::remove(std::exchange(path_, {}), ignored);
    return failure;
  }

  std::error_code move_to(const std::filesystem::path& file) {
    std::error_code failure;
    if (std::filesystem::rename(path_, file, failure); !failure)
      path_.clear();
    return failure;
  }

private:
  std::filesystem::path path_;
};

struct file_content {
  std::filesystem::path path;
  std::string_view content;
};

[[noreturn]] inline void fail_to_write(const std::filesystem::path& path, std::error_code cause) {
  throw output_error(path.string() + ": cannot write: " + cause.message());
}

/// Replacing a file takes only the right to its folder, so its own protection must be looked at.
inline void require_unprotected(const std::filesystem::path& path) {
  using std::filesystem::perms;
  std::error_code missing;
  const auto status = std::filesystem::status(path, missing);
  if (std::filesystem::is_regular_file(status) &&
      ((status.permissions() & (perms::owner_write | perms::group_write | perms::others_write)) ==
           perms::none ||
       (!std::ofstream(path, std::ios::app) && errno == EACCES)))
    throw output_error(path.string() + ": cannot write: the file is write-protected");
}

/// Writes all these files whole and removes the obsolete ones, or throws output_error and leaves
/// all as they were.
inline void write_files(std::span<const file_content> files,
                        std::span<const std::filesystem::path> obsolete = {}) {
  for (const file_content& file : files)
    require_unprotected(file.path);
  std::ranges::for_each(obsolete, require_unprotected);
  struct replacement {
    std::filesystem::path target;
    temporary_file fresh{};
    temporary_file old{};
  };
  std::deque<replacement> replacements;
  for (const file_content& file : files) {
    std::error_code failure;
    const auto status = std::filesystem::status(file.path, failure);
    if (std::filesystem::exists(status) && !std::filesystem::is_regular_file(status)) {
      // A device or a pipe must not be replaced.
      failure = write_and_close(std::fopen(file.path.string().c_str(), "wb"), file.content);
    } else {
      failure.clear();
      replacement& next = replacements.emplace_back();
      next.target = std::filesystem::exists(status) ? std::filesystem::canonical(file.path, failure)
                                                    : file.path;
      if (!failure)
        failure = next.fresh.write(next.target, file.content);
    }
    if (failure)
      fail_to_write(file.path, failure);
  }
  for (auto next = replacements.begin(); next != replacements.end(); ++next) {
    std::error_code failure;
    if (std::error_code missing;
        next + 1 != replacements.end() && std::filesystem::exists(next->target, missing))
      failure = next->old.take(next->target);
    if (!failure)
      failure = next->fresh.move_to(next->target);
    if (!failure)
      continue;
    for (auto done = replacements.begin(); done <= next; ++done) {
      if (done->old.exists())
        done->old.move_to(done->target);
      else if (std::error_code ignored; done != next)
        std::filesystem::remove(done->target, ignored);
    }
    fail_to_write(next->target, failure);
  }
  for (const std::filesystem::path& path : obsolete)
    if (std::error_code failure; !std::filesystem::remove(path, failure) && failure)
      fail_to_write(path, failure);
}

} // namespace pnslice::detail
