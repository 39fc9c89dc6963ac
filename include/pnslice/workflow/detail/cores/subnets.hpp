// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/budget.hpp>
#include <pnslice/graph/extract.hpp>
#include <pnslice/slice/rakow_ctl.hpp>
#include <pnslice/slice/rakow_safety.hpp>
#include <pnslice/workflow/check_model.hpp>
#include <pnslice/workflow/check_reduced.hpp>

#include <algorithm>
#include <concepts>
#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

namespace pnslice::detail {

/// A net as the slice engine should see it, when it is to follow only some guards.
struct partly_guarded {
  const petri_net& net;
  std::set<node_link> recolours{};
  place_set followed{};

  [[nodiscard]] std::size_t place_count() const noexcept { return net.place_count(); }
  [[nodiscard]] std::size_t transition_count() const noexcept { return net.transition_count(); }

  void for_each_input(transition_id t, std::invocable<place_id, token_count> auto&& visit) const {
    net.for_each_input(t, if_followed(visit));
  }
  void for_each_inhibitor(transition_id t,
                          std::invocable<place_id, token_count> auto&& visit) const {
    net.for_each_inhibitor(t, if_followed(visit));
  }
  void for_each_output(transition_id t, std::invocable<place_id, token_count> auto&& visit) const {
    net.for_each_output(t, visit);
  }
  void for_each_producer(place_id p,
                         std::invocable<transition_id, token_count> auto&& visit) const {
    net.for_each_producer(p, visit);
  }
  void for_each_consumer(place_id p,
                         std::invocable<transition_id, token_count> auto&& visit) const {
    net.for_each_consumer(p, visit);
  }
  void for_each_raiser(place_id p, std::invocable<transition_id> auto&& visit) const {
    net.for_each_raiser(p, visit);
  }
  void for_each_lowerer(place_id p, std::invocable<transition_id> auto&& visit) const {
    net.for_each_lowerer(p, visit);
    for (auto at = recolours.lower_bound({p, {}}); at != recolours.end() && at->place == p; ++at)
      visit(at->transition);
  }

private:
  template <std::invocable<place_id, token_count> Visit>
  [[nodiscard]] auto if_followed(Visit& visit) const {
    return [this, &visit](place_id p, token_count weight) {
      if (followed.contains(p))
        visit(p, weight);
    };
  }
};

/// Makes subnets of a net or a model, and asks the checker about them, within one budget.
class subnets {
public:
  /// `whole` may be null. All must outlive this.
  subnets(const petri_net& net, const model* whole, const check_options& options,
          std::uint64_t work)
      : net_(net), coloured_(whole != nullptr && whole->colours() != nullptr ? whole : nullptr),
        options_(options), clock_(options.bounds()), work_left_(work),
        view_(view_of(net, coloured_)), engine_(view_), guards_(net) {
    if (whole != nullptr)
      watches_ = whole->features().watches;
    options_.run = options_.shortest = options_.reasons = false;
    options_.builtin.options.witnesses = true;
    options_.builtin.options.threads = 1;
    options_.builtin.on_statistics = [this](const search_statistics& cost) {
      for (const technique_statistics& each : cost.techniques)
        spend(each.work);
    };
  }
  subnets(const subnets&) = delete;
  subnets& operator=(const subnets&) = delete;

  [[nodiscard]] const petri_net& net() const noexcept { return net_; }
  /// The same nodes, with arcs that say what can raise or lower a place.
  [[nodiscard]] const petri_net& effects() const noexcept { return view_.net; }
  /// Null unless the model has colours.
  [[nodiscard]] const model* coloured() const noexcept { return coloured_; }

  [[nodiscard]] limits bounds() const { return clock_.remaining(); }
  [[nodiscard]] std::uint64_t work_left() const {
    const limits left = bounds();
    return left.stop.stop_requested() || (left.time && left.time->count() <= 0) ? 0 : work_left_;
  }
  void spend(std::uint64_t work) noexcept { work_left_ -= std::min(work, work_left_); }

  /// Runs a search of our own that gives an optional. Nothing if it needs more than `most`.
  template <std::invocable<budget&> Search>
  auto metered(std::uint64_t most, Search search) {
    budget meter(bounds(), std::min(most, work_left()));
    auto found = within_limits([&] { return search(meter); });
    spend(meter.work());
    return found.known() ? std::move(found).value() : std::nullopt;
  }

  /// With the guards of its transitions, and the places without which their rates cannot be
  /// written.
  [[nodiscard]] slice completed(slice nodes) {
    nodes.places = nodes.places | watched_by(nodes.transitions);
    return guards_.with_guards(std::move(nodes));
  }

