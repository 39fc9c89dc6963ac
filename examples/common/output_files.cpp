// SPDX-License-Identifier: BSL-1.0
#include "common/output_files.hpp"

#include "common/program.hpp"
#include "common/signals.hpp"

#include <pnslice/core/detail/text.hpp>
#include <pnslice/io/detail/bytes/files.hpp>
#include <pnslice/io/detail/bytes/utf8.hpp>
#include <pnslice/io/files.hpp>

#include <fmt/format.h>

#ifdef __linux__
#include <sys/xattr.h>
#endif

#include <algorithm>
#include <array>
#include <cerrno>

namespace cli {
namespace {

namespace fs = std::filesystem;

#ifdef __linux__
constexpr const char* mark_key = "user.pnslice.input";

/// Empty if the file has none, and nothing if it can have none.
std::optional<std::string> mark_of(const fs::path& file) {
  std::array<char, 32> text{};
  const ssize_t length = getxattr(file.c_str(), mark_key, text.data(), text.size());
  if (length < 0 && errno == ENOTSUP)
    return std::nullopt;
  return std::string(text.data(), static_cast<std::size_t>(std::max<ssize_t>(length, 0)));
}

void set_mark(const fs::path& file, const std::string& mark) {
  setxattr(file.c_str(), mark_key, mark.data(), mark.size(), 0);
}
#else
std::optional<std::string> mark_of(const fs::path& /*file*/) {
  return std::nullopt;
}

void set_mark(const fs::path& /*file*/, const std::string& /*mark*/) {}
#endif

/// A digest, so that a file that is passed on does not tell where the model lies.
std::string mark_for(const net_source& input) {
  std::error_code missing;
  const std::string where = input.stream_digest != 0 ? std::to_string(input.stream_digest)
                                                     : fs::canonical(input.path, missing).string();
  return fmt::format("{:x}", std::hash<std::string>{}(where + '\n' + input.net_id));
}

} // namespace

std::string safe_file_name(std::string_view text) {
  constexpr std::size_t longest = 150;
  text = text.substr(0, longest);
  std::string name(text.substr(0, pnslice::detail::valid_utf8_length(text)));
  for (char& c : name)
    if (static_cast<unsigned char>(c) < ' ' ||
        pnslice::detail::contains("/\\:*?\"<>|\x7F", {&c, 1}))
      c = '_';
  if (name.empty() || name.front() == '.' || name.front() == '-')
    name.insert(0, "_");
  return name;
}

void refuse_to_overwrite(const net_source& input, const fs::path& path) {
  std::error_code missing;
  if (fs::is_regular_file(path, missing) &&
      fs::equivalent(input.is_stdin() ? "/dev/stdin" : input.path, path, missing))
    throw pnslice::input_error(
        path.string() + ": this is the input file, and is not overwritten; choose another output");
}

void write_output(const net_source& input, const std::string& path, std::string_view content) {
  if (path == "-")
    return print(content);
  refuse_to_overwrite(input, path);
  // A pipe may block for ever, and gets no temporary file.
  std::error_code missing;
  std::optional<signal_postponement> postponement;
  if (!fs::is_other(path, missing))
    postponement.emplace();
  pnslice::write_bytes(path, content);
}

void prepare_file(const fs::path& path) {
  std::error_code failure;
  if (fs::create_directories(path.parent_path(), failure); failure)
    throw pnslice::output_error(path.parent_path().string() +
                                ": cannot make the folder: " + failure.message());
  if (fs::is_symlink(path, failure))
    throw pnslice::output_error(path.string() + ": cannot write: it is a symbolic link");
  if (fs::is_other(path, failure))
    throw pnslice::output_error(path.string() + ": cannot write: it is a pipe or a device");
  pnslice::detail::require_unprotected(path);
}

void write_in_folder(const fs::path& path, std::string_view content) {
  prepare_file(path);
  const signal_postponement postponement;
  pnslice::write_bytes(path, content);
}

output_folder::output_folder(const net_source& input, fs::path path)
    : input_(input), path_(std::move(path)), mark_(mark_for(input)) {}

bool output_folder::is_of_another_input(const fs::path& file) const {
  const std::string mark = mark_of(file).value_or("");
  return !mark.empty() && mark != mark_;
}

std::string output_folder::free_name(std::string_view usual, std::string_view own,
                                     std::span<const std::string> endings) const {
  fs::path nearest = fs::absolute(path_);
  for (std::error_code missing; !fs::exists(nearest, missing) && nearest.has_relative_path();)
    nearest = nearest.parent_path();
  for (std::size_t copy = mark_of(nearest) ? 0 : 1;; ++copy) {
    std::string name =
        safe_file_name(copy == 0 ? usual : own) + (copy < 2 ? "" : fmt::format("_{}", copy));
    if (std::ranges::none_of(endings, [&](const std::string& ending) {
          return is_of_another_input(path_ / (name + ending));
        }))
      return name;
  }
}

void output_folder::prepare(const fs::path& file) const {
  refuse_to_overwrite(input_, file);
  prepare_file(file);
}

void output_folder::write(const fs::path& file, std::string_view content) const {
  refuse_to_overwrite(input_, file);
  write_in_folder(file, content);
  mark(file);
}

void output_folder::mark(const fs::path& file) const {
  set_mark(file, mark_);
}

} // namespace cli
