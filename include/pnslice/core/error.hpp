// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <cstddef>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>

namespace pnslice {

/// The base of every exception that the library throws, std::bad_alloc apart.
class error : public std::runtime_error {
public:
  using std::runtime_error::runtime_error;
};

/// The caller's net, file, name or argument is at fault.
class input_error : public error {
public:
  using error::error;
};

/// A result could not be written.
class output_error : public error {
public:
  using error::error;
};

/// A limit kept a result from being made.
class limit_error : public error {
public:
  using error::error;
};

/// A number of tokens does not fit in 64 bits.
class token_overflow : public error {
public:
  using error::error;
};

/// Text that is malformed or that describes something unsupported. Lines and columns count from 1.
class parse_error : public input_error {
public:
  parse_error(std::string file, std::size_t line, std::size_t column, std::string cause)
      : input_error(file + ':' + std::to_string(line) + ':' + std::to_string(column) + ": " +
                    cause),
        file_(std::move(file)), cause_(std::move(cause)), line_(line), column_(column) {}

  [[nodiscard]] const std::string& file() const noexcept { return file_; }
  [[nodiscard]] std::size_t line() const noexcept { return line_; }
  [[nodiscard]] std::size_t column() const noexcept { return column_; }
  [[nodiscard]] const std::string& cause() const noexcept { return cause_; }

private:
  std::string file_;
  std::string cause_;
  std::size_t line_;
  std::size_t column_;
};

namespace detail {

/// Foreign text as a message may show it: quoted, short and on one line.
[[nodiscard]] inline std::string quote(std::string_view text) {
  constexpr std::size_t longest = 100;
  std::string result = "'";
  for (const char c : text) {
    const auto byte = static_cast<unsigned char>(c);
    const bool starts_character = (byte & 0xC0U) != 0x80U;
    if (result.size() > longest && starts_character)
      return result + "...'";
    result += byte < 0x20U || byte == 0x7FU ? '?' : c;
  }
  return result + '\'';
}

} // namespace detail
} // namespace pnslice
