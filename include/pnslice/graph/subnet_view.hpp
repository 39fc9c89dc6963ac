// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/concepts.hpp>
#include <pnslice/graph/origin_map.hpp>
#include <pnslice/graph/slice.hpp>

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

namespace pnslice {

/// A slice as a net in its own right, with its nodes numbered from 0 in their original order.
/// No arc is copied, so the net must outlive the view.
template <net_structure Net>
class subnet_view {
public:
  subnet_view(const Net& net, const slice& kept)
      : net_(&net), origin_{{kept.places.begin(), kept.places.end()},
                            {kept.transitions.begin(), kept.transitions.end()}} {
    detail::require_nodes_of(net, kept);
    place_numbers_ = inverse(origin_.places, net.place_count());
    transition_numbers_ = inverse(origin_.transitions, net.transition_count());
  }
  subnet_view(const Net&&, const slice&) = delete;

  [[nodiscard]] const Net& original() const noexcept { return *net_; }
  [[nodiscard]] const origin_map& origin() const noexcept { return origin_; }

  /// The view's id for a node of the original, if it was kept.
  template <dense_id Id>
  [[nodiscard]] std::optional<Id> from_original(Id node) const noexcept {
    const auto& numbers = std::same_as<Id, place_id> ? place_numbers_ : transition_numbers_;
    if (numbers[index(node)] == dropped)
      return std::nullopt;
    return Id{numbers[index(node)]};
  }

  [[nodiscard]] std::size_t place_count() const noexcept { return origin_.places.size(); }
  [[nodiscard]] std::size_t transition_count() const noexcept { return origin_.transitions.size(); }

  void for_each_input(transition_id t, std::invocable<place_id, token_count> auto&& visit) const {
    net_->for_each_input(origin_(t), if_kept<place_id>(visit));
  }
  void for_each_output(transition_id t, std::invocable<place_id, token_count> auto&& visit) const {
    net_->for_each_output(origin_(t), if_kept<place_id>(visit));
  }
  void for_each_inhibitor(transition_id t,
                          std::invocable<place_id, token_count> auto&& visit) const {
    net_->for_each_inhibitor(origin_(t), if_kept<place_id>(visit));
  }
  void for_each_producer(place_id p,
                         std::invocable<transition_id, token_count> auto&& visit) const {
    net_->for_each_producer(origin_(p), if_kept<transition_id>(visit));
  }
  void for_each_consumer(place_id p,
                         std::invocable<transition_id, token_count> auto&& visit) const {
    net_->for_each_consumer(origin_(p), if_kept<transition_id>(visit));
  }

  [[nodiscard]] token_count initial_tokens(place_id p) const requires has_marking<Net> {
    return net_->initial_tokens(origin_(p));
  }
  template <dense_id Id>
  [[nodiscard]] decltype(auto) id(Id node) const requires named_net<Net> {
    return net_->id(origin_(node));
  }
  template <dense_id Id, std::same_as<Net> Original = Net>
  [[nodiscard]] auto name(Id node) const -> decltype(std::declval<const Original&>().name(node)) {
    return net_->name(origin_(node));
  }
  template <dense_id Id, std::same_as<Net> Original = Net>
  [[nodiscard]] auto info(Id node) const -> decltype(std::declval<const Original&>().info(node)) {
    return net_->info(origin_(node));
  }

private:
  static constexpr std::uint32_t dropped = ~std::uint32_t{0};

  template <dense_id Id>
  static std::vector<std::uint32_t> inverse(const std::vector<Id>& kept, std::size_t count) {
    std::vector<std::uint32_t> numbers(count, dropped);
    for (std::uint32_t number = 0; number < kept.size(); ++number)
      numbers[index(kept[number])] = number;
    return numbers;
  }

  template <dense_id Id, class Visit>
  auto if_kept(Visit& visit) const {
    return [this, &visit](Id node, token_count weight) {
      if (const auto kept = from_original(node))
        visit(*kept, weight);
    };
  }

  const Net* net_;
  origin_map origin_;
  std::vector<std::uint32_t> place_numbers_;
  std::vector<std::uint32_t> transition_numbers_;
};

} // namespace pnslice
