// SPDX-License-Identifier: BSL-1.0
#include "common/net_io.hpp"

#include "common/program.hpp"
#include "common/signals.hpp"

#include <pnslice/colour/unfold.hpp>
#include <pnslice/core/detail/text.hpp>
#include <pnslice/core/lookup.hpp>
#include <pnslice/io/coloured_document.hpp>
#include <pnslice/io/detail/encoding.hpp>
#include <pnslice/io/files.hpp>
#include <pnslice/io/losses.hpp>
#include <pnslice/io/read.hpp>
#include <pnslice/io/write.hpp>

#include <iostream>
#include <limits>

namespace cli {

namespace fs = std::filesystem;

pnslice::read_limits net_source::limits() const {
  constexpr std::size_t endless = std::numeric_limits<std::size_t>::max();
  return lift_limits ? pnslice::read_limits{endless, endless, endless} : pnslice::read_limits{};
}

namespace {

/// Calls `parse(bytes, name, options)`. Only stdin's bytes are kept for a second try.
template <class Parse>
auto read_with(const net_source& source, Parse parse) {
  const pnslice::read_options options{source.net_id, source.limits(), source.untimed};
  const std::string name = source.is_stdin() ? "<stdin>" : source.path;
  std::error_code missing;
  std::optional<std::string> streamed;
  if (source.is_stdin() || !fs::is_regular_file(source.path, missing))
    streamed = source.is_stdin() ? pnslice::read_bytes(std::cin, name, options.limits)
                                 : pnslice::read_bytes(source.path, options.limits);
  return parse(
      [&] { return streamed ? *streamed : pnslice::read_bytes(source.path, options.limits); }, name,
      options);
}

any_net parse_any_net(const std::function<std::string()>& bytes, const std::string& file_name,
                      const pnslice::read_options& options) {
  try {
    return {pnslice::parse_net(bytes(), file_name, options)};
  } catch (const pnslice::coloured_net_error&) {
    const pnslice::coloured_document read(bytes(), file_name, options);
    any_net shape{read.file().skeleton(), read.net()};
    shape.file.net = read.net().shape();
    return shape;
  }
}

} // namespace

any_document parse_document(const std::function<std::string()>& bytes, const std::string& file_name,
                            const pnslice::read_options& options) {
  try {
    return {pnslice::net_document(bytes(), file_name, options)};
  } catch (const pnslice::coloured_net_error&) {
    const pnslice::coloured_document read(bytes(), file_name, options);
    return {read.file(), read.net()};
  }
}

any_net net_source::read_any() const {
  any_net input = read_with(*this, parse_any_net);
  for (const std::string& warning : input.file.warnings)
    warn(warning);
  return input;
}

pnslice::net_file net_source::read(const pnslice::unfold_options& options) const {
  any_net input = read_any();
  if (input.coloured) {
    input.file.net = unfold(*input.coloured, options).net;
    for (pnslice::net_extra& each : input.file.extras)
      each.nodes = {};
  }
  return std::move(input.file);
}

any_document net_source::read_document() const {
  return read_with(*this, parse_document);
}

pnslice::unfolded_net net_source::unfold(const pnslice::coloured_net& net,
                                         pnslice::unfold_options options) const {
  options.most_items = limits().net_items;
  auto unfolded = pnslice::unfold(net, options, unfolding_limits.limits());
  if (!unfolded.known())
    throw pnslice::input_error(path + ": cannot unfold the net: " + unfolded.failure().reason);
  return std::move(unfolded).value();
}

fs::path net_source::output_folder(const std::optional<std::string>& chosen) const {
  if (chosen == "")
    throw pnslice::input_error("--output needs the name of a folder");
  return chosen ? fs::path(*chosen) : fs::path(path).parent_path() / "output";
}

std::string net_source::title_of(const pnslice::petri_net& net) const {
  if (!net.id().empty())
    return std::string(net.id());
  return is_stdin() ? "net" : fs::path(path).stem().string();
}

pnslice::firing_sequence read_sequence(const pnslice::petri_net& net, std::string_view list) {
  warn_all(name_warnings(net, list, pnslice::node_kind::transition));
  return parse_sequence(net, list);
}

pnslice::place_set places_within(const pnslice::extracted_net& sliced,
                                 const pnslice::place_set& original) {
  pnslice::place_set own;
  for (const pnslice::place_id p : places(sliced.net))
    if (original.contains(sliced.origin(p)))
      own.insert(p);
  return own;
}

std::string safe_file_name(std::string_view text) {
  constexpr std::size_t longest = 150;
  text = text.substr(0, longest);
  std::string name(text.substr(0, pnslice::detail::valid_utf8_length(text)));
  for (char& c : name)
    if (static_cast<unsigned char>(c) < ' ' ||
        pnslice::detail::contains("/\\:*?\"<>|\x7F", {&c, 1}))
      c = '_';
  if (name.empty() || name.front() == '.' || name.front() == '-')
    name.insert(0, "_");
  return name;
}

std::string net_text(const pnslice::petri_net& net, pnslice::net_format format) {
  std::string text = pnslice::format_net(net, format);
  warn_all(tool_warnings(net, format));
  return text;
}

void warn_of_losses(const pnslice::net_file& input, const pnslice::slice& kept) {
  if (const auto warning = pnslice::loss_warning(losses(input, kept)))
    warn_all({&*warning, 1});
}

void refuse_to_overwrite(const net_source& input, const fs::path& path) {
  std::error_code missing;
  if (fs::is_regular_file(path, missing) &&
      fs::equivalent(input.is_stdin() ? "/dev/stdin" : input.path, path, missing))
    throw pnslice::input_error(
        path.string() + ": this is the input file, and is not overwritten; choose another output");
}

void write_output(const net_source& input, const std::string& path, std::string_view content) {
  if (path == "-")
    return print(content);
  refuse_to_overwrite(input, path);
  // A pipe may block for ever, and gets no temporary file.
  std::error_code missing;
  std::optional<signal_postponement> postponement;
  if (!fs::is_other(path, missing))
    postponement.emplace();
  pnslice::write_bytes(path, content);
}

void prepare_file(const fs::path& path) {
  std::error_code failure;
  if (fs::create_directories(path.parent_path(), failure); failure)
    throw pnslice::output_error(path.parent_path().string() +
                                ": cannot make the folder: " + failure.message());
  if (fs::is_symlink(path, failure))
    throw pnslice::output_error(path.string() + ": cannot write: it is a symbolic link");
  if (fs::is_other(path, failure))
    throw pnslice::output_error(path.string() + ": cannot write: it is a pipe or a device");
}

void write_in_folder(const fs::path& path, std::string_view content) {
  prepare_file(path);
  const signal_postponement postponement;
  pnslice::write_bytes(path, content);
}

} // namespace cli
