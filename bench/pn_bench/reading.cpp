// SPDX-License-Identifier: BSL-1.0
#include "harness.hpp"

#include <pnslice/io/document.hpp>
#include <pnslice/io/files.hpp>
#include <pnslice/io/read.hpp>

#include <boost/property_tree/detail/rapidxml.hpp>

namespace bench {

pnslice::petri_net load(const std::filesystem::path& path) {
  return pnslice::read_net(path).net;
}

void add_reading(const subject& given) {
  add("read/" + given.name, [&given](benchmark::State& state) {
    namespace rapidxml = boost::property_tree::detail::rapidxml;
    const auto bytes = std::filesystem::file_size(given.path);
    const auto ours = [&] { benchmark::DoNotOptimize(load(given.path)); };
    time_beside(
        state, ours,
        [&] {
          std::string text = pnslice::read_bytes(given.path);
          const auto tree = std::make_unique<rapidxml::xml_document<char>>();
          // Trimming spares the baseline a node for each run of blanks.
          tree->parse<rapidxml::parse_validate_closing_tags | rapidxml::parse_trim_whitespace>(
              text.data());
          benchmark::DoNotOptimize(tree->first_node());
        },
        heap::cold);
    state.counters["heap_per_file_byte"] =
        static_cast<double>(peak_heap(ours)) / static_cast<double>(bytes);
  });
  // Dropping every other node makes for the most edits.
  add("write_same/" + given.name, [&given](benchmark::State& state) {
    const pnslice::net_document document = pnslice::read_document(given.path);
    pnslice::slice kept;
    for (std::uint32_t p = 0; p < given.net.place_count(); p += 2)
      kept.places.insert(pnslice::place_id{p});
    for (std::uint32_t t = 0; t < given.net.transition_count(); t += 2)
      kept.transitions.insert(pnslice::transition_id{t});
    const auto path = std::filesystem::temp_directory_path() / ("pn_bench_" + given.name);
    time_beside(
        state, [&] { pnslice::write_bytes(path, document.format_slice(kept).bytes); },
        [&] { benchmark::DoNotOptimize(load(given.path)); }, heap::cold);
    std::filesystem::remove(path);
  });
}

} // namespace bench
