// SPDX-License-Identifier: BSL-1.0
#include "support/catch.hpp"
#include "support/model.hpp"

#include <pnslice/graph/detail/stubborn_set.hpp>

using namespace pnslice;

TEST_CASE("a stubborn set that is resumed equals one that is built anew") {
  unsigned cheaper = 0;
  for (unsigned seed = 0; seed < 2000; ++seed) {
    CAPTURE(seed);
    test::dice roll(seed);
    const petri_net net = test::to_net(seed % 2 == 0 ? test::random_model(roll, 30, 30)
                                                     : test::random_machines(roll));
    const detail::compact_net compact(net, whole(net));
    const auto any_place = [&] {
      return static_cast<std::uint32_t>(roll.below(net.place_count()));
    };
    detail::stubborn_set kept(compact);
    marking tokens = compact.initial;
    std::uint32_t target = any_place();
    for (int change = 0; change < 40; ++change) {
      const std::uint32_t p = any_place();
      tokens[p] = roll.below(3);
      kept.notice(p);
      target = roll.one_in(10) ? any_place() : target;
      const auto members = [&](detail::stubborn_set& set) {
        set.clear();
        set.add_movers(target, true);
        const auto enabled = set.close(tokens);
        return std::vector(enabled.begin(), enabled.end());
      };
      detail::stubborn_set fresh(compact);
      REQUIRE(members(kept) == members(fresh));
      cheaper += kept.work() != 0 && kept.work() < fresh.work() ? 1U : 0U;
    }
  }
  CHECK(cheaper > 500);
}
