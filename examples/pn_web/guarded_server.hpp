// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <httplib.h>

#include <cstddef>

namespace pn_web {

/// httplib's server over a `connection`. By itself it reads lines of any length, and its time
/// limits start again with each byte.
class guarded_server : public httplib::Server {
public:
  explicit guarded_server(std::size_t most_upload_bytes) : most_upload_bytes_(most_upload_bytes) {}

  /// For a handler, about the client whose request it has read.
  [[nodiscard]] static bool client_has_hung_up();

private:
  bool process_and_close_socket(socket_t socket) override;

  template <class Stream>
  bool answer(Stream& stream);

  std::size_t most_upload_bytes_;
};

} // namespace pn_web
