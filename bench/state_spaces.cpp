// SPDX-License-Identifier: BSL-1.0
// Builds whole state spaces; beside LoLA, if the variable PNSLICE_LOLA names that program.
#include <pnslice/check/state_space.hpp>
#include <pnslice/external/detail/process.hpp>
#include <pnslice/io/read.hpp>
#include <pnslice/io/write.hpp>

#include <benchmark/benchmark.h>

#include <chrono>
#include <cstdlib>
#include <iostream>

namespace {

using namespace pnslice;

double seconds_since(std::chrono::steady_clock::time_point start) {
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

/// Both sides start from the same text, so both times include reading it.
void time_state_space(benchmark::State& state, const std::filesystem::path& path) {
  const std::string text = format_net(read_net(path).net, net_format::lola);
  const char* const lola = std::getenv("PNSLICE_LOLA");
  while (state.KeepRunning()) {
    auto start = std::chrono::steady_clock::now();
    const state_space space = build_state_space(parse_net(text).net, storage_profile::rs).value();
    const double ours = seconds_since(start);
    const auto states = static_cast<double>(space.state_count());
    state.SetIterationTime(ours);
    state.counters["states"] = states;
    state.counters["states_per_second"] = states / ours;
    state.counters["bytes_per_state"] = static_cast<double>(space.peak_bytes()) / states;
    if (lola == nullptr)
      continue;

    // Without --nolog, LoLA reports each run to its authors' server.
    start = std::chrono::steady_clock::now();
    const auto run = detail::run_process(
        {lola, {"--nolog", "--check=full", "--stubborn=off"}, text, std::chrono::minutes(10)});
    state.counters["times_lola"] = seconds_since(start) / ours;
    if (!detail::contains(run.err, ' ' + std::to_string(space.state_count()) + " markings"))
      state.SkipWithError("LoLA failed, or counted other states");
  }
}

} // namespace

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  if (argc == 1) {
    std::cerr << "usage: [PNSLICE_LOLA=PATH] pn_bench_states NET...\n";
    return 2;
  }
  for (int i = 1; i < argc; ++i)
    benchmark::RegisterBenchmark(argv[i], time_state_space, argv[i])
        ->UseManualTime()
        ->Iterations(1)
        ->Unit(benchmark::kSecond);
  benchmark::RunSpecifiedBenchmarks();
}
