// SPDX-License-Identifier: BSL-1.0
// Evidence for random nets, whole and damaged, judged by brute force and by z3.
#include "support/catch.hpp"
#include "support/coloured_model.hpp"
#include "support/files.hpp"
#include "support/random_task.hpp"

#include <pnslice/evidence/verify.hpp>
#include <pnslice/logic/text.hpp>
#include <pnslice/workflow/certify.hpp>

#include <fmt/format.h>

#include <map>

using namespace pnslice;

namespace {

evidence_subject subject_of(const test::model& net) {
  return evidence_subject(model(test::format(test::to_net(net))));
}

/// A net, a formula of any class, and its answer with evidence if that was found.
struct certified_task {
  test::model net;
  formula asked;
  bool is_ltl;
  stored_answer stored;

  /// Nothing if the net has too many states.
  [[nodiscard]] std::optional<std::string> truth_in(const test::model& other,
                                                    const formula& f) const {
    if (!is_ltl)
      return test::naive_answer(other, f);
    const auto graph = test::explore(other);
    if (!graph)
      return std::nullopt;
    return test::holds_on_all_runs(other, *graph, f) ? "TRUE" : "FALSE";
  }
};

std::optional<certified_task> certified(unsigned seed) {
  const std::optional<test::random_task> task = test::make_task(seed);
  if (!task)
    return std::nullopt;
  test::dice roll(seed);
  const bool is_ltl = seed % 6 == 4;
  const formula f = is_ltl ? test::random_ltl(roll, task->net) : task->formula;
  const evidence_subject subject = subject_of(task->net);
  return {{task->net, f, is_ltl,
           certify(subject, {"f", f}, check(subject.source(), f, {.run = true}))}};
}

std::string claim_in(const stored_answer& stored) {
  if (const bool* const truth = std::get_if<bool>(&stored.value.value()))
    return *truth ? "TRUE" : "FALSE";
  return fmt::format("{}", std::get<wide_int>(*stored.value));
}

bool is_valid(const evidence_subject& subject, const stored_answer& stored) {
  return verify(subject, stored).status == evidence_status::valid;
}

test::model with_an_edit(test::model net, test::dice& roll) {
  const std::size_t p = roll.below(net.places());
  const std::size_t t = roll.below(net.transitions());
  token_count& count =
      *std::array{&net.initial[p], &net.input[t][p], &net.output[t][p], &net.inhibitor[t][p]}.at(
          roll.below(4));
  count = (count + roll.between(1, 2)) % 3;
  return net;
}

/// All reachable markings, by brute force.
marking_list all_markings_of(const test::model& net) {
  marking_list listed;
  for (std::size_t p = 0; p < net.places(); ++p)
    listed.places.emplace_back(detail::to_id<place_id>(p), marking_list::meaning::exactly);
  const test::state_graph graph = test::explore(net).value();
  for (const marking& tokens : graph.states) {
    marking_list::row& row = listed.markings.emplace_back();
    for (std::uint32_t p = 0; p < tokens.size(); ++p)
      if (tokens[p] != 0)
        row.emplace_back(p, tokens[p]);
  }
  return listed;
}

/// Changes evidence a little, at random.
class evidence_spoiler {
public:
  evidence_spoiler(test::dice& roll, const test::model& net) : roll_(roll), net_(net) {}

  void spoil(evidence& shown) {
    if (shown.steps) {
      thin(shown.steps->transitions);
      if (roll_.one_in(2))
        shown.steps->transitions.push_back(any_transition());
      if (roll_.one_in(2))
        shown.steps->cycle_start = roll_.below(shown.steps->transitions.size() + 2);
    }
    if (shown.proof)
      spoil(*shown.proof);
    if (shown.listed) {
      thin(shown.listed->markings);
      for (auto& each : shown.listed->places)
        if (roll_.one_in(3))
          each.second = static_cast<marking_list::meaning>(roll_.below(3));
    }
    thin(shown.parts);
    for (evidence& each : shown.parts) {
      each.operand += roll_.one_in(4) ? 1U : 0U;
      spoil(each);
    }
  }

private:
  transition_id any_transition() {
    return detail::to_id<transition_id>(roll_.below(net_.transitions()));
  }

  template <std::movable Item>
  void thin(std::vector<Item>& items) {
    if (!items.empty() && roll_.one_in(3))
      items.erase(items.begin() + static_cast<std::ptrdiff_t>(roll_.below(items.size())));
  }

