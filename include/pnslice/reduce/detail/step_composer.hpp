// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/reduce/step.hpp>

#include <algorithm>
#include <cstddef>
#include <optional>
#include <utility>
#include <vector>

namespace pnslice::detail {

/// Makes the step that is enabled exactly where a sequence of steps can fire, and has its effect.
class step_composer {
public:
  explicit step_composer(std::size_t transitions) : recipes_(transitions) {}

  [[nodiscard]] const recipe_book& recipes() const noexcept { return recipes_; }

  /// A weight of the original net, which results may thus have too.
  void allow_weight(token_count weight) noexcept { heaviest_ = std::max(heaviest_, weight); }

  [[nodiscard]] std::optional<step> joined(const step& first, const step& second) {
    std::vector<place_arcs> arcs;
    arcs.reserve(first.arcs().size() + second.arcs().size());
    const bool fits = at_all_places(first, second, [&](const place_arcs& a, const place_arcs& b) {
      std::optional<wide_int> blocks;
      if (b.inhibits != 0)
        blocks = b.inhibits - a.effect();
      if (a.inhibits != 0)
        blocks = std::min<wide_int>(a.inhibits, blocks.value_or(a.inhibits));
      return add(arcs, a.place, std::max<wide_int>(a.takes, b.takes - a.effect()),
                 a.effect() + b.effect(), blocks);
    });
    const auto source = fits ? recipes_.joined(first.recipe_, second.recipe_) : std::nullopt;
    return source ? std::optional(step(std::move(arcs), *source)) : std::nullopt;
  }

  /// Requires `times` of at least 1.
  [[nodiscard]] std::optional<step> repeated(const step& body, token_count times) {
    if (times == 1)
      return body;
    const auto source = recipes_.repeated(body.recipe_, times);
    if (!source)
      return std::nullopt;
    std::vector<place_arcs> arcs;
    for (const place_arcs& each : body.arcs()) {
      const wide_int before_last = each.effect() * (times - 1);
      std::optional<wide_int> blocks;
      if (each.inhibits != 0)
        blocks = each.inhibits - std::max<wide_int>(before_last, 0);
      if (!add(arcs, each.place, each.takes - std::min<wide_int>(before_last, 0),
               before_last + each.effect(), blocks))
        return std::nullopt;
    }
    return step(std::move(arcs), *source);
  }

private:
  bool add(std::vector<place_arcs>& arcs, place_id p, wide_int takes, wide_int effect,
           std::optional<wide_int> blocks) const {
    if (blocks && *blocks < 1) { // No arc can say "never", but these two together do.
      takes = std::max<wide_int>(takes, 1);
      blocks = 1;
    }
    if (std::max({takes, takes + effect, blocks.value_or(0)}) > heaviest_)
      return false;
    if (takes != 0 || effect != 0 || blocks)
      arcs.push_back({p, static_cast<token_count>(takes), static_cast<token_count>(takes + effect),
                      static_cast<token_count>(blocks.value_or(0))});
    return true;
  }

  recipe_book recipes_;
  token_count heaviest_ = 65'535; // What every format can hold.
};

} // namespace pnslice::detail
