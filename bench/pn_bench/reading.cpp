// SPDX-License-Identifier: BSL-1.0
#include "harness.hpp"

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
}

} // namespace bench
