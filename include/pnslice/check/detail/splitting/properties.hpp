// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/check/detail/jobs/analyses.hpp>
#include <pnslice/check/detail/jobs/reduced_subproblem.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <set>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

namespace pnslice::detail {

/// Two transitions, and the markings in which a place makes them violate a property.
struct rivalry {
  formula condition;
  std::vector<node_id> nodes;
};

/// For `bcf`, `bicf` and `persistent`. Nothing if they are too many, or if labels repeat.
[[nodiscard]] inline std::optional<std::vector<rivalry>>
rivalries(const petri_net& net, const compact_net& arcs, net_property property) {
  constexpr std::size_t most_size = 500'000;
  std::set<std::string_view> labels;
  for (const transition_id t : transitions(net))
    if (property == net_property::persistent && !labels.insert(net.label(t)).second)
      return std::nullopt;
  std::vector<rivalry> all;
  std::size_t size = 0;
  const auto add = [&](std::span<const compact_net::link> firsts,
                       std::span<const compact_net::link> seconds, place_id p, bool inhibits) {
    for (const compact_net::link& first : firsts)
      for (const compact_net::link& second : seconds) {
        if (first.transition == second.transition || ++size > most_size)
          continue;
        const transition_id t{first.transition};
        const transition_id u{second.transition};
        const formula is_short =
            inhibits
                ? formula::compare({{p}}, comparison::at_least,
                                   wide_int{second.weight} - first.weight)
                : formula::compare({{p}}, comparison::less, wide_int{second.weight} + first.weight);
        all.push_back(
            {over_places(net, formula::fireable(t) && formula::fireable(u) &&
                                  (property == net_property::bcf ? formula(true) : is_short)),
             {t, u}});
        if (property != net_property::persistent)
          all.back().nodes.emplace_back(p);
        size += all.back().condition.size();
      }
  };
  for (std::uint32_t p = 0; p < arcs.place_count() && size <= most_size; ++p) {
    const bool is_about_steps = property == net_property::persistent;
    add(is_about_steps ? arcs.lowerers[p] : arcs.consumers[p], arcs.consumers[p], place_id{p},
        false);
    if (is_about_steps)
      add(arcs.raisers[p], arcs.inhibited[p], place_id{p}, true);
  }
  return size > most_size ? std::nullopt : std::optional(std::move(all));
}

/// Where one exploration does not soon give the behavioural properties, asks about each apart.
class properties_job final : public job {
public:
  explicit properties_job(problem& asked, budget& meter)
      : asked_(asked), meter_(meter), parts_(asked.questions().size()) {}

  job_status run(std::uint64_t work) override {
    constexpr std::uint64_t head_start = 10'000'000;
    if (waited_ += work; waited_ < head_start && asked_.has_job("search"))
      return job_status::working;
    if (!std::exchange(has_begun_, true)) {
      bounded_ = asked_.derive(net_property::bounded);
      for (std::size_t i = 0; i < parts_.size(); ++i)
        if (has_own_search(property(i)))
          parts_[i].search = asked_.derive(property(i));
    }
    if (const auto found = advance(bounded_, work); found && found->known())
      learn_of_bounds(found->value());
    const auto is_at_work = [](const part& each) { return each.search != nullptr; };
    const auto count = static_cast<std::uint64_t>(std::ranges::count_if(parts_, is_at_work));
    for (std::size_t i = 0; i < parts_.size(); ++i) {
      if (!asked_.is_open(i))
        parts_[i].search.reset();
      if (const auto found = advance(parts_[i].search, work / std::max<std::uint64_t>(count, 1));
          found && found->known())
        pass_on(i, found->value());
    }
    return bounded_ || std::ranges::any_of(parts_, is_at_work) ? job_status::working
                                                               : job_status::done;
  }

private:
  struct part {
    std::unique_ptr<subproblem> search;
    std::vector<rivalry> rivals;
    bool is_second_try = false;
  };

  [[nodiscard]] net_property property(std::size_t i) const {
    return std::get<net_property>(asked_.questions()[i]);
  }

  void learn_of_bounds(const verdict& found) {
    for (std::size_t i = 0; i < parts_.size(); ++i) {
      if (property(i) == net_property::bounded)
        asked_.settle(i, found);
      else if (needs_bounded_net(property(i)) && !std::get<bool>(found.value))
        asked_.settle(i, {not_applicable{}, {}, found.techniques});
      else if (needs_bounded_net(property(i)) && asked_.is_open(i))
        parts_[i].search = search_for(property(i), parts_[i].rivals);
    }
  }

  std::unique_ptr<subproblem> search_for(net_property wanted, std::vector<rivalry>& rivals) {
    using enum net_property;
    if (wanted == k_bounded)
      return asked_.derive(examination::max_token_in_place);
    if (wanted == strongly_live || wanted == weakly_live)
      return asked_.derive(examination::liveness);
    if (wanted == reversible)
      return asked_.derive(formula::invariant(formula::reachable(formula::initial())));
    auto found = wanted == backwards_persistent ? std::nullopt
                                                : rivalries(asked_.net(), compact(asked_), wanted);
    if (!found)
      return nullptr;
    rivals = std::move(*found);
    std::vector<formula> conditions(rivals.size(), formula(true));
    std::ranges::transform(rivals, conditions.begin(), &rivalry::condition);
    return std::make_unique<staged_subproblem>(
        asked_, formula::invariant(!formula(formula::op::disjunction, std::move(conditions))),
        meter_);
  }

  void pass_on(std::size_t i, verdict found) {
    part& ended = parts_[i];
    // A live net is weakly live, and one with a dead transition is not.
    if (property(i) == net_property::weakly_live &&
        std::get<bool>(found.value) == ended.is_second_try) {
      if (!std::exchange(ended.is_second_try, true))
        ended.search = asked_.derive(examination::quasi_liveness);
      return;
    }
    if (found.witness && !ended.rivals.empty()) {
      const marking tokens = replay(asked_.net(), *found.witness);
      for (const rivalry& each : ended.rivals)
        if (found.culprits.empty() && holds_in(asked_.net(), tokens, each.condition))
          found.culprits = each.nodes;
    }
    asked_.settle(i, std::move(found));
  }

  problem& asked_;
  budget& meter_;
  std::vector<part> parts_;
  std::unique_ptr<subproblem> bounded_;
  std::uint64_t waited_ = 0;
  bool has_begun_ = false;
};

} // namespace pnslice::detail
