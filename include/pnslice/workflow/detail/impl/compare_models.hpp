// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/workflow/compare_models.hpp>

namespace pnslice {

PNSLICE_API std::vector<finding> compare_models(const compared_model& before,
                                                const compared_model& after,
                                                std::span<const question> questions,
                                                const check_options& options) {
  for (const question& asked : questions)
    for (const model* whole : {&before.whole, &after.whole}) {
      feature_set handled = without_bearing_on(asked);
      handled.insert(feature::colours);
      whole->require_only(handled);
    }
  std::vector<finding> findings =
      net_comparer(options.checker.value_or(options.builtin), before.net,
                   {questions.begin(), questions.end()}, options.bounds())
          .compare(after.net);
  for (std::size_t i = 0; i < questions.size(); ++i) {
    // These count all colours of a node together, which the unfolding cannot tell.
    const auto own_answer = [&](const model& whole, const answer<verdict>& of_unfolding) {
      using enum net_property;
      for (const question each : {safe, simply_live, strongly_live})
        if (whole.colours() != nullptr && questions[i] == each)
          return check(whole, each, options);
      return of_unfolding;
    };
    findings[i] = compare_answers(before.net, own_answer(before.whole, findings[i].before),
                                  after.net, own_answer(after.whole, findings[i].after));
  }
  return findings;
}

} // namespace pnslice
