// SPDX-License-Identifier: BSL-1.0
#include "pn_web/connection.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>

namespace pn_web {
namespace {

constexpr std::chrono::seconds longest_silence{5};
constexpr std::chrono::seconds longest_transfer{30};
constexpr std::chrono::seconds shortest_farewell{1};

} // namespace

connection::connection(int socket, std::size_t most_body_bytes)
    : socket_(socket), bytes_left_(most_header_bytes + most_body_bytes) {
  fcntl(socket_, F_SETFD, FD_CLOEXEC);
  fcntl(socket_, F_SETFL, O_NONBLOCK);
}

/// Closing on unread bytes resets the connection, and a client that is still sending would lose the
/// answer. So they are dropped first, for as long as the request might have taken.
connection::~connection() {
  shutdown(socket_, SHUT_WR);
  read_deadline_ = std::max(read_deadline_, clock::now() + shortest_farewell);
  do
    received_.clear();
  while (receive() > 0);
  close(socket_);
}

connection::header connection::receive_header() {
  constexpr std::string_view blank_line = "\n\r\n";
  for (std::size_t searched = 0;;) {
    if (received_.find(blank_line, searched) <= most_header_bytes - blank_line.size())
      break;
    if (received_.size() >= most_header_bytes)
      return header::too_large;
    searched = received_.size() - std::min(received_.size(), blank_line.size());
    if (const ssize_t count = receive(); count <= 0)
      return count == 0 || received_.empty() ? header::absent : header::too_slow;
  }
  read_deadline_ = clock::now() + longest_transfer;
  return header::complete;
}

bool connection::has_hung_up() const {
  char next = 0;
  const ssize_t count = recv(socket_, &next, 1, MSG_PEEK);
  return count == 0 || (count < 0 && errno != EAGAIN && errno != EINTR);
}

bool connection::can_read() const {
  return read_up_to_ < received_.size() || wait_for(POLLIN, read_deadline_);
}

ssize_t connection::read(std::span<char> into) {
  write_deadline_.reset(); // What was written so far only asked for the body.
  if (bytes_left_ == 0)
    return -1;
  if (read_up_to_ == received_.size()) {
    received_.clear();
    read_up_to_ = 0;
    if (const ssize_t count = receive(); count <= 0)
      return count;
  }
  const std::size_t count =
      received_.copy(into.data(), std::min(into.size(), bytes_left_), read_up_to_);
  read_up_to_ += count;
  bytes_left_ -= count;
  return static_cast<ssize_t>(count);
}

bool connection::write(std::string_view bytes) {
  if (!write_deadline_)
    write_deadline_ = clock::now() + longest_transfer;
  while (!bytes.empty() && wait_for(POLLOUT, *write_deadline_)) {
    if (const ssize_t count = send(socket_, bytes.data(), bytes.size(), 0); count >= 0)
      bytes.remove_prefix(static_cast<std::size_t>(count));
    else if (errno != EAGAIN)
      break;
  }
  return bytes.empty();
}

bool connection::wait_for(short event, clock::time_point deadline) const {
  const auto patience = std::chrono::ceil<std::chrono::milliseconds>(
      std::min<clock::duration>(deadline - clock::now(), longest_silence));
  pollfd awaited{socket_, event, 0};
  return patience.count() > 0 && poll(&awaited, 1, static_cast<int>(patience.count())) > 0;
}

ssize_t connection::receive() {
  std::array<char, std::size_t{16} << 10U> bytes{};
  const ssize_t count =
      wait_for(POLLIN, read_deadline_) ? recv(socket_, bytes.data(), bytes.size(), 0) : -1;
  if (count > 0)
    received_.append(bytes.data(), static_cast<std::size_t>(count));
  return count;
}

} // namespace pn_web
