// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/detail/source_text.hpp>
#include <pnslice/logic/detail/formula_lexer.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdlib>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace pnslice::detail {

/// The temporal operators of a text that tools and people give different scopes, as in `AG a OR b`.
class scope_doubts {
public:
  /// Positions of tokens; the ends are exclusive.
  struct doubt {
    std::size_t first_operator;
    std::size_t operand;
    std::size_t narrow_end;
    std::size_t wide_end;
    /// Whether that is how LoLA reads it.
    bool is_narrow;
  };

  scope_doubts(std::vector<formula_token> tokens, std::vector<doubt> doubts)
      : tokens_(std::move(tokens)), doubts_(std::move(doubts)) {}

  /// Throws a parse_error with both bracketings, if there is a doubt.
  void refuse(const source_text& source) const {
    if (!doubts_.empty())
      source.fail(tokens_[doubts_[0].first_operator].where,
                  "the scope of this operator is ambiguous: write " +
                      bracketed([](const doubt& /*each*/) { return true; }) + " or " +
                      bracketed([](const doubt& /*each*/) { return false; }));
  }

  [[nodiscard]] std::optional<std::string> lola_warning() const {
    if (doubts_.empty())
      return std::nullopt;
    return "as in LoLA, the formula is read as " +
           bracketed([](const doubt& each) { return each.is_narrow; });
  }

private:
  /// The text around the first doubt, with parentheses that settle each.
  template <std::predicate<const doubt&> IsNarrow>
  [[nodiscard]] std::string bracketed(IsNarrow is_narrow) const {
    constexpr std::ptrdiff_t most_shown = 300;
    std::vector<std::size_t> opened(tokens_.size());
    std::vector<std::size_t> closed(tokens_.size());
    for (const doubt& each : doubts_) {
      ++opened[is_narrow(each) ? each.first_operator : each.operand];
      ++closed[(is_narrow(each) ? each.narrow_end : each.wide_end) - 1];
    }
    std::string text;
    for (std::size_t at = 0; at + 1 < tokens_.size(); ++at) {
      const formula_token& token = tokens_[at];
      if (std::abs(token.where - tokens_[doubts_[0].first_operator].where) > most_shown) {
        text += text.ends_with("...") ? "" : "...";
        continue;
      }
      text += at != 0 && tokens_[at - 1].end != token.where ? " " : "";
      text.append(opened[at], '(').append(token.where, token.end).append(closed[at], ')');
    }
    return '\'' + one_line(text) + '\'';
  }

  std::vector<formula_token> tokens_;
  std::vector<doubt> doubts_;
};

} // namespace pnslice::detail
