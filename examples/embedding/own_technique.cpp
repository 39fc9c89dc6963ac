// SPDX-License-Identifier: BSL-1.0
// A technique of your own joins the built-in ones, and takes turns with them.
#include <pnslice/check/portfolio.hpp>
#include <pnslice/core/token_game.hpp>
#include <pnslice/io/read.hpp>
#include <pnslice/logic/condition.hpp>
#include <pnslice/logic/text.hpp>

#include <iostream>

using namespace pnslice;

/// Follows one run, which always fires the first transition that is enabled.
class eager_job final : public job {
public:
  eager_job(problem& asked, budget& meter)
      : asked_(asked), meter_(meter), tokens_(initial_marking(asked.net())) {}

  job_status run(std::uint64_t work) override {
    const petri_net& net = asked_.net();
    for (const std::uint64_t end = meter_.work() + work; meter_.work() < end;) {
      meter_.spend(net.arc_count() + 1); // This also enforces the caller's limits.
      const std::vector<transition_id> enabled = enabled_transitions(net, tokens_);
      if (enabled.empty() || run_.size() == 1000)
        return job_status::done;
      run_.push_back(enabled.front());
      fire(net, tokens_, run_.back());
      meter_.count_step();
      if (holds_in(net, tokens_, *asked_.goal())) {
        asked_.settle_goal({true, run_, "EAGER"});
        return job_status::done;
      }
    }
    return job_status::working;
  }

private:
  problem& asked_;
  budget& meter_;
  marking tokens_;
  firing_sequence run_;
};

struct eager {
  static constexpr std::string_view name = "eager";

  static std::unique_ptr<job> start(problem& asked, budget& meter) {
    return asked.goal() == nullptr ? nullptr : std::make_unique<eager_job>(asked, meter);
  }
};

int main(int argc, char** argv) {
  const petri_net net = read_net(argc > 1 ? argv[1] : "examples/nets/pn_example.pnml").net;
  portfolio tool;
  tool.techniques.insert(tool.techniques.begin(), eager{});

  for (const char* text : {"AG P4 = 0", "EF P10 > 0"}) {
    const verdict found = tool.check(net, parse_formula(net, text)).value();
    std::cout << text << " is " << format_value(net, found.value) << " by " << found.techniques
              << '\n';
  }
}
