// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/detail/api.hpp>
#include <pnslice/model/model.hpp>

#include <filesystem>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace pnslice {

/// Why a node is in a slice, or why not.
struct node_explanation {
  /// From the node to the criterion; empty unless it is kept.
  explanation chain{};
  /// Empty if it is kept.
  std::vector<exclusion_step> exclusions{};
  /// One for each link of either.
  std::vector<std::string> sentences{};
};

/// A slice that knows its model, its criterion and its slicer.
class model_slice : public slice_report {
public:
  /// For a result of `whole.slicer()`.
  model_slice(model whole, any_slicer<petri_net> slicer, node_criterion wanted, slice_report kept)
      : slice_report(std::move(kept)), whole_(std::move(whole)), slicer_(std::move(slicer)),
        wanted_(std::move(wanted)) {}

  [[nodiscard]] const model& source() const noexcept { return whole_; }
  [[nodiscard]] const any_slicer<petri_net>& slicer() const noexcept { return slicer_; }
  [[nodiscard]] const node_criterion& wanted() const noexcept { return wanted_; }

  [[nodiscard]] pnslice::guarantee guarantee() const {
    return whole_.slicer().guarantee_of(slicer_);
  }

  [[nodiscard]] PNSLICE_API node_explanation why(node_id node, bool use_names = false) const;
  [[nodiscard]] node_explanation why(std::string_view node, bool use_names = false) const {
    return why(node_named(whole_.bare_net(), node), use_names);
  }

  /// As `model::save`.
  std::vector<std::string> save(const std::filesystem::path& path) const { // NOLINT(*-nodiscard)
    return whole_.save(*this, path);
  }
  std::vector<std::string> save(const std::filesystem::path& path, // NOLINT(*-nodiscard)
                                net_format other) const {
    return whole_.save(*this, path, other);
  }

private:
  model whole_;
  any_slicer<petri_net> slicer_;
  node_criterion wanted_;
};

[[nodiscard]] PNSLICE_API answer<model_slice> compute_slice(const model& whole,
                                                            const node_criterion& wanted,
                                                            const any_slicer<petri_net>& slicer,
                                                            limits bounds = {});

/// For a list such as "buffer:high,send"; see `parse_wanted_nodes`.
[[nodiscard]] inline answer<model_slice> compute_slice(const model& whole, std::string_view wanted,
                                                       const any_slicer<petri_net>& slicer,
                                                       limits bounds = {}) {
  return compute_slice(whole, node_criterion::of(parse_wanted_nodes(whole.bare_net(), wanted)),
                       slicer, std::move(bounds));
}

/// As its enumerator is called.
[[nodiscard]] PNSLICE_API std::string_view guarantee_name(guarantee promised);
/// For people.
[[nodiscard]] PNSLICE_API std::string_view guarantee_text(guarantee promised);

} // namespace pnslice

#ifndef PNSLICE_COMPILED
#include <pnslice/model/detail/impl/model_slice.hpp>
#endif
