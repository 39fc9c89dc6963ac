// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/check/detail/evidence/run_room.hpp>
#include <pnslice/check/global_properties.hpp>
#include <pnslice/check/reasons.hpp>
#include <pnslice/check/with_run.hpp>
#include <pnslice/core/budget.hpp>
#include <pnslice/logic/text.hpp>
#include <pnslice/workflow/check_model.hpp>
#include <pnslice/workflow/check_reduced.hpp>

#include <algorithm>
#include <utility>

namespace pnslice::detail {

/// One call of check_each.
class model_check {
public:
  using handler = std::function<void(std::size_t, answer<verdict>)>;

  model_check(const model& whole, const check_options& options, const handler& on_answer)
      : model_(whole), net_(whole.bare_net()), colours_(whole.colours()), options_(options),
        on_answer_(on_answer), tool_(options.builtin) {
    tool_.options.witnesses = options.run || options.shortest || options.reasons;
    if (options.checker) { // For a coloured net, this unfolds for it.
      tool_.techniques = {any_technique(*options.checker)};
      tool_.options.threads = 1;
    }
  }

  void answer_all(std::span<const question> questions) && {
    for (std::size_t i = 0; i < questions.size(); ++i)
      sort_in(i, questions[i]);
    if (!others_.empty())
      check_others();
    if (formulas_.size() > 1 && !options_.checker)
      check_together();
    else
      for (std::size_t i = 0; i < formulas_.size(); ++i)
        check_alone(i);
  }

  /// Adds the run, the reasons and the model's warnings, and hands the answer over.
  void finish(std::size_t position, const question& asked, answer<verdict> found,
              const limits& left) const {
    const budget clock(left);
    if (const formula* const f = std::get_if<formula>(&asked);
        f != nullptr && found.known() && (options_.run || options_.shortest))
      found = colours_ != nullptr ? with_its_run(*colours_, *f, std::move(found).value(), clock)
                                  : with_its_run(net_, *f, std::move(found).value(), clock);
    if (!found.known())
      return on_answer_(position, std::move(found));
    verdict result = std::move(found).value();
    if (options_.reasons)
      result.reasons = reasons_of(asked, result, for_extras(clock));
    if (const formula* const f = std::get_if<formula>(&asked);
        f != nullptr && result.value == verdict::value_type(true))
      note_idle_premises(*f, fragment_of(*f) == fragment::beyond_ctl, false, result, clock);
    if (model_.firing_warnings().size() > model_.warnings().size()) // The first is about `untimed`.
      result.warning.append(result.warning.empty() ? "" : "; ").append(model_.firing_warnings()[0]);
    on_answer_(position, std::move(result));
  }

private:
  void sort_in(std::size_t position, const question& asked) {
    std::vector<const feature_use*> bearing;
    for (const feature_use& each : model_.obstacles())
      if (each.what != feature::colours && !without_bearing_on(asked).contains(each.what))
        bearing.push_back(&each);
    if (!bearing.empty())
      return on_answer_(position, check_through_gate(asked, bearing));
    if (const std::optional<formula> f = as_formula(asked)) {
      formulas_.push_back(*f);
      formula_positions_.push_back(position);
    } else {
      others_.push_back(asked);
      other_positions_.push_back(position);
    }
  }

  /// No reduction, run or reason knows these features, so only the techniques that do are asked.
  [[nodiscard]] answer<verdict>
  check_through_gate(const question& asked, std::span<const feature_use* const> bearing) const {
    feature_set features;
    for (const feature_use* each : bearing)
      features.insert(each->what);
    answer<verdict> found =
        check_with_features(tool_, net_, colours_, features, model_, asked, options_.bounds());
    if (!found.known() && found.failure().why == unknown::cause::unsupported)
      return unknown{unknown::cause::unsupported, bearing.front()->refusal.what()};
    return found;
  }

  /// Only a formula is reduced for, and has a shortest run.
  [[nodiscard]] std::optional<formula> as_formula(const question& asked) const {
    if (const formula* const f = std::get_if<formula>(&asked))
      return *f;
    if ((asked == question(examination::reachability_deadlock) &&
         (tool_.options.reduction_effort || options_.shortest)) ||
        (asked == question(examination::one_safe) && options_.shortest))
      return formula_for(net_, std::get<examination>(asked));
    return std::nullopt;
  }

  void ask(const petri_net& net, std::span<const question> questions, const limits& bounds,
           const portfolio::answer_observer& observer) const {
    if (colours_ != nullptr)
      return void(tool_.check_coloured(*colours_, questions, bounds, observer));
    if (!options_.checker)
      return void(tool_.check_all(net, questions, bounds, observer));
    const auto answers = options_.checker->check_all(net, questions, bounds);
    for (std::size_t i = 0; i < answers.size(); ++i)
      observer(i, answers[i]);
  }

  void check_others() {
    const budget clock(options_.bounds());
    ask(net_, others_, options_.bounds(), [&](std::size_t i, answer<verdict> found) {
      if (options_.shortest && found.known() && found.value().witness)
        found = unknown{unknown::cause::unsupported,
                        "a shortest run is found only for a goal, and not for this"};
      finish(other_positions_[i], others_[i], std::move(found), clock.remaining());
    });
  }

