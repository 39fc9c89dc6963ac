// SPDX-License-Identifier: BSL-1.0
#include "common/checking.hpp"
#include "common/formula_source.hpp"
#include "common/net_source.hpp"
#include "pn_eval/commands.hpp"
#include "pn_eval/parallel.hpp"

#include <pnslice/workflow/check_reduced.hpp>
#include <pnslice/workflow/check_sliced.hpp>

#include <mutex>

namespace pn_eval {
namespace {

enum class shrinking { none, slice, reduce };

struct technique {
  std::string_view name;
  shrinking first;
  bool stubborn_sets;
};

constexpr auto techniques =
    std::to_array<technique>({{"None", shrinking::none, false},
                              {"Slicing", shrinking::slice, false},
                              {"Stubborn sets", shrinking::none, true},
                              {"Reduction", shrinking::reduce, false},
                              {"Reduction and stubborn sets", shrinking::reduce, true}});

struct attempt {
  std::optional<pnslice::verdict::value_type> value;
  std::uint64_t states = 0;
  std::chrono::duration<double> time{};
};
using attempts = std::array<attempt, techniques.size()>;

/// Random walks are off, since they store no states and would hide the differences.
attempt try_with(const technique& used, const pnslice::petri_net& net, const pnslice::formula& f,
                 const pnslice::limits& bounds) {
  cli::checker_options options;
  options.search = {.stubborn_sets = used.stubborn_sets, .random_walks = false};
  const pnslice::any_checker tool = options.make();
  const auto start = std::chrono::steady_clock::now();
  const auto found = [&] {
    if (used.first == shrinking::reduce)
      return check_reduced(tool, net, f, bounds);
    return used.first == shrinking::slice ? check_sliced(tool, net, f, bounds)
                                          : tool.check(net, f, bounds);
  }();
  if (!found.known())
    return {};
  return {found.value().value, found.value().states, std::chrono::steady_clock::now() - start};
}

std::vector<attempts> attempts_on(const std::filesystem::path& instance,
                                  const pnslice::limits& bounds) {
  const pnslice::model input = cli::net_source{(instance / "model.pnml").string()}.open_to_fire();
  const pnslice::unfolded_net plain = input.unfolded();
  std::vector<attempts> all;
  for (const char* file : {"ReachabilityCardinality.xml", "ReachabilityFireability.xml"}) {
    for (const pnslice::named_formula& each :
         cli::formula_source{.file = (instance / file).string()}.read(input)) {
      attempts& made = all.emplace_back();
      std::ranges::transform(techniques, made.begin(), [&](const technique& used) {
        return try_with(used, plain.net, plain.translate(each.formula), bounds);
      });
      for (const attempt& one : made)
        if (std::ranges::any_of(made, [&](const attempt& other) {
              return one.value && other.value && one.value != other.value;
            }))
          throw pnslice::error("the techniques disagree on " + each.id);
    }
  }
  return all;
}

} // namespace

void measure_savings(const std::vector<std::string>& instances, const request& asked) {
  const pnslice::limits bounds = asked.limits_of_a_thread();
  std::vector<attempts> all;
  std::mutex mutex;
  for_each_task(instances.size(), asked.jobs, [&](std::size_t number) {
    try {
      const std::vector<attempts> made = attempts_on(instances[number], bounds);
      const std::lock_guard lock(mutex);
      all.insert(all.end(), made.begin(), made.end());
    } catch (const pnslice::input_error& failure) {
      const std::lock_guard lock(mutex);
      cli::warn(failure.what());
    }
  });

  if (all.empty())
    throw pnslice::input_error("there is no formula to measure");
  const auto all_answer = [](const attempts& made) {
    return std::ranges::all_of(made, [](const attempt& one) { return one.value.has_value(); });
  };
  cli::print(fmt::format("| Technique | Answered, of {} | States, on the {} that all answer | "
                         "Seconds, on those |\n|---|---|---|---|\n",
                         all.size(), std::ranges::count_if(all, all_answer)));
  for (std::size_t i = 0; i < techniques.size(); ++i) {
    std::size_t answered = 0;
    attempt total;
    for (const attempts& made : all) {
      answered += made.at(i).value ? 1U : 0U;
      if (all_answer(made)) {
        total.states += made.at(i).states;
        total.time += made.at(i).time;
      }
    }
    cli::print(fmt::format("| {} | {} | {} | {:.1f} |\n", techniques.at(i).name, answered,
                           total.states, total.time.count()));
  }
}

} // namespace pn_eval
