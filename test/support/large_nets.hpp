// SPDX-License-Identifier: BSL-1.0
#pragma once

#include "support/model.hpp"

#include <fmt/format.h>

#include <cstddef>
#include <string>

namespace test {

/// For make_net: transitions that move a token from `name`0 on to `name``length`.
[[nodiscard]] inline std::string track(const std::string& name, std::size_t length) {
  std::string text;
  for (std::size_t i = 0; i < length; ++i)
    text += fmt::format("; to_{0}{2}: {0}{1} -> {0}{2}", name, i, i + 1);
  return text;
}

/// With one token, on the first place.
[[nodiscard]] inline pnslice::petri_net ring(std::size_t places) {
  return make_net(fmt::format("p0=1{}; back: p{} -> p0", track("p", places - 1), places - 1));
}

/// The join marks the place `end`.
[[nodiscard]] inline pnslice::petri_net fork_and_join(std::size_t branches) {
  std::string before;
  std::string steps;
  std::string after;
  for (std::size_t i = 0; i < branches; ++i) {
    before += fmt::format(" a{}", i);
    steps += fmt::format("; t{0}: a{0} -> b{0}", i);
    after += fmt::format(" b{}", i);
  }
  return make_net(fmt::format("start=1; fork: start ->{}{}; join:{} -> end", before, steps, after));
}

/// In Tina's format: counters that each run between 0 and `most` by themselves.
[[nodiscard]] inline std::string counters(int count, int most) {
  std::string text;
  for (int i = 0; i < count; ++i)
    text += fmt::format("pl free{0} ({1}) tr up{0} free{0} -> n{0} tr down{0} n{0} -> free{0}\n", i,
                        most);
  return text;
}

} // namespace test
