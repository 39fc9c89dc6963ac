// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/limits.hpp>

#include <stop_token>

namespace cli {

/// Holds back the signals that end a program while there is something to tidy up. When the last of
/// these objects goes, the signal that came is raised.
class signal_postponement {
public:
  signal_postponement();
  signal_postponement(const signal_postponement&) = delete;
  signal_postponement& operator=(const signal_postponement&) = delete;
  ~signal_postponement();

  [[nodiscard]] static bool is_due() noexcept;
};

/// While it lives, such a signal cancels the work under these limits, and ends the program after.
class interruptible {
public:
  explicit interruptible(const pnslice::limits& bounds);

  [[nodiscard]] const pnslice::limits& limits() const noexcept { return watched_; }

private:
  signal_postponement postponement_;
  std::stop_source cancel_;
  pnslice::limits watched_;
};

} // namespace cli
