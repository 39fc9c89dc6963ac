// SPDX-License-Identifier: BSL-1.0
#include "pn_slicer/files.hpp"

#include <pnslice/graph/extract.hpp>
#include <pnslice/io/dot.hpp>

#include <fmt/ranges.h>

#include <algorithm>
#include <filesystem>
#include <set>

namespace pn_slicer {
namespace {

namespace fs = std::filesystem;
using cli::output_format;
using pnslice::net_format;
using pnslice::petri_net;

// Without --format, a PDF is drawn only where that takes a moment.
constexpr std::size_t most_nodes_drawn_unasked = 300;
constexpr std::size_t most_arcs_drawn_unasked = 600;
constexpr double seconds_to_draw_unasked = 3;

struct planned_file {
  outcome* owner;
  output_format format;
  fs::path path;
  /// For a picture, its DOT text.
  std::string text;
};

std::vector<output_format> default_formats(const pnslice::net_file& input, const petri_net& sliced,
                                           const petri_net& drawn) {
  std::vector formats{output_format::pnml_like(input.format, sliced)};
  if (num_vertices(drawn) <= most_nodes_drawn_unasked &&
      drawn.arc_count() <= most_arcs_drawn_unasked)
    formats.push_back({"pdf"});
  return formats;
}

std::string extension(const output_format& format, const std::vector<output_format>& all) {
  const bool clashes = format.net == net_format::pipe &&
                       std::ranges::count(all, output_format::of(net_format::pnml)) != 0;
  return clashes ? "xml" : format.extension();
}

std::string picture(const request& asked, const run& done, const pnslice::slice& kept,
                    const pnslice::extracted_net& sliced) {
  const pnslice::place_set wanted = done.wanted.places();
  if (asked.in_context)
    return format_dot(done.input.net, {.highlighted = wanted, .focus = kept});
  return format_dot(sliced.net, {.highlighted = cli::places_within(sliced, wanted)});
}

/// Whatever can be refused is refused here, before any file is touched.
std::vector<planned_file> plan(const request& asked, const std::vector<output_format>& requested,
                               run& done) {
  const fs::path folder = asked.source.output_folder(asked.output_folder);
  std::vector<planned_file> files;
  std::optional<pnslice::slice> written;
  std::size_t number = 0;
  for (outcome& each : done.outcomes) {
    if (!each.preserves_all())
      continue;
    const pnslice::extracted_net sliced = pnslice::extract(done.input.net, each.result.value());
    const std::string stem = cli::safe_file_name(done.title) +
                             (asked.runs_one_algorithm() ? std::string(each.texts.file_suffix)
                                                         : '_' + std::to_string(++number));
    const auto formats = requested.empty()
                             ? default_formats(done.input, sliced.net,
                                               asked.in_context ? done.input.net : sliced.net)
                             : requested;
    for (const output_format& format : formats) {
      const fs::path path = folder / (stem + '.' + extension(format, formats));
      cli::refuse_to_overwrite(asked.source, path);
      if (format.net)
        written = written.value_or(pnslice::slice{}) | each.result.value();
      files.push_back({&each, format, path,
                       format.net ? cli::net_text(sliced.net, *format.net)
                                  : picture(asked, done, each.result.value(), sliced)});
    }
  }
  if (written)
    cli::warn_of_losses(done.input, *written);
  return files;
}

/// Slices of an earlier run would pass for this run's.
void warn_of_stale_files(const request& asked, const run& done) {
  const std::string title = cli::safe_file_name(done.title);
  std::set<fs::path> fresh;
  for (const outcome& each : done.outcomes)
    for (const std::string& file : each.files)
      fresh.insert(fs::path(file).filename());
  const auto is_of_this_kind = [&](const std::string& stem) {
    if (asked.runs_one_algorithm())
      return stem == title + std::string(done.outcomes.front().texts.file_suffix);
    return stem.starts_with(title + '_') && stem.size() == title.size() + 2 &&
           pnslice::detail::is_digit(stem.back());
  };
  std::set<std::string> stale;
  std::error_code missing;
  const fs::path folder = asked.source.output_folder(asked.output_folder);
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, missing))
    if (is_of_this_kind(entry.path().stem().string()) && !fresh.contains(entry.path().filename()))
      stale.insert(entry.path().filename().string());
  if (!stale.empty())
    cli::warn(fmt::format("these files in {} are from an earlier run: {}", folder.string(),
                          fmt::join(stale, ", ")));
}

} // namespace

std::vector<output_format> requested_formats(const request& asked) {
  std::vector<output_format> formats;
  for (const std::string& name : asked.formats) {
    if (name == "none" && asked.formats.size() > 1)
      throw pnslice::input_error("the format 'none' cannot go with others");
    if (name != "none" && std::ranges::count(formats, name, &output_format::name) == 0)
      formats.push_back(output_format::named(name));
  }
  return formats;
}

bool write_slices(const request& asked, const std::vector<output_format>& formats, run& done) {
  const bool by_default = asked.formats.empty();
  if (formats.empty() && !by_default)
    return true;
  const std::optional<double> seconds = by_default ? seconds_to_draw_unasked : asked.limits.seconds;
  bool all_drawn = true;
  for (planned_file& file : plan(asked, formats, done)) {
    if (file.format.needs_graphviz()) {
      // One complaint is enough, and one wait.
      if (!all_drawn && (by_default || !cli::graphviz_is_installed()))
        continue;
      try {
        file.text = file.format.render(file.text, seconds);
      } catch (const pnslice::output_error& failure) {
        cli::warn(fmt::format("pictures such as {} are left out: {}", file.path.filename().string(),
                              failure.what()));
        all_drawn = false;
        continue;
      }
    }
    cli::write_in_folder(file.path, file.text);
    file.owner->files.push_back(
        (asked.output_folder ? fs::absolute(file.path) : "output" / file.path.filename()).string());
  }
  warn_of_stale_files(asked, done);
  return all_drawn || by_default;
}

} // namespace pn_slicer
