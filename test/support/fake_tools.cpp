// SPDX-License-Identifier: BSL-1.0
#include "support/fake_tools.hpp"

#include <pnslice/external/apt.hpp>
#include <pnslice/external/lola.hpp>

namespace test {

pnslice::any_checker lola(const std::string& program) {
  return pnslice::lola_checker{program};
}

pnslice::any_checker apt(const std::string& jar, const std::string& java) {
  return pnslice::apt_checker{jar, java};
}

std::string fake_tool(const scratch& folder, const std::string& script) {
  const std::string name = "tool" + std::to_string(listing(folder / "").size());
  folder.write(name, "#!/bin/sh\n" + script + '\n');
  fs::permissions(folder / name, fs::perms::owner_all);
  return (folder / name).string();
}

} // namespace test
