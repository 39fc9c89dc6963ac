// SPDX-License-Identifier: BSL-1.0
// Times the embedded checker beside the tools that PNSLICE_LOLA and PNSLICE_APT name, if they are
// set.
#include <pnslice/check/state_space.hpp>
#include <pnslice/external/process.hpp>
#include <pnslice/io/read.hpp>
#include <pnslice/io/write.hpp>

#include <benchmark/benchmark.h>

#include <chrono>
#include <cstdlib>
#include <iostream>

namespace {

using namespace pnslice;
namespace fs = std::filesystem;

constexpr std::chrono::minutes deadline{10};

template <class Work>
double seconds_for(Work work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

/// Both sides start from the same text, so both times include reading it.
void time_state_space(benchmark::State& state, const fs::path& path) {
  const std::string text = format_net(read_net(path).net, net_format::lola);
  const char* const lola = std::getenv("PNSLICE_LOLA");
  while (state.KeepRunning()) {
    std::optional<state_space> space;
    const double ours = seconds_for(
        [&] { space = build_state_space(parse_net(text).net, storage_profile::rs).value(); });
    const auto states = static_cast<double>(space->state_count());
    state.SetIterationTime(ours);
    state.counters["states"] = states;
    state.counters["states_per_second"] = states / ours;
    state.counters["bytes_per_state"] = static_cast<double>(space->peak_bytes()) / states;
    if (lola == nullptr)
      continue;
    process_result run;
    // Without --nolog, LoLA reports each run to its authors' server.
    state.counters["times_lola"] =
        seconds_for([&] {
          run = run_process({lola, {"--nolog", "--check=full", "--stubborn=off"}, text, deadline});
        }) /
        ours;
    if (!detail::contains(run.err, ' ' + std::to_string(space->state_count()) + " markings"))
      state.SkipWithError("LoLA failed, or counted other states");
  }
}

/// Whole programs on both sides, as a user runs them.
void time_properties(benchmark::State& state, const fs::path& path, const fs::path& pn_prop) {
  const std::string text = format_net(read_net(path).net, net_format::apt);
  const char* const jar = std::getenv("PNSLICE_APT");
  while (state.KeepRunning()) {
    process_result ours;
    const double time = seconds_for([&] { ours = run_process({pn_prop, {"-"}, text, deadline}); });
    state.SetIterationTime(time);
    if (jar == nullptr)
      continue;
    process_result theirs;
    const process_request apt{
        find_program("java").value_or("java"), {"-jar", jar, "examine_pn", "-"}, text, deadline};
    state.counters["times_apt"] = seconds_for([&] { theirs = run_process(apt); }) / time;
    if (ours.out != theirs.out)
      state.SkipWithError("pn_prop and APT print different lines");
  }
}

} // namespace

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  if (argc == 1) {
    std::cerr << "usage: [PNSLICE_LOLA=PATH] [PNSLICE_APT=JAR] pn_bench_checker "
                 "--benchmark_filter=^states|^properties NET...\n";
    return 2;
  }
  const fs::path pn_prop = fs::absolute(argv[0]).parent_path() / "pn_prop";
  for (int i = 1; i < argc; ++i) {
    const fs::path path = argv[i];
    const std::string name =
        (path.stem() == "model" ? path.parent_path().filename() : path.stem()).string();
    for (auto* added :
         {benchmark::RegisterBenchmark(("states/" + name).c_str(), time_state_space, path),
          benchmark::RegisterBenchmark(("properties/" + name).c_str(), time_properties, path,
                                       pn_prop)})
      added->UseManualTime()->Iterations(1)->Unit(benchmark::kMillisecond);
  }
  benchmark::RunSpecifiedBenchmarks();
}
