// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/firing.hpp>
#include <pnslice/explore/detail/prefix/extension_finder.hpp>
#include <pnslice/graph/petri_net.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <vector>

namespace pnslice::detail::unfolded {

[[nodiscard]] inline unknown not_safe(const petri_net& net, const firing_sequence& overflow) {
  const marking tokens = replay(net, overflow);
  const auto p = static_cast<std::size_t>(std::ranges::max_element(tokens) - tokens.begin());
  return {unknown::cause::unsupported, "a prefix needs a safe net, but the place " +
                                           quote(net.id(to_id<place_id>(p))) + " can hold " +
                                           std::to_string(tokens[p]) + " tokens"};
}

/// Builds a complete finite prefix of a safe net's unfolding (McMillan), or notices that the net is
/// not safe.
class prefix_builder {
public:
  prefix_builder(const compact_net& net, budget& meter)
      : net_(net), meter_(meter), prefix_(net, meter), known_(prefix_, meter),
        finder_(
            prefix_, known_, [this](auto rule, auto holdings) { propose(rule, holdings); }, meter),
        open_(meter.memory()), markings_(meter.memory()), events_(meter.memory()),
        tokens_(prefix_.net.place_count()) {
    for (const std::uint32_t p : prefix_.net.marked)
      add_condition(p, none);
    markings_.emplace();
    for (const contextual_net::rule& rule : prefix_.net.rules)
      if (rule.overflows && rule.guard_count() == 0)
        note_overflow({}, rule.transition);
    if (std::ranges::any_of(net.initial, [](token_count tokens) { return tokens > 1; }))
      overflow_.emplace();
    if (overflow_)
      return;
    known_.add_initial_holdings();
    finder_.find(0, {});
  }

  /// Whether it has ended.
  [[nodiscard]] bool run(std::uint64_t work) {
    if (failure_)
      throw search_stopped{*failure_};
    try {
      for (const std::uint64_t start = meter_.work();
           !has_ended() && meter_.work() - start < work;) {
        std::ranges::pop_heap(open_, later());
        const extension next = std::move(open_.back());
        open_.pop_back();
        add(next);
      }
    } catch (const search_stopped& stop) { // Extensions are lost, so it can never be complete.
      failure_ = stop.failure;
      throw;
    } catch (const std::bad_alloc&) {
      failure_ = {unknown::cause::memory_limit, "the machine's memory ran out"};
      throw;
    }
    return has_ended();
  }

  /// A run that leaves two tokens on a place. If there is one, the prefix is not complete.
  [[nodiscard]] const std::optional<firing_sequence>& overflow() const noexcept {
    return overflow_;
  }
  [[nodiscard]] const occurrence_net& prefix() const noexcept { return prefix_; }

private:
  [[nodiscard]] bool has_ended() const noexcept { return overflow_ || open_.empty(); }

  [[nodiscard]] std::function<bool(const extension&, const extension&)> later() {
    return [this](const extension& a, const extension& b) { return known_.is_before(b, a); };
  }

  void add_condition(std::uint32_t p, std::uint32_t producer) {
    prefix_.conditions.push_back({p, producer, numbers(meter_.memory()), numbers(meter_.memory())});
  }

  void propose(std::uint32_t rule, std::span<const std::uint32_t> holdings) {
    if (prefix_.net.rules[rule].overflows)
      return note_overflow(holdings, prefix_.net.rules[rule].transition);
    extension made{
        rule, {holdings.begin(), holdings.end(), meter_.memory()}, {1, rule, meter_.memory()}};
    for (const std::uint32_t h : known_.behind(holdings))
      made.fired.push_back(prefix_.events[known_.event_of(h)].rule);
    std::ranges::sort(made.fired);
    open_.push_back(std::move(made));
    std::ranges::push_heap(open_, later());
  }

