// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/answer.hpp>
#include <pnslice/core/detail/nearest_name.hpp>
#include <pnslice/slice/llorens.hpp>
#include <pnslice/slice/llorens_maximal.hpp>
#include <pnslice/slice/llorens_minimal.hpp>
#include <pnslice/slice/llorens_prec.hpp>
#include <pnslice/slice/policy.hpp>
#include <pnslice/slice/rakow_ctl.hpp>
#include <pnslice/slice/rakow_safety.hpp>
#include <pnslice/slice/yu.hpp>

#include <concepts>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace pnslice {

/// The result of any policy: its slice, and whatever else that policy tells.
struct slice_report : slice {
  std::optional<bool> optimal{};
  std::optional<firing_sequence> sequence{};
};

namespace detail {

template <std::derived_from<slice> Result>
[[nodiscard]] answer<slice_report> to_report(Result result) {
  slice_report report;
  if constexpr (requires { report.optimal = result.optimal; })
    report.optimal = result.optimal;
  if constexpr (requires { report.sequence = result.sequence; })
    report.sequence = std::move(result.sequence);
  static_cast<slice&>(report) = std::move(result);
  return report;
}

template <std::derived_from<slice> Result>
[[nodiscard]] answer<slice_report> to_report(answer<Result> result) {
  return result.known() ? to_report(std::move(result).value()) : result.failure();
}

} // namespace detail

/// A policy chosen at run time.
template <net_structure Net>
class any_slicer {
public:
  template <slicing_policy<Net> Policy>
  any_slicer(Policy policy)
      : name_(Policy::name), preserves_(Policy::preserves),
        run_([policy = std::move(policy)](slice_engine<Net>& engine, const criterion& wanted) {
          return detail::to_report(policy(engine, wanted));
        }) {
    if constexpr (closure_policy<Policy>)
      rule_ = Policy::rule;
  }

  [[nodiscard]] const std::string& name() const noexcept { return name_; }
  [[nodiscard]] preservation preserves() const noexcept { return preserves_; }
  /// For `explain`; only a closure_policy has one.
  [[nodiscard]] std::optional<backward_rule> rule() const noexcept { return rule_; }

  [[nodiscard]] answer<slice_report> operator()(slice_engine<Net>& engine,
                                                const criterion& wanted) const {
    return run_(engine, wanted);
  }

private:
  std::string name_;
  preservation preserves_;
  std::optional<backward_rule> rule_;
  std::function<answer<slice_report>(slice_engine<Net>&, const criterion&)> run_;
};

/// Policies by name, in the order in which they were added.
template <net_structure Net>
class slicer_registry {
public:
  /// Throws input_error if the name is taken.
  slicer_registry& add(any_slicer<Net> slicer) {
    for (const any_slicer<Net>& known : slicers_)
      if (known.name() == slicer.name())
        throw input_error("there is already an algorithm called " + detail::quote(slicer.name()));
    slicers_.push_back(std::move(slicer));
    return *this;
  }

  /// Throws an input_error that suggests the nearest name.
  [[nodiscard]] any_slicer<Net> at(std::string_view name) const {
    std::vector<std::string_view> names;
    for (const any_slicer<Net>& known : slicers_)
      names.push_back(known.name());
    return slicers_[detail::position_of(name, names, "algorithm")];
  }

  [[nodiscard]] auto begin() const noexcept { return slicers_.begin(); }
  [[nodiscard]] auto end() const noexcept { return slicers_.end(); }

private:
  std::vector<any_slicer<Net>> slicers_;
};

/// The library's own policies, with their default budgets.
template <marked_net Net>
[[nodiscard]] slicer_registry<Net> builtin_slicers() {
  slicer_registry<Net> registry;
  registry.add(llorens_prec{}).add(llorens{}).add(rakow_ctl{}).add(yu{}).add(rakow_safety{});
  registry.add(llorens_maximal{}).add(llorens_minimal{});
  return registry;
}

} // namespace pnslice

#ifdef PNSLICE_COMPILED
#include <pnslice/graph/petri_net.hpp>

extern template pnslice::slicer_registry<pnslice::petri_net> pnslice::builtin_slicers();
#endif
