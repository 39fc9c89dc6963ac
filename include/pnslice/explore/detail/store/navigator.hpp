// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/explore/detail/store/marking_store.hpp>
#include <pnslice/explore/detail/store/state_graph.hpp>

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <memory_resource>
#include <span>
#include <utility>
#include <vector>

namespace pnslice::detail {

/// In a coverability graph, the tokens of a place that can hold as many as one likes.
inline constexpr token_count omega = most_tokens;

/// The `state_graph` of a place/transition net: a store of markings, and a cursor that moves among
/// them.
class navigator {
public:
  using rule = compact_net;
  static constexpr bool is_plain = true;

  /// With `allow_omega`, each place gets a second field of one bit, which says that it is omega.
  navigator(const compact_net& net, budget& meter, bool allow_omega = false)
      : net_(net), meter_(meter), allow_omega_(allow_omega), here_(net, meter),
        store_(first_fields(), first_widths(), meter) {
    meter.count_states(1);
    meter.count_stored(1);
  }
  navigator(const navigator&) = delete;
  navigator& operator=(const navigator&) = delete;
  ~navigator() { meter_.count_freed(counted_); }

  [[nodiscard]] const compact_net& net() const noexcept { return net_; }
  [[nodiscard]] cursor& here() noexcept { return here_; }
  [[nodiscard]] std::span<const std::uint32_t> steps() const noexcept { return here_.enabled(); }
  [[nodiscard]] const marking_store& store() const noexcept { return store_; }
  [[nodiscard]] std::uint32_t size() const noexcept { return store_.size(); }

  void go_to(std::uint32_t state) {
    meter_.spend(step_cost);
    if (!allow_omega_)
      return store_.load(state, [&](std::uint32_t p, token_count tokens) { here_.set(p, tokens); });
    // Flags come after all values, and an omega's value is stored as 0.
    const std::uint32_t places = net_.place_count();
    store_.load(state, [&](std::uint32_t field, token_count value) {
      if (field < places)
        here_.set(field, value);
      else if (value != 0 || here_.tokens()[field - places] == omega)
        here_.set(field - places, value == 0 ? 0 : omega);
    });
  }

  /// The states after each of these enabled transitions. A new one has a number from the old size()
  /// on.
  std::span<const std::uint32_t> successors(std::span<const std::uint32_t> transitions) {

    const marking& tokens = here_.tokens();
    const auto found = store_.add(transitions.size(), [&](std::size_t i, auto edit) {
      meter_.note(step_cost + net_.changes[transitions[i]].size());
      for (const compact_net::change& change : net_.changes[transitions[i]]) {
        if (!allow_omega_)
          edit(change.place, change.applied_to(tokens[change.place]));
        else if (tokens[change.place] !=
                 omega) // One is added, so that reaching omega's value overflows.
          edit(change.place, change.applied_to(tokens[change.place] + 1) - 1);
      }
    });
    count_steps(transitions.size());
    return found;
  }

  /// The state of a marking that stands for one successor. Requires that omega is not allowed.
  std::uint32_t successor(const marking& tokens) {
    meter_.spend(step_cost + tokens.size());
    const std::uint32_t found = store_.add(1, [&](std::size_t /*i*/, auto edit) {
      for (std::uint32_t p = 0; p < tokens.size(); ++p)
        if (tokens[p] != here_.tokens()[p])
          edit(p, tokens[p]);
    })[0];
    count_steps(1);
    return found;
  }

  /// The current state with omega on these places.
  std::uint32_t accelerated(std::span<const std::uint32_t> places) {
    return store_.add(1, [&](std::size_t /*i*/, auto edit) {
      for (const std::uint32_t p : places) {
        edit(p, 0);
        edit(net_.place_count() + p, 1);
      }
    })[0];
  }

private:
  /// A look-up in the store, in arcs visited.
  static constexpr std::uint64_t step_cost = 24;

  void count_steps(std::size_t edges) noexcept {
    const std::uint32_t fresh = size() - std::exchange(counted_, size());
    meter_.count_states(fresh);
    meter_.count_stored(fresh);
    meter_.count_edges(edges);
  }

  [[nodiscard]] marking first_fields() const {
    if (allow_omega_ && std::ranges::count(net_.initial, omega) != 0)
      throw search_stopped{{unknown::cause::overflow, "a place's tokens overflow 64 bits"}};
    marking fields = net_.initial;
    fields.resize(allow_omega_ ? 2 * fields.size() : fields.size());
    return fields;
  }

  [[nodiscard]] std::vector<unsigned> first_widths() const {
    std::vector<unsigned> widths;
    for (std::uint32_t p = 0; p < net_.place_count(); ++p) {
      token_count likely = std::max<token_count>(net_.initial[p], 1);
      for (const compact_net::link& raiser : net_.raisers[p])
        likely = std::max(likely, raiser.weight);
      widths.push_back(net_.raisers[p].empty() && net_.lowerers[p].empty()
                           ? 0
                           : static_cast<unsigned>(std::bit_width(likely)));
    }
    widths.resize(allow_omega_ ? 2 * widths.size() : widths.size(), 1);
    return widths;
  }

  const compact_net& net_;
  budget& meter_;
  bool allow_omega_;
  cursor here_;
  marking_store store_;
  std::uint32_t counted_ = 1;
};

/// The step by which a search first reached each state.
class search_tree {
public:
  explicit search_tree(budget& meter) : steps_(1, meter.memory()) {}

  /// Notes the states that are new among the successors of `from`.
  void extend(std::uint32_t from, std::span<const std::uint32_t> transitions,
              std::span<const std::uint32_t> targets) {
    for (std::size_t i = 0; i < targets.size(); ++i)
      if (targets[i] == steps_.size())
        steps_.push_back({from, transitions[i]});
  }

  [[nodiscard]] firing_sequence path_to(std::uint32_t state) const {
    firing_sequence path;
    for (; state != 0; state = steps_[state].from)
      path.push_back(transition_id{steps_[state].transition});
    std::ranges::reverse(path);
    return path;
  }

private:
  struct step {
    std::uint32_t from = 0;
    std::uint32_t transition = 0;
  };

  std::pmr::deque<step> steps_;
};

} // namespace pnslice::detail
