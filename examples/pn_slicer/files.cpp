// SPDX-License-Identifier: BSL-1.0
#include "pn_slicer/files.hpp"

#include "common/document_slices.hpp"

#include <pnslice/graph/extract.hpp>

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

std::vector<output_format> default_formats(const request& asked, const run& done,
                                           const petri_net& sliced) {
  std::vector formats{done.same_by_default
                          ? output_format{"same"}
                          : output_format::pnml_like(done.input.file.skeleton().format, sliced)};
  const petri_net& drawn = asked.in_context ? done.net() : sliced;
  if (!asked.to_stdout && num_vertices(drawn) <= most_nodes_drawn_unasked &&
      drawn.arc_count() <= most_arcs_drawn_unasked)
    formats.push_back({"pdf"});
  return formats;
}

std::string extension(const output_format& format, const std::vector<output_format>& all) {
  const bool clashes = format.net == net_format::pipe &&
                       std::ranges::count(all, output_format::of(net_format::pnml)) != 0;
  return clashes ? "xml" : format.extension();
}

/// What follows the stem in a file's name.
std::string ending(const request& asked, const run& done, const output_format& format,
                   const std::vector<output_format>& all) {
  if (!format.is_same())
    return '.' + extension(format, all);
  const std::string own = cli::own_extension(asked.source, done.input);
  const bool clashes = std::ranges::any_of(all, [&](const output_format& other) {
    return !other.is_same() &&
           std::ranges::equal(extension(other, all), own, {}, {}, pnslice::detail::to_lower);
  });
  return (clashes ? "_same." : ".") + own;
}

std::string own_file(const run& done, const pnslice::slice& kept) {
  pnslice::written_slice written = done.input.file.format_slice(kept);
  cli::warn_all(written.warnings);
  return std::move(written.bytes);
}

std::string bare_net(const request& asked, const run& done, const outcome& each,
                     net_format format) {
  const auto rule = asked.sequence ? std::nullopt : cli::slicer_named(each.algorithm).rule();
  return cli::net_text(cli::bare_slice(asked.source, done.input, each.result.value(),
                                       pnslice::node_criterion::of(done.criterion), rule, format),
                       format);
}

/// Whatever can be refused is refused here, before any file is touched.
std::vector<planned_file> plan(const request& asked, const std::vector<output_format>& requested,
                               run& done) {
  const fs::path folder = asked.source.output_folder(asked.output_folder);
  std::vector<planned_file> files;
  std::optional<pnslice::slice> written_bare;
  std::size_t number = 0;
  for (outcome& each : done.outcomes) {
    if (!each.preserves_all())
      continue;
    const pnslice::slice& kept = each.result.value();
    const petri_net sliced = pnslice::extract(done.net(), kept).net;
    const std::string stem = cli::safe_file_name(done.title) +
                             (asked.runs_one_algorithm() ? std::string(each.texts.file_suffix)
                                                         : '_' + std::to_string(++number));
    const auto formats = requested.empty() ? default_formats(asked, done, sliced) : requested;
    for (const output_format& format : formats) {
      planned_file& file = files.emplace_back(
          planned_file{&each, format, folder / (stem + ending(asked, done, format, formats)), {}});
      if (!asked.to_stdout)
        cli::refuse_to_overwrite(asked.source, file.path);
      if (format.net) {
        written_bare = written_bare.value_or(pnslice::slice{}) | kept;
        file.text = bare_net(asked, done, each, *format.net);
      } else {
        file.text =
            format.is_same()
                ? own_file(done, kept)
                : cli::slice_picture(done.input, kept, pnslice::node_criterion::of(done.criterion),
                                     asked.in_context);
      }
    }
  }
  if (written_bare)
    cli::warn_of_losses(done.input.file.skeleton(), *written_bare);
  return files;
}

void warn_of_missing_guards(const run& done, const std::vector<planned_file>& files) {
  const auto net_file = std::ranges::find_if(
      files, [](const planned_file& file) { return file.format.net || file.format.is_same(); });
  if (net_file == files.end() || net_file->owner->guarantee != pnslice::guarantee::rest_unaffected)
    return;
  if (const auto warning = cli::missing_guards_warning(done.net(), net_file->owner->result.value()))
    cli::warn(*warning);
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
      formats.push_back(name == "same" ? output_format{name} : output_format::named(name));
  }
  if (asked.to_stdout && !asked.runs_one_algorithm())
    throw pnslice::input_error("--stdout takes one slice; choose it with alg:NAME");
  if (asked.to_stdout && !asked.formats.empty() && formats.size() != 1)
    throw pnslice::input_error("--stdout takes exactly one format");
  return formats;
}

bool write_slices(const request& asked, const std::vector<output_format>& formats, run& done) {
  const bool by_default = asked.formats.empty();
  if (formats.empty() && !by_default)
    return true;
  const std::optional<double> seconds = by_default ? seconds_to_draw_unasked : asked.limits.seconds;
  std::vector<planned_file> files = plan(asked, formats, done);
  warn_of_missing_guards(done, files);
  if (asked.to_stdout) {
    for (const planned_file& file : files)
      cli::print(file.format.render(file.text, asked.limits.seconds));
    return !files.empty();
  }
  bool all_drawn = true;
  for (planned_file& file : files) {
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
