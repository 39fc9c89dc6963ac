// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/check/checker.hpp>
#include <pnslice/check/detail/lane.hpp>
#include <pnslice/check/statistics.hpp>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <condition_variable>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <functional>
#include <mutex>
#include <numeric>
#include <optional>
#include <stop_token>
#include <thread>
#include <utility>
#include <vector>

namespace pnslice::detail {

/// What a lane has made of a task, which is one question or several that go together.
struct task_outcome {
  std::size_t task;
  std::vector<answer<verdict>> answers;
  search_statistics cost;
  std::optional<std::chrono::duration<double>> time_left;
};

/// Runs lanes, and takes the first answer to each task. The caller's callbacks only ever run on the
/// caller's thread. One lane runs there too.
class answer_board {
public:
  answer_board(std::size_t tasks, unsigned threads, const limits& bounds,
               std::function<void(task_outcome)> deliver)
      : bounds_(bounds), deliver_(std::move(deliver)), entries_(tasks), open_(tasks),
        states_(lane_count(threads)) {}

  [[nodiscard]] static std::size_t lane_count(unsigned threads) noexcept {
    return std::max(threads == 0 ? std::thread::hardware_concurrency() : threads, 1U);
  }

  /// Each lane must post every task, unless that is settled.
  void run(const std::function<void(const lane&)>& body) {
    const std::stop_callback relay(bounds_.stop, [this] { stop_all(); });
    if (states_.size() == 1)
      return body({0, 1, &memory_used_});
    std::vector<std::jthread> threads;
    try {
      for (std::size_t number = 0; number < states_.size(); ++number)
        threads.emplace_back([&, number] {
          guarded(body, {number, states_.size(), &memory_used_});
        });
      collect();
    } catch (...) {
      stop_all();
      throw;
    }
  }

  /// They stop a search once its task is settled; without a task, once all are.
  [[nodiscard]] limits limits_for(const lane& own, std::optional<std::size_t> task) {
    return {bounds_.time, bounds_.memory, (task ? entries_[*task].stop : stop_).get_token(),
            [this, own](const progress& now) { note_progress(own, now.states); }};
  }

  [[nodiscard]] bool is_settled(std::size_t task) {
    const std::lock_guard lock(guard_);
    return entries_[task].is_settled;
  }

  void post(task_outcome found) {
    std::unique_lock lock(guard_);
    entry& own = entries_[found.task];
    if (own.is_settled)
      return;
    for (std::size_t i = 0; i < own.answers.size(); ++i)
      merge(found.answers[i], std::move(own.answers[i]));
    if (++own.posts < states_.size() &&
        !std::ranges::all_of(found.answers, &answer<verdict>::known)) {
      own.answers = std::move(found.answers);
      return;
    }
    own.is_settled = true;
    own.stop.request_stop();
    if (--open_ == 0)
      stop_.request_stop();
    if (states_.size() == 1) {
      lock.unlock();
      return deliver_(std::move(found));
    }
    ready_.push_back(std::move(found));
    changed_.notify_one();
  }

  void note_progress(const lane& own, std::uint64_t states) {
    states_[own.number] = states;
    if (own.count == 1)
      report_progress();
  }

private:
  using clock = std::chrono::steady_clock;
  static constexpr std::chrono::milliseconds report_interval{80};

  struct entry {
    std::stop_source stop;
    std::vector<answer<verdict>> answers;
    std::size_t posts = 0;
    bool is_settled = false;
  };

  static void merge(answer<verdict>& kept, answer<verdict> other) {
    if (kept.known() || (!other.known() && !other.failure().interval))
      return;
    if (other.known() || !kept.failure().interval) {
      kept = std::move(other);
      return;
    }
    unknown why = kept.failure();
    const value_range both = common_part(*why.interval, *other.failure().interval);
    why.interval = both;
    kept = both.least == both.most ? answer(verdict{both.least, {}, "PARALLEL_PROCESSING"})
                                   : answer<verdict>(std::move(why));
  }

  void stop_all() {
    stop_.request_stop();
    for (entry& each : entries_)
      each.stop.request_stop();
  }

  void guarded(const std::function<void(const lane&)>& body, const lane& own) {
    try {
      body(own);
    } catch (...) {
      const std::lock_guard lock(guard_);
      failure_ = std::current_exception();
      changed_.notify_one();
    }
  }

  void collect() {
    for (bool is_last = false; !is_last; report_progress()) {
      std::unique_lock lock(guard_);
      changed_.wait_for(lock, report_interval,
                        [&] { return !ready_.empty() || failure_ || open_ == 0; });
      if (failure_)
        std::rethrow_exception(failure_);
      is_last = open_ == 0;
      std::vector<task_outcome> taken = std::exchange(ready_, {});
      lock.unlock();
      for (task_outcome& each : taken)
        deliver_(std::move(each));
    }
  }

  void report_progress() {
    const clock::time_point now = clock::now();
    if (!bounds_.on_progress || now - reported_ < report_interval)
      return;
    reported_ = now;
    bounds_.on_progress(
        {now - start_, std::accumulate(states_.begin(), states_.end(), std::uint64_t{0})});
  }

  const limits& bounds_;
  std::function<void(task_outcome)> deliver_;
  std::atomic<std::size_t> memory_used_ = 0;
  std::stop_source stop_;
  clock::time_point start_ = clock::now();
  clock::time_point reported_ = start_;

  std::mutex guard_;
  std::condition_variable changed_;
  std::vector<entry> entries_;
  std::size_t open_;
  std::vector<task_outcome> ready_;
  std::exception_ptr failure_;
  /// By lane.
  std::vector<std::atomic<std::uint64_t>> states_;
};

} // namespace pnslice::detail
