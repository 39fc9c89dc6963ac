// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/check/detail/answer_board.hpp>
#include <pnslice/check/detail/attempt.hpp>
#include <pnslice/check/detail/batch/formula_batch.hpp>
#include <pnslice/check/detail/coloured_questions.hpp>
#include <pnslice/check/detail/rounds.hpp>
#include <pnslice/check/detail/splitting.hpp>
#include <pnslice/check/detail/toolkit.hpp>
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
        tools_(tool, coloured != nullptr),
        analyses_(answer_board::lane_count(tool.options.threads)),
        answers_(questions.size(), unknown{}) {}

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
  void solve(const std::vector<std::size_t>& positions) {
    if (positions.empty())
      return;
    std::vector<question> asked;
    asked.reserve(positions.size());
    for (const std::size_t i : positions)
      asked.push_back(questions_[i]);
    answer_board board(1, static_cast<unsigned>(analyses_.size()), bounds_,
                       [&](task_outcome found) {
                         for (std::size_t i = 0; i < positions.size(); ++i)
                           answers_[positions[i]] = std::move(found.answers[i]);
                         if (tool_.on_statistics)
                           tool_.on_statistics(found.cost);
                       });
    board.run([&](const lane& own) { solve_in(own, asked, board); });
  }

  void solve_in(const lane& own, const std::vector<question>& asked, answer_board& board) {
    const search_options options = tools_.options_for(own);
    budget meter(board.limits_for(own, 0), options.work_budget);
    budget_access::share_memory(meter, own.memory_used);
    ledger books(meter);
    workshop shop{net_,  options, tools_.techniques, analyses_[own.number],
                  meter, books,   coloured_,         own};
    attempt all(shop, asked);
    const answer<bool> ended = within_limits([&] {
      // A structural property costs no more than reading did, so it is given even past the limit.
      if (all.only<net_property>() == nullptr ||
          *all.only<net_property>() >= net_property::siphons || is_behavioural(all.questions()[0]))
        meter.check_limits();
      for (rounds lengths; all.run(lengths.next()) != job_status::done;)
        meter.check_limits();
      return true;
    });
    if (!ended.known())
      all.stop(ended.failure());

    std::vector<answer<verdict>> answers;
    for (std::size_t i = 0; i < asked.size(); ++i) {
      if (answer<verdict>& kept = answers.emplace_back(all.result(i)); kept.known()) {
        verdict found = with_runs_as_asked(std::move(kept).value(), options);
        found.states = std::max(found.states, meter.states());
        if (found.witness && all.goal() != nullptr)
          found = all.with_shorter_witness(std::move(found));
        kept = std::move(found);
      }
    }
    board.post({0, std::move(answers), books.statistics(), std::nullopt});
  }

  const portfolio& tool_;
  const petri_net& net_;
  const coloured_net* coloured_;
  std::span<const question> questions_;
  const limits& bounds_;
  toolkit tools_;
  /// By lane.
  std::vector<typed_store> analyses_;
  std::vector<answer<verdict>> answers_;
};

inline void run_batch(const portfolio& tool, const petri_net& net, const coloured_net* coloured,
                      std::span<const formula> formulas, const limits& bounds,
                      const portfolio::answer_handler& on_answer) {
  const toolkit tools(tool, coloured != nullptr);
  answer_board board(formulas.size(), tool.options.threads, bounds, [&](task_outcome found) {
    if (tool.on_statistics)
      tool.on_statistics(found.cost);
    limits left = bounds;
    left.time = found.time_left;
    on_answer(found.task, std::move(found.answers[0]), left);
  });
  board.run(
      [&](const lane& own) { formula_batch(tools, net, coloured, formulas, own, board).run(); });
}

} // namespace detail

PNSLICE_API void portfolio::check_each(const petri_net& net, std::span<const formula> formulas,
                                       const limits& bounds,
                                       const answer_handler& on_answer) const {
  detail::run_batch(*this, net, nullptr, formulas, bounds, on_answer);
}

PNSLICE_API void portfolio::check_each(const coloured_net& net, std::span<const formula> formulas,
                                       const limits& bounds,
                                       const answer_handler& on_answer) const {
  detail::run_batch(*this, net.shape(), &net, formulas, bounds, on_answer);
}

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
    if (answers[i].known() &&
        asked[i].index() != questions[i].index()) // A run shows only one operand.
      answers[i] = detail::without_runs(std::move(answers[i]).value());
  return answers;
}

} // namespace pnslice