  /// After these holdings' histories, the transition is enabled, and once or twice is too much.
  void note_overflow(std::span<const std::uint32_t> holdings, std::uint32_t t) {
    if (overflow_)
      return;
    firing_sequence run;
    for (const std::uint32_t h : known_.behind(holdings))
      run.push_back(transition_id{prefix_.rule_of(known_.event_of(h)).transition});
    run.insert(run.end(), 2, transition_id{t});
    marking tokens = net_.initial;
    overflow_.emplace();
    for (const transition_id step : run) {
      overflow_->push_back(step);
      for (const compact_net::change& change : net_.changes[index(step)])
        if ((tokens[change.place] = change.applied_to(tokens[change.place])) > 1)
          return;
    }
  }

  void add(const extension& next) {
    const std::uint32_t e = event_for(next);
    meter_.count_states(1);
    if (!markings_.insert(change_by(next)).second)
      return;
    prefix_.events[e].is_cutoff = false;
    const numbers concurrent = known_.beside(next);
    const contextual_net::rule& rule = prefix_.rule_of(e);
    meter_.spend(concurrent.size() * rule.gives.size());
    for (const std::uint32_t other : concurrent)
      if (std::ranges::count(rule.gives, prefix_.conditions[known_[other].condition].place) != 0) {
        std::vector<std::uint32_t> both(next.holdings.begin(), next.holdings.end());
        both.push_back(other);
        return note_overflow(both, rule.transition);
      }
    const std::uint32_t first = known_.holding_count();
    known_.add(next, e, concurrent);
    finder_.find(first, concurrent);
  }

  /// How the history's marking differs from the initial one: places, each with its change.
  [[nodiscard]] std::pmr::u32string change_by(const extension& next) {
    std::vector<std::uint32_t> touched;
    for (const std::uint32_t r : next.fired)
      for (const compact_net::change& change : net_.changes[prefix_.net.rules[r].transition]) {
        if (tokens_[change.place] == 0)
          touched.push_back(change.place);
        tokens_[change.place] += change.raises ? 1 : -1;
      }
    meter_.spend(4 * next.fired.size() + 8 * touched.size());
    std::ranges::sort(touched);
    std::pmr::u32string key(meter_.memory());
    for (const std::uint32_t p : touched)
      if (const int change = std::exchange(tokens_[p], 0); change != 0)
        key.append({p, static_cast<char32_t>(change)});
    return key;
  }

  std::uint32_t event_for(const extension& next) {
    const contextual_net::rule& rule = prefix_.net.rules[next.rule];
    std::pmr::u32string key(1, next.rule, meter_.memory());
    for (std::size_t i = 0; i < rule.guard_count(); ++i)
      key.push_back(known_[next.holdings[i]].condition);
    const auto e = static_cast<std::uint32_t>(prefix_.events.size());
    if (const auto [found, is_new] = events_.try_emplace(key, e); !is_new)
      return found->second;
    meter_.count_event();
    prefix_.events.push_back({next.rule,
                              {key.begin() + 1, key.end(), meter_.memory()},
                              static_cast<std::uint32_t>(prefix_.conditions.size())});
    for (std::size_t i = 0; i < rule.guard_count(); ++i) {
      occurrence_net::condition& guard = prefix_.conditions[key[i + 1]];
      (i < rule.takes.size() ? guard.takers : guard.readers).push_back(e);
    }
    for (const std::uint32_t p : rule.gives)
      add_condition(p, e);
    return e;
  }

  const compact_net& net_;
  budget& meter_;
  occurrence_net prefix_;
  histories known_;
  extension_finder finder_;
  /// A heap.
  std::pmr::vector<extension> open_;
  std::pmr::unordered_set<std::pmr::u32string> markings_;
  /// By rule and guards.
  std::pmr::unordered_map<std::pmr::u32string, std::uint32_t> events_;
  /// All 0 between uses.
  std::vector<int> tokens_;
  std::optional<firing_sequence> overflow_;
  std::optional<unknown> failure_;
};

} // namespace pnslice::detail::unfolded
