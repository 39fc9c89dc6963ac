// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/detail/random_source.hpp>
#include <pnslice/core/run.hpp>
#include <pnslice/logic/detail/path_formula.hpp>

#include <algorithm>
#include <bit>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <optional>
#include <span>
#include <vector>

namespace pnslice::detail {

/// Plays a net of some kind, and adds each step to a run.
template <class Stepper>
concept lasso_stepper = requires(Stepper& net, pnslice::run& run, const pnslice::run& guide) {
  net.restart();
  net.change_habits();
  /// False in a deadlock.
  { net.step(run) } -> std::same_as<bool>;
  /// Takes the guide's next step.
  net.follow(guide, run);
  { net.atoms() } -> std::same_as<letter>;
  /// Equal for equal markings.
  { net.fingerprint() } -> std::same_as<std::uint64_t>;
  /// The position of an earlier marking that this one exceeds, if it knows one.
  { net.exceeded() } -> std::same_as<std::optional<std::size_t>>;
  /// Whether the run's cycle can fire for ever, with the same atoms each time.
  { net.repeats(guide) } -> std::same_as<bool>;
  /// Whether the steps from one position to another leave the marking as it was.
  { net.is_loop(guide, std::size_t{}, std::size_t{}) } -> std::same_as<bool>;
};

/// Walks until a marking repeats or dies, and evaluates the formula on that word. It needs no
/// automaton, and stores only the current run.
template <lasso_stepper Stepper>
class lasso_walker {
public:
  /// Unless it `needs_cycle`, a run that meets the formula however it goes on will do.
  lasso_walker(Stepper& net, const path_formula& wanted, bool needs_cycle, random_source& random,
               budget& meter)
      : net_(net), wanted_(wanted), needs_cycle_(needs_cycle), random_(random), meter_(meter),
        word_(meter.memory()), prints_(meter.memory()), positions_(meter.memory()) {}

  /// Goes on for about this much work. Walks start with the `guides` now and then, which may grow
  /// in number between calls.
  [[nodiscard]] std::optional<pnslice::run> run(std::uint64_t work,
                                                std::span<const pnslice::run> guides) {
    for (const std::uint64_t end = meter_.work() + work; meter_.work() < end;) {
      if (word_.empty())
        start_walk(guides);
      if (step(guides)) {
        cut_detours();
        word_.clear();
        return std::move(run_);
      }
    }
    return std::nullopt;
  }

private:
  static constexpr std::uint64_t shortest_walk = 16;
  static constexpr std::uint64_t longest_walk = 1U << 20U;
  static constexpr std::size_t bytes_per_step = 128;
  static constexpr std::size_t cutting_work = 2'000'000;

  void start_walk(std::span<const pnslice::run> guides) {
    guide_ = guides_tried_ < guides.size() ? guides_tried_++ : random_.below(2 * guides.size());
    // Each doubling of the length is half as frequent, so all lengths get a like share of the work.
    own_steps_ =
        std::min({shortest_walk << std::countr_zero(++walks_), longest_walk,
                  meter_.memory_left().value_or(~std::size_t{0}) / 8 / bytes_per_step + 1});
    length_ = own_steps_ + (guide_ < guides.size() ? guides[guide_].transitions.size() : 0);
    positions_.resize(std::max<std::size_t>(positions_.size(), std::bit_ceil(own_steps_)));
    keeps_first_visit_ = random_.one_in(2);
    phase_left_ = 0;
    run_.transitions.clear();
    run_.bindings.clear();
    prints_.clear();
    net_.restart();
    note_marking();
  }

  /// Where the same marking seems to have been.
  std::optional<std::size_t> note_marking() {
    word_.push_back(net_.atoms());
    prints_.push_back(net_.fingerprint());
    std::uint32_t& entry = positions_[scramble(prints_.back()) & (positions_.size() - 1)];
    const std::uint32_t earlier = entry;
    const bool is_repeat = earlier < run_.transitions.size() && prints_[earlier] == prints_.back();
    if (!is_repeat || !keeps_first_visit_)
      entry = static_cast<std::uint32_t>(run_.transitions.size());
    return is_repeat ? earlier : net_.exceeded();
  }

