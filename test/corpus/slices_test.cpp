// SPDX-License-Identifier: BSL-1.0
#include "support/catch.hpp"
#include "support/files.hpp"
#include "support/slice_oracle.hpp"

#include <pnslice/slice/registry.hpp>

#include <map>

using namespace pnslice;
namespace oracle = test::oracle;

namespace {

const petri_net& paper_net(const std::string& name) {
  static std::map<std::string, petri_net> nets;
  if (!nets.contains(name))
    nets[name] = test::load(test::corpus_dir / "paper/nets" / (name + ".pnml")).net;
  return nets[name];
}

template <dense_id Id>
id_set<Id> listed(const petri_net& net, std::string_view list) {
  id_set<Id> ids;
  for (const std::string_view id : detail::split(list, ','))
    if (!id.empty())
      ids.insert(detail::find_by_id<Id>(net, id).value());
  return ids;
}

} // namespace

TEST_CASE("every recorded slice of the paper's nets matches") {
  const auto slicers = builtin_slicers<petri_net>();
  std::size_t checked = 0;
  for (const auto& row : test::table(test::corpus_dir / "paper/slices.tsv")) {
    CAPTURE(row[0], row[1], row[2]);

    const petri_net& net = paper_net(row[0]);
    slice_engine engine(net);
    const slice expected{listed<place_id>(net, row[3]), listed<transition_id>(net, row[4])};
    REQUIRE(test::describe(net, slicers.at(row[2])(engine, parse_criterion(net, row[1])).value()) ==
            test::describe(net, expected));
    ++checked;
  }
  CHECK(checked == 2312);
}

TEST_CASE("llorens_minimal finds the recorded lengths", "[large]") {
  for (const auto& row : test::table(test::corpus_dir / "paper/optima.tsv")) {
    CAPTURE(row[0], row[1]);
    const petri_net& net = paper_net(row[0]);
    const sequence_slice found =
        compute_slice(net, parse_criterion(net, row[1]), llorens_minimal{}).value();
    CHECK((found.sequence.empty() ? "none" : std::to_string(found.sequence.size())) == row[3]);
    CHECK_NOTHROW(replay(net, found.sequence));
  }
}

TEST_CASE("the pitfall of a firing sequence") {
  const petri_net net = test::load(test::corpus_dir / "pitfalls/seq.pnml").net;
  CHECK(test::describe(net, compute_slice(net, parse_criterion(net, "q"),
                                          sequence_slicer{parse_sequence(net, "u,t")})) ==
        "p q, t");
}

TEST_CASE("on the paper's criteria, llorens_prec is valid and optimal, and yu holds a path",
          "[large]") {
  const auto rows = test::table(test::corpus_dir / "paper/optima.tsv");
  REQUIRE(rows.size() == 482);
  for (const auto& row : rows) {
    CAPTURE(row[0], row[1]);
    const petri_net& net = paper_net(row[0]);
    const test::model model = test::to_model(net);
    const criterion wanted = parse_criterion(net, row[1]);
    const oracle::numbers targets = oracle::nodes_of({wanted.places(), {}}).places;

    const precise_slice precise = compute_slice(net, wanted, llorens_prec{});
    CHECK(oracle::precise_conditions(model, targets).met_by(oracle::nodes_of(precise)));
    CHECK(precise.optimal);
    if (row[2] != "?")
      CHECK(precise.size() == std::stoul(row[2]));

    const oracle::nodes walked = oracle::nodes_of(compute_slice(net, wanted, yu{}));
    const bool reachable = oracle::holds_path(model, oracle::everything(model), targets);
    CHECK((reachable ? oracle::holds_path(model, walked, targets) : walked.size() == 0));
  }
}
