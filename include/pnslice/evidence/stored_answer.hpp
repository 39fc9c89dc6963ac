// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/detail/api.hpp>
#include <pnslice/evidence/evidence.hpp>
#include <pnslice/model/model.hpp>

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace pnslice {

inline constexpr int evidence_version = 1;

/// The place/transition net that a model's evidence speaks of: its own, or its unfolding.
class evidence_subject {
public:
  /// A coloured model is unfolded within the limits, once that is needed.
  explicit evidence_subject(model whole, limits bounds = {})
      : whole_(std::move(whole)), bounds_(std::move(bounds)) {}

  [[nodiscard]] const model& source() const noexcept { return whole_; }
  /// Null unless the model has colours. Throws limit_error, as do the next two.
  [[nodiscard]] PNSLICE_API const unfolded_net* unfolding() const;
  [[nodiscard]] const petri_net& net() const {
    return unfolding() != nullptr ? unfolding()->net : whole_.bare_net();
  }
  /// The model's formula for that net. Throws input_error if the two need not agree on it.
  [[nodiscard]] PNSLICE_API formula translate(const formula& f) const;

private:
  model whole_;
  limits bounds_;
  mutable std::optional<answer<unfolded_net>> unfolded_;
};

/// The nodes that evidence rests on, as they were. It only serves to tell what an edit changed.
struct stored_core {
  enum class scope {
    /// Just the nodes named here.
    nodes,
    /// Also all that changes one of the places, as for a proof.
    closed,
    /// The whole net, as for a deadlock or an answer without evidence.
    net
  };

  scope covers = scope::nodes;
  std::vector<std::string> places{};
  /// Those that count with all their guards, as the steps of a run do.
  std::vector<std::string> transitions{};

  /// Such as "arc a -> b: weight 1".
  std::vector<std::string> lines{};
};

struct stored_answer {
  std::string id;
  /// Over the model's bare net. Nothing if the model lacks one of its nodes.
  std::optional<formula> asked{};
  /// Nothing if it was unknown, or is neither a truth nor a number.
  std::optional<std::variant<bool, wide_int>> value{};
  /// Over the subject's net. A run lacks the steps that this net does not have.
  std::optional<evidence> shown{};
  stored_core core{};
  /// Why what was read cannot hold for this model, or is damaged.
  std::string fault{};
  /// If so, nothing else in it can be trusted.
  bool is_damaged = false;
};

/// As JSON; docs/evidence.md has the format.
[[nodiscard]] PNSLICE_API std::string format_evidence(const evidence_subject& subject,
                                                      std::span<const stored_answer> answers);

/// Reads it for any version of the model. Throws input_error unless the file as a whole is sound;
/// an answer that is not has a `fault`.
[[nodiscard]] PNSLICE_API std::vector<stored_answer>
parse_evidence(const evidence_subject& subject, std::string bytes,
               const std::string& file_name = "<text>");

/// What differs now in the answer's core: lines with `-` for what was, and `+` for what is.
[[nodiscard]] PNSLICE_API std::vector<std::string> edits_in_core(const evidence_subject& subject,
                                                                 const stored_answer& stored);

} // namespace pnslice

#ifndef PNSLICE_COMPILED
#include <pnslice/evidence/detail/impl/stored_answer.hpp>
#endif
