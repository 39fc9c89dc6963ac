// SPDX-License-Identifier: BSL-1.0
#include "support/catch.hpp"
#include "support/checking.hpp"
#include "support/fake_tools.hpp"

#include <pnslice/workflow/compare.hpp>

#include <fmt/ranges.h>

#include <map>
#include <set>

using namespace pnslice;
using test::mentions;

namespace {

/// As the corpus writes a value.
std::string recorded_form(const petri_net& net, const answer<verdict>& found) {
  if (const bool* holds = std::get_if<bool>(&found.value().value))
    return *holds ? "Yes" : "No";
  const auto* sets = std::get_if<std::vector<place_set>>(&found.value().value);
  if (sets == nullptr)
    return test::text_of(found);
  std::set<std::string> all;
  for (const place_set& each : *sets) {
    std::set<std::string_view> ids;
    for (const place_id p : each)
      ids.insert(net.id(p));
    all.insert(fmt::format("{}", fmt::join(ids, ",")));
  }
  return fmt::format("{}", fmt::join(all, ";"));
}

/// A tool that does what the recorded one did, with the nodes under our generated names.
std::string replaying(const test::scratch& folder, const std::string& recording) {
  return fake_tool(folder, "from='" + (test::corpus_dir / "transcripts" / recording).string() + R"('
      [ -f "$from/result.json" ] && sed 's/\["t"\]/["t0"]/' "$from/result.json" > result.json
      sed '/^minimal/{s/{a/{p0/;s/{d/{p3/;s/ b}/ p1}/}' "$from/stdout.txt"; cat "$from/stderr.txt" >&2
      exit $(cat "$from/exit_code.txt"))");
}

} // namespace

TEST_CASE("every recorded answer of APT matches, and so does every omission") {
  std::map<std::string, std::map<std::string, std::string>> expected;
  for (const auto& row : test::table(test::corpus_dir / "properties/expected.tsv"))
    expected[row[0]][row[1]] = row[2];
  REQUIRE(expected.size() == 105);
  for (const auto& [file, values] : expected) {
    const petri_net net = test::load(test::corpus_dir / file).net;
    std::vector<question> questions(apt_properties.begin(), apt_properties.end());
    if (values.contains("siphons"))
      questions.insert(questions.end(), {net_property::siphons, net_property::traps});
    const auto answers = test::embedded().check_all(net, questions);
    std::map<std::string, std::string> ours;
    for (std::size_t i = 0; i < questions.size(); ++i)
      if (!std::holds_alternative<not_applicable>(answers[i].value().value))
        ours.emplace(property_name(std::get<net_property>(questions[i])),
                     recorded_form(net, answers[i]));
    INFO(file);
    CHECK(fmt::format("{}", ours) == fmt::format("{}", values));
  }
}

TEST_CASE("the pitfalls of checking hold") {
  const auto pitfall = [](const std::string& name) {
    return test::load(test::corpus_dir / "pitfalls" / (name + ".pnml")).net;
  };
  const auto compared = [&](const std::string& first, const std::string& second,
                            const char* property) {
    const petri_net net = pitfall(first);
    return net_comparer(test::embedded(), net,
                        {parse_property_list(net, property).questions[0].question})
        .compare(pitfall(second))[0]
        .status;
  };
  CHECK(compared("live", "dead", "lola:EF DEADLOCK") == comparison_status::changed);
  CHECK(compared("unb", "live", "bounded") == comparison_status::changed);
  CHECK(test::text_of(test::embedded().check(pitfall("unb"), net_property::bounded)) == "FALSE");
  for (const char* name : {"named", "unnamed"})
    CHECK(test::text_of(test::embedded().check(pitfall(name), net_property::persistent)) ==
          "FALSE");
  for (const auto shrink : {test::first::nothing, test::first::slice, test::first::reduce})
    CHECK(test::text_of(test::check(test::embedded(), pitfall("weight"),
                                    parse_formula(pitfall("weight"), "EF q > 0"), shrink)) ==
          "FALSE");
}

TEST_CASE("the wrappers understand the recorded runs of LoLA and APT") {
  const test::scratch folder;
  const petri_net net = test::make_net("p=1 q r s; t: p -> q");
  const auto lola_says = [&](const std::string& recording, const char* text = "EF q > 0") {
    return test::lola(replaying(folder, "lola/" + recording)).check(net, parse_formula(net, text));
  };
  CHECK(lola_says("true").value().witness == firing_sequence{transition_id{0}});
  CHECK(test::text_of(lola_says("true")) == "TRUE");
  CHECK(test::text_of(lola_says("false")) == "FALSE");
  CHECK(test::text_of(lola_says("bound", "MAX(p + q)")) == "1");
  for (const char* recording :
       {"unknown", "time_limit", "marking_limit", "net_syntax_error", "unknown_place"})
    CHECK(lola_says(recording).failure().why == unknown::cause::tool_failed);
  CHECK(lola_says("ctl_star_refused").failure().why == unknown::cause::unsupported);
  CHECK_THAT(lola_says("ltl_wrong_answer").failure().reason, mentions("LTL"));

  const auto apt_says = [&](const std::string& recording, net_property property) {
    const std::string program = replaying(folder, "apt/" + recording);
    const auto found = test::apt(program, program).check(net, property);
    return found.known() ? recorded_form(net, found) : test::text_of(found);
  };
  CHECK(apt_says("bounded", net_property::bounded) == "Yes");
  CHECK(apt_says("unbounded", net_property::num_arcs) == "3");
  CHECK(apt_says("unbounded", net_property::reversible) == "undefined");
  CHECK(apt_says("non_plain", net_property::free_choice) == "undefined");
  CHECK(apt_says("traps", net_property::traps) == "p,q;s");
  CHECK(apt_says("siphons_none", net_property::siphons).empty());
  CHECK_THAT(apt_says("parse_error", net_property::plain),
             mentions("exit code 2") && mentions("Can't parse"));
}

TEST_CASE("the structural properties of the large nets are known whatever the limits", "[large]") {
  using enum net_property;
  const std::vector<question> questions{
      num_labels,         pure,        free_choice,      conflict_free,
      strongly_connected, homogeneous, asymmetric_choice};
  for (const std::string& name : test::listing(test::unpacked_dir / "large"))
    for (const auto& found : test::embedded().check_all(
             test::load(test::unpacked_dir / "large" / name).net, questions, {.memory = 0}))
      CHECK(found.known());
}
