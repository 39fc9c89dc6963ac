// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/check/detail/explorations.hpp>
#include <pnslice/check/detail/structural_properties.hpp>
#include <pnslice/linear/detail/siphons.hpp>

#include <algorithm>
#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>

namespace pnslice {
namespace detail {

/// Its questions have no other technique, or take a moment, so it needs just one turn.
class structure_job final : public job {
public:
  structure_job(problem& asked, budget& meter) : asked_(asked), meter_(meter) {}

  job_status run(std::uint64_t /*work*/) override {
    for (std::size_t i = 0; i < asked_.questions().size(); ++i)
      if (std::optional<verdict> found = std::visit(*this, asked_.questions()[i]))
        asked_.settle(i, std::move(*found));
    return job_status::done;
  }

  std::optional<verdict> operator()(const formula& /*f*/) const { return std::nullopt; }

  std::optional<verdict> operator()(examination wanted) const {
    const auto is_constant = [&](place_id p) {
      const compact_net& net = compact(asked_);
      return net.raisers[index(p)].empty() && net.lowerers[index(p)].empty();
    };
    return true_if((wanted == examination::liveness && asked_.net().transition_count() == 0) ||
                   (wanted == examination::stable_marking &&
                    std::ranges::any_of(places(asked_.net()), is_constant)));
  }

  std::optional<verdict> operator()(net_property wanted) const {
    if (wanted == net_property::siphons || wanted == net_property::traps) {
      budget own(meter_.remaining(), asked_.options().siphon_work_budget);
      verdict found{
          siphon_search(asked_.net(), wanted == net_property::traps, own).run(), {}, "TOPOLOGICAL"};
      meter_.note(own.work());
      return found;
    }
    if (is_behavioural(wanted))
      return true_if(wanted == net_property::bounded && never_grows(compact(asked_)));
    return asked_.shared<structural_properties>().check(wanted);
  }

private:
  static std::optional<verdict> true_if(bool evident) {
    return evident ? std::optional(verdict{true, {}, "TOPOLOGICAL"}) : std::nullopt;
  }

  problem& asked_;
  budget& meter_;
};

} // namespace detail

namespace techniques {

/// What needs no marking but the initial one: the structural properties, siphons and traps, and
/// some easy cases of the others.
struct structure {
  static constexpr std::string_view name = "structure";

  [[nodiscard]] static std::unique_ptr<job> start(problem& asked, budget& meter) {
    return asked.only<formula>() == nullptr ? std::make_unique<detail::structure_job>(asked, meter)
                                            : nullptr;
  }
};

} // namespace techniques
} // namespace pnslice
