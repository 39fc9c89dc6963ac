// SPDX-License-Identifier: BSL-1.0
// Evidence that can be worked out by hand.
#include "support/catch.hpp"

#include <pnslice/evidence/verify.hpp>
#include <pnslice/model/model_formulas.hpp>
#include <pnslice/workflow/certify.hpp>

using namespace pnslice;
using test::mentions;

namespace {

evidence_subject tina_subject(const std::string& text) {
  return evidence_subject(model(text, "n.net"));
}

std::string evidence_for(const std::string& net, const std::string& formula_text) {
  const evidence_subject subject = tina_subject(net);
  const formula f = parse_formula(subject.source(), formula_text);
  const stored_answer made = certify(subject, {"f", f}, check(subject.source(), f, {.run = true}));
  return format_evidence(subject, {&made, 1});
}

std::string judgement(const std::string& net, const std::string& file) {
  const evidence_subject subject = tina_subject(net);
  const verification found = verify(subject, parse_evidence(subject, file).at(0));
  return std::array{"valid", "invalid: ", "none"}.at(static_cast<std::size_t>(found.status)) +
         found.reason;
}

/// Without a checksum, as another tool may write it.
std::string typed_evidence(const std::string& claim, const std::string& shown) {
  return R"({"format": "pnslice evidence", "version": 1, "answers": [{"id": "f", )" + claim +
         R"(, "evidence": )" + shown + "}]}";
}

} // namespace

TEST_CASE("siphons, traps and capacities become lemmas") {
  CHECK_THAT(evidence_for("tr t a -> a b", "EF b > 0"), mentions(R"("dead": "t")"));
  CHECK_THAT(evidence_for("tr t p?-3 -> p", "AG p <= 3"),
             mentions(R"({"sum": {"p": 1}, "at_most": 3})"));
  CHECK_THAT(evidence_for("pl a (1) tr more a -> a*2 tr less a*2 -> a", "AG a > 0"),
             mentions(R"({"sum": {"a": -1}, "at_most": -1})"));
}

TEST_CASE("what the state equation cannot refute gets the markings of a core") {
  const std::string net =
      "pl a (1) pl s (1) tr t a -> b*2 tr u b*2 -> a tr v b*3 -> b*3 c tr w s -> s log";
  const std::string parity = "pl a (9) pl s (1) tr t a*2 -> tr w s -> s log";
  CHECK(judgement(net, evidence_for(net, "EF c > 0")) == "valid");
  CHECK_THAT(evidence_for(parity, "AG a != 4"),
             mentions(R"("places": [{"exactly": "a"}], "rows": ["0=9", )"));
}

TEST_CASE("evidence does not depend on the order of a file's nodes") {
  const std::string file =
      evidence_for("pl a (1) pl s (1) tr t a s -> b tr u b -> a s", "AG NOT DEADLOCK");
  CHECK(judgement("pl b pl s (1) pl a (1) tr u b -> a s tr t s a -> b", file) == "valid");
}

TEST_CASE("a cycle that adds tokens must keep its guards and the formula's atoms for ever") {
  const std::string claim = R"x("formula": "F G p < 5", "verdict": false)x";
  const std::string never_less = R"x("formula": "F p > 5", "verdict": false)x";
  const std::string loop = R"({"run": ["t", "t", "t", "t", "t"], "cycle": ["t"]})";
  CHECK(judgement("tr t -> p", typed_evidence(claim, loop)) == "valid");
  CHECK_THAT(judgement("tr t p?-9 -> p", typed_evidence(claim, loop)), mentions("in every round"));
  CHECK_THAT(judgement("tr t -> p", typed_evidence(never_less, R"({"run": [], "cycle": ["t"]})")),
             mentions("does not show"));
  CHECK_THAT(
      judgement("pl p (9) tr t p ->", typed_evidence(claim, R"({"run": [], "cycle": ["t"]})")),
      mentions("does not give back"));
}

TEST_CASE("evidence for a bare net says nothing about a model with features") {
  const std::string net = "pl p (1) tr slow p -> late tr fast p -> done";
  CHECK_THAT(judgement(net + " pr fast > slow", evidence_for(net, "EF late > 0")),
             mentions("invalid") && mentions("priorit"));
}

TEST_CASE("numbers past the limits are refused, and never wrap round") {
  const std::string claim = R"x("formula": "AG p <= 0", "verdict": true)x";
  for (const std::string sum :
       {R"({"p": 4294967297}, "at_most": 0)", R"({"p": -2147483648}, "at_most": 0)",
        R"({"p": 1}, "at_most": 340282366920938463463374607431768211456)"})
    CHECK_THAT(
        judgement("pl p (1)",
                  typed_evidence(claim, R"({"proof": {"lemmas": [{"sum": )" + sum +
                                            R"(}], "direct": [{"add": {"h0": 1, "l0": 1}}]}})")),
        mentions("invalid"));
  CHECK_THAT(
      judgement("pl p (18446744073709551615) tr t -> p",
                typed_evidence(R"x("formula": "EF p = 0", "verdict": true)x", R"({"run": ["t"]})")),
      mentions("invalid"));
}

TEST_CASE("a file that is no evidence, or a later version, is refused") {
  const evidence_subject subject = tina_subject("pl p");
  CHECK_THROWS_WITH(parse_evidence(subject, "{}"), mentions("no evidence file"));
  CHECK_THROWS_WITH(
      parse_evidence(subject, R"({"format": "pnslice evidence", "version": 2, "answers": []})"),
      mentions("upgrade"));
  CHECK_THROWS_WITH(parse_evidence(subject, std::string(100000, '[')),
                    mentions("nested too deeply"));
}

TEST_CASE("a run is mended round a step that is new, and past one that is gone") {
  const std::string file = evidence_for("pl a (1) tr t a -> b tr u b -> c tr v c -> d", "EF d > 0");
  const evidence_subject subject =
      tina_subject("pl a (1) tr t a -> b tr x b -> y tr z y -> c tr v c -> d");
  stored_answer stored = parse_evidence(subject, file).at(0);
  const verdict kept = reuse(subject, stored).value();
  CHECK(kept.techniques == "EVIDENCE MENDED_RUN");
  CHECK(kept.witness == parse_sequence(subject.net(), "t,x,z,v"));
}