  /// Rakow's slice over the admitted transitions, which follows only the guards that are among
  /// `followed` or the places of `kept`. It also holds `kept`.
  template <std::predicate<const dependency&> Admit = admit_all>
  [[nodiscard]] slice closure(const criterion& wanted, bool is_directed, const place_set& followed,
                              slice kept, Admit admit = {}) {
    for (;;) {
      view_.followed = followed | kept.places;
      slice found = kept | engine_.backward(
                               wanted, is_directed ? rakow_safety::rule : rakow_ctl::rule, admit);
      spend(work_per_node * found.size());
      const place_set missing = watched_by(found.transitions) - found.places;
      if (missing.empty())
        return found;
      kept.places = kept.places | missing;
    }
  }

  /// The verdict of the subnet, with a run in the net's numbers. With `idles`, the subnet may also
  /// stand still, and the run leaves those steps out.
  [[nodiscard]] std::optional<verdict> ask(const slice& kept, const formula& f,
                                           std::uint64_t most_work, bool idles = false) {
    if (work_left() == 0 || (idles && coloured_ != nullptr))
      return std::nullopt;
    options_.builtin.options.work_budget = std::min(most_work, work_left());
    return coloured_ != nullptr ? ask_coloured(kept, f) : ask_plain(kept, f, idles);
  }

private:
  static constexpr std::uint64_t work_per_node = 16;
  /// What a checker does before it counts.
  static constexpr std::uint64_t work_per_question = 20'000;
  static constexpr std::uint64_t work_per_arc = 200;
  static constexpr std::uint64_t work_to_reduce_an_arc = 3000;

  static partly_guarded view_of(const petri_net& net, const model* coloured) {
    if (coloured == nullptr)
      return {net};
    const model_slicer slicing = coloured->slicer(); // Its net is the model's, and outlives it.
    return {slicing.net(), slicing.features().recolours};
  }

  [[nodiscard]] place_set watched_by(const transition_set& watchers) const {
    place_set watched;
    for (const node_link& link : watches_)
      if (watchers.contains(link.transition))
        watched.insert(link.place);
    return watched;
  }

  /// Most subnets have a run that is found at once. Reducing is for the others.
  answer<verdict> ask_checker(const petri_net& part, const formula& f) {
    constexpr std::uint64_t work_for_a_glance = 200'000;
    if (options_.checker)
      return options_.checker->check(part, f, bounds());
    std::uint64_t& allowed = options_.builtin.options.work_budget;
    const std::uint64_t in_all = std::exchange(allowed, std::min(allowed, work_for_a_glance));
    answer<verdict> found = options_.builtin.check(part, f, bounds());
    if (found.known() || allowed == in_all)
      return found;
    allowed = in_all;
    spend(work_to_reduce_an_arc * (part.arc_count() + f.size()));
    return check_reduced(options_.builtin, part, f, bounds());
  }

  std::optional<verdict> ask_plain(const slice& kept, const formula& f, bool idles) {
    const subnet_view view(net_, kept);
    net_builder builder = copy_of(view, [](auto node) { return std::to_string(index(node)); });
    if (idles)
      builder.add_transition("idle");
    const petri_net part = std::move(builder).build();
    const formula own = map_nodes(f, [&](auto node) { return view.from_original(node).value(); });
    spend(work_per_question + work_per_arc * (part.arc_count() + num_vertices(part) + f.size()));
    answer<verdict> found = ask_checker(part, own);
    if (!found.known())
      return std::nullopt;
    verdict result = std::move(found).value();
    for (std::optional<firing_sequence>* steps : {&result.witness, &result.cycle})
      if (*steps) {
        std::erase(**steps, to_id<transition_id>(view.transition_count()));
        **steps = view.origin()(**steps);
      }
    return result;
  }

  std::optional<verdict> ask_coloured(const slice& kept, const formula& f) {
    constexpr std::uint64_t work_to_read = 1'000'000;
    spend(work_to_read);
    const model part = coloured_->part(kept);
    const petri_net& nodes = part.bare_net();
    check_options options = options_;
    options.run = true;
    options.time = bounds().time;
    answer<verdict> found =
        check(part,
              map_nodes(f, [&]<dense_id Id>(
                               Id node) { return find_by_id<Id>(nodes, net_.id(node)).value(); }),
              options);
    if (!found.known())
      return std::nullopt;
    verdict result = std::move(found).value();
    result.cycle.reset();
    if (result.witness)
      for (transition_id& t : *result.witness)
        t = net_.find_transition(nodes.id(t)).value();
    return result;
  }

  const petri_net& net_;
  const model* coloured_;
  check_options options_;
  budget clock_;
  std::uint64_t work_left_;
  std::set<node_link> watches_;
  partly_guarded view_;
  slice_engine<partly_guarded> engine_;
  slice_engine<petri_net> guards_;
};

} // namespace pnslice::detail
