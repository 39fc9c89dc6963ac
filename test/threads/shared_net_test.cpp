// SPDX-License-Identifier: BSL-1.0
#include "support/catch.hpp"
#include "support/model.hpp"

#include <pnslice/slice/batch.hpp>
#include <pnslice/slice/registry.hpp>

#include <future>

using namespace pnslice;

TEST_CASE("threads slice one shared net") {
  test::dice roll(7);
  const petri_net net = test::to_net(test::random_model(roll, 40, 80));
  const auto slicers = builtin_slicers<petri_net>();
  const auto slice_everything = [&] {
    std::vector<slice> slices;
    slice_engine engine(net);
    for (const place_id p : places(net)) {
      const criterion wanted = parse_criterion(net, net.id(p));
      for (const auto& slicer : slicers)
        if (slicer.name() != "llorens_minimal")
          slices.push_back(slicer(engine, wanted).value());
      if (const auto found = llorens_minimal{.work_budget = 50'000}(engine, wanted); found.known())
        slices.push_back(found.value());
      slices.push_back(slice_batch(net, std::span(&wanted, 1), rakow_ctl{})[0]);
    }
    return slices;
  };
  std::array<std::future<std::vector<slice>>, 4> results;
  for (auto& result : results)
    result = std::async(std::launch::async, slice_everything);
  const std::vector<slice> expected = slice_everything();
  for (auto& result : results)
    CHECK(result.get() == expected);
}
