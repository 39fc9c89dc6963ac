// SPDX-License-Identifier: BSL-1.0
#pragma once

#include "support/files.hpp"
#include "support/model.hpp"

#include <string>

namespace test {

/// A PNML file whose second line is `body`.
inline std::string pnml(const std::string& body) {
  return "<pnml><net id='n'>\n" + body + "\n</net></pnml>";
}

/// A file with a place p, a transition t and, on its second line, `body`.
inline std::string with_p_and_t(const std::string& body) {
  return pnml("<place id='p'/><transition id='t'/>" + body);
}

inline std::string read_as(const std::string& text) {
  return describe(parse(text).net);
}

} // namespace test
