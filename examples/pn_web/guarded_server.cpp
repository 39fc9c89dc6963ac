// SPDX-License-Identifier: BSL-1.0
#include "pn_web/guarded_server.hpp"

#include "common/json.hpp"
#include "pn_web/connection.hpp"

#include <fmt/format.h>

namespace pn_web {
namespace {

/// httplib gives a handler no way to its stream, but runs it on the same thread.
thread_local const connection* current_client = nullptr;

/// The virtual functions that only some versions of httplib::Stream have.
class stream_of_any_version : public httplib::Stream {
public:
  // NOLINTBEGIN(modernize-use-override)
  [[nodiscard]] virtual bool is_writable() const { return true; }
  [[nodiscard]] virtual bool wait_writable() const { return true; }
  [[nodiscard]] virtual bool wait_readable() const { return is_readable(); }
  [[nodiscard]] virtual time_t duration() const { return 0; }
  // NOLINTEND(modernize-use-override)
};

class connection_stream final : public stream_of_any_version {
public:
  explicit connection_stream(connection& client) : client_(client) {}

  [[nodiscard]] bool is_readable() const override { return client_.can_read(); }
  ssize_t read(char* bytes, std::size_t count) override { return client_.read({bytes, count}); }
  ssize_t write(const char* bytes, std::size_t count) override {
    return client_.write({bytes, count}) ? static_cast<ssize_t>(count) : -1;
  }
  [[nodiscard]] socket_t socket() const override { return client_.socket(); }
  // No handler asks for addresses.
  void get_remote_ip_and_port(std::string& /*ip*/, int& /*port*/) const override {}
  void get_local_ip_and_port(std::string& /*ip*/, int& /*port*/) const override {}

private:
  connection& client_;
};

bool refuse_header(connection& client, std::string_view status, const std::string& cause) {
  const std::string body = cli::json::object({{"error", cause}}).text();
  return client.write(fmt::format("HTTP/1.1 {}\r\nConnection: close\r\nContent-Type: "
                                  "application/json\r\nContent-Length: {}\r\n\r\n{}",
                                  status, body.size(), body));
}

} // namespace

/// A template, since later versions of httplib also take the two addresses.
template <class Stream>
bool guarded_server::answer(Stream& stream) {
  // On a kept connection, the unread body of a refused request would pass for the next request.
  constexpr bool is_last = true;
  bool closed = false;
  if constexpr (requires { this->process_request(stream, is_last, closed, nullptr); })
    return process_request(stream, is_last, closed, nullptr);
  else
    return process_request(stream, "", 0, "", 0, is_last, closed, nullptr);
}

bool guarded_server::process_and_close_socket(socket_t socket) {
  // The framing of a chunked body counts here too, so this leaves room for it.
  connection client(socket, 2 * most_upload_bytes_);
  switch (client.receive_header()) {
  case connection::header::absent:
    return false;
  case connection::header::too_large:
    return refuse_header(client, "431 Request Header Fields Too Large",
                         fmt::format("the request's header is over the limit of {} KiB",
                                     connection::most_header_bytes >> 10U));
  case connection::header::too_slow:
    return refuse_header(client, "408 Request Timeout",
                         fmt::format("the request's header did not arrive within {} s",
                                     connection::longest_header.count()));
  case connection::header::complete:
    break;
  }
  connection_stream stream(client);
  current_client = &client;
  const bool is_answered = answer(stream);
  current_client = nullptr;
  return is_answered;
}

bool guarded_server::client_has_hung_up() {
  return current_client->has_hung_up();
}

} // namespace pn_web
