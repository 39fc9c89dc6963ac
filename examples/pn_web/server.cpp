// SPDX-License-Identifier: BSL-1.0
#include "pn_web/server.hpp"

#include "common/json.hpp"
#include "common/output_format.hpp"
#include "common/program.hpp"
#include "pn_web/actions.hpp"
#include "pn_web/guarded_server.hpp"
#include "pn_web/page.hpp"

#include <pnslice/external/process.hpp>

#include <arpa/inet.h>
#include <fcntl.h>
#include <httplib.h>

#include <algorithm>
#include <condition_variable>
#include <csignal>
#include <mutex>
#include <stop_token>
#include <thread>

namespace pn_web {
namespace {

using cli::json;
using httplib::Request;
using httplib::Response;

/// With a charset, httplib does not compress it, which would take longer than all else.
constexpr const char* json_type = "application/json; charset=utf-8";
/// So many that slow clients do not keep others waiting.
constexpr std::size_t connection_threads = 128;
constexpr std::chrono::seconds longest_wait{30};

void refuse(Response& response, int status, const std::string& cause) {
  response.status = status;
  response.set_content(json::object({{"error", cause}}).text(), json_type);
}

/// Lets only a few workers run at once, so that their memory adds up to little. Even on two cores,
/// a quick request need not wait for the page's slow ones.
class worker_slots {
public:
  [[nodiscard]] bool acquire() {
    std::unique_lock lock(mutex_);
    if (!freed_.wait_for(lock, longest_wait, [&] { return free_ != 0; }))
      return false;
    --free_;
    return true;
  }

