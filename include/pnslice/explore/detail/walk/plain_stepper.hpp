// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/run.hpp>
#include <pnslice/explore/detail/temporal/letter_reader.hpp>
#include <pnslice/explore/detail/walk/step_chooser.hpp>

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

namespace pnslice::detail {

/// The `lasso_stepper` of a place/transition net. Its cycles may end in a greater marking.
class plain_stepper {
public:
  plain_stepper(const compact_net& net, const path_formula& f, random_source& random, budget& meter)
      : net_(net), formula_(f), random_(random), meter_(meter), reader_(net, f, meter),
        chooser_(random, meter), here_(net, meter), marks_(net.place_count()) {
    for (const formula& atom : f.atoms()) {
      aims_.emplace_back(net, atom);
      aims_.emplace_back(net, !atom);
    }
  }

  void restart() {
    here_.reset();
    atoms_ = reader_.read(here_);
    fingerprint_ = 0;
    fired_ = 0;
    change_habits();
  }

  void change_habits() {
    chooser_.adopt_any(aims_.empty() || random_.one_in(2) ? nullptr
                                                          : &aims_[random_.below(aims_.size())]);
    phase_start_ = fired_;
    set_mark();
  }

  bool step(pnslice::run& run) {
    if (here_.enabled().empty())
      return false;
    const bool again =
        !run.transitions.empty() && chooser_.repeats(here_, index(run.transitions.back()));
    fire(again ? index(run.transitions.back()) : chooser_.choose(here_, here_.enabled()), run);
    return true;
  }

  void follow(const pnslice::run& guide, pnslice::run& run) {
    fire(index(guide.transitions[fired_]), run);
  }

  [[nodiscard]] letter atoms() const noexcept { return atoms_; }
  [[nodiscard]] std::uint64_t fingerprint() const noexcept { return fingerprint_; }
  [[nodiscard]] std::optional<std::size_t> exceeded() const noexcept {
    return places_below_mark_ == 0 && fired_ != marked_at_ ? std::optional(marked_at_)
                                                           : std::nullopt;
  }

  [[nodiscard]] bool repeats(const pnslice::run& run) {
    const auto cycle = std::span(run.transitions).subspan(*run.cycle_start);
    const marking start = taken_back(cycle);
    if (start == here_.tokens())
      return true;
    if (!std::ranges::equal(start, here_.tokens(), std::less_equal{}))
      return false;
    std::vector<std::pair<const formula*, bool>> drifting;
    for (const formula& atom : formula_.atoms())
      find_drifting(atom, start, drifting);
    marking tokens = start;
    return std::ranges::all_of(cycle, [&](transition_id t) {
      meter_.spend(4 * drifting.size());
      const bool lasts =
          std::ranges::all_of(
              drifting,
              [&](const auto& each) { return is_past(*each.first, each.second, tokens); }) &&
          std::ranges::none_of(net_.guards[index(t)], [&](const compact_net::guard& guard) {
            return guard.inhibits && start[guard.place] != here_.tokens()[guard.place];
          });
      for (const compact_net::change& change : net_.changes[index(t)])
        tokens[change.place] = change.applied_to(tokens[change.place]);
      return lasts;
    });
  }

  [[nodiscard]] bool is_loop(const pnslice::run& run, std::size_t from, std::size_t to) {
    return taken_back(std::span(run.transitions).subspan(from, to - from)) == here_.tokens();
  }

private:
  /// A place's tokens at the marked position, noted when they first change.
  struct mark {
    std::uint64_t number = 0;
    token_count tokens = 0;
  };

  /// The marking less the effect of the steps. Wrapping round on the way does no harm.
  marking taken_back(std::span<const transition_id> steps) {
    marking tokens = here_.tokens();
    meter_.spend(tokens.size() + 4 * steps.size());
    for (const transition_id t : steps)
      for (const compact_net::change& change : net_.changes[index(t)])
        tokens[change.place] += change.raises ? -change.amount : change.amount;
    return tokens;
  }

  void set_mark() {
    ++mark_number_;
    marked_at_ = fired_;
    places_below_mark_ = 0;
  }

  void fire(std::uint32_t t, pnslice::run& run) {
    if (std::has_single_bit(fired_ - phase_start_)) // As in Brent's search for a cycle.
      set_mark();
    for (const compact_net::change& change : net_.changes[t]) {
      const token_count before = here_.tokens()[change.place];
      const token_count after = change.applied_to(before);
      mark& old = marks_[change.place];
      if (std::exchange(old.number, mark_number_) != mark_number_)
        old.tokens = before;
      places_below_mark_ += (after < old.tokens ? 1 : 0) - (before < old.tokens ? 1 : 0);
      fingerprint_ += (after - before) * scramble(change.place);
      here_.set(change.place, after);
    }
    ++fired_;
    run.transitions.push_back(transition_id{t});
    atoms_ = reader_.read(here_, atoms_, t);
    meter_.count_step();
    meter_.spend(24 + 2 * net_.changes[t].size());
  }

  /// The comparisons whose sums the cycle changes, and whether it raises them.
  void find_drifting(const formula& f, const marking& start,
                     std::vector<std::pair<const formula*, bool>>& found) const {
    if (const wide_int drift = value_of(f.terms(), here_.tokens()) - value_of(f.terms(), start);
        drift != 0)
      found.emplace_back(&f, drift > 0);
    for (const formula& each : f.operands())
      find_drifting(each, start, found);
  }

  /// Whether the sum can drift on without changing the comparison.
  static bool is_past(const formula& compared, bool rises, const marking& tokens) {
    const wide_int excess = value_of(compared.terms(), tokens) - compared.constant();
    const wide_int way = rises ? 1 : -1;
    return excess * way > 0 || (excess == 0 && holds_between(0, compared.how(), 0) ==
                                                   holds_between(way, compared.how(), 0));
  }

  const compact_net& net_;
  const path_formula& formula_;
  random_source& random_;
  budget& meter_;
  letter_reader reader_;
  std::vector<predicate> aims_;
  step_chooser chooser_;
  cursor here_;
  letter atoms_ = 0;
  std::uint64_t fingerprint_ = 0;
  std::size_t fired_ = 0;
  std::size_t phase_start_ = 0;
  std::vector<mark> marks_;
  std::uint64_t mark_number_ = 0;
  std::size_t marked_at_ = 0;
  std::int64_t places_below_mark_ = 0;
};

} // namespace pnslice::detail
