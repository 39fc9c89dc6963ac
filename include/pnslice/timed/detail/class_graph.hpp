// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/explore/detail/store/state_source.hpp>
#include <pnslice/explore/detail/store/word_table.hpp>
#include <pnslice/firing/detail/firing_rule.hpp>
#include <pnslice/timed/detail/zone.hpp>

#include <algorithm>
#include <bit>
#include <cstdint>
#include <deque>
#include <memory>
#include <memory_resource>
#include <span>
#include <utility>
#include <vector>

namespace pnslice::detail {

/// The linear state classes of a time Petri net without priorities or stopwatches (Berthomieu and
/// Menasche, 1983): a marking, and the bounds on how long its enabled transitions still wait, and
/// on the differences of those times.
class class_graph final : public state_source {
public:
  [[nodiscard]] static bool fits(const firing_rule& rule) {
    return rule.times.kind == time_rule::clocks::intervals && !rule.ranks.has_rules() &&
           !rule.times.has_stopwatches;
  }

  class_graph(const firing_rule& rule, budget& meter)
      : state_source(rule.steps.start(), meter), rule_(rule), starts_(meter.memory()),
        lists_(meter.memory()), classes_(meter.memory()) {
    for (const window& each : rule.times.windows) {
      const clock_range& range = ranges_.emplace_back(clock_range::of(each, rule.times));
      offset_ =
          std::max({offset_, 2 - range.below, range.above == no_time_bound ? 0 : range.above + 1});
    }
    bits_ = static_cast<unsigned>(std::bit_width(static_cast<std::uint64_t>(2 * offset_)));
    const std::uint32_t first = list_for(0, tokens());
    origins_.assign(lists_[first], 0);
    stage(0, first, origins_, 0);
    store_staged();
    class_graph::go_to(0);
  }

  [[nodiscard]] std::uint32_t size() const override {
    return static_cast<std::uint32_t>(classes_.size());
  }

  void go_to(std::uint32_t state) override {
    const std::uint64_t* word = record_of(state);
    marking_ = static_cast<std::uint32_t>(*word);
    markings_.go_to(marking_);
    size_ = classes_[state].enabled + std::size_t{1};
    meter_.spend(16 + size_ * size_);
    bounds_.resize(size_ * size_);
    unsigned used = marking_bits;
    for (std::size_t i = 0; i < size_; ++i)
      for (std::size_t j = 0; j < size_; ++j) {
        if (i != j && used + bits_ > 64) {
          ++word;
          used = 0;
        }
        const auto code =
            static_cast<time_bound>(i == j ? 0 : *word >> used & ((std::uint64_t{1} << bits_) - 1));
        bounds_[i * size_ + j] = i == j ? at_most_zero : code == 0 ? no_time_bound : code - offset_;
        used += i == j ? 0 : bits_;
      }
    find_steps();
  }

  [[nodiscard]] std::span<const std::uint32_t> steps() override { return steps_; }

  [[nodiscard]] std::span<const std::uint32_t> targets() override {
    soonest_.assign(size_, at_most_zero);
    for (std::size_t other = 1; other < size_; ++other)
      for (std::size_t k = 1; k < size_; ++k)
        soonest_[k] = std::min(soonest_[k], bounds_[other * size_ + k]);
    for (const std::uint32_t fired : firable_) {
      const std::uint32_t edge = edge_for(fired);
      const std::uint32_t next = lists_[edge];
      stage(next, starts_[next], {&lists_[edge] + 1, lists_[starts_[next]]}, fired);
    }
    store_staged();
    return targets_;
  }

private:
  static constexpr unsigned marking_bits = 32;

  /// The classes with one number of enabled transitions, whose records are equally long.
  struct shelf {
    word_table records;
    std::pmr::deque<std::uint32_t> states;
  };

  struct class_entry {
    std::uint32_t enabled;
    std::uint32_t record;
  };

  struct staged_class {
    std::uint32_t enabled;
    std::size_t first_word;
    std::uint64_t hash;
  };

  [[nodiscard]] const std::uint64_t* record_of(std::uint32_t state) const {
    return shelves_[classes_[state].enabled]->records[classes_[state].record];
  }

  [[nodiscard]] std::uint32_t marking_number(std::uint32_t state) const override {
    return static_cast<std::uint32_t>(*record_of(state));
  }

  [[nodiscard]] std::uint32_t list_end() const {
    if (lists_.size() >= std::uint32_t{1} << 31U)
      throw search_stopped{
          {unknown::cause::memory_limit, "the search holds as many markings as it can number"}};
    return static_cast<std::uint32_t>(lists_.size());
  }

  /// Where `lists_` has the count of a marking's enabled transitions, then those, and then for each
  /// its edge or 0. A marking has many classes, and this is the same for all of them.
  std::uint32_t list_for(std::uint32_t number, const marking& its_tokens) {
    if (number == starts_.size()) {
      meter_.spend(rule_.steps.work());
      rule_.steps.find_enabled(its_tokens, enabled_);
      starts_.push_back(list_end());
      lists_.push_back(static_cast<std::uint32_t>(enabled_.size()));
      lists_.insert(lists_.end(), enabled_.begin(), enabled_.end());
      lists_.resize(lists_.size() + enabled_.size());
    }
    return starts_[number];
  }

