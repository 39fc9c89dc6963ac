// SPDX-License-Identifier: BSL-1.0
// Cores that can be worked out by hand, with what they say and draw.
#include "support/catch.hpp"
#include "support/checking.hpp"
#include "support/files.hpp"

#include <pnslice/cores.hpp>
#include <pnslice/io/run_dot.hpp>

#include <fmt/ranges.h>

#include <regex>

using namespace pnslice;
using test::mentions;

namespace {

model_core core_of(const std::string& tina, std::string_view formula_text) {
  return compute_core(model(tina, "n.net"), formula_text).value();
}

std::string nodes_in(const model_core& core) {
  return fmt::format("{}: {}", core_kind_name(core.kind),
                     test::describe(core.source().bare_net(), core));
}

std::string reasons_in(const model_core& core) {
  std::string text;
  for (const reason& each : core.reasons)
    text += each.text + '\n';
  return text;
}

/// Such as "1>3 2>3", by the steps' numbers.
std::string arrows_of(const std::string& net_text, std::string_view steps) {
  const petri_net net = test::make_net(net_text);
  const std::string dot = format_run_dot(net, {parse_sequence(net, steps)});
  static const std::regex arrow(R"(s(\d+) -> s(\d+))");
  std::vector<std::string> found;
  for (std::sregex_iterator at(dot.begin(), dot.end(), arrow); at != std::sregex_iterator(); ++at)
    found.push_back(fmt::format("{}>{}", std::stoi((*at)[1]) + 1, std::stoi((*at)[2]) + 1));
  return fmt::format("{}", fmt::join(found, " "));
}

const std::string two_users = R"(pl lock (1) pl a0 (1) pl b0 (1)
  tr ask_a a0 -> a1  tr in_a a1 lock -> a  tr out_a a -> a0 lock log
  tr ask_b b0 -> b1  tr in_b b1 lock -> b  tr out_b b -> b0 lock log  tr file log -> filed)";

} // namespace

TEST_CASE("a proof's core cuts off the guards that it does not need") {
  const model_core core = core_of(two_users, "AG a + b <= 1");
  CHECK(nodes_in(core) == "proof: lock a b, in_a out_a in_b out_b");
  CHECK(reasons_in(core) == "lock + a + b = 1 in every marking\n");
  CHECK_THAT(core.draw(), mentions("lock + a + b = 1"));
  CHECK_THAT(core.why("lock").at(0), mentions("without lock, the run") && mentions("in_b"));
  CHECK_THAT(core.why("a1").at(0), mentions("even if it never blocks in_a"));
  CHECK_THAT(core.why("file").at(0), mentions("is not in the core"));
  CHECK_THROWS_AS(core.why("nothing"), input_error);
  CHECK_THROWS_WITH(core.draw_run(), mentions("no run"));

  const model_core of_ltl = core_of(two_users, "G a + b <= 1");
  CHECK(reasons_in(of_ltl) == reasons_in(core));
}

TEST_CASE("a run's core has one way to the goal") {
  const model_core core = core_of(two_users, "EF filed >= 3");
  CHECK(core.kind == core_kind::run);
  CHECK(core.transitions.size() == 4);
  CHECK_THAT(core.why("file").at(0), mentions("fires in steps"));
}

TEST_CASE("a lasso's core has only the part that goes round") {
  const model_core core = core_of(two_users, "G F a = 1");
  CHECK(nodes_in(core) == "run: lock b0 a b1 b, ask_b in_b out_b");
  CHECK(core.steps.value().cycle_start.has_value());
}

TEST_CASE("a deadlock's core says who waits for what") {
  const model_core core = core_of(R"(pl x (1) pl y (1) pl a (1) pl b (1)
    tr ax a x -> a1  tr ay a1 y -> a x y  tr by b y -> b1  tr bx b1 x -> b x y)",
                                  "EF DEADLOCK");
  CHECK(nodes_in(core) == "run: x y a b, ax by");
  CHECK_THAT(reasons_in(core), mentions("ay has tokens on a1, and waits for y") &&
                                   mentions("bx has tokens on b1, and waits for x"));
  CHECK(test::describe(core.source().bare_net(), {core.blockers, {}}).starts_with("x y"));
}

TEST_CASE("freedom from deadlock needs only one part that never stops") {
  CHECK(nodes_in(core_of(two_users + " pl s (1) tr tick s -> r tr tock r -> s", "AG NOT DEADLOCK"))
            .starts_with("proof"));
  CHECK(nodes_in(core_of(two_users + " pl s (1) tr tick s -> s", "AG NOT DEADLOCK")) ==
        "proof: s, tick");
}

TEST_CASE("an inhibitor arc can carry a proof") {
  CHECK(nodes_in(core_of("pl s (9) tr fill s p?-2 -> p tr use p -> q", "AG p <= 2")) ==
        "proof: p, fill use");
}

TEST_CASE("a core keeps a place whose factors cancel, so that its formula can be read") {
  const model_core core = core_of(two_users, "AG filed <= filed + 1");
  CHECK(test::text_of(check(core.source().part(core), "AG filed <= filed + 1")) == "TRUE");
}

TEST_CASE("what no core covers gets the sound slice or the net, and the reason") {
  const model_core nested = core_of(two_users, "AG EF a = 1");
  CHECK(nested.kind == core_kind::slice);
  CHECK_FALSE(nested.contains(node_named(nested.source().bare_net(), "file")));
  CHECK_THAT(nested.basis, mentions("only the slice"));
  CHECK(core_of(two_users, "AG EX a + b <= 1").kind == core_kind::net);
}

TEST_CASE("a run that overflows a place costs the small core, and not the verdict") {
  const model_core core =
      core_of("pl full (18446744073709551615) pl b (1) tr t b -> full", "EF b = 0");
  CHECK(test::text_of(core.verdict) == "TRUE");
  CHECK(core.size() == 2);
}

TEST_CASE("a cancelled search gives no core") {
  const std::stop_source stop;
  stop.request_stop();
  CHECK_FALSE(compute_core(model(two_users, "n.net"), "EF filed > 900", {.stop = stop.get_token()})
                  .known());
}

TEST_CASE("a run is drawn as its causal order") {
  CHECK(arrows_of("a=1 b=1; t: a -> c; u: b -> d; v: c d ->", "t,u,v") == "1>3 2>3");
  CHECK(arrows_of("a=1; t: a -> b c; u: b -> d; v: c d ->", "t,u,v") == "1>2 2>3");
  CHECK(arrows_of("a=1 b=1; t: a ->; u: b !a ->", "t,u") == "1>2");
  CHECK(arrows_of("a=1 b=1 c=1; t: a -> r; u: r b -> r; v: r c -> r", "t,u,v") == "1>2 1>3");
}

TEST_CASE("repeats are folded, so a long run has a small picture") {
  const petri_net net = test::make_net("a=1; t: a -> b; u: b -> a c; <v>: 5000*c ->");
  run steps;
  for (int round = 0; round < 5000; ++round)
    steps.append({parse_sequence(net, "t,u")});
  steps.transitions.push_back(detail::to_id<transition_id>(2));
  const std::string dot = format_run_dot(net, steps);
  CHECK(dot.size() < 1500);
  CHECK_THAT(dot, mentions("5000 times") && mentions("10001. "));
}
