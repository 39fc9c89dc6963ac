// SPDX-License-Identifier: BSL-1.0
#pragma once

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

} // namespace cli