  void spoil(linear_proof& proof) {
    thin(proof.lemmas);
    for (lemma& each : proof.lemmas) {
      thin(each.sum.terms);
      each.sum.most -= roll_.one_in(2) ? 1 : 0;
      if (each.dead && roll_.one_in(2))
        each.dead = any_transition();
    }
    thin(proof.why.direct);
    for (proof_step& step : proof.why.direct) {
      step.at.most += roll_.one_in(4) ? 1 : 0;
      step.hypothesis += roll_.one_in(4) ? 1U : 0U;
      for (auto& [number, times] : step.of_hypotheses)
        (roll_.one_in(2) ? number : times) += roll_.one_in(4) ? 1U : 0U;
    }
  }

  test::dice& roll_;
  const test::model& net_;
};

} // namespace

TEST_CASE("most answers get evidence, which is valid when it is read back") {
  std::map<std::string, std::array<unsigned, 2>> counts;
  for (unsigned seed = 0; seed < test::seed_count(1000); ++seed)
    if (const auto task = certified(seed)) {
      const evidence_subject subject = subject_of(task->net);
      const std::string text = format_evidence(subject, {&task->stored, 1});
      CAPTURE(seed, test::describe(subject.net()), text);
      CHECK(claim_in(task->stored) == task->truth_in(task->net, task->asked));
      const stored_answer read = parse_evidence(subject, text).at(0);
      CHECK(verify(subject, read).status ==
            (task->stored.shown ? evidence_status::valid : evidence_status::none));
      CHECK(format_evidence(subject, {&read, 1}) == text);
      CHECK(edits_in_core(subject, read).empty());
      const std::string kind = seed % 6 < 3   ? "goal"
                               : task->is_ltl ? "LTL " + claim_in(read)
                                              : "CTL";
      ++counts[kind].at(read.shown ? 1 : 0);
    }
  CHECK(counts["goal"][0] == 0);
  CHECK(counts["LTL FALSE"][0] == 0);
  CHECK(counts["CTL"][1] > counts["CTL"][0] / 4);
}

TEST_CASE("whatever is changed in the net, the claim or the evidence, what is valid is true") {
  std::array<unsigned, 2> judged{};
  for (unsigned seed = 0; seed < test::seed_count(800); ++seed) {
    const auto task = certified(seed);
    if (!task || !task->stored.shown)
      continue;
    test::dice roll(seed);
    for (int round = 0; round < 12; ++round) {
      const test::model net = roll.one_in(4) ? task->net : with_an_edit(task->net, roll);
      stored_answer stored = task->stored;
      if (!task->is_ltl && roll.one_in(3)) {
        stored.shown->proof.reset();
        stored.shown->listed = all_markings_of(task->net);
      }
      if (roll.one_in(2))
        evidence_spoiler(roll, net).spoil(*stored.shown);
      if (roll.one_in(4))
        stored.asked = task->is_ltl ? test::random_ltl(roll, net) : test::random_ctl(roll, net, 1);
      if (roll.one_in(4))
        stored.value = std::visit(
            [](auto value) { return decltype(stored.value)(decltype(value)(1 - value)); },
            *stored.value);
      const auto truth = task->truth_in(net, *stored.asked);
      const evidence_subject subject = subject_of(net);
      const bool is_accepted = is_valid(subject, stored);
      if (truth && (is_accepted || *truth != claim_in(stored))) {
        CAPTURE(seed, round, test::describe(subject.net()));
        CHECK((!is_accepted || *truth == claim_in(stored)));
        ++judged.at(is_accepted ? 1 : 0);
      }
    }
  }
  CHECK(judged[0] > test::seed_count(800));
  CHECK(judged[1] > test::seed_count(800));
}

TEST_CASE("a damaged or cut file is never valid") {
  unsigned refused = 0;
  for (unsigned seed = 0; seed < test::seed_count(120); ++seed) {
    const auto task = certified(seed);
    if (!task || !task->stored.shown)
      continue;
    const evidence_subject subject = subject_of(task->net);
    const std::string text = format_evidence(subject, {&task->stored, 1});
    test::dice roll(seed);
    for (int round = 0; round < 60; ++round) {
      const std::size_t at = roll.between(text.find("\"id\""), text.size() - 2);
      std::string damaged = text;
      if (round % 3 == 0)
        damaged.resize(at);
      else
        damaged.replace(at, roll.between(1, 3),
                        round % 3 == 1 ? "" : std::string(1, "017-,t]\""[roll.below(8)]));
      try {
        // A change of layout alone is no damage.
        for (const stored_answer& read : parse_evidence(subject, damaged)) {
          CAPTURE(damaged);
          CHECK((!is_valid(subject, read) || format_evidence(subject, {&read, 1}) == text));
        }
      } catch (const input_error&) {
        ++refused;
      }
    }
  }
  CHECK(refused > 100);
}

