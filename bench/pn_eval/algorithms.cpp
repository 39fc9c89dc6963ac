// SPDX-License-Identifier: BSL-1.0
#include "pn_eval/algorithms.hpp"

#include <pnslice/cores.hpp>
#include <pnslice/logic/detail/linear_sum.hpp>

namespace pn_eval {
namespace {

/// The core of "the criterion's places can hold more tokens than they start with".
struct core_of_a_gain {
  static constexpr std::string_view name = "core";
  static constexpr pnslice::preservation preserves = pnslice::preservation::nothing;

  pnslice::answer<pnslice::slice> operator()(pnslice::slice_engine<pnslice::petri_net>& engine,
                                             const pnslice::criterion& wanted) const {
    std::vector<pnslice::term> sum;
    for (const pnslice::place_id p : wanted.places())
      sum.push_back({p});
    const auto gain = pnslice::formula::compare(sum, pnslice::comparison::greater,
                                                pnslice::detail::initial_value(engine.net(), sum));
    pnslice::check_options options{.time = engine.bounds().time, .memory = engine.bounds().memory};
    options.builtin.options.work_budget = pnslice::usual_core_work;
    const pnslice::formula_core core =
        compute_core(engine.net(), pnslice::formula::reachable(gain), options);
    if (!core.verdict.known())
      return core.verdict.failure();
    return pnslice::slice(core);
  }
};

} // namespace

pnslice::slicer_registry<pnslice::petri_net> algorithms() {
  auto slicers = pnslice::builtin_slicers<pnslice::petri_net>();
  slicers.add(core_of_a_gain{});
  // A policy of your own joins here, with: slicers.add(my_policy{});
  return slicers;
}

} // namespace pn_eval
