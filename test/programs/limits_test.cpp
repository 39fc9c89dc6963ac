// SPDX-License-Identifier: BSL-1.0
// What the checking programs do at a limit.
#include "support/catch.hpp"
#include "support/files.hpp"

#include <fmt/format.h>

using test::mentions;

TEST_CASE("a verdict outlives a run that is too long, and the message has the cause") {
  const test::scratch folder;
  folder.write("tap.net", "pl on (1) tr drip on -> on drops");
  folder.write("drain.net", "pl full (3000000) tr drip full -> drops");
  for (const std::string net : {"tap.net", "drain.net"})
    for (const std::string run : {"--witness", "--shortest"}) {
      const auto result = folder.run(
          fmt::format("pn_check {} 'EF drops = 3000000' --json --memory 2 {}", net, run));
      CHECK(result.exit_code == 0);
      CHECK_THAT(result.out, mentions(R"("verdict": true)") && mentions(R"("witness": null)") &&
                                 mentions(R"("warnings": [)") && mentions("memory limit"));
    }
  folder.write("wordy.net", "pl on (1) tr " + std::string(500, 't') + " on -> on drops");
  const std::string wordy = "pn_check wordy.net 'EF drops = 1000' --witness --memory 2";
  CHECK_THAT(folder.run(wordy + " --json").out, mentions("true") && mentions("as JSON"));
  CHECK(folder.run(wordy).out.size() > 500'000);

  folder.write("brim.net", "pl cup (18446744073709551615) pl jug (2) tr pour jug -> cup");
  const auto spilt = folder.run("pn_check brim.net 'EF jug = 1' --witness");
  CHECK_THAT(spilt.out, mentions("TRUE"));
  CHECK_THAT(spilt.err, mentions("overflow"));
}

#if !PNSLICE_SANITIZED // The sanitizers reserve terabytes of addresses.
TEST_CASE("a limit on the address space bounds the memory and the threads") {
  const test::scratch folder;
  folder.write("nets/tap.net", "pl on (1) tr drip on -> on drops");
  const auto limited = [&](const std::string& command) {
    return folder.run("ulimit -v 250000; " + command);
  };
  CHECK_THAT(limited("pn_check nets/tap.net 'EF drops = 9000000' --witness --json").out,
             mentions(R"("verdict": true)"));
  for (const std::string stack : {"", "ulimit -s 1000000; "})
    CHECK_THAT(
        limited(stack + "pn_check nets/tap.net 'EF drops = 5' --no-reduce --threads 200").out,
        mentions("TRUE"));
}
#endif

TEST_CASE("pn_prop prints what it knows while it searches, and the rest after an interrupt") {
  const test::scratch folder;
  folder.write("counter.net", "pl on (1) tr inc on -> on x tr halve x*2 -> y tr grow y*3 -> x*7 "
                              "tr reset x?-1 y?-1 on -> on");
  const auto result =
      folder.run("pn_prop counter.net backwards_persistent,safe,pure --timeout 100 > lines & "
                 "until grep -q safe lines || ! kill -0 $!; do sleep 0.1; done; kill -TERM $!; "
                 "wait $!; echo $?; sort lines");
  CHECK(result.out == "143\nbackwards_persistent: unknown\npure: No\nsafe: No\n");
  CHECK_THAT(result.err, mentions("cancelled"));
}
