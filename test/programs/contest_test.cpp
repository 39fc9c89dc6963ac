// SPDX-License-Identifier: BSL-1.0
#include "support/catch.hpp"
#include "support/fake_tools.hpp"
#include "support/random_task.hpp"
#include "support/techniques.hpp"

#include <pnslice/external/mcc.hpp>

#include <array>
#include <chrono>
#include <cstddef>
#include <string>
#include <utility>
#include <vector>

using namespace pnslice;

namespace {

/// A folder whose BenchKit_head.sh is this script.
mcc_checker entrant(const test::scratch& folder, const std::string& script) {
  test::fs::create_directories(folder / "entrant");
  test::fs::rename(fake_tool(folder, script), folder / "entrant/BenchKit_head.sh");
  return {folder / "entrant"};
}

/// Returns the share of questions that the tool answers. None may be answered wrongly.
double share_answered(const mcc_checker& tool, unsigned seeds, bool with_examinations) {
  std::array<double, 2> counts{};
  for (unsigned seed = 0; seed < test::seed_count(seeds); ++seed) {
    const auto task = test::make_task(seed, false);
    if (!task)
      continue;
    const petri_net net = to_net(task->net);
    const test::state_graph graph = explore(task->net).value();
    test::dice roll(seed);
    const formula path = random_ltl(roll, task->net);
    const std::size_t exam = seed % 9;
    std::vector<std::pair<question, std::string>> asked{
        {task->formula, task->expected},
        {path, holds_on_all_runs(task->net, graph, path) ? "TRUE" : "FALSE"}};
    if (with_examinations)
      asked.emplace_back(static_cast<examination>(exam),
                         naive_examinations(task->net, graph).at(exam));
    for (const auto& [each, expected] : asked) {
      CAPTURE(seed, test::describe(net), each.index(), format_formula(net, task->formula),
              format_formula(net, path));
      const auto found = tool.check(net, each);
      REQUIRE((!found.known() || test::text_of(found) == expected));
      ++counts.at(found.known());
    }
  }
  return counts[1] / (counts[0] + counts[1]);
}

} // namespace

TEST_CASE("our own entry to the contest gives right answers through the wrapper") {
  const test::scratch folder;
  const std::string script = (test::source_dir / "examples/mcc/BenchKit_head.sh").string();
  CHECK(share_answered(
            entrant(folder, "BK_BIN_PATH='" PNSLICE_BUILD_DIR "/bin' exec '" + script + '\''), 60,
            true) > 0.85);
  CHECK(folder.run("BK_EXAMINATION=Other " + script).out == "DO_NOT_COMPETE\n");
}

TEST_CASE("verifypn gives right answers through the contest's protocol", "[large]") {
  const test::scratch folder;
  if (folder.run("command -v \"${PNSLICE_VERIFYPN:-verifypn}\"").exit_code != 0) {
    WARN("SKIPPED: there is no program verifypn; name it with PNSLICE_VERIFYPN");
    return;
  }
  CHECK(share_answered(entrant(folder, R"(case $BK_EXAMINATION in LTL*) logic=-ltl ;; esac
exec "${PNSLICE_VERIFYPN:-verifypn}" -x 1 model.pnml $BK_EXAMINATION.xml $logic)"),
                       400, false) > 0.75);
}

TEST_CASE("only a contest tool's one clear answer to our question counts") {
  const test::scratch folder;
  const petri_net net = test::make_net("p=1; t: p -> q");
  const auto heard = [&](const std::string& script, const question& asked,
                         const limits& bounds = {}) {
    return test::text_of(entrant(folder, script).check(net, asked, bounds));
  };
  const examination live = examination::liveness;
  CHECK(heard("echo FORMULA $BK_INPUT-$BK_EXAMINATION-0 FALSE TECHNIQUES X; exit 1", live) ==
        "FALSE");
  CHECK(heard("echo STATE_SPACE STATES $BK_TIME_CONFINEMENT", examination::states) == "60");
  for (const char* script :
       {"echo FORMULA QuasiLiveness TRUE", "echo FORMULA Liveness 1", "echo CANNOT_COMPUTE"})
    CHECK_THAT(heard(script, live), test::mentions("no answer"));
  for (const char* script : {"echo STATE_SPACE STATES -1", "printf 'STATE_SPACE STATES 12'"})
    CHECK_THAT(heard(script, examination::states), test::mentions("no answer"));
  CHECK_THAT(heard("echo FORMULA Liveness TRUE; echo FORMULA Liveness FALSE", live),
             test::mentions("two different"));
  CHECK_THAT(heard("echo DO_NOT_COMPETE", live), test::mentions("does not compete in Liveness"));
  CHECK_THAT(heard("sleep 60", live, {.time = std::chrono::milliseconds(50)}),
             test::mentions("time limit"));
  CHECK_THAT(test::text_of(entrant(folder, "").check(test::make_net("p; t: !p -> p"), live)),
             test::mentions("inhibitor"));

  folder.write("n.net", "pl p (1) tr t p -> q");
  entrant(folder, "pwd > '" + (folder / "where").string() +
                      "'; echo FORMULA OneSafe TRUE TECHNIQUES $BK_TOOL");
  CHECK(folder.run("pn_check n.net --examination OneSafe --checker mcc:entrant/").out ==
        "FORMULA OneSafe TRUE TECHNIQUES MCC entrant\n");
  CHECK(folder.run("test -e \"$(cat where)\"").exit_code == 1);
  CHECK_THAT(folder.run("pn_check n.net TRUE --checker mcc:none").err,
             test::mentions("BenchKit_head.sh is missing"));
}
