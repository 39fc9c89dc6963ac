// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/check/checker.hpp>
#include <pnslice/check/detail/schedule/lane.hpp>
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
#include <new>
#include <numeric>
#include <optional>
#include <stop_token>
#include <thread>
#include <utility>
#include <vector>

namespace pnslice::detail {

/// What a lane has made of a question.
struct task_outcome {
  std::size_t task;
  answer<verdict> found;
  search_statistics cost;
  std::optional<std::chrono::duration<double>> time_left;
};

/// Runs lanes, and takes the first answer to each task. The caller's callbacks only ever run on the
/// caller's thread. One lane runs there too.
class answer_board {
public:
  using lane_body = std::function<void(const lane&)>;

  answer_board(std::size_t tasks, unsigned threads, const limits& bounds,
               std::function<void(task_outcome)> deliver)
      : bounds_(bounds), deliver_(std::move(deliver)), entries_(tasks), open_(tasks),
        states_(lane_count(threads)) {}

  [[nodiscard]] static std::size_t lane_count(unsigned threads) noexcept {
    return std::max(threads == 0 ? std::thread::hardware_concurrency() : threads, 1U);
  }

  /// Each lane must post every task, unless that is settled. What threads leave open, as they could
  /// not start or had no memory, is done without them.
  void run(const lane_body& body) {
    const std::stop_callback relay(bounds_.stop, [this] { stop_all(); });
    if (states_.size() > 1)
      race(body);
    lanes_ = 1;
    if (open_ != 0)
      body({0, 1, &memory_used_});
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

  void post(task_outcome made) {
    std::unique_lock lock(guard_);
    entry& own = entries_[made.task];
    if (own.is_settled)
      return;
    if (own.failure)
      merge(made.found, *own.failure);
    if (++own.posts < lanes_ && !made.found.known()) {
      own.failure = made.found.failure();
      return;
    }
    own.is_settled = true;
    own.stop.request_stop();
    if (--open_ == 0)
      stop_.request_stop();
    if (lanes_ == 1) {
      lock.unlock();
      return deliver_(std::move(made));
    }
    ready_.push_back(std::move(made));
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
    std::optional<unknown> failure;
    std::size_t posts = 0;
    bool is_settled = false;
  };

  static void merge(answer<verdict>& kept, const unknown& other) {
    if (kept.known() || !other.interval)
      return;
    if (!kept.failure().interval) {
      kept = other;
      return;
    }
    unknown why = kept.failure();
    const value_range both = common_part(*why.interval, *other.interval);
    why.interval = both;
    kept = both.least == both.most ? answer(verdict{both.least, {}, "PARALLEL_PROCESSING"})
                                   : answer<verdict>(std::move(why));
  }

  void stop_all() {
    stop_.request_stop();
    for (entry& each : entries_)
      each.stop.request_stop();
  }

  void race(const lane_body& body) {
    std::vector<std::jthread> threads;
    try {
      start(threads, body);
      collect();
    } catch (...) {
      stop_all();
      throw;
    }
  }

  /// The threads wait for the lock, and so learn how many of them are to be lanes.
  void start(std::vector<std::jthread>& threads, const lane_body& body) {
    std::unique_lock lock(guard_);
    try {
      threads.reserve(states_.size());
      while (threads.size() < states_.size())
        threads.emplace_back([this, &body, number = threads.size()] { guarded(body, number); });
      lanes_ = threads.size();
    } catch (const std::exception&) { // Their stacks may have taken the room to work in.
      lanes_ = threads.size() < 4 ? 0 : threads.size() / 2;
    }
    running_ = lanes_;
    lock.unlock();
    threads.resize(lanes_);
  }

  void guarded(const lane_body& body, std::size_t number) {
    if (const std::lock_guard lock(guard_); number >= lanes_)
      return;
    std::exception_ptr failure;
    try {
      body({number, lanes_, &memory_used_});
    } catch (const std::bad_alloc&) { // The others go on.
    } catch (...) {
      failure = std::current_exception();
    }
    const std::lock_guard lock(guard_);
    failure_ = failure ? failure : failure_;
    --running_;
    changed_.notify_one();
  }

  void collect() {
    for (bool is_last = false; !is_last; report_progress()) {
      std::unique_lock lock(guard_);
      changed_.wait_for(lock, report_interval,
                        [&] { return !ready_.empty() || failure_ || running_ == 0; });
      if (failure_)
        std::rethrow_exception(failure_);
      is_last = open_ == 0 || running_ == 0;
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
  /// One only while the caller's thread does the work.
  std::size_t lanes_ = 1;
  std::size_t running_ = 0;
  std::vector<task_outcome> ready_;
  std::exception_ptr failure_;
  /// By lane.
  std::vector<std::atomic<std::uint64_t>> states_;
};

} // namespace pnslice::detail
