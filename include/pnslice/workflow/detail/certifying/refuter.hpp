// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/linear/detail/marked_trap.hpp>
#include <pnslice/workflow/detail/certifying/justified_equation.hpp>

#include <algorithm>
#include <cstddef>
#include <map>
#include <optional>
#include <set>
#include <utility>
#include <vector>

namespace pnslice::detail {

/// Splits cases until the state equation and traps rule each one out, and writes down how.
class refuter {
public:
  refuter(const petri_net& net, justified_equation& equation, lemma_book& lemmas, budget& meter)
      : net_(net), equation_(equation), lemmas_(lemmas), meter_(meter) {}

  /// From now on, solutions must meet this lemma.
  void heed(const inequality& sum, std::size_t lemma_number) {
    cuts_.emplace_back(equation_.compile(condition::of(sum)), lemma_number);
  }

  /// Nothing if a solution is left, which the equation then holds, or if that takes more work.
  [[nodiscard]] std::optional<refutation> refute(const condition& wanted, std::uint64_t most_work) {
    last_work_ = meter_.work() + most_work;
    const constraint start = equation_.compile(wanted);
    const std::optional<branch> root = explore(start, 0);
    if (!root)
      return std::nullopt;
    refutation steps;
    std::map<std::size_t, std::size_t> numbers;
    write(*root, 0, numbers, steps);
    return steps;
  }

private:
  using source = justified_equation::source;
  /// Keeps the recursion within any thread's stack.
  static constexpr std::size_t deepest = 600;

  /// Hypotheses have serial numbers here, so that a needless case distinction can be cut out.
  struct branch {
    proof_step step;
    std::vector<branch> branches{};
    std::set<std::size_t> uses{};
    /// The hypotheses that it starts by assuming.
    std::size_t first = 0;
    std::size_t count = 0;

    [[nodiscard]] bool uses_its_own() const { return uses.lower_bound(first) != uses.end(); }
  };

  static branch leaf(proof_step step) {
    branch made{std::move(step)};
    for (const auto& each : made.step.of_hypotheses)
      made.uses.insert(each.first);
    return made;
  }

  static void write(const branch& part, std::size_t inherited,
                    std::map<std::size_t, std::size_t>& numbers, refutation& steps) {
    for (std::size_t i = 0; i < part.count; ++i)
      numbers[part.first + i] = inherited + i;
    proof_step& step = steps.emplace_back(part.step);
    if (step.kind == proof_step::rule::cases)
      step.hypothesis = numbers.at(step.hypothesis);
    for (auto& each : step.of_hypotheses)
      each.first = numbers.at(each.first);
    for (const branch& each : part.branches)
      write(each, inherited + part.count, numbers, steps);
  }

  void assume(const constraint& given, std::optional<proof_step>& contradiction) {
    if (given.kind == constraint::shape::all) {
      for (const constraint& each : given.parts)
        assume(each, contradiction);
    } else if (const std::size_t number = serial_++; given.kind == constraint::shape::any) {
      choices_.emplace_back(&given, number);
    } else if (!contradiction) {
      contradiction = equation_.assume(given, {source::sort::hypothesis, number});
    }
  }

  std::optional<branch> explore(const constraint& assumed, std::size_t depth) {
    const auto bounds = equation_.mark();
    const std::size_t choices = choices_.size();
    const std::size_t first = serial_;
    std::optional<proof_step> contradiction;
    assume(assumed, contradiction);
    const std::size_t count = serial_ - first;
    std::optional<branch> found = contradiction ? leaf(std::move(*contradiction)) : go_on(depth);
    equation_.relax(bounds);
    choices_.resize(choices);
    if (found) {
      found->first = first;
      found->count = count;
    }
    return found;
  }

  std::optional<branch> go_on(std::size_t depth) {
    while (depth < deepest && meter_.work() < last_work_) {
      if (std::optional<proof_step> contradiction = equation_.solve())
        return leaf(std::move(*contradiction));
      const auto cut = std::ranges::find_if(cuts_, [&](auto& each) { return !is_met(each.first); });
      if (cut != cuts_.end()) {
        if (auto contradiction = equation_.assume(cut->first, {source::sort::lemma, cut->second}))
          return leaf(std::move(*contradiction));
      } else if (const auto choice = tightest_unmet_choice()) {
        return decide(*choice->first, choice->second, depth);
      } else if (!finds_an_emptied_trap()) {
        const std::optional<constraint> below = below_a_fraction();
        return below ? split(*below, depth) : std::nullopt;
      }
    }
    return std::nullopt;
  }

