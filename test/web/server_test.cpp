// SPDX-License-Identifier: BSL-1.0
#include "support/catch.hpp"
#include "support/model.hpp"
#include "web/web_support.hpp"

#include <arpa/inet.h>
#include <poll.h>

#include <deque>
#include <future>

using test::mentions;

namespace {

/// Sends exactly the bytes that it is given, which an HTTP client would not.
class raw_connection {
public:
  raw_connection(const test::local_server& server, std::string_view bytes) {
    sockaddr_in address{};
    address.sin_family = AF_INET;
    address.sin_port = htons(static_cast<std::uint16_t>(server.port()));
    address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    if (connect(socket_, reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0)
      throw std::runtime_error("the server is gone");
    sent_all_ = send_more(bytes);
  }
  raw_connection(const raw_connection&) = delete;
  raw_connection& operator=(const raw_connection&) = delete;
  ~raw_connection() { close(socket_); }

  [[nodiscard]] bool sent_all() const noexcept { return sent_all_; }

  [[nodiscard]] bool send_more(std::string_view bytes) const {
    return send(socket_, bytes.data(), bytes.size(), MSG_NOSIGNAL) == std::ssize(bytes);
  }

  /// The server's answer can still be read.
  void hang_up() const { shutdown(socket_, SHUT_WR); }

  /// Sends a byte every so often, never falling silent, until the server answers.
  void drip() const {
    constexpr int pause_in_ms = 200;
    constexpr int most_drops = 600;
    pollfd answer{socket_, POLLIN, 0};
    for (int drops = 0; poll(&answer, 1, pause_in_ms) == 0 && send_more("x"); ++drops)
      if (drops == most_drops)
        throw std::runtime_error("the server waits for ever");
  }

  [[nodiscard]] std::string response() const {
    std::string text;
    std::array<char, 4096> buffer{};
    for (ssize_t count = 0; (count = recv(socket_, buffer.data(), buffer.size(), 0)) > 0;)
      text.append(buffer.data(), static_cast<std::size_t>(count));
    return text;
  }

private:
  int socket_ = socket(AF_INET, SOCK_STREAM, 0);
  bool sent_all_ = false;
};

std::string get_request(const std::string& path,
                        const std::string& headers = "Host: localhost\r\n") {
  return "GET " + path + " HTTP/1.1\r\n" + headers + "\r\n";
}

std::string post_request(const std::string& action, const std::string& body,
                         const std::string& headers = "") {
  return "POST /api/" + action + " HTTP/1.1\r\nHost: localhost\r\n" + headers +
         "Content-Length: " + std::to_string(body.size()) + "\r\n\r\n" + body;
}

std::string response_to(const test::local_server& server, const std::string& request) {
  return raw_connection(server, request).response();
}

std::string status_of(const test::local_server& server, const std::string& request) {
  const std::string response = response_to(server, request);
  return response.size() < 12 ? "none" : response.substr(9, 3);
}

std::string slice_request() {
  return post_request("slices", "{\"criterion\": \"1\"}\npl p (1) tr t p -> q");
}

} // namespace

TEST_CASE("the server refuses a foreign Host or Origin, and serves only its own files", "[large]") {
  const auto server = test::start_pn_web({"--timeout", "30"});
  CHECK_THAT(response_to(server, get_request("/")),
             mentions("<title>pnslice") && mentions("default-src 'self'"));
  CHECK(status_of(server, get_request("/", "Host: [::1]:80\r\nOrigin: http://[::1]:80\r\n")) ==
        "200");
  for (const char* headers :
       {"", "Host: foreign.test\r\n", "Host: localhost.foreign.test\r\n",
        "Host: localhost\r\nOrigin: null\r\n", "Host: localhost\r\nOrigin: http://localhost:1\r\n",
        "Host: localhost\r\nHost: foreign.test\r\n"})
    CHECK(status_of(server, get_request("/", headers)) == "403");
  CHECK_THAT(
      response_to(server, post_request("net", get_request("/"), "Origin: http://foreign.test\r\n")),
      mentions(" 403 ") && !mentions("<title>"));
  for (const std::string& path :
       {std::string("/../CMakeLists.txt"), std::string("/gallery/%2e%2e/index.html"),
        test::example_file.string()})
    CHECK(status_of(server, get_request(path)) == "404");
  CHECK(status_of(server, post_request("net", "{\"file\": \"" + test::example_file.string() +
                                                  "\"}\n")) == "400");
  CHECK(test::scratch().run("pn_web --port " + std::to_string(server.port())).exit_code == 1);
}

TEST_CASE("the server goes on after oversized, malformed and slow requests", "[large]") {
  const auto server = test::start_pn_web({"--upload", "1", "--timeout", "30"});
  const std::string head = "POST /api/net HTTP/1.1\r\nHost: localhost\r\n";
  CHECK(status_of(server, head + "Content-Length: 99999999999\r\n\r\n") == "413");
  CHECK(status_of(server, head + "Transfer-Encoding: chunked\r\n\r\n100001\r\n" +
                              std::string(0x100001, 'x') + "\r\n0\r\n\r\n") == "413");
  for (const std::string& request :
       {std::string("\x16\x03\x01 nonsense\r\n\r\n"), get_request("/" + std::string(20'000, 'a')),
        get_request("/", "Host: localhost\r\nRange: bytes=9-1,0-99999999\r\n"),
        post_request("net", ""), post_request("nothing", "{}\n"),
        post_request("net", std::string(500'000, '[')),
        post_request("net", "x", "Content-Type: multipart/form-data; boundary=x\r\n"),
        post_request("slices", "{\"criterion\": \"7\"}\npl p"),
        post_request("play", "{\"sequence\": \"0\"}\ntr t p -> q"),
        post_request("download", "{\"format\": \"xlib\"}\npl p")})
    CHECK(status_of(server, request) >= "400");
  CHECK_THAT(response_to(server, post_request("net", "{}\npl p\ntr t p*x -> q")),
             mentions(R"("line": 2)"));

  std::deque<raw_connection> stalled;
  for (int i = 0; i < 15; ++i) {
    stalled.emplace_back(server, head);
    stalled.emplace_back(server, head + "Content-Length: 100\r\n\r\n{}");
  }
  CHECK(status_of(server, slice_request()) == "200");
  CHECK_THAT(stalled.back().response(), mentions("did not arrive in time"));
}

TEST_CASE("a client that sends too much can finish, and then reads why it was refused", "[large]") {
  const auto server = test::start_pn_web({"--upload", "1", "--timeout", "30"});
  const std::string flood(40U << 20U, 'x');
  const std::string chunked =
      "POST /api/net HTTP/1.1\r\nHost: localhost\r\nTransfer-Encoding: chunked\r\n\r\n";
  std::string many_headers = "Host: localhost\r\n";
  while (many_headers.size() < flood.size())
    many_headers += "A: b\r\n";
  const std::vector<std::pair<std::string, std::string>> refusals{
      {post_request("net", flood), " 413 "},
      {chunked + "2800000\r\n" + flood + "\r\n0\r\n\r\n", " 413 "},
      {chunked + "1;" + flood + "\r\nx\r\n0\r\n\r\n", " 400 "},
      {get_request("/", "Host: localhost\r\nA: " + flood + "\r\n"), " 431 "},
      {get_request("/", many_headers), " 431 "},
      {get_request('/' + flood), " 431 "}};
  for (const auto& [request, status] : refusals) {
    const raw_connection client(server, request);
    CHECK(client.sent_all());
    CHECK_THAT(client.response(), mentions(status) && mentions(R"({"error": )"));
  }
  CHECK(status_of(server, slice_request()) == "200");
}

TEST_CASE("a client that drips its header or its body is turned away", "[large]") {
  const auto server = test::start_pn_web({"--timeout", "30"});
  const auto dripping = [&](const std::string& start) {
    const raw_connection client(server, "POST /api/net HTTP/1.1\r\nHost: localhost\r\n" + start);
    client.drip();
    return client.response();
  };
  // httplib reads the size of a chunk without telling the handler.
  auto in_body = std::async(std::launch::async, dripping, "Transfer-Encoding: chunked\r\n\r\n1;");
  CHECK_THAT(dripping("A: "), mentions(" 408 "));
  CHECK(status_of(server, slice_request()) == "200");
  CHECK_THAT(in_body.get(), mentions(" 400 ") && mentions("did not arrive in time"));
}

TEST_CASE("the limits of time and memory stop a request's work", "[large]") {
  const std::string large = post_request("net", "{}\n" + test::format(test::chain(150'000)));
  CHECK_THAT(response_to(test::start_pn_web({"--timeout", "0.01"}), large),
             mentions(" 503 ") && mentions("time limit"));
  const auto server = test::start_pn_web({"--memory", "64", "--timeout", "30"});
  CHECK_THAT(response_to(server, large), mentions(" 503 ") && mentions("memory"));
  CHECK_THAT(
      response_to(
          server,
          post_request("check",
                       "{\"formula\": \"AG EF p = 1\"}\npl p (1) tr t p -> p*2 q tr u q p*2 -> p")),
      mentions(R"("verdict": null)") && mentions("memory"));
  CHECK(status_of(server, slice_request()) == "200");
}

TEST_CASE("the start of a lasso is not handed out as the run that shows a verdict", "[large]") {
  CHECK_THAT(
      response_to(
          test::start_pn_web({}),
          post_request("check", "{\"formula\": \"G F q > 0\"}\npl p (1) tr t p -> p tr u p -> q")),
      mentions(R"("verdict": "false")") && mentions(R"("is_about_a_goal": false)"));
}

TEST_CASE("twenty clients at once each get their own answer", "[large]") {
  const auto server = test::start_pn_web({"--timeout", "30"});
  std::array<std::future<std::string>, 20> answers;
  for (std::size_t i = 0; i < answers.size(); ++i)
    answers.at(i) = std::async(std::launch::async, [&server, i] {
      return response_to(server, post_request("check", "{\"formula\": \"MAX(q)\"}\npl p (" +
                                                           std::to_string(i) + ") tr t p -> q"));
    });
  for (std::size_t i = 0; i < answers.size(); ++i)
    CHECK_THAT(answers.at(i).get(), mentions("\"verdict\": \"" + std::to_string(i) + '"'));
}

TEST_CASE("a client that hangs up on a cancellable request frees its worker", "[large]") {
  const auto server = test::start_pn_web({"--timeout", "600", "--memory", "4096"});
  const raw_connection client(
      server,
      post_request("check?cancellable",
                   "{\"formula\": \"AG EF p = 1\"}\npl p (1) tr t p -> p*2 q tr u q p*2 -> p"));
  client.hang_up();
  CHECK_THAT(client.response(), mentions(" 503 ") && mentions("cancelled"));
}
