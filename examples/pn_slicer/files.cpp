// SPDX-License-Identifier: BSL-1.0
#include "pn_slicer/files.hpp"

#include "common/output_files.hpp"

#include <pnslice/graph/extract.hpp>
#include <pnslice/io/losses.hpp>

#include <fmt/ranges.h>

#include <algorithm>
#include <filesystem>
#include <set>

namespace pn_slicer {
namespace {

namespace fs = std::filesystem;
using cli::output_format;
using pnslice::net_format;

// Without --format, a PDF is drawn only where that takes a moment.
constexpr std::size_t most_nodes_drawn_unasked = 300;
constexpr std::size_t most_arcs_drawn_unasked = 600;
constexpr double seconds_to_draw_unasked = 3;

struct planned_file {
  outcome* owner;
  output_format format;
  /// What follows the net's name.
  std::string ending;
  /// For a picture, its DOT text.
  std::string text;
};

std::vector<output_format> default_formats(const request& asked, const results& done,
                                           const pnslice::slice& kept) {
  const pnslice::slice drawn = asked.in_context ? whole(done.net()) : kept;
  if (asked.to_stdout || drawn.size() > most_nodes_drawn_unasked ||
      extract(done.net(), drawn).net.arc_count() > most_arcs_drawn_unasked)
    return {{"same"}};
  return {{"same"}, {"pdf"}};
}

std::string extension(const output_format& format, const std::vector<output_format>& all) {
  const bool clashes = format.net == net_format::pipe &&
                       std::ranges::count(all, output_format::of(net_format::pnml)) != 0;
  return clashes ? "xml" : format.extension();
}

/// What follows the slicer's suffix in a file's name.
std::string ending(const results& done, const output_format& format,
                   const std::vector<output_format>& all) {
  if (!format.is_same())
    return '.' + extension(format, all);
  const std::string own = cli::safe_file_name(done.input.extension());
  const bool clashes = std::ranges::any_of(all, [&](const output_format& other) {
    return !other.is_same() &&
           std::ranges::equal(extension(other, all), own, {}, {}, pnslice::detail::to_lower);
  });
  return (clashes ? "_same." : ".") + own;
}

std::string text_of(const request& asked, const results& done, const outcome& each,
                    const output_format& format, std::set<std::string>& lost) {
  const pnslice::model_slice& kept = each.kept.value();
  if (format.is_picture())
    return cli::slice_picture(done.input, kept, kept.wanted(), asked.in_context);
  pnslice::conversion how{.bounds = asked.limits.limits()};
  if (const auto rule = kept.slicer().rule(); rule && asked.by_colour)
    how.unfolding.criterion = {
        {kept.wanted().places.places(), kept.wanted().transitions}, {}, *rule};
  pnslice::written_slice written = format.net_file(done.input, kept, how);
  std::erase(written.warnings, pnslice::loss_warning(written.left_out));
  cli::warn_all(written.warnings);
  lost.insert(written.left_out.begin(), written.left_out.end());
  return std::move(written.bytes);
}

/// Whatever can be refused is refused here, before any file is touched.
std::vector<planned_file> plan(const request& asked, const std::vector<output_format>& requested,
                               results& done) {
  std::vector<planned_file> files;
  std::set<std::string> lost;
  std::size_t number = 0;
  for (outcome& each : done.outcomes) {
    if (!each.kept)
      continue;
    const std::string suffix = asked.runs_one_algorithm() ? std::string(each.texts.file_suffix)
                                                          : '_' + std::to_string(++number);
    const auto formats = requested.empty() ? default_formats(asked, done, *each.kept) : requested;
    for (const output_format& format : formats)
      files.push_back({&each, format, suffix + ending(done, format, formats),
                       text_of(asked, done, each, format, lost)});
  }
  if (const auto warning = pnslice::loss_warning(std::vector(lost.begin(), lost.end())))
    cli::warn_all({&*warning, 1});
  return files;
}

/// Slices of an earlier run would pass for this run's.
void warn_of_stale_files(const request& asked, const results& done,
                         const cli::output_folder& folder, const std::string& title) {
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
  for (const fs::directory_entry& entry : fs::directory_iterator(folder.path(), missing))
    if (is_of_this_kind(entry.path().stem().string()) && !fresh.contains(entry.path().filename()) &&
        !folder.is_of_another_input(entry.path()))
      stale.insert(entry.path().filename().string());
  if (!stale.empty())
    cli::warn_all({{fmt::format("these files in {} are from an earlier run: {}",
                                folder.path().string(), fmt::join(stale, ", "))}});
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
  if (asked.to_stdout && !asked.runs_one_algorithm())
    throw pnslice::input_error("--stdout takes one slice; choose it with --algorithm or alg:NAME");
  if (asked.to_stdout && !asked.formats.empty() && formats.size() != 1)
    throw pnslice::input_error("--stdout takes exactly one format");
  return formats;
}

bool write_slices(const request& asked, const std::vector<output_format>& formats, results& done) {
  const bool by_default = asked.formats.empty();
  if (formats.empty() && !by_default)
    return true;
  const std::optional<double> seconds = by_default ? seconds_to_draw_unasked : asked.limits.seconds;
  std::vector<planned_file> files = plan(asked, formats, done);

  if (asked.to_stdout) {
    for (const planned_file& file : files)
      cli::print(file.format.render(file.text, asked.limits.seconds));
    return !files.empty();
  }
  const cli::output_folder folder(asked.source, asked.source.output_folder(asked.output_folder));
  std::vector<std::string> endings(files.size());
  std::ranges::transform(files, endings.begin(), &planned_file::ending);
  const std::string name = folder.free_name(done.title, asked.source.stem(), endings);
  for (const std::string& each : endings)
    folder.prepare(folder.path() / (name + each));
  bool all_drawn = true;
  for (planned_file& file : files) {
    const fs::path path = folder.path() / (name + file.ending);
    if (file.format.needs_graphviz()) {
      // One complaint is enough, and one wait.
      if (!all_drawn && (by_default || !cli::graphviz_is_installed()))
        continue;
      try {
        file.text = file.format.render(file.text, seconds);
      } catch (const pnslice::output_error& failure) {
        cli::warn(fmt::format("pictures such as {} are left out: {}", path.filename().string(),
                              failure.what()));
        all_drawn = false;
        continue;
      }
    }
    folder.write(path, file.text);
    file.owner->files.push_back(
        (asked.output_folder ? fs::absolute(path) : "output" / path.filename()).string());
  }
  warn_of_stale_files(asked, done, folder, name);
  return all_drawn || by_default;
}

} // namespace pn_slicer