  /// After a split, the other ways know that this one fails.
  std::optional<branch> decide(const constraint& choice, std::size_t number, std::size_t depth) {
    const auto open = [&](const constraint& way) { return is_open(way); };
    const auto first = std::ranges::find_if(choice.parts, open);
    if (std::ranges::count_if(choice.parts, open) > 1 && first->kind == constraint::shape::range)
      return split(*first, depth);
    return through({{proof_step::rule::cases, number}, {}, {number}}, choice.parts, depth);
  }

  std::optional<branch> split(const constraint& range, std::size_t depth) {
    const constraint opposite =
        range.most != simplex::endless
            ? constraint::range(range.variable, 0, range.most + 1, std::nullopt)
            : constraint::range(range.variable, 0, std::nullopt, range.least - 1);
    return through({{.kind = proof_step::rule::split, .at = equation_.inequality_of(range)}},
                   {range, opposite}, depth);
  }

  std::optional<branch> through(branch made, const std::vector<constraint>& ways,
                                std::size_t depth) {
    for (const constraint& way : ways) {
      std::optional<branch> found = explore(way, depth + 1);
      if (!found || !found->uses_its_own())
        return found;
      meter_.spend(16 * found->uses.size());
      made.uses.insert(found->uses.begin(), found->uses.lower_bound(found->first));
      found->uses.clear();
      made.branches.push_back(std::move(*found));
    }
    return made;
  }

  [[nodiscard]] bool holds(const constraint& wanted,
                           bool (simplex::*test)(simplex::variable, wide_int, wide_int)
                               const) const {
    meter_.note(2);
    if (wanted.kind == constraint::shape::range)
      return (equation_.solver().*test)(wanted.variable, wanted.least, wanted.most);
    const auto part_holds = [&](const constraint& each) { return holds(each, test); };
    return wanted.kind == constraint::shape::all
               ? std::all_of(wanted.parts.begin(), wanted.parts.end(), part_holds)
               : std::any_of(wanted.parts.begin(), wanted.parts.end(), part_holds);
  }
  [[nodiscard]] bool is_met(const constraint& wanted) const {
    return holds(wanted, &simplex::is_within);
  }
  [[nodiscard]] bool is_open(const constraint& wanted) const {
    return holds(wanted, &simplex::allows);
  }

  [[nodiscard]] std::optional<std::pair<const constraint*, std::size_t>>
  tightest_unmet_choice() const {
    std::optional<std::pair<const constraint*, std::size_t>> tightest;
    std::ptrdiff_t fewest = 0;
    for (auto each = choices_.begin(); each != choices_.end() && (!tightest || fewest != 0); ++each)
      if (!is_met(*each->first))
        if (const auto ways = std::ranges::count_if(each->first->parts,
                                                    [&](const auto& way) { return is_open(way); });
            !tightest || ways < fewest) {
          tightest = *each;
          fewest = ways;
        }
    return tightest;
  }

  bool finds_an_emptied_trap() {
    std::vector<bool> empty(net_.place_count());
    for (const place_id p : places(net_))
      empty[index(p)] = net_.initial_tokens(p) < simplex::endless &&
                        equation_.solver().is_within(equation_.variable_of(p), -simplex::endless,
                                                     -wide_int{net_.initial_tokens(p)});
    allowance left{meter_, budget::endless};
    inequality marked{{}, -1};
    for (const place_id p : place_set(marked_trap(net_, std::move(empty), left)))
      marked.terms.push_back({p, -1});
    if (!marked.terms.empty())
      heed(marked, lemmas_.add(marked));
    return !marked.terms.empty();
  }

  [[nodiscard]] std::optional<constraint> below_a_fraction() const {
    for (const place_id p : places(net_))
      if (const simplex::variable v = equation_.variable_of(p); !equation_.solver().is_whole(v))
        return constraint::range(v, 0, std::nullopt, equation_.solver().floor_of(v));
    return std::nullopt;
  }

  const petri_net& net_;
  justified_equation& equation_;
  lemma_book& lemmas_;
  budget& meter_;
  std::uint64_t last_work_ = 0;
  std::size_t serial_ = 0;
  std::vector<std::pair<const constraint*, std::size_t>> choices_;
  std::vector<std::pair<constraint, std::size_t>> cuts_;
};

} // namespace pnslice::detail
