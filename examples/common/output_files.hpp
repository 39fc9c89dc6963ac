// SPDX-License-Identifier: BSL-1.0
#pragma once

#include "common/net_source.hpp"

#include <filesystem>
#include <span>
#include <string>
#include <string_view>

namespace cli {

/// Makes any text a harmless name for one file.
[[nodiscard]] std::string safe_file_name(std::string_view text);

/// Throws input_error if writing to `path` would destroy the net's own file.
void refuse_to_overwrite(const net_source& input, const std::filesystem::path& path);

/// Writes the file that the user named, or stdout for `-`.
void write_output(const net_source& input, const std::string& path, std::string_view content);

/// Makes the folder of a file whose name we chose, and throws if the file must not be replaced. A
/// link under that name is refused, since it could lead out of the folder.
void prepare_file(const std::filesystem::path& path);
void write_in_folder(const std::filesystem::path& path, std::string_view content);

/// A folder in which we choose the names, and which other inputs may share. Each file is marked
/// with its input, in an extended attribute.
class output_folder {
public:
  /// The input must have been read.
  output_folder(const net_source& input, std::filesystem::path path);

  [[nodiscard]] const std::filesystem::path& path() const noexcept { return path_; }

  /// The first of `usual`, `own`, `own_2` and so on that, with any of these endings, names no file
  /// of another input. Where files cannot be marked, it is `own`.
  [[nodiscard]] std::string free_name(std::string_view usual, std::string_view own,
                                      std::span<const std::string> endings) const;
  [[nodiscard]] bool is_of_another_input(const std::filesystem::path& file) const;

  /// As `prepare_file`; the input itself is refused too.
  void prepare(const std::filesystem::path& file) const;
  void write(const std::filesystem::path& file, std::string_view content) const;
  /// For a file that was written in another way.
  void mark(const std::filesystem::path& file) const;

private:
  const net_source& input_;
  std::filesystem::path path_;
  std::string mark_;
};

} // namespace cli
