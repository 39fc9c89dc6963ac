// SPDX-License-Identifier: BSL-1.0
#include "common/json.hpp"
#include "pn_tools/commands.hpp"

#include <pnslice/workflow/diff.hpp>

#include <array>

namespace pn_tools {
namespace {

using pnslice::net_difference;

struct subject_texts {
  std::string_view key;
  std::string_view words;
  /// What the number is, if the value is one.
  std::string_view unit{};

  static subject_texts of(const net_difference& found) {
    constexpr auto all = std::to_array<subject_texts>({{"place", "place", "tokens"},
                                                       {"transition", "transition"},
                                                       {"arc", "arc", "weight"},
                                                       {"inhibitor_arc", "inhibitor arc", "weight"},
                                                       {"reset_arc", "reset arc"},
                                                       {"capacity", "capacity of", "tokens"},
                                                       {"priority", "transitions below"},
                                                       {"note", "note on"},
                                                       {"final_marking", "final marking"},
                                                       {"parameter", "parameter"}});
    return all.at(static_cast<std::size_t>(found.what));
  }
};

std::string line_for(const net_difference& found) {
  const auto texts = subject_texts::of(found);
  std::string line = fmt::format("{} {} {}", found.before ? (found.after ? '~' : '-') : '+',
                                 texts.words, found.from);
  if (!found.to.empty())
    line += " -> " + found.to;
  const std::string value = found.before && found.after
                                ? *found.before + " => " + *found.after
                                : found.before.value_or(found.after.value_or(""));
  if (!value.empty())
    line += fmt::format(": {}{}{}", texts.unit, texts.unit.empty() ? "" : " ", value);
  return pnslice::detail::one_line(line) + '\n';
}

cli::json difference_json(const net_difference& found) {
  const auto texts = subject_texts::of(found);
  std::vector<cli::json::member> members{
      {"change", found.before ? (found.after ? "changed" : "removed") : "added"},
      {"kind", texts.key}};
  members.emplace_back(found.to.empty() ? "id" : "source", found.from);
  if (!found.to.empty())
    members.emplace_back("target", found.to);
  for (const auto& [key, value] :
       {std::pair("before", found.before), std::pair("after", found.after)})
    if (value && !value->empty())
      members.emplace_back(
          key, texts.unit.empty()
                   ? cli::json(*value)
                   : cli::json(pnslice::detail::parse_number<pnslice::token_count>(*value)));
  return cli::json::object(members);
}

} // namespace

void diff(const diff_request& asked) {
  if (asked.source.is_stdin() && asked.other_path == "-")
    throw pnslice::input_error("only one of the two nets can come from stdin");
  const pnslice::model before = asked.source.open();
  cli::net_source second = asked.source.other(asked.other_path);
  second.net_id = asked.source.net_id;
  const pnslice::model after = second.open();
  const auto differences =
      pnslice::diff(before.bare_net(), after.bare_net(), before.features(), after.features());
  if (asked.json)
    return cli::print(
        cli::with_warnings({{"equal", differences.empty()},
                            {"differences", cli::json::array(differences, difference_json)}})
            .text() +
        '\n');
  std::string text;
  for (const net_difference& each : differences)
    text += line_for(each);
  cli::print(text);
}

} // namespace pn_tools
