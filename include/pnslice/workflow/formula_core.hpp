// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/detail/api.hpp>
#include <pnslice/workflow/check_model.hpp>

#include <array>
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

enum class core_kind {
  /// The transitions of one run that shows the verdict, with their guards.
  run,
  /// A subnet that lacks some guards, and so can do more than the net, yet cannot do otherwise.
  proof,
  /// For a bound: a run that reaches it, and a proof that nothing exceeds it.
  both,
  /// Only the slice that is sound for the formula.
  slice,
  net
};

[[nodiscard]] constexpr std::string_view core_kind_name(core_kind kind) {
  return std::array{"run", "proof", "both", "slice", "net"}.at(static_cast<std::size_t>(kind));
}

/// A subnet that has a formula's verdict, for a reason that carries over to the net. It holds the
/// nodes that the formula names.
struct formula_core : slice {
  core_kind kind = core_kind::net;
  /// If it is unknown, the core is the sound slice or the net.
  answer<pnslice::verdict> verdict = unknown{};
  /// For `run` and `both`. It fires in the core and in the net.
  std::optional<run> steps{};
  /// Why the verdict carries over, or why the core is no smaller.
  std::string basis{};
  /// Where the run ends, or what the proof rests on. An invariant's nodes are its places.
  std::vector<reason> reasons{};
  /// If the run ends in a deadlock: places that between them block every transition of the net.
  place_set blockers{};
  /// For a coloured net whose unfolding is small: the colours of its places that matter.
  std::vector<std::pair<place_id, colour_id>> colours{};
};

/// How much may go into making a core small, roughly in arcs visited: about a second. Finding the
/// verdict comes on top.
inline constexpr std::uint64_t usual_core_work = 100'000'000;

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
#include <pnslice/workflow/detail/impl/formula_core.hpp>
#endif