TEST_CASE("a reused answer is that of a fresh check, and a flip shows in the core") {
  std::map<std::string, unsigned> counts;
  for (unsigned seed = 0; seed < test::seed_count(800); ++seed) {
    const auto task = certified(seed);
    if (!task)
      continue;
    const std::string text = format_evidence(subject_of(task->net), {&task->stored, 1});
    test::dice roll(seed);
    for (int round = 0; round < 4; ++round) {
      const test::model net = with_an_edit(task->net, roll);
      const auto truth = task->truth_in(net, task->asked);
      const evidence_subject subject = subject_of(net);
      stored_answer stored = parse_evidence(subject, text).at(0);
      CAPTURE(seed, test::describe(subject.net()), text);
      const bool is_core_edited = !edits_in_core(subject, stored).empty();
      const std::optional<verdict> kept = reuse(subject, stored);
      ++counts[kept ? kept->techniques : "none"];
      if (kept && truth)
        CHECK(test::text_of(*kept) == *truth);
      if (truth && *truth != claim_in(stored))
        CHECK(is_core_edited);
    }
  }
  CHECK(counts["EVIDENCE"] > counts["none"]);
  CHECK(counts["EVIDENCE MENDED_RUN"] > 0);
}

TEST_CASE("a coloured net's evidence is about its unfolding") {
  unsigned runs = 0;
  for (unsigned seed = 0; seed < test::seed_count(150); ++seed) {
    test::dice roll(seed);
    const test::coloured_model given = test::coloured_model::random(roll);
    if (!test::explore(given.unfolded))
      continue;
    const evidence_subject subject((model(given.pnml)));
    const formula f = formula::reachable(
        seed % 2 == 0 ? formula::deadlock()
                      : formula::compare({{place_id()}}, comparison::equal, seed % 3));
    const answer<verdict> found = check(subject.source(), f, {.run = true});
    const stored_answer made = certify(subject, {"f", f}, found);
    stored_answer read = parse_evidence(subject, format_evidence(subject, {&made, 1})).at(0);
    CAPTURE(seed);
    const verdict kept = reuse(subject, read).value();
    CHECK(kept.value == found.value().value);
    CHECK(kept.bindings.size() == kept.witness.value_or(firing_sequence()).size());
    runs += kept.bindings.empty() ? 0U : 1U;
  }
  CHECK(runs > 0);
}

TEST_CASE("z3 confirms valid evidence, and no false claim", "[large]") {
  const test::scratch folder;
  if (folder.run("z3 --version").exit_code != 0) {
    WARN("SKIPPED: there is no program z3");
    return;
  }
  std::array<std::string, 2> scripts;
  std::size_t false_claims = 0;
  for (unsigned seed = 0; seed < test::seed_count(480); ++seed) {
    auto task = certified(seed);
    if (!task || !task->stored.shown)
      continue;
    if (task->stored.shown->proof && seed % 4 == 0) {
      task->stored.shown->proof.reset();
      task->stored.shown->listed = all_markings_of(task->net);
    }
    scripts[0] += format_smt(subject_of(task->net), task->stored) + "(reset)\n";
    test::dice roll(seed);
    for (int round = 0; round < 4; ++round)
      if (const test::model net = with_an_edit(task->net, roll);
          task->truth_in(net, task->asked).value_or(claim_in(task->stored)) !=
          claim_in(task->stored)) {
        scripts[1] += format_smt(subject_of(net), task->stored) + "(reset)\n(echo \"end\")\n";
        ++false_claims;
      }
  }
  folder.write("true.smt2", scripts[0]);
  folder.write("false.smt2", scripts[1]);
  CHECK(folder.run("z3 true.smt2 | sort -u").out == "unsat\n");
  CHECK(false_claims > 10);
  CHECK(folder.run("z3 false.smt2 | grep -v unsat | uniq | grep -c '^sat'").out ==
        fmt::format("{}\n", false_claims));
}
