// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/check/detail/evidence/reason_wording.hpp>
#include <pnslice/workflow/detail/cores/proof_search.hpp>
#include <pnslice/workflow/formula_core.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <string>
#include <vector>

namespace pnslice::detail {

/// Says what a node does in a core, or why the core can do without it.
class core_roles {
public:
  core_roles(const model& whole, const formula_core& core, const slice& named,
             const check_options& options)
      : whole_(whole), net_(whole.bare_net()), core_(core), named_(named), options_(options),
        words_(net_, node_speller(net_, options.use_names)) {}

  /// `proof` may be null.
  [[nodiscard]] std::vector<std::string> of(node_id node, const proof_task* proof) && {
    if (named_.contains(node))
      say(node, node.is_place() ? "is one that the formula looks at" : "is named in the formula");
    if (core_.steps && core_.contains(node))
      node.is_place() ? in_run(node.place()) : in_run(node.transition());
    if (proof != nullptr && core_.contains(node))
      node.is_place() ? in_proof(node.place(), *proof) : in_proof(node.transition(), *proof);
    if (!core_.contains(node))
      left_out(node, proof != nullptr);
    if (sentences_.empty())
      say(node, core_.kind == core_kind::net ? "is kept, as the core is the whole net"
                                             : "may bear on the nodes that the formula names");
    return std::move(sentences_);
  }

private:
  void say(node_id node, const std::string& predicate) {
    sentences_.push_back(words_.name(node) + ' ' + predicate);
  }

  /// Such as "step 2" or "steps 1, 4".
  [[nodiscard]] std::string steps_of(transition_id t) const {
    constexpr std::size_t most_listed = 8;
    std::vector<std::size_t> numbers;
    const firing_sequence& fired = core_.steps.value().transitions;
    for (std::size_t i = 0; i < fired.size() && numbers.size() <= most_listed; ++i)
      if (fired[i] == t)
        numbers.push_back(i + 1);
    if (numbers.empty())
      return "";
    const bool has_more = numbers.size() > most_listed;
    numbers.resize(std::min(numbers.size(), most_listed));
    return fmt::format("step{} {}{}", numbers.size() == 1 ? "" : "s", fmt::join(numbers, ", "),
                       has_more ? " and more" : "");
  }

  [[nodiscard]] std::string effect_of(transition_id t) const {
    std::vector<std::string> parts;
    for (const auto& [p, link] : links_of(net_, t))
      if (core_.contains(p) && link.input != link.output)
        parts.push_back((link.output > link.input ? "puts tokens on " : "takes tokens from ") +
                        words_.name(p));
    return fmt::format("{}", fmt::join(parts, ", "));
  }

  void in_run(transition_id t) {
    if (const std::string when = steps_of(t); !when.empty())
      say(t, fmt::format("fires in {} of the run{}{}", when, effect_of(t).empty() ? "" : ", and ",
                         effect_of(t)));
    else if (!named_.contains(t))
      say(t,
          "does not fire in the run, but its deadline or its priority limits when the others can");
  }

  void in_run(place_id p) {
    if (whole_.has_time() && whole_.features().invariants.contains(p))
      say(p, "has an invariant, which limits how long the run can wait");
    for (const transition_id t : transition_set(core_.steps.value().transitions)) {
      const link_weights link = links_of(net_, t)[p];
      const std::string where = words_.name(t) + " in " + steps_of(t);
      if (link.output > link.input)
        say(p, "gets tokens from " + where);
      if (link.input != 0)
        say(p, "supplies " + where);
      if (link.inhibitor != 0)
        say(p, "must be low enough for " + where);
    }
  }

  void in_proof(transition_id t, const proof_task& proof) {
    if (proof.alive.contains(t))
      say(t, "is one of those of which one is always enabled");
    if (!proof.kept.contains(t))
      say(t, fmt::format("{}, so a proof without it would miss runs of the net",
                         effect_of(t).empty() ? "changes the colours on a place of the core"
                                              : effect_of(t)));
  }

  void in_proof(place_id p, const proof_task& proof) {
    if (proof.kept.contains(p))
      return;
    subnets parts(net_, &whole_, options_, usual_core_work);
    proof_search search(parts, proof);
    const auto without_it = [&](const place_set& guards) {
      return search.test(search.closure(guards - place_set{p}));
    };
    std::optional<verdict> found = without_it(whole(net_).places);
    const bool is_in_net = found && found->witness;
    if (!is_in_net) // A place that the core lacks does the same job.
      found = without_it(core_.places);
    if (!found || !found->witness)
      return say(p, "holds back transitions of the core, and no proof was found without it");
    const std::string cycle = found->cycle && !found->cycle->empty()
                                  ? " and then " + words_.steps(*found->cycle) + " for ever"
                                  : "";
    sentences_.push_back(fmt::format(
        "without {}, the run {}{} would become possible{}, and change the verdict", words_.name(p),
        words_.steps(*found->witness), cycle, is_in_net ? "" : " in the core"));
  }

  void left_out(node_id node, bool has_proof) {
    if (node.is_place() && core_.blockers.contains(node.place()))
      return say(node, "is not in the core, but blocks transitions where the run ends");
    if (!has_proof)
      return say(node, core_.steps ? "is not in the core: the run does not need it"
                                   : "is not in the core: the formula does not depend on it");
    if (node.is_place())
      for (const transition_id t : core_.transitions)
        if (const link_weights link = links_of(net_, t)[node.place()];
            link.input != 0 || link.inhibitor != 0)
          return say(node, "is not in the core: the verdict holds even if it never blocks " +
                               words_.name(t));
    say(node, node.is_place()
                  ? "is not in the core: it blocks none of its transitions"
                  : "is not in the core: it changes none of its places in a way that could matter");
  }

  const model& whole_;
  const petri_net& net_;
  const formula_core& core_;
  const slice& named_;
  const check_options& options_;
  reason_wording words_;
  std::vector<std::string> sentences_;
};

} // namespace pnslice::detail
