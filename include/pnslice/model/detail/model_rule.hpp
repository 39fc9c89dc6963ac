// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/firing/detail/firing_rule.hpp>
#include <pnslice/model/model.hpp>

#include <algorithm>
#include <string>

namespace pnslice::detail {

/// The model's obstacles that a `firing_rule` knows.
[[nodiscard]] inline feature_set ruled_features(const model& whole) {
  feature_set found;
  for (const feature_use& each : whole.obstacles())
    if (features_with_a_rule.contains(each.what))
      found.insert(each.what);
  return found;
}

/// A message that says where the model has its first such feature, if it has any.
[[nodiscard]] inline std::string with_its_feature(const model& whole, const std::string& message) {
  const auto first = std::ranges::find_if(whole.obstacles(), [](const feature_use& each) {
    return features_with_a_rule.contains(each.what);
  });
  if (first == whole.obstacles().end())
    return message;
  const parse_error& at = first->refusal;
  return parse_error(at.file(), at.line(), at.column(), first->sign + "; " + message).what();
}

/// Requires a model without colours, which must outlive the rule. Throws as `firing_rule` does.
[[nodiscard]] inline firing_rule rule_of(const model& whole) {
  try {
    return {whole.bare_net(), whole.features(), ruled_features(whole),
            pnslice::whole(whole.bare_net())};
  } catch (const input_error& failure) {
    throw input_error(with_its_feature(whole, failure.what()));
  }
}

} // namespace pnslice::detail