  bool meets_formula(std::size_t letters, std::optional<std::size_t> cycle_start) {
    const std::uint64_t cost = (letters / 2 + 4) * wanted_.nodes().size();
    meter_.spend(cost);
    next_look_ = meter_.work() + cost;
    run_.cycle_start = cycle_start;
    return wanted_.holds_on(std::span(word_).first(letters), cycle_start);
  }

  /// Cuts the run to about the part that meets the formula.
  bool has_good_prefix() {
    if (needs_cycle_ || !meets_formula(word_.size(), std::nullopt))
      return false;
    std::size_t enough = word_.size();
    for (std::size_t too_few = 0; too_few + 1 < enough;) {
      const std::size_t middle = (too_few + enough) / 2;
      (meets_formula(middle, std::nullopt) ? enough : too_few) = middle;
    }
    run_.transitions.resize(enough - 1);
    run_.bindings.resize(std::min(run_.bindings.size(), enough - 1));
    return true;
  }

  /// Whether the run has been found.
  bool step(std::span<const pnslice::run> guides) {
    const std::size_t fired = run_.transitions.size();
    if (fired + own_steps_ < length_) {
      net_.follow(guides[guide_], run_);
    } else {
      if (phase_left_-- == 0) {
        phase_left_ = random_.one_in(2) ? own_steps_ : random_.length(own_steps_);
        net_.change_habits();
      }
      if (fired == length_ || !net_.step(run_)) {
        const bool is_found =
            fired == length_ ? has_good_prefix() : meets_formula(fired + 1, fired);
        if (!is_found)
          word_.clear();
        return is_found;
      }
    }
    const std::optional<std::size_t> earlier = note_marking();
    if (!earlier || (meter_.work() < next_look_ && own_steps_ > shortest_walk))
      return false;
    if (random_.one_in(2))
      phase_left_ = 0;
    return meets_formula(fired + 1, earlier) && net_.repeats(run_);
  }

  /// Drops loops that the formula does not need from the run that was found.
  void cut_detours() {
    const bool has_cycle =
        run_.cycle_start.value_or(run_.transitions.size()) != run_.transitions.size();
    word_.resize(run_.transitions.size() + (has_cycle ? 0 : 1));
    std::size_t work = 0;
    for (std::size_t from = 0; from < run_.transitions.size() && work < cutting_work; ++from) {
      const bool is_in_cycle = has_cycle && from >= *run_.cycle_start;
      std::size_t to = run_.cycle_start && !is_in_cycle ? *run_.cycle_start : word_.size() - 1;
      for (work += to - from; to > from && work < cutting_work; --to) {
        if (prints_[to] != prints_[from])
          continue;
        work += word_.size() * wanted_.nodes().size();
        if (try_cut(from, to))
          break;
      }
    }
  }

  bool try_cut(std::size_t from, std::size_t to) {
    const auto cut = [&](auto& items) {
      items.erase(items.begin() + static_cast<std::ptrdiff_t>(from),
                  items.begin() + static_cast<std::ptrdiff_t>(to));
    };
    std::optional<std::size_t> cycle_start = run_.cycle_start;
    if (cycle_start >= to)
      *cycle_start -= to - from;
    std::vector<letter> shorter(word_.begin(), word_.end());
    cut(shorter);
    if (!wanted_.holds_on(shorter, cycle_start) || !net_.is_loop(run_, from, to))
      return false;
    run_.cycle_start = cycle_start;
    cut(word_);
    cut(prints_);
    cut(run_.transitions);
    if (!run_.bindings.empty())
      cut(run_.bindings);
    return true;
  }

  Stepper& net_;
  const path_formula& wanted_;
  bool needs_cycle_;
  random_source& random_;
  budget& meter_;
  pnslice::run run_;
  /// For each marking of the run. The word is empty between walks.
  std::pmr::vector<letter> word_;
  std::pmr::vector<std::uint64_t> prints_;
  /// By fingerprint. Entries get overwritten, and may be those of earlier walks.
  std::pmr::vector<std::uint32_t> positions_;
  bool keeps_first_visit_ = false;
  std::uint64_t walks_ = 0;
  std::uint64_t length_ = 0;
  /// How many of those steps follow no guide.
  std::uint64_t own_steps_ = 0;
  std::uint64_t phase_left_ = 0;
  /// Evaluating gets at most half of the work.
  std::uint64_t next_look_ = 0;
  std::size_t guide_ = 0;
  std::size_t guides_tried_ = 0;
};

} // namespace pnslice::detail