  void check_together() {
    const auto take = [&](std::size_t i, answer<verdict> found, const limits& left) {
      finish(formula_positions_[i], formulas_[i], std::move(found), left);
    };
    if (colours_ != nullptr)
      tool_.check_each(*colours_, formulas_, options_.bounds(), take);
    else
      tool_.check_each(net_, formulas_, options_.bounds(), take);
  }

  void check_alone(std::size_t i) {
    const budget clock(options_.bounds());
    const ask_function ask_about = [&](const petri_net& net, const question& asked,
                                       const limits& bounds) {
      if (options_.on_reduced)
        options_.on_reduced(net);
      if (colours_ != nullptr)
        return std::move(tool_.check_coloured(*colours_, {&asked, 1}, bounds).at(0));
      return options_.checker ? options_.checker->check(net, asked, bounds)
                              : tool_.check(net, asked, bounds);
    };
    const std::optional<double> effort = tool_.options.reduction_effort;
    answer<verdict> found = unknown{unknown::cause::cancelled, "the search was cancelled"};
    if (!options_.stop.stop_requested())
      found = effort && colours_ == nullptr ? reduce_and_ask(ask_about, net_, formulas_[i],
                                                             options_.bounds(), {.effort = *effort})
                                            : ask_about(net_, formulas_[i], options_.bounds());
    finish(formula_positions_[i], formulas_[i], std::move(found), clock.remaining());
  }

  /// Looks at each implication that the formula asks to hold.
  void note_idle_premises(const formula& f, bool is_ltl, bool is_later, verdict& found,
                          const budget& clock) const {
    if (f.kind() == formula::op::negation)
      return;
    if (f.is_implication() && never_holds(f.operand().operand(), is_ltl, is_later, clock)) {
      found.idle_premises.push_back(
          fmt::format("the premise {} {}, so its implication is true whatever it concludes",
                      format_formula(net_, f.operand().operand(),
                                     options_.use_names ? node_naming::names : node_naming::either),
                      is_later ? "can never hold" : "does not hold"));
      if (options_.reasons)
        found.reasons.insert(found.reasons.begin(), {found.idle_premises.back()});
      return;
    }
    for (const formula& each : f.operands())
      note_idle_premises(each, is_ltl, is_later || is_temporal(f.kind()), found, clock);
  }

  [[nodiscard]] bool never_holds(const formula& premise, bool is_ltl, bool is_later,
                                 const budget& clock) const {
    constexpr std::uint64_t most_work = 200'000'000;
    check_options plain{.time = for_extras(clock).time,
                        .memory = options_.memory,
                        .stop = options_.stop,
                        .builtin = options_.builtin,
                        .checker = options_.checker};
    plain.builtin.options.work_budget = most_work;
    plain.builtin.on_statistics = nullptr;
    formula never = !premise;
    if (is_later)
      never = is_ltl && fragment_of(premise) != fragment::state
                  ? formula(formula::op::always, {never})
                  : formula::invariant(never);
    const answer<verdict> found = check(model_, never, plain);
    return found.known() && found.value().value == verdict::value_type(true);
  }

  [[nodiscard]] limits for_extras(const budget& clock) const {
    limits left = clock.remaining();
    if (options_.time_for_extras)
      left.time =
          std::min(*options_.time_for_extras, left.time.value_or(*options_.time_for_extras));
    return left;
  }

  /// A limit costs the run, and not the verdict.
  template <class Net>
  requires std::same_as<Net, petri_net> || std::same_as<Net, coloured_net>
  [[nodiscard]] answer<verdict> with_its_run(const Net& net, const formula& f, verdict found,
                                             const budget& clock) const {
    if (!options_.shortest)
      return with_run(net, f, std::move(found), for_extras(clock));
    answer<verdict> shown = with_shortest_run(net, f, affordable_copy(found), for_extras(clock));
    if (shown.known() || shown.failure().why == unknown::cause::unsupported ||
        shown.failure().why == unknown::cause::disagreement)
      return shown;
    found.missing_run = shown.failure();
    return without_runs(std::move(found));
  }

  [[nodiscard]] std::vector<reason> reasons_of(const question& asked, const verdict& found,
                                               const limits& left) const {
    if (colours_ != nullptr)
      return reasons_for(*colours_, asked, found, left);
    if (!speller_)
      speller_.emplace(net_, options_.use_names);
    return reasons_for(net_, asked, found, left, {std::cref(*speller_)});
  }

  const model& model_;
  const petri_net& net_;
  const coloured_net* colours_;
  const check_options& options_;
  const handler& on_answer_;
  portfolio tool_;
  std::vector<formula> formulas_;
  std::vector<std::size_t> formula_positions_;
  std::vector<question> others_;
  std::vector<std::size_t> other_positions_;
  mutable std::optional<node_speller<petri_net>> speller_;
};

} // namespace pnslice::detail
