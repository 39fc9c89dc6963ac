// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/check/statistics.hpp>

#include <algorithm>
#include <chrono>
#include <concepts>
#include <set>
#include <string>
#include <utility>

namespace pnslice::detail {

/// Books what a budget counts to the technique that is running. One that runs a subproblem is not
/// charged for the techniques at work in that.
class ledger {
public:
  explicit ledger(const budget& meter) : meter_(meter) {}

  /// Runs `action` on the technique's account.
  template <std::invocable Action>
  auto charge(const std::string& name, Action action) {
    const account opened(*this, name);
    return action();
  }

  void note_applies(const std::string& name) { applied_.insert(name); }

  [[nodiscard]] search_statistics statistics() const {
    search_statistics all{meter_.counts(), rows_};
    std::erase_if(all.techniques,
                  [&](const technique_statistics& row) { return !applied_.contains(row.name); });
    return all;
  }

private:
  using clock = std::chrono::steady_clock;
  static constexpr std::size_t nobody = ~std::size_t{0};

  class account {
  public:
    account(ledger& books, const std::string& name)
        : books_(books), outer_(books.switch_to(books.row_of(name))) {}
    account(const account&) = delete;
    account& operator=(const account&) = delete;
    ~account() { books_.switch_to(outer_); }

  private:
    ledger& books_;
    std::size_t outer_;
  };

  std::size_t row_of(const std::string& name) {
    const auto row = static_cast<std::size_t>(
        std::ranges::find(rows_, name, &technique_statistics::name) - rows_.begin());
    if (row == rows_.size())
      rows_.push_back({name});
    return row;
  }

  /// Returns the row that was running.
  std::size_t switch_to(std::size_t row) noexcept {
    const clock::time_point now = clock::now();
    if (running_ != nobody) {
      technique_statistics& charged = rows_[running_];
      charged.time += now - since_;
      charged.work += meter_.work() - work_;
      charged.markings_visited += meter_.counts().markings_visited - counts_.markings_visited;
      charged.edges += meter_.counts().edges - counts_.edges;
    }
    since_ = now;
    work_ = meter_.work();
    counts_ = meter_.counts();
    return std::exchange(running_, row);
  }

  const budget& meter_;
  std::vector<technique_statistics> rows_;
  std::set<std::string> applied_;
  std::size_t running_ = nobody;
  clock::time_point since_;
  std::uint64_t work_ = 0;
  search_counts counts_;
};

} // namespace pnslice::detail
