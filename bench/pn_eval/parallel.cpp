// SPDX-License-Identifier: BSL-1.0
#include "pn_eval/parallel.hpp"

#include <fmt/format.h>

#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <future>
#include <iostream>
#include <system_error>
#include <vector>

namespace pn_eval {

void for_each_task(std::size_t count, std::size_t threads,
                   const std::function<void(std::size_t)>& task) {
  std::atomic<std::size_t> next = 0;
  std::atomic<std::size_t> done = 0;
  const auto work = [&] {
    try {
      for (std::size_t number = next++; number < count; number = next++, ++done)
        task(number);
    } catch (...) {
      next = count;
      throw;
    }
  };
  std::vector<std::future<void>> workers;
  try {
    while (workers.size() < std::min(threads, count))
      workers.push_back(std::async(std::launch::async, work));
  } catch (const std::system_error&) { // Those that have started take all the tasks.
    if (workers.empty())
      work();
  }

  // A terminal gets one line that changes; a log gets a new one now and then.
  const bool is_terminal = isatty(STDERR_FILENO) != 0;
  const std::chrono::seconds pause(is_terminal ? 1 : 30);
  for (const std::future<void>& worker : workers)
    while (worker.wait_for(pause) == std::future_status::timeout)
      std::cerr << fmt::format("{} of {} done{}", done.load(), count, is_terminal ? '\r' : '\n');
  std::cerr << fmt::format("{} of {} done\n", done.load(), count);
  for (std::future<void>& worker : workers)
    worker.get();
}

} // namespace pn_eval
