// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/detail/api.hpp>
#include <pnslice/workflow/formula_core.hpp>

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace pnslice {
namespace detail {
struct proof_task;
}

/// A core that knows its model and its formula.
class model_core : public formula_core {
public:
  /// For `compute_core`.
  model_core(formula_core found, model whole, formula asked, check_options options,
             std::shared_ptr<const detail::proof_task> proof)
      : formula_core(std::move(found)), whole_(std::move(whole)), asked_(std::move(asked)),
        options_(std::move(options)), proof_(std::move(proof)) {}

  [[nodiscard]] const model& source() const noexcept { return whole_; }

  /// What the node does in the run, or what would become possible without it.
  [[nodiscard]] PNSLICE_API std::vector<std::string> why(node_id node) const;
  [[nodiscard]] std::vector<std::string> why(std::string_view node) const {
    return why(node_named(whole_.bare_net(), node));
  }

  /// In DOT, with the reasons: alone, or in colour over the greyed net.
  [[nodiscard]] PNSLICE_API std::string draw(bool in_context = false) const;
  /// In DOT, the causal order of `steps`, which it must have.
  [[nodiscard]] PNSLICE_API std::string draw_run() const;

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
  formula asked_;
  check_options options_;
  /// Null unless a proof is part of it.
  std::shared_ptr<const detail::proof_task> proof_;
};

/// `options.checker`, if there is one, is asked about the net and each subnet. When the work or a
/// limit runs out, the core is larger, and never invalid. It is unknown only if it was cancelled.
[[nodiscard]] PNSLICE_API answer<model_core> compute_core(const model& whole, const formula& asked,
                                                          const check_options& options = {},
                                                          std::uint64_t work = usual_core_work);

/// For a formula as people type it. Throws parse_error.
[[nodiscard]] PNSLICE_API answer<model_core> compute_core(const model& whole,
                                                          std::string_view formula_text,
                                                          const check_options& options = {},
                                                          std::uint64_t work = usual_core_work);

/// For a net of your own.
[[nodiscard]] PNSLICE_API formula_core compute_core(const petri_net& net, const formula& asked,
                                                    const check_options& options = {},
                                                    std::uint64_t work = usual_core_work);

} // namespace pnslice

#ifndef PNSLICE_COMPILED
#include <pnslice/workflow/detail/impl/compute_core.hpp>
#endif
