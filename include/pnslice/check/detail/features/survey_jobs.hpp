// SPDX-License-Identifier: BSL-1.0
#pragma once

// The questions about a model with features that are read off all its states.
#include <pnslice/check/detail/features/ruled_job.hpp>
#include <pnslice/check/detail/jobs/census.hpp>
#include <pnslice/check/detail/jobs/state_tally.hpp>
#include <pnslice/check/detail/properties/behaviour.hpp>
#include <pnslice/explore/detail/store/ruled_graph.hpp>
#include <pnslice/timed/detail/sources.hpp>

#include <algorithm>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace pnslice::detail {

inline constexpr std::string_view not_with_zones =
    "this is not answered with time or a bound on tokens";

class survey_job : public ruled_job {
protected:
  /// Unless it `needs_all_paths`, it gets only all markings and the steps from them.
  survey_job(problem& asked, ruled_task& task, const firing_rule& rule, bool needs_all_paths,
             budget& meter)
      : ruled_job(asked, task, meter), states_(make_states(rule, needs_all_paths)),
        seen_(*states_, asked.net(), formula(true)), all_(seen_, meter) {}

  /// Says whether to go on.
  virtual bool note(const exploration::visit& node) = 0;
  /// Once all states are noted.
  virtual void conclude() = 0;
  /// Says whether the pump that the explorer has found settles the problem.
  virtual bool is_settled_by_pump() { return false; }

  bool advance(std::uint64_t work) override {
    const auto status =
        all_.run_past_pumps([&](const exploration::visit& node) { return note(node); },
                            [&] { return is_settled_by_pump(); }, work);
    if (status == exploration::status::finished && zones_ != nullptr)
      note_exhausted(*zones_);
    if (status == exploration::status::finished)
      conclude();
    return status != exploration::status::paused;
  }

  std::string words_;
  /// Null unless that is what the states are.
  const zone_graph* zones_ = nullptr;
  std::unique_ptr<state_source> states_;
  observed_source seen_;
  basic_explorer<ruled_graph> all_;

private:
  std::unique_ptr<state_source> make_states(const firing_rule& rule, bool needs_all_paths) {
    if (needs_all_paths && task_.most_tokens)
      throw input_error("this cannot be asked with a bound on tokens");
    if (needs_all_paths || !task_.needs_zones()) {
      faithful_source made(rule, meter_);
      words_ = words_for(made.words);
      return std::move(made.states);
    }
    require_exact(rule);
    words_ = words_for("EXPLICIT ZONES");
    std::unique_ptr<zone_graph> made =
        make_zones(asked_.only<formula>(), zone_graph::joining::into_any);
    zones_ = made.get();
    return made;
  }
};

class ruled_bound_job final : public survey_job {
public:
  ruled_bound_job(problem& asked, ruled_task& task, budget& meter)
      : survey_job(asked, task, task.searched, false, meter), bound_(*only_bound(asked)),
        most_(asked.bound_so_far().least) {}

private:
  bool note(const exploration::visit& node) override {
    meter_.note(bound_.terms().size());
    if (const wide_int value = value_of(bound_.terms(), node.here.tokens()) + bound_.constant();
        value > most_)
      asked_.narrow_bound({most_ = value}, words_);
    return asked_.is_open(0);
  }

  void conclude() override { asked_.narrow_bound({most_, most_}, words_); }

  bool is_settled_by_pump() override {
    const auto sum_in = [&](std::uint32_t state) {
      return value_of(bound_.terms(), states_->marking_of(state));
    };
    if (sum_in(all_.pump().first) > sum_in(all_.pump_start()))
      asked_.settle(0, {unbounded{}, {}, words_ + " PUMPING"});
    return !asked_.is_open(0);
  }

  const formula& bound_;
  wide_int most_;
};