  /// Where `lists_` has the marking after a transition, and then for each that is enabled there its
  /// position here, or 0 if its clock starts. Positions count from 1.
  std::uint32_t edge_for(std::uint32_t fired) {
    const std::uint32_t list = starts_[marking_];
    const std::size_t slot = list + size_ - 1 + fired;
    if (lists_[slot] != 0)
      return lists_[slot];
    const std::uint32_t t = lists_[list + fired];
    meter_.spend(tokens().size());
    marking between = tokens();
    rule_.steps.take(tokens(), between, t);
    marking after = between;
    rule_.steps.give(tokens(), after, t);
    const std::uint32_t next = markings_.number_of(after);
    const std::uint32_t next_list = list_for(next, after);
    const std::span<const std::uint32_t> here(&lists_[list] + 1, size_ - 1);
    origins_.assign(1, next);
    for (const std::uint32_t other : std::span(&lists_[next_list] + 1, lists_[next_list])) {
      const auto found = std::ranges::lower_bound(here, other);
      const bool goes_on =
          other != t && found != here.end() && *found == other && rule_.keeps_clock(between, other);
      origins_.push_back(goes_on ? static_cast<std::uint32_t>(found - here.begin()) + 1 : 0);
    }
    lists_[slot] = list_end();
    lists_.insert(lists_.end(), origins_.begin(), origins_.end());
    return lists_[slot];
  }

  /// A transition can go first unless another must come before it.
  void find_steps() {
    steps_.clear();
    firable_.clear();
    for (std::uint32_t k = 1; k < size_; ++k) {
      std::size_t other = 1;
      while (other < size_ && bounds_[other * size_ + k] >= at_most_zero)
        ++other;
      if (other == size_) {
        firable_.push_back(k);
        steps_.push_back(lists_[starts_[marking_] + k]);
      }
    }
  }

  /// Packs the class after the transition at position `fired`. Its bounds are the tightest at once.
  void stage(std::uint32_t next, std::uint32_t list, std::span<const std::uint32_t> origins,
             std::uint32_t fired) {
    const std::size_t count = origins.size();
    meter_.spend(32 + count * count);
    waits_.resize(count);
    for (std::size_t i = 0; i < count; ++i)
      waits_[i] = origins[i] == 0
                      ? ranges_[lists_[list + 1 + i]]
                      : clock_range{soonest_[origins[i]], bounds_[origins[i] * size_ + fired]};
    const std::size_t first_word = words_.size();
    std::uint64_t word = next;
    unsigned used = marking_bits;
    const auto put = [&, bits = bits_, offset = offset_](time_bound value) {
      if (used + bits > 64) {
        words_.push_back(std::exchange(word, 0));
        used = 0;
      }
      word |= static_cast<std::uint64_t>(value == no_time_bound ? 0 : value + offset) << used;
      used += bits;
    };
    for (const clock_range& each : waits_)
      put(each.below);
    for (std::size_t i = 0; i < count; ++i) {
      put(waits_[i].above);
      for (std::size_t j = 0; j < count; ++j)
        if (const time_bound through_now = sum_of(waits_[i].above, waits_[j].below); i != j)
          put(origins[i] == 0 || origins[j] == 0
                  ? through_now
                  : std::min(through_now, bounds_[origins[i] * size_ + origins[j]]));
    }
    words_.push_back(word);
    shelves_.resize(std::max(shelves_.size(), count + 1));
    if (!shelves_[count])
      shelves_[count] =
          std::make_unique<shelf>(shelf{word_table(words_.size() - first_word, meter_),
                                        std::pmr::deque<std::uint32_t>(meter_.memory())});
    const word_table& records = shelves_[count]->records;
    staged_.push_back(
        {static_cast<std::uint32_t>(count), first_word, records.hash(&words_[first_word])});
    records.prefetch_slot(staged_.back().hash);
  }

  void store_staged() {
    targets_.clear();
    for (const staged_class& each : staged_)
      shelves_[each.enabled]->records.prefetch_record(each.hash);
    for (const staged_class& each : staged_) {
      shelf& own = *shelves_[each.enabled];
      const std::uint32_t record = own.records.insert(&words_[each.first_word], each.hash);
      if (record == own.states.size()) {
        if (size() == most_classes)
          throw search_stopped{
              {unknown::cause::memory_limit, "the search holds as many classes as it can number"}};
        own.states.push_back(size());
        classes_.push_back({each.enabled, record});
      }
      targets_.push_back(own.states[record]);
    }
    staged_.clear();
    words_.clear();
    count_steps(targets_.size());
  }

  static constexpr std::uint32_t most_classes = 0xFFFFFF00U;

  const firing_rule& rule_;
  std::vector<clock_range> ranges_;
  /// A bound is stored in so many bits, with this added. No bound is 0.
  unsigned bits_ = 0;
  time_bound offset_ = 2;
  /// By marking.
  std::pmr::vector<std::uint32_t> starts_;
  std::pmr::vector<std::uint32_t> lists_;
  std::vector<std::unique_ptr<shelf>> shelves_;
  std::pmr::deque<class_entry> classes_;
  // The current class. Row and column 0 of its bounds are the present.
  std::uint32_t marking_ = 0;
  std::size_t size_ = 1;
  std::vector<time_bound> bounds_;
  std::vector<std::uint32_t> firable_;
  std::vector<std::uint32_t> steps_;
  std::vector<std::uint32_t> targets_;
  // Scratch space.
  std::vector<time_bound> soonest_;
  std::vector<clock_range> waits_;
  std::vector<std::uint32_t> enabled_;
  std::vector<std::uint32_t> origins_;
  std::vector<std::uint64_t> words_;
  std::vector<staged_class> staged_;
};

} // namespace pnslice::detail
