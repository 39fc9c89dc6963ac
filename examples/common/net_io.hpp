// SPDX-License-Identifier: BSL-1.0
#pragma once

#include "common/program.hpp"

#include <pnslice/colour/unfolded_net.hpp>
#include <pnslice/graph/extract.hpp>
#include <pnslice/io/document.hpp>
#include <pnslice/io/net_file.hpp>

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

namespace cli {

/// A net to check: a plain one, or a coloured one and its shape.
struct any_net {
  pnslice::net_file file;
  std::optional<pnslice::coloured_net> coloured{};

  [[nodiscard]] const pnslice::coloured_net* colours() const noexcept {
    return coloured ? &*coloured : nullptr;
  }
};

/// A model to slice, draw or compare.
struct any_document {
  pnslice::net_document file;
  std::optional<pnslice::coloured_net> coloured{};
  pnslice::net_features colour_notes = coloured ? coloured->notes() : pnslice::net_features();

  /// For names and pictures.
  [[nodiscard]] const pnslice::petri_net& net() const noexcept {
    return coloured ? coloured->shape() : file.skeleton().net;
  }
  [[nodiscard]] const pnslice::coloured_net* colours() const noexcept {
    return coloured ? &*coloured : nullptr;
  }
  [[nodiscard]] const pnslice::net_features& shown_features() const noexcept {
    return coloured ? colour_notes : file.features();
  }
};

/// `bytes` is called a second time if the net is coloured.
[[nodiscard]] any_document parse_document(const std::function<std::string()>& bytes,
                                          const std::string& file_name,
                                          const pnslice::read_options& options);

/// Where a net comes from, as the command line gives it.
struct net_source {
  std::string path;
  std::string net_id{};
  bool lift_limits = false;
  bool untimed = false;
  /// Whether the output is to show names in place of ids.
  bool use_names = false;
  /// For unfolding.
  limit_options unfolding_limits{};

  [[nodiscard]] bool is_stdin() const { return path == "-"; }

  [[nodiscard]] pnslice::read_limits limits() const;

  /// Prints the reader's warnings.
  [[nodiscard]] any_net read_any() const;
  /// The same, but a coloured net is unfolded.
  [[nodiscard]] pnslice::net_file read(const pnslice::unfold_options& options = {
                                           .merge_symmetric = false}) const;
  /// Leaves the warnings to the caller.
  [[nodiscard]] any_document read_document() const;
  /// Throws input_error if the result is too large.
  [[nodiscard]] pnslice::unfolded_net unfold(const pnslice::coloured_net& net,
                                             pnslice::unfold_options options) const;
  /// Another file, to be read in the same way.
  [[nodiscard]] net_source other(const std::string& other_path) const {
    return {other_path, {}, lift_limits, untimed, use_names, unfolding_limits};
  }

  /// The chosen one, else `output` beside the net.
  [[nodiscard]] std::filesystem::path output_folder(const std::optional<std::string>& chosen) const;

  /// The net's id, else its file's name.
  [[nodiscard]] std::string title_of(const pnslice::petri_net& net) const;
};

[[nodiscard]] inline std::string_view id_of(const pnslice::petri_net& net, pnslice::node_id node) {
  return node.is_place() ? net.id(node.place()) : net.id(node.transition());
}

template <class Ids>
[[nodiscard]] std::vector<std::string_view> ids_of(const pnslice::petri_net& net,
                                                   const Ids& nodes) {
  std::vector<std::string_view> ids;
  ids.reserve(nodes.size());
  for (const auto node : nodes)
    ids.push_back(net.id(node));
  return ids;
}

/// Warns of a name that is also another node's id.
[[nodiscard]] pnslice::firing_sequence read_sequence(const pnslice::petri_net& net,
                                                     std::string_view list);

/// Those of the original's places that the slice has, as its own.
[[nodiscard]] pnslice::place_set places_within(const pnslice::extracted_net& sliced,
                                               const pnslice::place_set& original);

/// Makes any text a harmless name for one file.
[[nodiscard]] std::string safe_file_name(std::string_view text);

/// Warns where another tool would misread it.
[[nodiscard]] std::string net_text(const pnslice::petri_net& net, pnslice::net_format format);

/// One warning for all that a bare net of these nodes lacks.
void warn_of_losses(const pnslice::net_file& input, const pnslice::slice& kept);

/// Throws input_error if writing to `path` would destroy the net's own file.
void refuse_to_overwrite(const net_source& input, const std::filesystem::path& path);

/// Writes the file that the user named, or stdout for `-`.
void write_output(const net_source& input, const std::string& path, std::string_view content);

/// Makes the folder of a file whose name we chose. A link under that name is refused, since it
/// could lead out of the folder.
void prepare_file(const std::filesystem::path& path);
void write_in_folder(const std::filesystem::path& path, std::string_view content);

} // namespace cli
