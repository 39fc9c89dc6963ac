// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/check/detail/jobs/reduced_subproblem.hpp>
#include <pnslice/check/detail/schedule/answer_board.hpp>
#include <pnslice/check/detail/schedule/common_search.hpp>
#include <pnslice/check/detail/schedule/rounds.hpp>
#include <pnslice/check/detail/schedule/toolkit.hpp>

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <numeric>
#include <optional>
#include <span>
#include <utility>
#include <vector>

namespace pnslice::detail {

/// One lane's work on many formulas. Each formula has a search and a time limit of its own. Those
/// take turns of doubling length with each other, and with a search that serves all.
class formula_batch {
public:
  formula_batch(const toolkit& tools, const petri_net& net, const coloured_net* coloured,
                std::span<const formula> formulas, const lane& own, answer_board& board)
      : tools_(tools), options_(tools.options_for(own)), net_(net), coloured_(coloured),
        formulas_(formulas), lane_(own), board_(board), tasks_(formulas.size()),
        open_(formulas.size()) {}

  void run() && {
    if (lane_.number == 0 && formulas_.size() > 1)
      start_in_common();
    const std::size_t first = lane_.number * tasks_.size() / lane_.count;
    for (std::uint64_t turn = rounds::first; open_ != 0; turn = std::min(2 * turn, longest_turn)) {
      for (std::size_t i = 0; i < tasks_.size(); ++i)
        work_alone((first + i) % tasks_.size(), turn);
      for (const std::uint64_t end = common_work_ + open_ * turn / 2;
           common_ && open_ != 0 && common_work_ < end;)
        work_in_common(std::min(end - common_work_, rounds::longest));
    }
  }

private:
  using clock = std::chrono::steady_clock;
  using seconds = std::chrono::duration<double>;
  static constexpr std::uint64_t longest_turn = std::uint64_t{1} << 40U;
  /// About a tenth of a second.
  static constexpr std::uint64_t work_in_order = 20'000'000;

  /// What a search needs around it.
  struct desk {
    desk(formula_batch& batch, std::optional<std::size_t> task)
        : meter(batch.board_.limits_for(batch.lane_, task), batch.options_.work_budget),
          shop{batch.net_, batch.options_, batch.tools_.techniques, batch.analyses_,
               meter,      books,          batch.coloured_,         batch.lane_} {
      budget_access::share_memory(meter, batch.lane_.memory_used);
    }

    budget meter;
    ledger books{meter};
    workshop shop;
  };

  struct task {
    std::unique_ptr<desk> place;
    std::unique_ptr<subproblem> search;
    rounds lengths;
    seconds spent{};
    bool is_open = true;
    /// Ready, but waiting for those before it.
    std::optional<task_outcome> outcome;
  };

  [[nodiscard]] limits limits_of(std::size_t position) const {
    limits left = board_.limits_for(lane_, position);
    if (left.time)
      *left.time -= tasks_[position].spent;
    return left;
  }

  /// What it would cost to reduce the net for one formula.
  [[nodiscard]] std::uint64_t price_of_a_start() const noexcept {
    return 2'000'000 + 100 * net_.arc_count();
  }

  void start_in_common() {
    common_desk_ = std::make_unique<desk>(*this, std::nullopt);
    common_ = std::make_unique<common_search>(
        common_desk_->shop, std::vector<question>(formulas_.begin(), formulas_.end()));
    const std::optional<seconds> limit = board_.limits_for(lane_, std::nullopt).time;
    const auto has_time = [&](const task& each) {
      return !each.is_open || !limit || each.spent < *limit / 4;
    };
    for (rounds lengths; common_ && common_work_ < open_ * price_of_a_start() &&
                         std::ranges::all_of(tasks_, has_time);)
      work_in_common(lengths.next());
  }

  /// Its time is shared out among the open formulas.
  void work_in_common(std::uint64_t work) {
    const clock::time_point start = clock::now();
    const auto sharers = static_cast<double>(open_);
    limits left = board_.limits_for(lane_, std::nullopt);
    if (left.time)
      left.time = std::accumulate(tasks_.begin(), tasks_.end(), seconds{},
                                  [&](seconds sum, const task& each) {
                                    return each.is_open ? sum + *left.time - each.spent : sum;
                                  });
    budget_access::renew(common_desk_->meter, left);
    std::vector<std::pair<std::size_t, verdict>> found;
    const job_status status = common_->run(
        work, [&](std::size_t i) { return is_still_open(i); },
        [&](std::size_t i, verdict each) { found.emplace_back(i, std::move(each)); });
    for (task& each : tasks_)
      each.spent += (clock::now() - start) / sharers;
    common_work_ += work;
    for (auto& [position, each] : found)
      close(position, std::move(each), common_desk_->books.statistics());
    if (status == job_status::done)
      common_.reset();
    note_work(work);
  }

