// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/detail/node_finder.hpp>
#include <pnslice/core/detail/scanner.hpp>
#include <pnslice/core/detail/text.hpp>
#include <pnslice/logic/detail/formula_syntax.hpp>

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace pnslice::detail {

struct formula_token {
  enum class sort { word, quoted, symbol, end };

  sort kind;
  std::string text;
  const char* where;
  const char* end = where;
  /// For an opening parenthesis, the position of its partner, or 0.
  std::size_t partner = 0;
  /// The text, or LoLA's spelling of the operator that it is. Empty for a quoted name.
  std::string meaning = kind == sort::quoted ? "" : text;
};

/// Where a comment in braces ends. LoLA takes the last `}` of the line.
enum class brace_rule { first, last_of_line };

/// Splits a formula into tokens. LoLA wants blanks around operators because names may hold them;
/// here the longest name of the net wins, so `q-1>0` works whether or not there is a place `q-1`.
class formula_lexer {
public:
  /// Unless it `is_lolas`, the text may have other tools' spellings.
  formula_lexer(const source_text& source, const node_names& names, brace_rule braces,
                bool is_lolas)
      : in_(source), names_(names), braces_(braces), is_lolas_(is_lolas) {}

  /// The first comment whose end depends on the rule, or null.
  [[nodiscard]] const char* disputed_comment() const noexcept { return disputed_comment_; }

  [[nodiscard]] std::vector<formula_token> run() {
    std::vector<formula_token> tokens;
    std::vector<std::size_t> open;
    for (skip_space(); !in_.at_end(); skip_space()) {
      formula_token& added = tokens.emplace_back(next());
      added.end = in_.where();
      if (added.kind == formula_token::sort::symbol && added.text == "(") {
        open.push_back(tokens.size() - 1);
      } else if (added.kind == formula_token::sort::symbol && added.text == ")" && !open.empty()) {
        tokens[open.back()].partner = tokens.size() - 1;
        open.pop_back();
      }
    }
    tokens.push_back({formula_token::sort::end, "", in_.where()});
    for (std::size_t i = 0; !is_lolas_ && i + 1 < tokens.size(); ++i)
      if (std::optional<std::string> keyword = keyword_for(tokens[i], tokens[i + 1]))
        tokens[i].meaning = std::move(*keyword);
    return tokens;
  }

private:
  /// A place keeps its name, and a word in a sum can only be a place.
  [[nodiscard]] std::optional<std::string> keyword_for(const formula_token& token,
                                                       const formula_token& next) const {
    if (token.kind == formula_token::sort::quoted ||
        (token.kind == formula_token::sort::word &&
         (is_one_of(next.meaning, "+", "*", "<", "<=", "=", "==", "!=", ">=", ">") ||
          names_.is_place(token.text) ||
          (names_.constants != nullptr && names_.constants->contains(token.text)))))
      return std::nullopt;
    std::optional<std::string> keyword = lola_spelling_of(token.text);
    const bool has_no_operand =
        is_one_of(lola_spelling_of(next.text).value_or(next.text), "", ")", "AND", "OR", "->");
    return keyword && is_operator_run(*keyword) && has_no_operand ? std::nullopt : keyword;
  }

  /// Those that are made of bytes which LoLA takes for part of a name.
  [[nodiscard]] bool starts_foreign_operator(std::string_view text) const {
    return !is_lolas_ && is_one_of(text.substr(0, 2), "&&", "||", "/\\", "\\/", "[]");
  }

  void skip_space() {
    for (in_.take_while(is_blank);
         (in_.rest().starts_with('{') && name_in_braces().empty()) || at_block_comment();
         in_.take_while(is_blank)) {
      const bool braced = in_.rest().starts_with('{');
      std::size_t end = braced ? in_.rest().find('}') : in_.rest().find("*/", 2);
      if (end == std::string_view::npos)
        in_.fail("this comment is not closed");
      if (braced && (braces_ == brace_rule::last_of_line || disputed_comment_ == nullptr)) {
        if (const std::size_t last = in_.peek_line().rfind('}');
            last != std::string_view::npos && last != end) {
          disputed_comment_ = disputed_comment_ == nullptr ? in_.where() : disputed_comment_;
          end = braces_ == brace_rule::first ? end : last;
        }
      }
      in_.take(end + (braced ? 1 : 2));
    }
  }

  /// Tina quotes a name with the braces that are LoLA's comment.
  [[nodiscard]] std::string_view name_in_braces() const {
    const std::size_t end =
        is_lolas_ || !in_.rest().starts_with('{') ? std::string_view::npos : in_.rest().find('}');
    const std::string_view inside = in_.rest().substr(1, end - 1);
    return end != std::string_view::npos && names_.is_node(inside) ? inside : "";
  }

  /// LoLA lets a name start like a comment.
  [[nodiscard]] bool at_block_comment() const {
    return in_.rest().starts_with("/*") && word_length() == 1;
  }

  formula_token next() {
    using enum formula_token::sort;
    const char* const where = in_.where();
    if (in_.rest().starts_with('"'))
      return {quoted, quoted_name(), where};
    if (const std::string_view name = name_in_braces(); !name.empty()) {
      in_.take(name.size() + 2);
      return {quoted, std::string(name), where};
    }
    if (std::optional<std::string> name = prefixed_name())
      return {quoted, std::move(*name), where};
    if (const std::size_t length = is_plain_name_byte(in_.rest().front()) ? word_length() : 0;
        length != 0)
      return {word, std::string(in_.take(length)), where};
    if (starts_foreign_operator(in_.rest()))
      return {symbol, std::string(in_.take(2)), where};
    for (const std::string_view each : {"<=>", "=>", "()"})
      if (!is_lolas_ && in_.take_if(each))
        return {symbol, std::string(each), where};
    for (const std::string_view each : {"<->", "->", "<=", ">=", "!=", "<>", "=="})
      if (in_.take_if(each))
        return {symbol, std::string(each), where};
    return {symbol, std::string(in_.take(1)), where};
  }

  /// Such as `id:p` or `name:"a b"`. After a place called `id`, the colon may start the next
  /// formula.
  std::optional<std::string> prefixed_name() {
    formula_lexer ahead = *this;
    std::string name;
    while (const std::size_t length = node_prefix_length(ahead.in_.rest()))
      name += ahead.in_.take(length);
    if (name.empty() || ahead.in_.at_end())
      return std::nullopt;
    const std::size_t prefix_length = name.size();
    name += ahead.in_.rest().starts_with('"') ? ahead.quoted_name()
                                              : std::string(ahead.in_.take(ahead.word_length()));
    if (name.size() == prefix_length ||
        (!names_.is_node(name) && names_.is_place(in_.peek_while(is_plain_name_byte))))
      return std::nullopt;
    in_.take(static_cast<std::size_t>(ahead.in_.where() - in_.where()));
    return name;
  }

  [[nodiscard]] std::size_t word_length() const {
    std::size_t plain = 0;
    while (plain < in_.rest().size() && is_plain_name_byte(in_.rest()[plain]) &&
           !starts_foreign_operator(in_.rest().substr(plain)))
      ++plain;
    std::string_view run = in_.rest().substr(0, names_.longest_with_operator + 1);
    run = run.substr(0, static_cast<std::size_t>(std::ranges::find_if_not(run, is_lola_name_byte) -
                                                 run.begin()));
    for (std::size_t length = run.size(); length > plain; --length)
      if ((length == run.size() || !is_plain_name_byte(run[length]) ||
           starts_foreign_operator(in_.rest().substr(length))) &&
          names_.is_node(run.substr(0, length)))
        return length;
    return plain;
  }

  std::string quoted_name() {
    const scanner start = in_;
    std::string name;
    for (in_.take(1); !in_.take_if("\""); name += in_.take(1)) {
      in_.take_if("\\");
      if (in_.at_end())
        start.fail("this name in quotes is not closed");
    }
    return name;
  }

  scanner in_;
  const node_names& names_;
  brace_rule braces_;
  bool is_lolas_;
  const char* disputed_comment_ = nullptr;
};

} // namespace pnslice::detail
