// SPDX-License-Identifier: BSL-1.0
// The properties of the net and of a slice.
#include "common/checking.hpp"
#include "pn_web/answers.hpp"

#include <pnslice/checking.hpp>
#include <pnslice/workflow/compare.hpp>

#include <condition_variable>
#include <thread>

namespace pn_web {
namespace {

using cli::json;
using pnslice::answer;
using pnslice::verdict;

/// One net's answers, which all have to be found within one time limit.
class property_column {
public:
  property_column(pnslice::model checked, std::span<const pnslice::question> questions)
      : model_(std::move(checked)), questions_(questions),
        answers_(questions.size(), out_of_time()) {}

  [[nodiscard]] const answer<verdict>& operator[](std::size_t i) const { return answers_[i]; }

  /// A short try for each, so that a hard one takes no time from the easy ones.
  void ask_briefly(const pnslice::limits& all) {
    ask(all, *all.time / static_cast<double>(questions_.size() + 1));
  }

  void ask_at_length(const pnslice::limits& all) { ask(all, *all.time); }

private:
  static pnslice::unknown out_of_time() {
    return {pnslice::unknown::cause::time_limit, "the time limit was reached"};
  }

  void ask(const pnslice::limits& all, std::chrono::duration<double> time_for_each) {
    std::vector<std::size_t> open;
    std::vector<pnslice::question> asked;
    for (std::size_t i = 0; i < answers_.size(); ++i) {
      if (!answers_[i].known() &&
          answers_[i].failure().why == pnslice::unknown::cause::time_limit) {
        open.push_back(i);
        asked.push_back(questions_[i]);
      }
    }
    std::stop_source end;
    const std::jthread alarm([&](const std::stop_token& finished) {
      std::mutex unshared;
      std::unique_lock lock(unshared);
      std::condition_variable_any().wait_for(lock, finished, *all.time, [] { return false; });
      end.request_stop();
    });
    auto found =
        check_all(model_, asked,
                  cli::checker_options{}.for_model({time_for_each, all.memory, end.get_token()}));
    for (std::size_t i = 0; i < open.size(); ++i)
      if (found[i].known() || found[i].failure().why != pnslice::unknown::cause::cancelled)
        answers_[open[i]] = std::move(found[i]);
  }

  pnslice::model model_;
  std::span<const pnslice::question> questions_;
  std::vector<answer<verdict>> answers_;
};

} // namespace

std::string compare_properties(const job& asked) {
  asked.model().require_firing_rule();
  std::vector<pnslice::question> questions(pnslice::apt_properties.begin(),
                                           pnslice::apt_properties.end());
  questions.emplace_back(pnslice::net_property::deadlock_free);
  const pnslice::model sliced = asked.model().part(asked.slice());
  property_column before(asked.model(), questions);
  property_column own(sliced, questions);
  const bool is_whole = asked.slice() == whole(asked.net());
  if (!is_whole)
    own.ask_briefly(asked.limits(0.3));
  before.ask_briefly(asked.limits(0.4));
  if (!is_whole)
    own.ask_at_length(asked.limits(0.45));
  before.ask_at_length(asked.limits(0.85));
  const property_column& after = is_whole ? before : own;

  const auto shown = [](const pnslice::petri_net& net, const answer<verdict>& side) {
    return side.known() ? json(format_value(net, side.value().value, "yes", "no")) : json();
  };
  std::vector<json> rows;
  for (std::size_t i = 0; i < questions.size(); ++i) {
    const pnslice::finding found =
        compare_answers(asked.net(), before[i], sliced.bare_net(), after[i]);
    rows.push_back(
        json::object({{"property", property_name(std::get<pnslice::net_property>(questions[i]))},
                      {"status", status_name(found.status)},
                      {"net", shown(asked.net(), found.before)},
                      {"slice", shown(sliced.bare_net(), found.after)},
                      {"reason", found.reason},
                      {"warnings", json::array(asked.model().firing_warnings())}}));
  }
  return json::array(rows).text();
}

} // namespace pn_web
