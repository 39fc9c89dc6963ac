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
    if constexpr (requires { Technique::takes_colours; })
      takes_colours_ = Technique::takes_colours;
  }

  /// A checker cannot be resumed, so it is asked again and again, each time for twice as long.
  PNSLICE_API explicit any_technique(const any_checker& tool);

  [[nodiscard]] const std::string& name() const noexcept { return name_; }
  [[nodiscard]] bool takes_colours() const noexcept { return takes_colours_; }
  [[nodiscard]] std::unique_ptr<job> start(problem& asked, budget& meter) const {
    return takes_colours_ || asked.coloured() == nullptr ? start_(asked, meter) : nullptr;
  }

private:
  std::string name_;
  bool takes_colours_ = false;
  std::function<std::unique_ptr<job>(problem&, budget&)> start_;
};

} // namespace pnslice

#ifndef PNSLICE_COMPILED
#include <pnslice/check/detail/impl/technique.hpp>
#endif
