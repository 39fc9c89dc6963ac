// SPDX-License-Identifier: BSL-1.0
// What we write for another checker, run through that checker.
#include "support/catch.hpp"
#include "support/files.hpp"
#include "support/random_task.hpp"

#include <pnslice/io/detail/tasks/lola_formula.hpp>
#include <pnslice/io/detail/tasks/property_writer.hpp>
#include <pnslice/io/task.hpp>

#include <cstdlib>
#include <map>
#include <regex>

namespace {

struct peer {
  std::string program;
  pnslice::net_format format;

  /// Nothing, and a note that the test is skipped, if the tool is not there.
  static std::optional<peer> find(const char* variable, const char* name,
                                  pnslice::net_format format) {
    const char* const given = std::getenv(variable);
    const std::string program = given == nullptr ? name : given;
    if (test::scratch().run("command -v '" + program + '\'').exit_code == 0)
      return peer{program, format};
    WARN("SKIPPED: there is no program " << program << "; name it with " << variable);
    return std::nullopt;
  }

  [[nodiscard]] bool is_lola() const { return format == pnslice::net_format::lola; }

  [[nodiscard]] std::string answer(const test::scratch& folder, const std::string& where) const {
    const std::string out =
        folder
            .run(fmt::format(
                fmt::runtime(
                    is_lola()
                        ? "cd {}; rm -f result; timeout -s KILL 2 '{}' --nolog model.lola "
                          "--formula=formula.task --json=result || echo stopped $?; cat result"
                        : "cd {}; timeout 10 '{}' -x 1 model.pnml formula.xml"),
                where, program))
            .out;
    if (out.starts_with("stopped 137")) // LoLA's CTL search can loop on a few states.
      return "endless";
    std::smatch found;
    if (!std::regex_search(out, found,
                           std::regex(is_lola() ? R"("result": (true|false|-?\d+))"
                                                : R"(FORMULA \S+ (TRUE|FALSE|\d+))")))
      return "no answer";
    std::string value = found[1];
    std::ranges::transform(value, value.begin(), pnslice::detail::to_upper);
    return value;
  }
};

/// A warning announces that the tool gives no answer; it never excuses a wrong one.
void compare_with(const peer& tool) {
  const test::scratch folder;
  const std::string format(format_name(tool.format));
  std::map<std::string, unsigned> counts;
  const auto judge = [&](const std::string& program, const test::run_result& written,
                         const std::string& where, const test::random_task& task) {
    CAPTURE(program, written.err);
    if (written.exit_code != 0) {
      CHECK(tool.is_lola());
      CHECK_THAT(written.err, test::mentions("cannot express the inhibitor arc"));
      ++counts[program + ", refused"];
      return;
    }
    const std::string found = tool.answer(folder, where);
    const bool announced =
        found == "no answer" &&
        std::regex_search(written.err, std::regex("verifypn refuse|only pnslice reads"));
    CHECK((announced || found == "endless" || found == task.expected));
    ++counts[program + (found == task.expected
                            ? ", the same answer"
                            : ", " + (announced ? "no answer, as warned" : found))];
  };

  for (unsigned seed = 0; seed < test::seed_count(600); ++seed) {
    const auto task = test::make_task(seed, !tool.is_lola() || seed % 7 == 0);
    if (!task)
      continue;
    const pnslice::petri_net net = to_net(task->net);
    folder.write("in.net", test::format(net, pnslice::net_format::tina));
    folder.write("in.task", format_formula(net, task->formula));
    CAPTURE(seed, test::describe(net), format_formula(net, task->formula), task->expected);
    judge("pn_reduce",
          folder.run(fmt::format("pn_reduce in.net --formulas in.task --format {} --effort {}",
                                 format, seed / 6 % 2)),
          "output/formula", *task);
    std::filesystem::remove_all(folder / "output");

    const pnslice::formula plain = over_places(net, task->formula);
    if (plain.kind() == pnslice::formula::op::maximum && !pnslice::detail::is_plain_bound(plain))
      continue;
    const std::array asked{pnslice::named_formula{"formula", plain}};
    folder.write("formula.xml", format_property_set(net, asked));
    folder.write("formula.task", format_formula(net, pnslice::detail::lola::adapted(net, plain)));
    judge("convert", folder.run("pn_tools convert in.net model." + format), ".", *task);
  }
  std::string summary;
  for (const auto& [outcome, count] : counts)
    summary += fmt::format("{}: {}\n", outcome, count);
  WARN(summary);
  CHECK(counts["pn_reduce, endless"] <= test::seed_count(600) / 100);
  CHECK(counts["pn_reduce, the same answer"] > test::seed_count(600) / 2);
}

} // namespace

TEST_CASE("verifypn gets our verdict from the files that we write", "[large]") {
  if (const auto tool = peer::find("PNSLICE_VERIFYPN", "verifypn", pnslice::net_format::pnml))
    compare_with(*tool);
}

TEST_CASE("LoLA gets our verdict from the files that we write", "[large]") {
  if (const auto tool = peer::find("PNSLICE_LOLA", "lola", pnslice::net_format::lola))
    compare_with(*tool);
}
