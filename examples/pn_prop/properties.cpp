// SPDX-License-Identifier: BSL-1.0
#include "pn_prop/properties.hpp"

#include "common/signals.hpp"
#include "pn_prop/report.hpp"

#include <pnslice/checking.hpp>
#include <pnslice/workflow/compare.hpp>
#include <pnslice/workflow/compare_models.hpp>

#include <fmt/ranges.h>

#include <chrono>
#include <map>

namespace pn_prop {
namespace {

using cli::json;
using pnslice::comparison_status;
using pnslice::named_question;
using pnslice::petri_net;
using pnslice::verdict;

std::vector<named_question> questions_of(const request& asked, const pnslice::model& input,
                                         const petri_net& net) {
  if (asked.properties) {
    const auto parsed = parse_property_list(net, *asked.properties, constants_of(input));
    cli::warn_all(parsed.warnings);
    return parsed.questions;
  }
  std::vector<named_question> all;
  all.reserve(pnslice::apt_properties.size());
  for (const pnslice::net_property property : pnslice::apt_properties)
    all.push_back({std::string(property_name(property)), property});
  return all;
}

std::string list_text(const std::vector<std::string>& names) {
  return names.empty() ? "None"
                       : pnslice::detail::one_line(fmt::format("{}", fmt::join(names, ", ")));
}

} // namespace

void examine(const request& asked) {
  constexpr std::chrono::seconds patience(1);
  pnslice::check_options options = asked.checkers.for_model(asked.limits.limits());
  options.run = asked.witness;
  const pnslice::model input = asked.source.open_to_fire();
  const std::vector<named_question> named = questions_of(asked, input, input.bare_net());
  const std::vector<pnslice::question> questions = cli::without_names(named);
  report out(asked, input, named);

  pnslice::limits bounds = asked.limits.limits();
  bounds.on_progress = [&, show = bounds.on_progress,
                        start = std::chrono::steady_clock::now()](const pnslice::progress& now) {
    if (std::chrono::steady_clock::now() - start > patience)
      out.stop_waiting();
    if (show)
      show(now);
  };
  const cli::interruptible watched(bounds);
  options.stop = watched.limits().stop;
  options.on_progress = watched.limits().on_progress;
  std::vector<pnslice::answer<verdict>> answers(questions.size(), pnslice::unknown{});
  check_each(input, questions, options, [&](std::size_t i, pnslice::answer<verdict> found) {
    out.add(i, answers[i] = std::move(found));
  });
  out.finish(answers);
}

void compare(const request& asked) {
  pnslice::check_options options = asked.checkers.for_model(asked.limits.limits());
  pnslice::compared_model first(asked.source.open_to_fire(), options.bounds());
  pnslice::compared_model second(asked.source.other(*asked.other_path).open_to_fire(),
                                 options.bounds());
  std::vector<named_question> questions;
  try {
    questions = questions_of(asked, first.whole, first.net);
  } catch (const pnslice::parse_error& failure) { // The slice may have been given first.
    if (pnslice::detail::contains(failure.cause(), "is ambiguous"))
      throw;
    std::swap(first, second);
    questions = questions_of(asked, first.whole, first.net);
  }
  const cli::interruptible watched(asked.limits.limits());
  options.stop = watched.limits().stop;
  options.on_progress = watched.limits().on_progress;
  const auto findings = compare_models(first, second, cli::without_names(questions), options);

  std::map<comparison_status, std::vector<std::string>> names;
  reason_log reasons;
  for (std::size_t i = 0; i < questions.size(); ++i) {
    if (!asked.properties && is_omitted(findings[i].before) && is_omitted(findings[i].after))
      continue;
    names[findings[i].status].push_back(questions[i].name);
    if (findings[i].status == comparison_status::unknown)
      reasons.add(questions[i].name, findings[i].reason);
  }
  reasons.warn();
  const auto& preserved = names[comparison_status::preserved];
  const auto& changed = names[comparison_status::changed];
  const auto& unknown = names[comparison_status::unknown];
  const bool all = changed.empty() && unknown.empty();
  const std::optional<bool> result =
      changed.empty() && !unknown.empty() ? std::nullopt : std::optional(all);
  if (asked.json) {
    std::vector<json::member> members{{"result", result},
                                      {"preserved", json::array(preserved)},
                                      {"changed", json::array(changed)},
                                      {"unknown", json::array(unknown)}};
    return cli::print(cli::with_warnings(members).text() + '\n');
  }
  if (asked.properties)
    return cli::print(result ? fmt::format("{}\n", *result) : "unknown\n");
  cli::print(fmt::format("Preserved properties:\n{}\n\nChanged properties:\n{}\n",
                         all ? "All" : list_text(preserved), list_text(changed)));
  if (!unknown.empty())
    cli::print(fmt::format("\nUnknown properties:\n{}\n", list_text(unknown)));
}

} // namespace pn_prop
