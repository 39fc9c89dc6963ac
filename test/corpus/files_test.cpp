// SPDX-License-Identifier: BSL-1.0
#include "support/catch.hpp"
#include "support/files.hpp"
#include "support/model.hpp"

#include <pnslice/graph/extract.hpp>
#include <pnslice/slice/registry.hpp>

using namespace pnslice;

namespace {

std::size_t occurrences(std::string_view text, std::string_view part) {
  std::size_t count = 0;
  for (std::size_t at = text.find(part); at != std::string_view::npos; at = text.find(part, at + 1))
    ++count;
  return count;
}

void check_read_slice_write(const std::filesystem::path& path) {
  CAPTURE(path);
  const net_file file = test::load(path);
  const petri_net& net = file.net;
  const std::string text = test::contents(path);
  CHECK(file.warnings.empty());
  CHECK(net.place_count() == occurrences(text, "<place "));
  CHECK(net.transition_count() == occurrences(text, "<transition "));
  CHECK(net.arc_count() == occurrences(text, "<arc "));
  CHECK(test::identical(test::parse(test::format(net)).net, net));
  CHECK(test::identical(test::parse(test::format(net, net_format::pipe)).net, net));

  slice_engine engine(net);
  const criterion wanted{detail::to_id<place_id>(net.place_count() / 2),
                         detail::to_id<place_id>(net.place_count() - 1)};
  for (const char* name : {"llorens_prec", "llorens", "rakow_ctl", "yu", "rakow_safety"}) {
    const slice kept = builtin_slicers<petri_net>().at(name)(engine, wanted).value();
    CHECK(engine.with_guards(kept) == kept);
    const petri_net sliced = extract(net, kept).net;
    CHECK(test::identical(test::parse(test::format(sliced)).net, sliced));
  }
}

} // namespace

TEST_CASE("the contest's models are read, sliced, written and read back", "[large]") {
  const auto rows = test::table(test::corpus_dir / "contest/instances.tsv");
  REQUIRE(rows.size() == 113);
  for (const auto& row : rows)
    check_read_slice_write(test::unpacked_dir / "contest" / row[0] / "model.pnml");
}

TEST_CASE("the large models are read, sliced, written and read back", "[large]") {
  const auto names = test::listing(test::unpacked_dir / "large");
  REQUIRE(names.size() == 4);
  for (const std::string& name : names)
    check_read_slice_write(test::unpacked_dir / "large" / name);
}
