// SPDX-License-Identifier: BSL-1.0
#include "pn_check/junit.hpp"

#include <pnslice/core/detail/text.hpp>
#include <pnslice/io/detail/xml/xml_escape.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace pn_check {
namespace {

std::string as_xml(std::string_view text) {
  const std::string line = pnslice::detail::one_line(text);
  std::string safe;
  for (const char c : line)
    safe += static_cast<unsigned char>(c) < 0x80U
                ? std::string(1, c)
                : fmt::format("%{:02X}", static_cast<unsigned char>(c));
  return pnslice::detail::xml_escape(pnslice::detail::xml_can_hold(line) ? line : safe);
}

std::string xml_lines(std::span<const std::string> lines) {
  std::string text;
  for (const std::string& each : lines)
    text += as_xml(each) + '\n';
  return text;
}

} // namespace

std::size_t test_tally::count(test_case::status wanted) const {
  return static_cast<std::size_t>(std::ranges::count_if(
      cases_, [&](const auto& each) { return each.second.outcome == wanted; }));
}

int test_tally::exit_code() const {
  constexpr std::array codes{0, 0, 4, 3, 2};
  auto gravest = test_case::status::passed;
  for (const auto& each : cases_)
    gravest = std::max(gravest, each.second.outcome);
  return codes.at(static_cast<std::size_t>(gravest));
}

std::string test_tally::as_junit(const std::string& suite,
                                 std::span<const std::string> warnings) const {
  using enum test_case::status;
  constexpr std::array elements{"", "skipped", "error", "failure", "error"};
  std::string text = fmt::format(
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n"
      "<testsuite name=\"{}\" tests=\"{}\" failures=\"{}\" errors=\"{}\" skipped=\"{}\">\n",
      as_xml(suite), cases_.size(), count(failed), count(expected_but_unknown) + count(unreadable),
      count(unknown));
  for (const auto& [position, each] : cases_) {
    text += fmt::format(R"(<testcase classname="{}" name="{}">)", as_xml(suite), as_xml(each.name));
    text += each.outcome == passed
                ? fmt::format("<system-out>{}\n{}</system-out>", as_xml(each.message),
                              xml_lines(each.details))
                : fmt::format("<{0} message=\"{1}\">{2}</{0}>",
                              elements.at(static_cast<std::size_t>(each.outcome)),
                              as_xml(each.message), xml_lines(each.details));
    text += "</testcase>\n";
  }
  return text + "<system-err>" + xml_lines(warnings) +
         "</system-err>\n</testsuite>\n</testsuites>\n";
}

} // namespace pn_check
