// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/check/checker.hpp>
#include <pnslice/check/search_options.hpp>
#include <pnslice/logic/analysis.hpp>

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

namespace pnslice {

class coloured_net;
class model;

enum class job_status {
  working,
  /// It has nothing to do until another job ends or finds something.
  waiting,
  /// It has nothing more to offer, whether or not it has settled anything.
  done,
};

/// A technique at work on a problem.
class job {
public:
  job() = default;
  job(const job&) = delete;
  job& operator=(const job&) = delete;
  virtual ~job() = default;

  /// Goes on from where it was, for about this much work as its budget counts it. If it throws
  /// search_stopped, it is not run again.
  virtual job_status run(std::uint64_t work) = 0;
};

/// All techniques at work on a question that one of them has derived.
class subproblem : public job {
public:
  /// Final once run() has returned `done`.
  [[nodiscard]] virtual answer<verdict> result(std::size_t position = 0) const = 0;
};

namespace detail {

/// At most one object of each type.
class typed_store {
public:
  template <class Value, class Source>
  Value& get(Source& source) {
    for (const auto& [type, value] : values_)
      if (type == &tag<Value>)
        return *static_cast<Value*>(value.get());
    const auto made = std::make_shared<Value>(source); // It may add others first.
    values_.emplace_back(&tag<Value>, made);
    return *made;
  }

private:
  template <class Value>
  static constexpr char tag = 0;

  std::vector<std::pair<const char*, std::shared_ptr<void>>> values_;
};

} // namespace detail

/// One net, its open questions, and what the techniques that work on them share.
///
/// A problem has one question, or several that one exploration can answer together. Without
/// features, its formulas are over places.
class problem {
public:
  problem(const problem&) = delete;
  problem& operator=(const problem&) = delete;

  [[nodiscard]] virtual const petri_net& net() const noexcept = 0;
  /// With any, `net()` only has the nodes, and formulas may name transitions.
  [[nodiscard]] virtual feature_set features() const noexcept = 0;
  /// What has them; null if there are none but colours.
  [[nodiscard]] virtual const model* source() const noexcept = 0;
  /// Null unless it has colours.
  [[nodiscard]] virtual const coloured_net* coloured() const noexcept = 0;
  [[nodiscard]] virtual const search_options& options() const noexcept = 0;

  [[nodiscard]] virtual std::span<const question> questions() const noexcept = 0;
  [[nodiscard]] virtual bool is_open(std::size_t position) const = 0;
  virtual void settle(std::size_t position, verdict found) = 0;
  /// Closes one of several questions that has met a limit.
  virtual void give_up(std::size_t position, unknown why) = 0;

  /// The only question, if it is of this kind.
  template <class Kind>
  [[nodiscard]] const Kind* only() const noexcept {
    return questions().size() == 1 ? std::get_if<Kind>(questions().data()) : nullptr;
  }

  /// The condition to reach, if that is all that the problem comes to, as for EF, AG, deadlocks and
  /// safeness. Unless there are features besides colours, it does not hold at the start.
  [[nodiscard]] virtual const formula* goal() const noexcept = 0;
  /// Settles such a problem by whether the goal can be reached, as `found.value` says.
  virtual void settle_goal(verdict found) = 0;
  /// The same, but it counts only if no job settles the problem before the end. For a proof whose
  /// witness is long or missing.
  virtual void offer_goal(verdict found) = 0;
  /// Settles the problem by the best offer, which must exist.
  virtual void accept_offer() = 0;

  /// For a problem about a bound: where its value is known to lie.
  [[nodiscard]] virtual value_range bound_so_far() const noexcept = 0;
  /// Adds to that, and settles the problem once one value is left.
  virtual void narrow_bound(const value_range& known, std::string_view techniques) = 0;

  /// Made on first use. If it is constructed from the `petri_net`, all problems about that net
  /// share it; if from the `problem`, only this one's jobs.
  template <class Analysis>
  requires std::constructible_from<Analysis, const petri_net&> ||
      std::constructible_from<Analysis, problem&>
  [[nodiscard]] Analysis& shared() {
    if constexpr (std::constructible_from<Analysis, const petri_net&>)
      return net_analyses().get<Analysis>(net());
    else
      return own_analyses_.get<Analysis>(*this);
  }

  /// Sets all techniques on another question about the net. They work when the caller runs them.
  [[nodiscard]] virtual std::unique_ptr<subproblem> derive(question asked) = 0;

  /// The same for questions about another net, which must outlive the result.
  [[nodiscard]] virtual std::unique_ptr<subproblem> derive_on(const petri_net& other,
                                                              std::vector<question> asked) = 0;

  /// Ends the other jobs, for one that has found an easier question with the same answer.
  virtual void take_over() = 0;

  /// Whether the technique of this name is still at it.
  [[nodiscard]] virtual bool has_job(std::string_view technique) const = 0;
  /// Whether every other job is done or waiting.
  [[nodiscard]] virtual bool is_last_at_work() const = 0;
  /// What stopped the last job that failed.
  [[nodiscard]] virtual const std::optional<unknown>& failure() const noexcept = 0;

protected:
  problem() = default;
  ~problem() = default;

  [[nodiscard]] virtual detail::typed_store& net_analyses() = 0;

private:
  detail::typed_store own_analyses_;
};

} // namespace pnslice
