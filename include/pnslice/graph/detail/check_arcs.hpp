// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/concepts.hpp>
#include <pnslice/core/error.hpp>

#include <cstddef>
#include <string>
#include <vector>

namespace pnslice::detail {

/// Checks the promises of `transition_arcs` that a compiler cannot. A broken one would give wrong
/// slices without any sign.
template <transition_arcs Net>
void check_arcs(const Net& net) {
  std::vector<std::size_t> last_list(net.place_count());
  std::size_t list = 0;
  for (const transition_id t : transitions(net)) {
    const auto fail = [&](const std::string& cause) {
      throw input_error("transition " + quote(id_text(net, t)) + ' ' + cause);
    };
    const auto check = [&](place_id p, token_count weight) {
      if (index(p) >= last_list.size())
        fail("has an arc to a place that does not exist");
      if (weight == 0)
        fail("has an arc of weight 0");
      if (last_list[index(p)] == list)
        fail("has parallel arcs with place " + quote(id_text(net, p)) + "; merge them into one");
      last_list[index(p)] = list;
    };
    ++list;
    net.for_each_input(t, check);
    ++list;
    net.for_each_output(t, check);
    ++list;
    net.for_each_inhibitor(t, check);
  }
}

} // namespace pnslice::detail
