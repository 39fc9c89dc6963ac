// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/check/portfolio.hpp>
#include <pnslice/check/techniques/deletion_sets.hpp>
#include <pnslice/check/techniques/prefix.hpp>
#include <pnslice/check/techniques/sleep_sets.hpp>
#include <pnslice/check/techniques/sweep_line.hpp>
#include <pnslice/check/techniques/symmetry.hpp>
#include <pnslice/core/detail/nearest_name.hpp>

#include <algorithm>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace pnslice {

PNSLICE_API std::vector<any_technique> all_techniques() {
  using namespace techniques;
  std::vector<any_technique> all = builtin_techniques();
  all.insert(all.end(), {deletion_sets{}, sleep_sets{}, symmetry{}, sweep_line{}, prefix{}});
  return all;
}

PNSLICE_API std::vector<any_technique> techniques_named(std::span<const std::string> names) {
  std::vector<any_technique> all = all_techniques();
  std::vector<std::string_view> known(all.size());
  std::ranges::transform(all, known.begin(), &any_technique::name);
  for (const std::string& name : names)
    static_cast<void>(detail::position_of(name, known, "technique"));
  std::erase_if(
      all, [&](const any_technique& each) { return std::ranges::count(names, each.name()) == 0; });
  return all;
}

} // namespace pnslice
