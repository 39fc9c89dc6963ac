// SPDX-License-Identifier: BSL-1.0
#include "support/files.hpp"

#include <pnslice/io/read.hpp>
#include <pnslice/io/write.hpp>

#include <sys/wait.h>

#include <cstdlib>
#include <fstream>
#include <sstream>

namespace test {

pnslice::net_file parse(std::string text, const pnslice::read_options& options) {
  return pnslice::parse_net(std::move(text), "input", options);
}

pnslice::net_file load(const fs::path& path) {
  return pnslice::read_net(path);
}

std::string format(const pnslice::petri_net& net, pnslice::net_format as) {
  return pnslice::format_net(net, as);
}

std::string contents(const fs::path& path) {
  std::ifstream in(path, std::ios::binary);
  if (!in)
    throw std::runtime_error("cannot open " + path.string());
  std::ostringstream text;
  text << in.rdbuf();
  return text.str();
}

std::vector<std::string> listing(const fs::path& folder) {
  std::vector<std::string> names;
  for (const auto& entry : fs::directory_iterator(folder))
    names.push_back(entry.path().filename().string());
  std::ranges::sort(names);
  return names;
}

std::vector<std::vector<std::string>> table(const fs::path& path) {
  std::istringstream lines(contents(path));
  std::vector<std::vector<std::string>> rows;
  std::string line;
  for (std::getline(lines, line); std::getline(lines, line);) {
    const auto cells = pnslice::detail::split(line, '\t');
    rows.emplace_back(cells.begin(), cells.end());
  }
  return rows;
}

scratch::scratch() {
  std::string pattern = (fs::temp_directory_path() / "pnslice-test-XXXXXX").string();
  if (mkdtemp(pattern.data()) == nullptr)
    throw std::runtime_error("cannot make a temporary folder");
  root_ = pattern;
  fs::create_directory(root_ / "work");
}

scratch::~scratch() {
  std::error_code ignored;
  fs::remove_all(root_, ignored);
}

void scratch::write(const fs::path& name, std::string_view content) const {
  fs::create_directories((*this / name).parent_path());
  std::ofstream(*this / name, std::ios::binary) << content;
}

run_result scratch::run(const std::string& command) const {
  const std::string script = fmt::format(
      "cd '{0}/work' && PATH='{1}/bin':\"$PATH\" && ({2}) </dev/null >'{0}/out' 2>'{0}/err'",
      root_.string(), PNSLICE_BUILD_DIR, command);
  const int status = std::system(script.c_str());
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, contents(root_ / "out"),
          contents(root_ / "err")};
}

} // namespace test