  void work_alone(std::size_t position, std::uint64_t turn) {
    task& own = tasks_[position];
    for (std::uint64_t given = 0; given < turn && is_still_open(position);) {
      const clock::time_point start = clock::now();
      const std::uint64_t work = own.lengths.next() + (own.search ? 0 : price_of_a_start());
      if (!own.place)
        own.place = std::make_unique<desk>(*this, position);
      budget& meter = own.place->meter;
      budget_access::renew(meter, limits_of(position));
      const std::uint64_t refusals = budget_access::memory_refusals(meter);
      const answer<job_status> status = within_limits([&] {
        meter.check_limits();
        if (!own.search)
          own.search = search_for(position);
        return own.search->run(own.lengths.latest());
      });
      own.spent += clock::now() - start;
      given += work;
      const bool has_ended = !status.known() || status.value() == job_status::done;
      answer<verdict> found = has_ended ? last_word(own, status) : unknown{};
      if (!found.known() && budget_access::memory_refusals(meter) != refusals &&
          make_room(position))
        own.search.reset();
      else if (has_ended)
        close(position, std::move(found), own.place->books.statistics());
      note_work(work);
    }
  }

  [[nodiscard]] std::unique_ptr<subproblem> search_for(std::size_t position) {
    desk& place = *tasks_[position].place;
    if (coloured_ != nullptr)
      return std::make_unique<attempt>(place.shop, std::vector<question>{formulas_[position]});
    attempt maker(place.shop, {});
    return std::make_unique<reduced_subproblem>(maker, net_, formulas_[position], place.meter);
  }

  [[nodiscard]] static answer<verdict> last_word(const task& ended,
                                                 const answer<job_status>& status) {
    answer<verdict> found = ended.search ? ended.search->result() : unknown{};
    if (found.known() || status.known())
      return found;
    return unknown{status.failure().why, status.failure().reason, found.failure().interval};
  }

  /// A formula that runs out of memory starts anew with all of it. The others lose their progress,
  /// but their next turn is as long as all before. Returns whether that has freed much.
  bool make_room(std::size_t position) {
    std::size_t held = common_ ? common_desk_->meter.memory_used() : 0;
    for (std::size_t i = 0; i < tasks_.size(); ++i)
      held += i != position && tasks_[i].search ? tasks_[i].place->meter.memory_used() : 0;
    if (held <= limits_of(position).memory.value_or(0) / 16)
      return false;
    for (std::size_t i = 0; i < tasks_.size(); ++i)
      if (i != position)
        tasks_[i].search.reset();
    common_.reset();
    return true;
  }

  [[nodiscard]] std::size_t first_open() const {
    return static_cast<std::size_t>(std::ranges::find_if(tasks_, &task::is_open) - tasks_.begin());
  }

  /// Another lane may have answered it.
  bool is_still_open(std::size_t position) {
    if (tasks_[position].is_open && lane_.count > 1 && board_.is_settled(position))
      retire(position);
    return tasks_[position].is_open;
  }

  void retire(std::size_t position) {
    task& own = tasks_[position];
    own.is_open = false;
    own.search.reset();
    own.place.reset();
    --open_;
  }

  void close(std::size_t position, answer<verdict> found, search_statistics cost) {
    const formula& f = formulas_[position];
    const limits left = limits_of(position);
    retire(position);
    if (found.known()) {
      verdict result = with_runs_as_asked(std::move(found).value(), options_);
      if (result.witness && fragment_of(f) == fragment::reachability)
        result = with_shorter_run(net_, coloured_, goal_of(f).goal, std::move(result), left);
      found = std::move(result);
    }
    tasks_[position].outcome = {position, std::move(found), std::move(cost), left.time};
    post_ready();
  }

  void note_work(std::uint64_t work) {
    work_ += work;
    post_ready();
    std::uint64_t states = common_desk_ ? common_desk_->meter.states() : 0;
    for (const task& each : tasks_)
      states += each.place ? each.place->meter.states() : 0;
    board_.note_progress(lane_, states);
  }

  /// For a first moment answers keep their order, so that an easy file comes out as it went in.
  void post_ready() {
    const std::size_t end =
        lane_.count == 1 && work_ < work_in_order ? first_open() : tasks_.size();
    for (task& each : std::span(tasks_).first(end))
      if (each.outcome)
        board_.post(*std::exchange(each.outcome, std::nullopt));
  }

  const toolkit& tools_;
  search_options options_;
  const petri_net& net_;
  const coloured_net* coloured_;
  std::span<const formula> formulas_;
  const lane& lane_;
  answer_board& board_;
  typed_store analyses_;
  std::unique_ptr<desk> common_desk_;
  std::unique_ptr<common_search> common_;
  std::vector<task> tasks_;
  std::size_t open_;
  std::uint64_t common_work_ = 0;
  std::uint64_t work_ = 0;
};

} // namespace pnslice::detail
