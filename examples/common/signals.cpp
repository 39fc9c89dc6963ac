// SPDX-License-Identifier: BSL-1.0
#include "common/signals.hpp"

#include <array>
#include <atomic>
#include <csignal>
#include <cstddef>
#include <mutex>

namespace cli {
namespace {

constexpr std::array ending_signals{SIGINT, SIGTERM, SIGHUP};

std::atomic<int> postponed_signal = 0;
std::mutex postponement_guard;
std::size_t postponements = 0;
std::array<void (*)(int), ending_signals.size()> usual_handlers{};

} // namespace

signal_postponement::signal_postponement() {
  const std::lock_guard lock(postponement_guard);
  if (postponements++ != 0)
    return;
  for (std::size_t i = 0; i < ending_signals.size(); ++i) {
    usual_handlers.at(i) =
        std::signal(ending_signals.at(i), [](int number) { postponed_signal = number; });
    if (usual_handlers.at(i) == SIG_IGN)
      std::signal(ending_signals.at(i), SIG_IGN);
  }
}

signal_postponement::~signal_postponement() {
  const std::lock_guard lock(postponement_guard);
  if (--postponements != 0)
    return;
  for (std::size_t i = 0; i < ending_signals.size(); ++i)
    std::signal(ending_signals.at(i), usual_handlers.at(i));
  if (is_due())
    std::raise(postponed_signal);
}

bool signal_postponement::is_due() noexcept {
  return postponed_signal != 0;
}

interruptible::interruptible(const pnslice::limits& bounds) : watched_(bounds) {
  watched_.stop = cancel_.get_token();
  watched_.on_progress = [this, show = bounds.on_progress](const pnslice::progress& now) {
    if (signal_postponement::is_due())
      cancel_.request_stop();
    else if (show)
      show(now);
  };
}

} // namespace cli
