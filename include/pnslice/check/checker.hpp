// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/check/net_property.hpp>
#include <pnslice/core/answer.hpp>
#include <pnslice/core/id_set.hpp>
#include <pnslice/core/limits.hpp>
#include <pnslice/graph/petri_net.hpp>
#include <pnslice/logic/formula.hpp>

#include <concepts>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

namespace pnslice {

/// The Model Checking Contest's questions about a whole net.
enum class examination {
  /// The number of reachable markings.
  states,
  /// The number of edges of the reachability graph.
  transitions,
  max_token_in_place,
  max_token_per_marking,
  /// The net can get stuck.
  reachability_deadlock,
  /// Every count stays at 0 or 1.
  one_safe,
  /// No transition is dead from the start.
  quasi_liveness,
  /// No run leaves a transition dead.
  liveness,
  /// There is a place that no run changes.
  stable_marking,
};

/// Later releases may add kinds, so treat one that you do not know as unsupported.
using question = std::variant<formula, examination, net_property>;

/// The value of a number that has no bound.
struct unbounded {
  friend bool operator==(unbounded, unbounded) = default;
};

/// The value of a property that is defined only for plain nets, or only for bounded ones.
struct not_applicable {
  friend bool operator==(not_applicable, not_applicable) = default;
};

struct verdict {
  /// Siphons and traps are sorted by their places.
  using value_type =
      std::variant<bool, wide_int, unbounded, not_applicable, std::vector<place_set>>;

  value_type value;
  /// A run from the initial marking that shows it, where there is one: to the goal of a true EF, or
  /// to the marking in which an AG or a property fails.
  std::optional<firing_sequence> witness{};
  /// How it was found, in the contest's words, such as "EXPLICIT STUBBORN_SETS".
  std::string techniques{};
  /// The nodes that show why a property fails, such as a dead transition or a pair in conflict.
  std::vector<node_id> culprits{};
  /// A reason to distrust the value. Show it to the user.
  std::string warning{};
  /// How many markings the search stored; 0 if there was none, or the checker does not say.
  std::uint64_t states = 0;
};

/// A checker answers a question about a net, or says why it cannot. Reaching a limit is never
/// `false`.
///
/// It may also have `check_all(net, span of questions, limits)`, which returns a vector of answers,
/// if questions can share work.
template <class Checker>
concept checker = requires(const Checker& tool, const petri_net& net, const question& asked,
                           const limits& bounds) {
  { tool.name() } -> std::convertible_to<std::string>;
  { tool.check(net, asked, bounds) } -> std::same_as<answer<verdict>>;
};

/// A checker chosen at run time. Copies share it.
class any_checker {
public:
  template <checker Checker>
  requires(!std::same_as<Checker, any_checker>) any_checker(Checker tool)
      : name_(tool.name()),
        check_all_(
            [shared = std::make_shared<const Checker>(std::move(tool))](
                const petri_net& net, std::span<const question> questions, const limits& bounds) {
              if constexpr (requires { shared->check_all(net, questions, bounds); }) {
                return shared->check_all(net, questions, bounds);
              } else {
                std::vector<answer<verdict>> answers;
                for (const question& asked : questions)
                  answers.push_back(shared->check(net, asked, bounds));
                return answers;
              }
            }) {}

  [[nodiscard]] const std::string& name() const noexcept { return name_; }

  [[nodiscard]] answer<verdict> check(const petri_net& net, const question& asked,
                                      const limits& bounds = {}) const {
    return std::move(check_all(net, {&asked, 1}, bounds).at(0));
  }

  /// The limits hold for each question.
  [[nodiscard]] std::vector<answer<verdict>> check_all(const petri_net& net,
                                                       std::span<const question> questions,
                                                       const limits& bounds = {}) const {
    return check_all_(net, questions, bounds);
  }

private:
  std::string name_;
  std::function<std::vector<answer<verdict>>(const petri_net&, std::span<const question>,
                                             const limits&)>
      check_all_;
};

} // namespace pnslice
