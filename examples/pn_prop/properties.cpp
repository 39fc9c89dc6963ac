// SPDX-License-Identifier: BSL-1.0
#include "pn_prop/properties.hpp"

#include "common/signals.hpp"
#include "pn_prop/report.hpp"

#include <pnslice/check/portfolio.hpp>
#include <pnslice/workflow/compare.hpp>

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

std::vector<named_question> questions_of(const request& asked, const petri_net& net) {
  if (asked.properties) {
    const auto parsed = parse_property_list(net, *asked.properties);
    cli::warn_all(parsed.warnings);
    return parsed.questions;
  }
  std::vector<named_question> all;
  all.reserve(pnslice::apt_properties.size());
  for (const pnslice::net_property property : pnslice::apt_properties)
    all.push_back({std::string(property_name(property)), property});
  return all;
}

/// A net to compare, which is unfolded if it is coloured.
struct compared_net {
  explicit compared_net(const cli::net_source& source) : input(source.read_any()) {
    if (input.coloured)
      input.file.net = source.unfold(*input.coloured, {.merge_symmetric = false}).net;
  }

  /// Some properties count all colours of a node together, which the unfolding cannot tell.
  [[nodiscard]] pnslice::answer<verdict>
  as_for_one_net(const request& asked, const pnslice::question& property,
                 const pnslice::answer<verdict>& of_unfolding,
                 const pnslice::limits& bounds) const {
    using enum pnslice::net_property;
    for (const pnslice::question each : {safe, simply_live, strongly_live})
      if (input.coloured && property == each)
        return asked.checkers.make_for(*input.coloured)
            .check(input.coloured->shape(), property, bounds);
    return of_unfolding;
  }

  cli::any_net input;
};

std::string list_text(const std::vector<std::string>& names) {
  return names.empty() ? "None"
                       : pnslice::detail::one_line(fmt::format("{}", fmt::join(names, ", ")));
}

} // namespace

void examine(const request& asked) {
  constexpr std::chrono::seconds patience(1);
  pnslice::any_checker tool = asked.checkers.make();
  const cli::any_net input = asked.source.read_any();
  const petri_net& net = input.file.net;
  if (input.coloured)
    tool = asked.checkers.make_for(*input.coloured);
  const std::vector<named_question> named = questions_of(asked, net);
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
  const auto add = [&](std::size_t i, const pnslice::answer<verdict>& found) { out.add(i, found); };
  if (asked.checkers.is_builtin_alone()) {
    const pnslice::portfolio builtin = asked.checkers.builtin();
    return out.finish(
        input.coloured ? builtin.check_coloured(*input.coloured, questions, watched.limits(), add)
                       : builtin.check_all(net, questions, watched.limits(), add));
  }
  const auto answers = tool.check_all(net, questions, watched.limits());
  for (std::size_t i = 0; i < answers.size(); ++i)
    add(i, answers[i]);
  out.finish(answers);
}

void compare(const request& asked) {
  const pnslice::any_checker tool = asked.checkers.make();
  compared_net first(asked.source);
  compared_net second(asked.source.other(*asked.other_path));
  const petri_net& net = first.input.file.net;
  const petri_net& other = second.input.file.net;
  std::vector<named_question> questions;
  try {
    questions = questions_of(asked, net);
  } catch (const pnslice::parse_error& failure) { // The slice may have been given first.
    if (pnslice::detail::contains(failure.cause(), "is ambiguous"))
      throw;
    std::swap(first, second);
    questions = questions_of(asked, net);
  }
  const cli::interruptible watched(asked.limits.limits());
  auto findings = pnslice::net_comparer(tool, net, cli::without_names(questions), watched.limits())
                      .compare(other);
  for (std::size_t i = 0; i < questions.size() && (first.input.coloured || second.input.coloured);
       ++i) {
    const pnslice::question& property = questions[i].question;
    findings[i] = compare_answers(
        net, first.as_for_one_net(asked, property, findings[i].before, watched.limits()), other,
        second.as_for_one_net(asked, property, findings[i].after, watched.limits()));
  }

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
    cli::add_warnings(members, cli::given_warnings());
    return cli::print(json::object(members).text() + '\n');
  }
  if (asked.properties)
    return cli::print(result ? fmt::format("{}\n", *result) : "unknown\n");
  cli::print(fmt::format("Preserved properties:\n{}\n\nChanged properties:\n{}\n",
                         all ? "All" : list_text(preserved), list_text(changed)));
  if (!unknown.empty())
    cli::print(fmt::format("\nUnknown properties:\n{}\n", list_text(unknown)));
}

} // namespace pn_prop
