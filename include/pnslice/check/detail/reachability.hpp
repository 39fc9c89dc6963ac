// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/check/checker.hpp>
#include <pnslice/check/detail/best_first_search.hpp>
#include <pnslice/check/detail/bloom_search.hpp>
#include <pnslice/check/detail/explorer.hpp>
#include <pnslice/check/detail/leaping_walker.hpp>
#include <pnslice/check/detail/random_walker.hpp>
#include <pnslice/check/search_options.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <utility>

namespace pnslice::detail {

/// Decides whether a goal is reachable by giving several searches ever longer turns. Turns are
/// counted in work, so the same question always gets the same witness.
class reachability {
public:
  /// `goal` is a state formula over places.
  reachability(const compact_net& net, const formula& goal, const search_options& options,
               budget& meter)
      : net_(net), options_(options), meter_(meter), goal_(net, goal) {}

  /// Nothing if `work` did not suffice. Throws search_stopped.
  [[nodiscard]] std::optional<verdict> run(std::uint64_t work = budget::endless) {
    if (goal_.holds(cursor(net_, meter_)))
      return verdict{true, firing_sequence{}, "INITIAL_STATE"};
    if (goal_.is_impossible())
      return verdict{false, {}, "TOPOLOGICAL"};
    if (options_.bloom_filter)
      start_bloom_filter(first_filter_bytes);
    else
      exact_.emplace(net_, goal_, options_.stubborn_sets, meter_);
    if (options_.random_walks)
      walker_.emplace(net_, goal_, options_.stubborn_sets, options_.seed, meter_);

    const std::uint64_t start = meter_.work();
    for (std::uint64_t turn = first_turn; meter_.work() - start < work;
         turn = std::min(turn + turn / 2, longest_turn)) {
      try {
        if (auto found = take_turns(turn, meter_.work() - start))
          return found;
      } catch (const search_stopped& stop) {
        if (is_proved()) // Only a short witness is missing.
          return proved();
        if (stop.failure.why != unknown::cause::memory_limit || !exact_)
          throw;
        start_bloom_filter(most_filter_bytes);
      }
    }
    return is_proved() ? std::optional(proved()) : std::nullopt;
  }

private:
  static constexpr std::uint64_t first_turn = 100'000;
  static constexpr std::uint64_t longest_turn = 20'000'000;
  /// What walks have not found by then, they rarely find; they keep a small share.
  static constexpr std::uint64_t walking_work = 1'000'000'000;
  static constexpr std::uint64_t work_for_a_witness = 200'000'000;
  /// A run with leaps is long, so the other searches get a moment to find a shorter one.
  static constexpr std::uint64_t work_for_a_shorter_witness = 10'000'000;
  static constexpr std::size_t first_filter_bytes = std::size_t{1} << 20U;
  static constexpr std::size_t most_filter_bytes = std::size_t{1} << 30U;

  [[nodiscard]] bool is_proved() const noexcept { return proved_at_ || leapt_at_; }

  [[nodiscard]] verdict proved() const {
    return leapt_at_ ? verdict{true, leaper_->witness(), "RANDOM_WALK ACCELERATION"}
                     : verdict{true, {}, "EXPLICIT COVERABILITY"};
  }

  /// Leaps only help where there are many tokens, so other nets do not pay for them.
  void leap(std::uint64_t turn) {
    constexpr token_count many_tokens = 64;
    if (!leaper_ && walker_ && walker_->peak() >= many_tokens)
      leaper_.emplace(net_, goal_, options_.stubborn_sets, options_.seed, meter_);
    if (leaper_ && leaper_->run(turn) && !leapt_at_)
      leapt_at_ = meter_.work();
  }

  [[nodiscard]] std::string techniques(const std::string& first) const {
    return options_.stubborn_sets ? first + " STUBBORN_SETS" : first;
  }

  void start_bloom_filter(std::size_t bytes) {
    exact_.reset();
    bloom_.reset();
    covering_.reset();
    covering_may_help_ = false;
    const std::size_t available =
        std::min(meter_.memory_left().value_or(most_filter_bytes), most_filter_bytes);
    next_filter_bytes_ = bytes < available ? 8 * bytes : 0;
    bloom_.emplace(net_, goal_, options_.stubborn_sets, std::min(bytes, available), meter_);
  }

  void enlarge_bloom_filter() {
    if (next_filter_bytes_ == 0 || !bloom_->was_cramped())
      throw search_stopped{
          {unknown::cause::memory_limit,
           "there was only memory for a Bloom filter, and that search found no witness"}};
    start_bloom_filter(next_filter_bytes_);
  }

  std::optional<verdict> take_turns(std::uint64_t turn, std::uint64_t work_so_far) {
    if (auto witness = exact_ ? exact_->run(turn) : bloom_->run(turn))
      return verdict{true, std::move(witness),
                     techniques(exact_ ? "EXPLICIT" : "EXPLICIT BLOOM_FILTER")};
    if (exact_ && exact_->is_exhausted())
      return verdict{false, {}, techniques("EXPLICIT")};
    if (auto witness =
            walker_ ? walker_->run(work_so_far < walking_work ? turn : turn / 8) : std::nullopt)
      return verdict{true, std::move(witness), "RANDOM_WALK"};
    leap(turn / 8);
    if (bloom_ && bloom_->has_ended())
      enlarge_bloom_filter();
    if ((proved_at_ && meter_.work() - *proved_at_ > work_for_a_witness) ||
        (leapt_at_ && meter_.work() - *leapt_at_ > work_for_a_shorter_witness))
      return proved();
    if (covering_may_help_ && looks_unbounded() && covers_nothing(turn))
      return verdict{false, {}, "EXPLICIT COVERABILITY"};
    return std::nullopt;
  }

  bool looks_unbounded() {
    constexpr wide_int slack = 16;
    wide_int initial_tokens = 0;
    for (const token_count tokens : net_.initial)
      initial_tokens += tokens;
    return covering_ ||
           std::max(exact_->peak(), walker_ ? walker_->peak() : 0) > initial_tokens + slack;
  }

  /// Whether the coverability graph is complete, and no node of it may be a goal.
  bool covers_nothing(std::uint64_t turn) {
    if (!covering_)
      covering_.emplace(net_, meter_, explorer::mode::covering);
    const auto status = covering_->run(
        [&](const explorer::visit& node) {
          meter_.note(goal_.size());
          if (!goal_.may_hold(node.here))
            return true;
          some_node_may_hold_ = true;
          if (goal_.must_hold(node.here))
            proved_at_ = meter_.work();
          return !proved_at_;
        },
        turn);
    if (status == explorer::status::paused)
      return false;
    covering_.reset();
    covering_may_help_ = false;
    return !some_node_may_hold_;
  }

  const compact_net& net_;
  const search_options& options_;
  budget& meter_;
  predicate goal_;
  std::optional<best_first_search> exact_;
  std::optional<bloom_search> bloom_;
  std::optional<random_walker> walker_;
  std::optional<leaping_walker> leaper_;
  std::optional<explorer> covering_;
  std::size_t next_filter_bytes_ = 0; // 0 if the filter cannot grow.
  bool covering_may_help_ = true;
  bool some_node_may_hold_ = false;
  std::optional<std::uint64_t> proved_at_;
  std::optional<std::uint64_t> leapt_at_;
};

} // namespace pnslice::detail