class ruled_counting_job final : public survey_job {
public:
  ruled_counting_job(problem& asked, ruled_task& task, budget& meter)
      : survey_job(asked, task, task.whole, counts_states(asked), meter) {
    if (counts_states(asked))
      require_state_space(task.whole);
  }

private:
  static bool counts_states(const problem& asked) {
    return std::ranges::any_of(asked.questions(), [](const question& each) {
      return std::get<examination>(each) <= examination::transitions;
    });
  }

  bool note(const exploration::visit& node) override {
    tally_.note(node.here, node.targets.size());
    return true;
  }

  void conclude() override { tally_.settle(asked_, words_); }

  bool is_settled_by_pump() override {
    tally_.settle(asked_, words_ + " PUMPING", true);
    return true;
  }

  state_tally tally_;
};

/// Which transitions ever fire.
class ruled_census_job final : public survey_job {
public:
  ruled_census_job(problem& asked, ruled_task& task, budget& meter)
      : survey_job(asked, task, task.whole, false, meter), fired_(asked) {}

private:
  bool note(const exploration::visit& node) override {
    return std::ranges::all_of(
        node.transitions, [&](std::uint32_t t) { return fired_.note(transition_id{t}, words_); });
  }

  void conclude() override { fired_.rule_out_the_rest(words_); }

  census fired_;
};

class stable_place_job final : public survey_job {
public:
  stable_place_job(problem& asked, ruled_task& task, budget& meter)
      : survey_job(asked, task, task.whole, false, meter),
        stable_(places(asked.net()).begin(), places(asked.net()).end()) {}

private:
  bool note(const exploration::visit& node) override {
    std::erase_if(stable_, [&](place_id p) {
      return node.here.tokens()[index(p)] != asked_.net().initial_tokens(p);
    });
    if (stable_.empty())
      conclude();
    return !stable_.empty();
  }

  void conclude() override {
    verdict found{!stable_.empty(), {}, words_};
    if (!stable_.empty())
      found.culprits.emplace_back(stable_.front());
    asked_.settle(0, std::move(found));
  }

  std::vector<place_id> stable_;
};

/// Of APT's behavioural properties, those that need only the markings of a timed net.
class timed_peak_job final : public survey_job {
public:
  timed_peak_job(problem& asked, ruled_task& task, budget& meter)
      : survey_job(asked, task, task.whole, false, meter) {
    for (std::size_t i = 0; i < asked.questions().size(); ++i)
      if (!answers(asked.questions()[i]))
        asked.give_up(i, {unknown::cause::unsupported, std::string(not_with_zones)});
  }

  [[nodiscard]] static bool answers(const question& asked) {
    return asked == question(net_property::bounded) || asked == question(net_property::k_bounded);
  }

private:
  bool note(const exploration::visit& /*node*/) override { return true; }

  void conclude() override {
    for (std::size_t i = 0; i < asked_.questions().size(); ++i)
      asked_.settle(i, {asked_.questions()[i] == question(net_property::bounded)
                            ? verdict::value_type(true)
                            : wide_int{all_.states().here().peak()},
                        {},
                        words_});
  }
};

/// Liveness and APT's behavioural properties, without time.
class ruled_behaviour_job final : public ruled_job {
public:
  ruled_behaviour_job(problem& asked, ruled_task& task, budget& meter)
      : ruled_job(asked, task, meter), states_(task.whole, meter),
        seen_(states_, asked.net(), formula(true)), all_(seen_, meter),
        behaviour_(asked.net(), compact(asked), meter) {
    for (std::size_t i = 0; i < asked.questions().size(); ++i)
      if (!task.is_within_bare_net && (asked.questions()[i] == question(net_property::bcf) ||
                                       asked.questions()[i] == question(net_property::bicf)))
        asked.give_up(i, {unknown::cause::unsupported,
                          "conflicts are defined only for arcs with fixed weights"});
  }

private:
  bool advance(std::uint64_t work) override {
    if (!behaviour_.explore(all_, work))
      return false;
    behaviour_.settle(asked_);
    return true;
  }

  marking_source states_;
  observed_source seen_;
  basic_explorer<ruled_graph> all_;
  behaviour behaviour_;
};

} // namespace pnslice::detail
