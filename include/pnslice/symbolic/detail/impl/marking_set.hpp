// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/symbolic/detail/condition_filter.hpp>
#include <pnslice/symbolic/detail/exact_counts.hpp>
#include <pnslice/symbolic/detail/race.hpp>
#include <pnslice/symbolic/marking_set.hpp>

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <utility>

namespace pnslice {

struct detail::diagram_owner {
  explicit diagram_owner(petri_net given) : net(std::move(given)) {}

  static marking_set filtered(const marking_set& markings, const formula& condition);
  static diagram_owner& of(const marking_set& markings);

  petri_net net;
  std::optional<budget> meter{};
  std::optional<symbolic::race> built{};
};

struct marking_set::root {
  root(std::shared_ptr<detail::diagram_owner> shared, detail::symbolic::node given)
      : owner(std::move(shared)), space(owner->built->space()), set(space.nodes, given) {}

  std::shared_ptr<detail::diagram_owner> owner;
  detail::symbolic::diagram_space& space;
  detail::symbolic::held_node set;
};

PNSLICE_API reachable_set_builder::reachable_set_builder(const petri_net& net)
    : owner_(std::make_shared<detail::diagram_owner>(net)) {}

PNSLICE_API answer<marking_set> reachable_set_builder::run(const limits& bounds) {
  constexpr std::uint64_t work_between_looks = 500'000;
  detail::diagram_owner& shared = *owner_;
  if (!shared.meter)
    shared.meter.emplace(limits{.memory = bounds.memory});
  // The race could not go on after a stop in the middle of a step, so the clock is looked at here.
  budget clock(bounds);
  return detail::within_limits([&] {
    if (!shared.built)
      shared.built.emplace(detail::symbolic::rule_net::of(shared.net), *shared.meter);
    while (!shared.built->run(work_between_looks))
      clock.check_limits();
    return marking_set(
        std::make_shared<const marking_set::root>(owner_, shared.built->reachable()));
  });
}

PNSLICE_API std::string marking_set::count() const {
  using namespace detail::symbolic;
  if (root_->set == nothing)
    return "0";
  const auto counted = detail::within_limits([&] {
    return exact_counts(root_->space, layered_set(root_->space, root_->set)).markings().str();
  });
  return counted.value();
}

PNSLICE_API bool marking_set::contains(const marking& tokens) const {
  if (tokens.size() != root_->owner->net.place_count())
    throw input_error("the marking is not one of this net");
  return root_->space.contains(root_->set, tokens);
}

PNSLICE_API std::optional<marking> marking_set::example() const {
  return root_->set == detail::symbolic::nothing
             ? std::nullopt
             : std::optional(root_->space.member_of(root_->set));
}

inline detail::diagram_owner& detail::diagram_owner::of(const marking_set& markings) {
  return *markings.root_->owner;
}

inline marking_set detail::diagram_owner::filtered(const marking_set& markings,
                                                   const formula& condition) {
  const marking_set::root& all = *markings.root_;
  const auto kept = symbolic::condition_filter(all.space)(all.set, condition);
  return marking_set(std::make_shared<const marking_set::root>(all.owner, kept));
}

PNSLICE_API answer<marking_set> filter(const marking_set& markings, const formula& condition,
                                       const limits& bounds) {
  using detail::diagram_owner;
  if (!detail::is_condition(condition))
    throw input_error("only a formula without temporal operators holds in a marking");
  diagram_owner& shared = diagram_owner::of(markings);
  const formula plain = over_places(shared.net, condition);
  detail::budget_access::renew(*shared.meter, bounds);
  answer<marking_set> found =
      detail::within_limits([&] { return diagram_owner::filtered(markings, plain); });
  detail::budget_access::renew(*shared.meter, {});
  return found;
}

} // namespace pnslice
