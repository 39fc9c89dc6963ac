// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/check/problem.hpp>
#include <pnslice/core/budget.hpp>
#include <pnslice/core/detail/api.hpp>

#include <concepts>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <utility>

namespace pnslice {

/// A way to answer some kinds of question. `start` returns null if it does not apply. The problem
/// and the budget outlive the job, which must spend its work from that budget.
///
/// It is started only on a model whose features are all in its `static constexpr feature_set
/// handles`, which is empty if it has none. `takes_colours = true` adds the colours.
template <class Technique>
concept technique = requires(const Technique& way, problem& asked, budget& meter) {
  { Technique::name } -> std::convertible_to<std::string_view>;
  { way.start(asked, meter) } -> std::same_as<std::unique_ptr<job>>;
};

/// A technique chosen at run time.
class any_technique {
public:
  template <technique Technique>
  any_technique(Technique way)
      : name_(Technique::name), start_([way = std::move(way)](problem& asked, budget& meter) {
          return way.start(asked, meter);
        }) {
    if constexpr (requires { feature_set(Technique::handles); })
      handles_ = Technique::handles;
    if constexpr (requires { requires Technique::takes_colours; })
      handles_.insert(feature::colours);
  }

  /// A checker cannot be resumed, so it is asked again and again, each time for twice as long.
  PNSLICE_API explicit any_technique(const any_checker& tool);

  [[nodiscard]] const std::string& name() const noexcept { return name_; }
  [[nodiscard]] feature_set handles() const noexcept { return handles_; }
  [[nodiscard]] bool takes_colours() const noexcept { return handles_.contains(feature::colours); }
  [[nodiscard]] std::unique_ptr<job> start(problem& asked, budget& meter) const {
    return handles_.includes(asked.features()) ? start_(asked, meter) : nullptr;
  }

private:
  std::string name_;
  feature_set handles_;
  std::function<std::unique_ptr<job>(problem&, budget&)> start_;
};

} // namespace pnslice

#ifndef PNSLICE_COMPILED
#include <pnslice/check/detail/impl/technique.hpp>
#endif
