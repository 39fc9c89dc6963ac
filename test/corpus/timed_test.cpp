// SPDX-License-Identifier: BSL-1.0
// The published counts and verdicts of Tina's and TAPAAL's examples.
#include "support/catch.hpp"
#include "support/checking.hpp"
#include "support/files.hpp"

#include <pnslice/checking.hpp>

namespace timed_corpus {
using namespace pnslice;

namespace {

/// The columns are the file, its parameters, the measure, the formula and the value.
void check_reference(const std::vector<std::string>& row) {
  read_options reading;
  check_options checking{.run = true};
  for (const std::string_view setting : detail::split(row[1], ',')) {
    const std::vector<std::string_view> sides = detail::split(setting, '=');
    if (sides[0] == "extra_tokens")
      checking.extra_tokens = detail::parse_number<token_count>(sides.at(1));
    else if (sides[0] != "query" && !setting.empty())
      reading.parameters.emplace(sides[0], sides.at(1));
  }
  if (detail::contains(row.back(), "Needs a token bound"))
    checking.extra_tokens = 3;
  const model net = open_model(test::corpus_dir / "timed" / row[0], reading);
  question asked = row[2].starts_with("edges") ? examination::transitions : examination::states;
  if (!row[3].empty())
    asked = parse_formula(net, row[2].starts_with("time of") ? "EARLIEST(" + row[3].substr(2) + ')'
                                                             : row[3]);
  CHECK(detail::in_lower_case(test::text_of(check(net, asked, checking))) == row[4]);
}

std::size_t check_references(bool of_the_largest) {
  std::size_t count = 0;
  for (const std::vector<std::string>& row : test::table(test::corpus_dir / "timed/references.tsv"))
    if ((row[0] == "tina/plant.net") == of_the_largest && !row[2].starts_with("sound") &&
        !row[2].starts_with("mean")) {
      CAPTURE(row[0], row[1], row[2]);
      check_reference(row);
      ++count;
    }
  return count;
}

} // namespace

TEST_CASE("timed nets have their published class counts, verdicts and fastest times") {
  CHECK(check_references(false) > 20);
}

TEST_CASE("the largest time Petri net has its published class counts", "[large]") {
  CHECK(check_references(true) == 2);
}

} // namespace timed_corpus
