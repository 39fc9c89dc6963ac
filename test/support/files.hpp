// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/io/net_file.hpp>

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace test {

namespace fs = std::filesystem;

inline const fs::path source_dir = PNSLICE_SOURCE_DIR;
inline const fs::path corpus_dir = PNSLICE_CORPUS_DIR;
inline const fs::path unpacked_dir = PNSLICE_BUILD_DIR "/corpus";
inline const fs::path example_file = source_dir / "examples/nets/pn_example.pnml";

[[nodiscard]] pnslice::net_file parse(std::string text, const pnslice::read_options& options = {});
[[nodiscard]] pnslice::net_file load(const fs::path& path);
[[nodiscard]] std::string format(const pnslice::petri_net& net,
                                 pnslice::net_format as = pnslice::net_format::pnml);

[[nodiscard]] std::string contents(const fs::path& path);
/// The names in a folder, sorted.
[[nodiscard]] std::vector<std::string> listing(const fs::path& folder);
/// The rows of a tab-separated file, without its header.
[[nodiscard]] std::vector<std::vector<std::string>> table(const fs::path& path);

struct run_result {
  int exit_code;
  std::string out;
  std::string err;
};

/// A temporary folder.
class scratch {
public:
  scratch();
  scratch(const scratch&) = delete;
  scratch& operator=(const scratch&) = delete;
  ~scratch();

  [[nodiscard]] fs::path operator/(const fs::path& name) const { return root_ / "work" / name; }
  void write(const fs::path& name, std::string_view content) const;
  /// Runs a shell command in the folder, with our programs first on the PATH.
  [[nodiscard]] run_result run(const std::string& command) const;

private:
  fs::path root_;
};

} // namespace test