  void release() {
    const std::lock_guard lock(mutex_);
    ++free_;
    freed_.notify_one();
  }

private:
  std::mutex mutex_;
  std::condition_variable freed_;
  unsigned free_ = std::clamp(std::thread::hardware_concurrency(), 4U, 8U);
};

/// A foreign page can reach us only under a name of its own, which it has pointed at this machine.
bool is_our_name(std::string name, const std::string& listening_on) {
  const auto is_address = [](int family, const std::string& text) {
    std::array<unsigned char, sizeof(in6_addr)> bytes{};
    return inet_pton(family, text.c_str(), bytes.data()) == 1;
  };
  std::ranges::transform(name, name.begin(), pnslice::detail::to_lower);
  if (const std::size_t colon = name.find_last_not_of("0123456789");
      colon != std::string::npos && name[colon] == ':')
    name.resize(colon);
  if (name.starts_with('[') && name.ends_with(']'))
    name = name.substr(1, name.size() - 2);
  if (pnslice::detail::is_one_of(listening_on, "0.0.0.0", "::") &&
      (is_address(AF_INET, name) || is_address(AF_INET6, name)))
    return true;
  return name == listening_on || pnslice::detail::is_one_of(name, "localhost", "127.0.0.1", "::1");
}

bool is_from_our_page(const Request& request, const settings& chosen) {
  const std::string host = request.get_header_value("Host");
  return request.get_header_value_count("Host") == 1 && is_our_name(host, chosen.host) &&
         request.get_header_value_count("Origin") <= 1 &&
         (!request.has_header("Origin") || request.get_header_value("Origin") == "http://" + host);
}

bool is_action(std::string_view path) {
  return path.starts_with("/api/") && std::ranges::count(action_names(), path.substr(5)) != 0;
}

void send_file(const Request& request, Response& response, const settings& chosen) {
  if (request.path == "/api/settings")
    return response.set_content(json::object({{"upload_bytes", chosen.upload_mebibytes << 20U},
                                              {"seconds", chosen.seconds},
                                              {"graphviz", cli::graphviz_is_installed()}})
                                    .text(),
                                json_type);
  const std::string path = request.path == "/" ? "/index.html" : request.path;
  const auto files = page_files();
  const auto file = std::ranges::find(files, path, &page_file::path);
  if (file == files.end())
    return refuse(response, 404, "there is no such page");
  std::string type = "text/plain";
  for (const auto& [extension, known] :
       {std::pair(".html", "text/html"), {".css", "text/css"}, {".js", "text/javascript"}})
    if (path.ends_with(extension))
      type = known;
  response.set_content(std::string(file->content), type + "; charset=utf-8");
}

/// Nothing if the request has been refused.
std::optional<std::string> receive(const Request& request, Response& response,
                                   const httplib::ContentReader& reader, const settings& chosen) {
  const std::size_t most = chosen.upload_mebibytes << 20U;
  std::string body;
  bool too_large =
      std::strtoull(request.get_header_value("Content-Length").c_str(), nullptr, 10) > most;
  const bool complete = !too_large && !request.is_multipart_form_data() &&
                        reader([&](const char* bytes, std::size_t count) {
                          too_large = count > most - body.size();
                          if (!too_large)
                            body.append(bytes, count);
                          return !too_large;
                        });
  if (complete)
    return body;
  if (too_large)
    refuse(response, 413,
           fmt::format("the upload is over the limit of {} MiB; see --upload",
                       chosen.upload_mebibytes));
  else
    refuse(response, 400, "the request's body is malformed, or did not arrive in time");
  return std::nullopt;
}

/// Only a process can be stopped at any point, and have all its memory bounded.
void run_worker(const Request& request, const std::string& body, Response& response,
                const settings& chosen) {
  using enum pnslice::process_result::ending;
  const std::string action = request.matches[1];
  std::stop_source cancel;
  // Only on request, as some clients close their side and then wait for the answer.
  const auto watch_client = [&](const pnslice::progress& /*now*/) {
    if (request.has_param("cancellable") && guarded_server::client_has_hung_up())
      cancel.request_stop();
  };
  const auto done = pnslice::run_process(
      {.program = chosen.program,
       .arguments = {"--worker", action, "--timeout", fmt::to_string(chosen.seconds), "--memory",
                     fmt::to_string(chosen.mebibytes)},
       .input = body,
       .time_limit = std::chrono::duration<double>(chosen.seconds),
       .stop = cancel.get_token(),
       .most_memory = chosen.mebibytes << 20U,
       .on_progress = watch_client});
  if (done.how == cancelled)
    return refuse(response, 503, "the request was cancelled");
  if (done.how == timed_out)
    return refuse(response, 503,
                  fmt::format("the time limit of {} s was reached; see --timeout", chosen.seconds));
  if (done.how != exited || done.out.empty())
    return refuse(
        response, 503,
        fmt::format("the work failed, probably at the memory limit of {} MiB; see --memory",
                    chosen.mebibytes));
  response.status = done.code == 0 ? 200 : (done.code == 2 ? 400 : 503);
  response.set_content(done.out, done.code == 0 && action == "download" ? "application/octet-stream"
                                                                        : json_type);
}

int bind_port(httplib::Server& server, const settings& chosen) {
  // By default httplib would share the port with whoever has it already.
  const auto listener = std::make_shared<int>(-1);
  server.set_socket_options([listener](int socket) {
    *listener = socket;
    fcntl(socket, F_SETFD, FD_CLOEXEC);
    const int yes = 1;
    setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
  });
  const int port = chosen.port == 0
                       ? server.bind_to_any_port(chosen.host)
                       : (server.bind_to_port(chosen.host, chosen.port) ? chosen.port : -1);
  if (port < 0)
    throw pnslice::error(fmt::format("cannot listen on {} port {}; --port 0 picks a free one",
                                     chosen.host, chosen.port));
  listen(*listener, SOMAXCONN); // With httplib's queue of 5, a burst of clients waits for seconds.
  return port;
}

} // namespace

void serve(const settings& chosen) {
  std::signal(SIGPIPE, SIG_IGN);
  guarded_server server(chosen.upload_mebibytes << 20U);
  server.new_task_queue = [] { return new httplib::ThreadPool(connection_threads); };
  server.set_payload_max_length(
      std::numeric_limits<std::size_t>::max()); // receive() has the limit.
  server.set_default_headers(
      {{"Content-Security-Policy",
        "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'; base-uri 'none'"},
       {"X-Content-Type-Options", "nosniff"},
       {"Cache-Control", "no-store"}});
  server.set_pre_routing_handler([&](const Request& request, Response& response) {
    if (!is_from_our_page(request, chosen))
      refuse(response, 403, "requests with a foreign Host or Origin are refused");
    else if (request.has_header("Range"))
      refuse(response, 400, "ranges are not supported");
    else if (request.method == "POST" && is_action(request.path))
      return httplib::Server::HandlerResponse::Unhandled;
    else if (request.method == "GET" || request.method == "HEAD")
      send_file(request, response, chosen);
    else
      refuse(response, 404, "there is no such action");
    return httplib::Server::HandlerResponse::Handled;
  });

  worker_slots slots;
  server.Post("/api/(\\w+)", [&](const Request& request, Response& response,
                                 const httplib::ContentReader& reader) {
    const auto body = receive(request, response, reader, chosen);
    if (!body)
      return;
    if (!slots.acquire())
      return refuse(response, 503, "the server is busy");
    try {
      run_worker(request, *body, response, chosen);
    } catch (const std::exception& failure) {
      refuse(response, 503, failure.what());
    }
    slots.release();
  });

  const int port = bind_port(server, chosen);
  const bool is_ipv6 = pnslice::detail::contains(chosen.host, ":");
  cli::print(fmt::format("http://{}:{}/\n", is_ipv6 ? '[' + chosen.host + ']' : chosen.host, port));
  if (!server.listen_after_bind())
    throw pnslice::error("the server stopped listening");
}

} // namespace pn_web
