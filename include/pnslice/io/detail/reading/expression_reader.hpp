// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/graph/expression.hpp>
#include <pnslice/io/detail/reading/parameter_table.hpp>

#include <charconv>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace pnslice::detail {

/// Reads one expression in the notation of GreatSPN, PIPE or TAPAAL. Whatever it does not know
/// makes the whole `unknown`.
class expression_reader {
public:
  using place_finder = std::function<std::optional<place_id>(std::string_view)>;

  /// Without `find_place` it is a count. In that, and in whatever else `is_whole`, each division
  /// must come out even.
  explicit expression_reader(const parameter_table& parameters, place_finder find_place = {},
                             bool is_whole = false)
      : parameters_(parameters), find_place_(std::move(find_place)), is_whole_(is_whole) {}

  [[nodiscard]] expression read(std::string_view text) {
    const expression found = whole(text);
    return failed_ ? expression::unknown(std::string(text)) : found.written_as(std::string(text));
  }

  /// Those that it has put in.
  [[nodiscard]] const std::vector<const parameter*>& used() const noexcept { return used_; }

private:
  using op = expression::op;
  static constexpr std::size_t most_steps = 2000;
  static constexpr std::size_t deepest = 100;

  static expression negated(expression a) { return {op::equal, {std::move(a), 0}}; }
  static expression truth_of(expression a) { return negated(negated(std::move(a))); }

  expression fail() {
    failed_ = true;
    return {};
  }

  bool accept(std::string_view symbol) {
    rest_ = trim(rest_);
    if (failed_ || !rest_.starts_with(symbol))
      return false;
    rest_.remove_prefix(symbol.size());
    return true;
  }

  std::string_view word() {
    rest_ = trim(rest_);
    const std::string_view taken(rest_.begin(), std::ranges::find_if_not(rest_, [](char c) {
                                   return is_word_byte(c) || static_cast<unsigned char>(c) >= 0x80U;
                                 }));
    rest_.remove_prefix(taken.size());
    return taken;
  }

  expression whole(std::string_view text) {
    if (const parameter* const named = parameters_.find(trim(text))) // A name may hold blanks.
      return value_of(*named);
    const std::string_view outer = std::exchange(rest_, text);
    expression found = either();
    return trim(std::exchange(rest_, outer)).empty() ? found : fail();
  }

  template <class Read>
  expression nested(Read read_inner) {
    expression found =
        failed_ || ++depth_ > deepest || ++steps_ > most_steps ? fail() : read_inner();
    --depth_;
    return found;
  }

  expression value_of(const parameter& named) {
    used_.push_back(&named);
    return nested([&] { return whole(named.text); });
  }

  expression either() {
    expression found = both();
    while (accept("||"))
      found = {op::choice, {found, 1, truth_of(both())}};
    return found;
  }

  expression both() {
    expression found = comparison();
    while (accept("&&"))
      found = {op::choice, {found, truth_of(comparison()), 0}};
    return found;
  }

  expression comparison() {
    if (accept("!"))
      return negated(nested([&] { return comparison(); }));
    expression left = sum();
    if (accept("<="))
      return negated({op::less, {sum(), left}});
    if (accept(">="))
      return negated({op::less, {left, sum()}});
    if (accept("<"))
      return {op::less, {left, sum()}};
    if (accept(">"))
      return {op::less, {sum(), left}};
    if (accept("!="))
      return negated({op::equal, {left, sum()}});
    return accept("==") || accept("=") ? expression(op::equal, {left, sum()}) : left;
  }

  expression sum() {
    expression found = product();
    for (bool adds = false; (adds = accept("+")) || accept("-");)
      found = {adds ? op::add : op::subtract, {found, product()}};
    return found;
  }

  expression product() {
    expression found = factor();
    for (bool multiplies = false; (multiplies = accept("*")) || accept("/");) {
      found = {multiplies  ? op::multiply
               : is_whole_ ? op::quotient
                           : op::divide,
               {found, factor()}};
      if (const double value = found.value().value_or(0);
          !find_place_ && value != std::floor(value))
        fail();
    }
    return found;
  }

  expression factor() {
    return nested([&]() -> expression {
      if (accept("-"))
        return {op::subtract, {0, factor()}};
      if (accept("#"))
        return tokens_on_place();
      if (accept("(")) {
        const expression inner = either();
        return accept(")") ? inner : fail();
      }
      if (rest_.empty() || (!is_digit(rest_[0]) && rest_[0] != '.'))
        return named(word());
      double value = 0;
      const auto parsed = std::from_chars(rest_.begin(), rest_.end(), value);
      rest_ = {parsed.ptr, rest_.end()};
      return parsed.ec == std::errc{} ? value : fail();
    });
  }

  /// `#p`, or PIPE's `#(p)` and `#(p, Default)`.
  expression tokens_on_place() {
    std::string_view name;
    if (!accept("(")) {
      name = word();
    } else if (const std::size_t close = rest_.find(')'); close != std::string_view::npos) {
      name = trim(rest_.substr(0, std::min(close, rest_.find_first_of(",@"))));
      rest_.remove_prefix(close + 1);
    }
    const auto p = find_place_ ? find_place_(name) : std::nullopt;
    return p ? expression::tokens(*p) : fail();
  }

  expression named(std::string_view name) {
    if (const bool is_square = accept("["); is_square || accept("(")) {
      std::vector<expression> arguments;
      do
        arguments.push_back(either());
      while (accept(","));
      return accept(is_square ? "]" : ")") ? call(in_lower_case(name), std::move(arguments))
                                           : fail();
    }
    if (const parameter* const known = parameters_.find(name))
      return value_of(*known);
    if (equal_but_for_case(name, "true"))
      return 1;
    return equal_but_for_case(name, "false") ? 0 : fail();
  }

  expression call(std::string_view name, std::vector<expression> arguments) {
    const auto is = [&](std::string_view function, std::size_t count) {
      return name == function && arguments.size() == count;
    };
    const auto opposite = [&] { return expression(op::subtract, {0, arguments[0]}); };
    if (is("ceil", 1))
      return {op::subtract, {0, {op::floor, {opposite()}}}};
    if (is("abs", 1))
      return {op::greatest, {arguments[0], opposite()}};
    for (const auto& [function, kind] :
         {std::pair("min", op::least), std::pair("max", op::greatest),
          std::pair("mod", op::remainder), std::pair("pow", op::power)})
      if (is(function, 2))
        return {kind, std::move(arguments)};
    if (is("floor", 1) || is("if", 3))
      return {name == "if" ? op::choice : op::floor, std::move(arguments)};
    return fail();
  }

  const parameter_table& parameters_;
  place_finder find_place_;
  bool is_whole_;
  std::string_view rest_;
  std::vector<const parameter*> used_;
  std::size_t steps_ = 0;
  std::size_t depth_ = 0;
  bool failed_ = false;
};

} // namespace pnslice::detail
