// SPDX-License-Identifier: BSL-1.0
#include "web/web_support.hpp"

#include "common/json.hpp"

#include <boost/property_tree/json_parser.hpp>

#include <httplib.h>

#include <sstream>
#include <thread>

namespace test {
namespace {

using cli::json;
using pnslice::find_program;

/// Generous, since tests share the machine; a test that passes never waits this long.
constexpr std::chrono::seconds patience{60};

bool eventually(const std::function<bool()>& holds) {
  for (const auto start = std::chrono::steady_clock::now(); !holds();
       std::this_thread::sleep_for(std::chrono::milliseconds(20)))
    if (std::chrono::steady_clock::now() - start > patience)
      return false;
  return true;
}

} // namespace

local_server::local_server(const fs::path& program, std::vector<std::string> arguments,
                           const std::string& before_port)
    : process_({program, std::move(arguments)}, streams_) {
  std::string out;
  if (!eventually([&] {
        streams_[1].receive_some(out);
        return out.find('\n', out.find(before_port)) != std::string::npos;
      }))
    throw std::runtime_error(program.string() + " did not start: " + out);
  port_ = std::stoi(out.substr(out.find(before_port) + before_port.size()));
}

local_server start_pn_web(std::vector<std::string> options) {
  options.insert(options.end(), {"--port", "0"});
  return {PNSLICE_BUILD_DIR "/bin/pn_web", std::move(options), "http://127.0.0.1:"};
}

bool browser::is_installed() {
  return find_program("chromedriver") && find_program("chromium");
}

browser::browser(const std::string& url, const fs::path& downloads)
    : driver_(find_program("chromedriver").value(), {"--port=0", "--log-level=SEVERE"},
              "successfully on port ") {
  std::vector<std::string> flags{"--headless",
                                 "--disable-gpu",
                                 "--disable-quic",
                                 "--no-first-run",
                                 "--disable-sync",
                                 "--disable-background-networking",
                                 "--disable-component-update",
                                 "--disable-dev-shm-usage",
                                 "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
                                 "--window-size=1366,900"};
  if (geteuid() == 0) // Chromium does not start as root without it.
    flags.emplace_back("--no-sandbox");
  const json options = json::object(
      {{"binary", find_program("chromium").value().string()},
       {"args", json::array(flags)},
       {"prefs",
        json::object({{"download.default_directory", downloads.string()},
                      {"profile.default_content_setting_values.automatic_downloads", 1}})}});
  session_ =
      '/' +
      command(
          "",
          fmt::format(
              R"({{"capabilities": {{"alwaysMatch": {{"timeouts": {{"implicit": {}}}, "goog:chromeOptions": {}}}}}}})",
              1000 * patience.count(), options.text()),
          "sessionId");
  command("/url", json::object({{"url", url}}).text());
}

browser::~browser() {
  httplib::Client(driver_.url()).Delete("/session" + session_);
}

std::string browser::command(const std::string& path, const std::string& body,
                             const std::string& key) {
  httplib::Client client(driver_.url());
  client.set_read_timeout(2 * patience);
  const auto response = client.Post("/session" + session_ + path, body, "application/json");
  if (!response || response->status != 200)
    throw std::runtime_error(path + ' ' + body + ": " +
                             (response ? response->body.substr(0, 400) : "no answer"));
  std::istringstream text(response->body);
  boost::property_tree::ptree tree;
  read_json(text, tree);
  return tree.get<std::string>(key.empty() ? "value" : "value." + key);
}

std::string browser::element(const std::string& selector) {
  await("document.getElementById('busy').textContent || 'idle'", "idle");
  return "/element/" +
         command("/element", json::object({{"using", "css selector"}, {"value", selector}}).text(),
                 "element-6066-11e4-a52e-4f735466cecf"); // WebDriver's name for a reference.
}

void browser::click(const std::string& selector) {
  command(element(selector) + "/click", "{}");
}

void browser::type(const std::string& selector, const std::string& keys) {
  command(element(selector) + "/value", json::object({{"text", keys}}).text());
}

void browser::fill(const std::string& selector, const std::string& text) {
  command(element(selector) + "/clear", "{}");
  type(selector, text);
}

std::string browser::evaluate(const std::string& expression) {
  return command("/execute/sync", json::object({{"script", "return String(" + expression + ")"},
                                                {"args", json::array(std::vector<int>())}})
                                      .text());
}

std::string browser::await(const std::string& expression, const std::string& wanted) {
  std::string value;
  eventually([&] { return (value = evaluate(expression)).find(wanted) != std::string::npos; });
  return value;
}

bool browser::shows(const std::string& selector, const std::string& wanted) {
  return await(fmt::format("document.querySelector({})?.textContent", json(selector).text()),
               wanted)
             .find(wanted) != std::string::npos;
}

} // namespace test
