// SPDX-License-Identifier: BSL-1.0
#include "support/catch.hpp"
#include "support/files.hpp"
#include "support/model.hpp"
#include "support/own_files.hpp"

#include <pnslice/core/detail/text.hpp>

#include <map>

using namespace pnslice;
using test::mentions;

TEST_CASE("files saved by real tools are read or refused as recorded") {
  const std::map<std::string, std::string> causes{
      {"several-nets", "several nets"}, {"cyclic-reference", "several nets"},
      {"coloured", "coloured"},         {"timed", "timed"},
      {"subprocess", "subprocess"},     {"reset-arc", "reset arcs"},
      {"data-guard", "data nets"},      {"other-format", "GreatSPN"},
      {"not-a-net", "not a net"}};
  const auto rows = test::table(test::corpus_dir / "dialects/expected.tsv");
  REQUIRE(rows.size() == 50);
  for (const auto& row : rows) {
    CAPTURE(row[0]);
    const auto path = test::corpus_dir / "dialects" / row[0];
    if (row[4] != "read") {
      CHECK_THROWS_WITH(test::parse(test::contents(path)),
                        mentions(causes.at(row[4].substr(row[4].find(':') + 1))));
      continue;
    }
    const net_file file = test::load(path);
    const petri_net& net = file.net;
    token_count arcs = 0;
    token_count weights = 0;
    token_count tokens = 0;
    for (auto [at, end] = edges(net); at != end; ++at) {
      arcs += net.is_inhibitor(*at) ? 0U : 1U;
      weights += net.is_inhibitor(*at) ? 0 : net.weight(*at);
    }
    for (const place_id p : places(net))
      tokens += net.initial_tokens(p);
    const auto column = [&](std::size_t number) { return std::stoull(row[number]); };
    CHECK(net.place_count() == column(5));
    CHECK(net.transition_count() == column(6));
    CHECK(arcs == column(7));
    CHECK((column(12) == 0 ? net.arc_count() - arcs == column(8)
                           : net.arc_count() - arcs > column(8)));
    CHECK(tokens == column(10));
    CHECK(weights == column(11));
    const bool drops_something = detail::contains(row[13], "GSPN") ||
                                 detail::contains(row[0], "stochastic") ||
                                 detail::contains(row[0], "syntax_full");
    CAPTURE(file.warnings);
    CHECK(file.warnings.empty() != drops_something);
  }
}

TEST_CASE("slices of files saved by real tools come back as those files") {
  std::size_t sliced = 0;
  for (const auto& row : test::table(test::corpus_dir / "dialects/expected.tsv")) {
    if (!detail::is_one_of(row[4], "read", "refuse:timed", "refuse:reset-arc"))
      continue;
    CAPTURE(row[0]);
    test::check_own_file_slices(test::contents(test::corpus_dir / "dialects" / row[0]));
    ++sliced;
  }
  CHECK(sliced == 40);
}

TEST_CASE("the pitfalls survive every format") {
  const auto names = test::listing(test::corpus_dir / "pitfalls");
  REQUIRE(names.size() == 12);
  for (const std::string& name : names) {
    const petri_net net = test::load(test::corpus_dir / "pitfalls" / name).net;
    for (const net_format format : all_formats) {
      if (format == net_format::pep) // It has no weights.
        continue;
      CAPTURE(name, format_name(format));
      const petri_net back = test::parse(test::format(net, format)).net;
      CHECK(test::describe(back) == test::describe(net));
      for (const transition_id t : transitions(net))
        CHECK(back.label(t) == net.label(t));
    }
  }
  CHECK(test::describe(test::load(test::corpus_dir / "pitfalls/weight.pnml").net) ==
        "p=1 q; t: 2*p -> q");
  CHECK(test::load(test::corpus_dir / "pitfalls/amp.pnml").net.name(transition_id{0}) == "a < b");
}
