// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/check/detail/attempt.hpp>
#include <pnslice/check/detail/coloured_questions.hpp>
#include <pnslice/check/detail/splitting.hpp>
#include <pnslice/check/portfolio.hpp>
#include <pnslice/check/techniques/bloom.hpp>
#include <pnslice/check/techniques/colour_walks.hpp>
#include <pnslice/check/techniques/coverability.hpp>
#include <pnslice/check/techniques/diagrams.hpp>
#include <pnslice/check/techniques/knowledge.hpp>
#include <pnslice/check/techniques/lassos.hpp>
#include <pnslice/check/techniques/leaps.hpp>
#include <pnslice/check/techniques/probes.hpp>
#include <pnslice/check/techniques/product.hpp>
#include <pnslice/check/techniques/search.hpp>
#include <pnslice/check/techniques/skeleton.hpp>
#include <pnslice/check/techniques/slices.hpp>
#include <pnslice/check/techniques/state_equation.hpp>
#include <pnslice/check/techniques/structure.hpp>
#include <pnslice/check/techniques/unfolding.hpp>
#include <pnslice/check/techniques/walks.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace pnslice {

PNSLICE_API std::vector<any_technique> builtin_techniques() {
  using namespace techniques;
  return {structure{}, lassos{},       product{},
          search{},    probes{},       walks{},
          leaps{},     coverability{}, techniques::state_equation{},
          diagrams{},  bloom{},        colour_walks{},
          skeleton{},  knowledge{},    slices{},
          unfolding{}};
}

namespace detail {

/// One call of portfolio::check_all.
class portfolio_run {
public:
  portfolio_run(const portfolio& tool, const petri_net& net, std::span<const question> questions,
                const limits& bounds, const coloured_net* coloured = nullptr)
      : tool_(tool), net_(net), coloured_(coloured), questions_(questions), bounds_(bounds),
        techniques_(tool.techniques), answers_(questions.size(), unknown{}) {
    if (coloured != nullptr) {
      const bool lacks_plain = std::ranges::all_of(techniques_, &any_technique::takes_colours);
      if (std::ranges::none_of(techniques_, &any_technique::takes_colours))
        techniques_.emplace_back(techniques::unfolding{});
      for (const any_technique& each : builtin_techniques())
        if (lacks_plain && !each.takes_colours())
          techniques_.push_back(each);
    }
    techniques_.emplace_back(splitting{});
  }

  [[nodiscard]] std::vector<answer<verdict>> run() && {
    std::vector<std::size_t> counting;
    std::vector<std::size_t> reading_graph;
    const bool needs_graph = std::ranges::any_of(questions_, needs_whole_graph);
    for (std::size_t i = 0; i < questions_.size(); ++i) {
      if (is_state_space_figure(questions_[i]))
        counting.push_back(i);
      else if (needs_graph && is_behavioural(questions_[i]))
        reading_graph.push_back(i);
      else
        solve({i});
    }
    solve(counting);
    solve(reading_graph);
    for (const std::size_t i : reading_graph)
      if (!answers_[i].known() && has_own_search(std::get<net_property>(questions_[i])))
        solve({i});
    return std::move(answers_);
  }

private:
  static constexpr std::uint64_t first_round = 800'000;
  static constexpr std::uint64_t longest_round = 60'000'000;

  void solve(const std::vector<std::size_t>& positions) {
    if (positions.empty())
      return;
    budget meter(bounds_, tool_.options.work_budget);
    std::vector<question> asked;
    asked.reserve(positions.size());
    for (const std::size_t i : positions)
      asked.push_back(questions_[i]);
    ledger books(meter);
    workshop shop{net_, tool_.options, techniques_, analyses_, meter, books, coloured_};
    attempt all(shop, std::move(asked));
    const answer<bool> ended = within_limits([&] {
      // A structural property costs no more than reading did, so it is given even past the limit.
      if (all.only<net_property>() == nullptr ||
          *all.only<net_property>() >= net_property::siphons || is_behavioural(all.questions()[0]))
        meter.check_limits();
      for (std::uint64_t round = first_round; all.run(round) != job_status::done;
           round = std::min(round + round / 2, longest_round))
        meter.check_limits();
      return true;
    });
    if (!ended.known())
      all.stop(ended.failure());

    for (std::size_t i = 0; i < positions.size(); ++i) {
      answer<verdict>& kept = answers_[positions[i]] = all.result(i);
      if (kept.known()) {
        verdict found = std::move(kept).value();
        found.states = std::max(found.states, meter.states());
        if (!tool_.options.witnesses) {
          found.witness.reset();
          found.cycle.reset();
        } else if (found.witness && all.goal() != nullptr && coloured_ == nullptr) {
          found = all.with_shorter_witness(std::move(found));
        }
        kept = std::move(found);
      }
    }
    if (tool_.on_statistics)
      tool_.on_statistics(shop.books.statistics());
  }

  const portfolio& tool_;
  const petri_net& net_;
  const coloured_net* coloured_;
  std::span<const question> questions_;
  const limits& bounds_;
  std::vector<any_technique> techniques_;
  typed_store analyses_;
  std::vector<answer<verdict>> answers_;
};

} // namespace detail

PNSLICE_API std::vector<answer<verdict>> portfolio::check_all(const petri_net& net,
                                                              std::span<const question> questions,
                                                              const limits& bounds) const {
  return detail::portfolio_run(*this, net, questions, bounds).run();
}

PNSLICE_API std::vector<answer<verdict>>
portfolio::check_coloured(const coloured_net& net, std::span<const question> questions,
                          const limits& bounds) const {
  std::vector<question> asked;
  for (const question& each : questions)
    asked.push_back(detail::over_coloured_nodes(net.shape(), each));
  std::vector<answer<verdict>> answers =
      detail::portfolio_run(*this, net.shape(), asked, bounds, &net).run();
  for (std::size_t i = 0; i < answers.size(); ++i)
    if (answers[i].known() && asked[i].index() != questions[i].index()) {
      verdict found = std::move(answers[i]).value();
      found.witness.reset(); // It shows one operand, and not the property.
      found.bindings.clear();
      found.cycle.reset();
      found.cycle_bindings.clear();
      answers[i] = std::move(found);
    }
  return answers;
}

} // namespace pnslice
