// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/check/with_run.hpp>
#include <pnslice/colour/unfold.hpp>
#include <pnslice/io/dot.hpp>
#include <pnslice/io/run_dot.hpp>
#include <pnslice/model/model_formulas.hpp>
#include <pnslice/workflow/check_reduced.hpp>
#include <pnslice/workflow/compute_core.hpp>
#include <pnslice/workflow/detail/cores/core_finder.hpp>
#include <pnslice/workflow/detail/cores/core_roles.hpp>

#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

namespace pnslice {
namespace detail {

[[nodiscard]] inline std::optional<unfolded_net> small_unfolding(const model& whole,
                                                                 const limits& bounds) {
  constexpr std::size_t most_items = 50'000;
  if (whole.colours() == nullptr)
    return std::nullopt;
  answer<unfolded_net> made =
      unfold(*whole.colours(), {.merge_symmetric = false, .most_items = most_items}, bounds);
  return made.known() ? std::optional(std::move(made).value()) : std::nullopt;
}

/// Those that the run needs, and those of a core of the unfolded core.
[[nodiscard]] inline std::vector<std::pair<place_id, colour_id>>
colours_that_matter(const model& whole, const formula_core& core, const proof_task* proof,
                    const check_options& options, std::uint64_t work) {
  std::set<std::pair<place_id, colour_id>> found;
  const auto add = [&](const model& owner, const unfolded_net& plain, const place_set& kept) {
    for (const place_id p : kept)
      found.emplace(whole.bare_net().find_place(owner.bare_net().id(plain.origin(p))).value(),
                    plain.colours[index(p)]);
  };
  if (const auto plain = core.steps ? small_unfolding(whole, options.bounds()) : std::nullopt)
    if (const std::optional<run> steps = plain->lower(*core.steps)) {
      place_set touched;
      for (const transition_id t : transition_set(steps->transitions))
        for (const auto& each : links_of(plain->net, t))
          if (core.contains(plain->origin(each.first)))
            touched.insert(each.first);
      add(whole, *plain, touched);
    }
  if (proof == nullptr || whole.colours() == nullptr)
    return {found.begin(), found.end()};
  const model part = whole.part(core);
  if (const auto plain = small_unfolding(part, options.bounds())) {
    const formula goal = plain->translate(map_nodes(proof->goal(), [&]<dense_id Id>(Id node) {
      return find_by_id<Id>(part.bare_net(), whole.bare_net().id(node)).value();
    }));
    subnets parts(plain->net, nullptr, options, work);
    if (const auto kept =
            proof_search(parts, {goal, true, false, nodes_named_by(plain->net, goal)}).find())
      add(part, *plain, kept->places);
  }
  return {found.begin(), found.end()};
}

[[nodiscard]] inline check_options with_runs(check_options options) {
  options.run = true;
  options.reasons = false;
  return options;
}

} // namespace detail

PNSLICE_API answer<model_core> compute_core(const model& whole, const formula& asked,
                                            const check_options& options, std::uint64_t work) {
  const budget clock(options.bounds());
  answer<verdict> found = check(whole, asked, detail::with_runs(options));
  if (!found.known() && found.failure().why == unknown::cause::cancelled)
    return found.failure();
  check_options rest = options;
  rest.time = clock.remaining().time;
  detail::core_finder finder(whole.bare_net(), &whole, asked, std::move(found), rest, work);
  formula_core core = finder.find();
  core.colours = detail::colours_that_matter(whole, core, finder.proof().get(), rest, work / 4);
  // What watches the search may be gone when `why` is called.
  rest = options;
  rest.on_progress = nullptr;
  return model_core(std::move(core), whole, asked, std::move(rest), finder.proof());
}

PNSLICE_API answer<model_core> compute_core(const model& whole, std::string_view formula_text,
                                            const check_options& options, std::uint64_t work) {
  return compute_core(whole, parse_formula(whole, std::string(formula_text)), options, work);
}

PNSLICE_API formula_core compute_core(const petri_net& net, const formula& asked,
                                      const check_options& options, std::uint64_t work) {
  const budget clock(options.bounds());
  answer<verdict> found =
      check_reduced(options.checker.value_or(options.builtin), net, asked, options.bounds());
  if (found.known())
    found = with_run(net, asked, std::move(found).value(), clock.remaining());
  check_options rest = options;
  rest.time = clock.remaining().time;
  return detail::core_finder(net, nullptr, asked, std::move(found), rest, work).find();
}

PNSLICE_API std::vector<std::string> model_core::why(node_id node) const {
  detail::require_nodes_of(whole_.bare_net(), node.is_place() ? slice{{node.place()}, {}}
                                                              : slice{{}, {node.transition()}});
  return detail::core_roles(whole_, *this, detail::nodes_named_by(whole_.bare_net(), asked_),
                            options_)
      .of(node, proof_.get());
}

PNSLICE_API std::string model_core::draw(bool in_context) const {
  const slice named = detail::nodes_named_by(whole_.bare_net(), asked_);
  drawing_options options{.highlighted = named.places,
                          .highlighted_transitions = named.transitions,
                          .features = &whole_.features()};
  (in_context ? options.focus : options.only) = slice(*this);
  for (const reason& each : reasons) {
    drawing_options::remark& made =
        options.remarks.emplace_back(drawing_options::remark{each.text});
    for (const node_id node : proof_ ? each.nodes : std::vector<node_id>())
      if (node.is_place())
        made.places.insert(node.place());
  }
  return format_dot(whole_.bare_net(), options);
}

PNSLICE_API std::string model_core::draw_run() const {
  if (!steps)
    throw input_error("this core has no run");
  std::vector<std::string> remarks;
  for (const reason& each : kind == core_kind::run ? reasons : std::vector<reason>())
    remarks.push_back(each.text);
  if (!detail::ruled_features(whole_).empty()) // Steps that share no place need not commute there.
    return format_time_line_dot(whole_.bare_net(), *steps, remarks);
  // Only single colours tell which step supplies which.
  if (const auto plain = detail::small_unfolding(whole_, options_.bounds()))
    if (const std::optional<run> lowered = plain->lower(*steps))
      return format_run_dot(plain->net, *lowered, remarks);
  return format_run_dot(whole_.bare_net(), *steps, remarks);
}

} // namespace pnslice
