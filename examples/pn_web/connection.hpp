// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <sys/types.h>

#include <chrono>
#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace pn_web {

/// A client's socket, for one request. However the client behaves, it takes bounded memory and
/// time.
class connection {
public:
  static constexpr std::size_t most_header_bytes = std::size_t{64} << 10U;
  static constexpr std::chrono::seconds longest_header{5};

  enum class header { complete, absent, too_large, too_slow };

  /// Takes over the socket.
  connection(int socket, std::size_t most_body_bytes);
  connection(const connection&) = delete;
  connection& operator=(const connection&) = delete;
  ~connection();

  [[nodiscard]] int socket() const noexcept { return socket_; }

  /// Waits for the request line and all header lines, which read() then starts with.
  [[nodiscard]] header receive_header();

  /// Whether the client has closed its side. Requires that the request has been read.
  [[nodiscard]] bool has_hung_up() const;

  [[nodiscard]] bool can_read() const;
  /// As recv; a limit is an error.
  ssize_t read(std::span<char> into);
  [[nodiscard]] bool write(std::string_view bytes);

private:
  using clock = std::chrono::steady_clock;

  [[nodiscard]] bool wait_for(short event, clock::time_point deadline) const;
  /// Appends to received_, and returns as recv.
  ssize_t receive();

  int socket_;
  std::size_t bytes_left_;
  std::string received_;
  std::size_t read_up_to_ = 0;
  clock::time_point read_deadline_ = clock::now() + longest_header;
  /// Set when an answer begins.
  std::optional<clock::time_point> write_deadline_;
};

} // namespace pn_web
