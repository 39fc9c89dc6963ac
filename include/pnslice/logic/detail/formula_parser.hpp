// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/logic/analysis.hpp>
#include <pnslice/logic/detail/formula_lexer.hpp>
#include <pnslice/logic/detail/linear_sum.hpp>
#include <pnslice/logic/detail/scope_doubts.hpp>
#include <pnslice/logic/formula.hpp>

#include <array>
#include <cstddef>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace pnslice::detail {

/// Recursive descent over LoLA's grammar, from the loosest operator to the tightest.
class formula_parser {
  using op = formula::op;
  using sort = formula_token::sort;

public:
  /// Parentheses and prefix operators; each takes several frames of stack.
  static constexpr std::size_t most_nesting = 300;

  formula_parser(const source_text& source, const node_names& names,
                 std::vector<formula_token> tokens, bool is_lolas)
      : source_(source), names_(names), tokens_(std::move(tokens)), is_lolas_(is_lolas) {}

  /// One formula for each part of `f : g`.
  [[nodiscard]] std::vector<formula> run() {
    try {
      std::vector<formula> parts;
      do {
        accept("FORMULA");
        parts.push_back(is("MAX") && !is_place_here() ? bound() : until_or_less(false));
        accept(";");
      } while (accept(":"));
      if (now().kind != sort::end)
        expected("an operator or the end of the formula");
      return parts;
    } catch (const parse_error&) {
      throw;
    } catch (const input_error& failure) { // About what was read last.
      source_.fail(tokens_[at_ == 0 ? 0 : at_ - 1].where, failure.what());
    }
  }

  /// After run().
  [[nodiscard]] scope_doubts scopes() const { return {tokens_, doubts_}; }

private:
  /// More than a message shows. Each costs a pass over the rest of its group.
  static constexpr std::size_t most_doubts = 100;

  [[nodiscard]] const formula_token& now() const { return tokens_[at_]; }

  template <class... Texts>
  [[nodiscard]] bool is_at(std::size_t position, const Texts&... texts) const {
    return is_one_of(tokens_[position].meaning, texts...);
  }
  template <class... Texts>
  [[nodiscard]] bool is(const Texts&... texts) const {
    return is_at(at_, texts...);
  }

  template <class... Texts>
  bool accept(const Texts&... texts) {
    const bool found = is(texts...);
    at_ += found ? 1 : 0;
    return found;
  }

  /// Fails if the token has a fault that would otherwise get a puzzling complaint.
  void check_spelling(const formula_token& token) const {
    if (token.kind != sort::word || names_.is_node(token.text))
      return;
    if (has_no_break_space(token.text))
      source_.fail(token.where, "cannot read " + quote(token.text) + hidden_fault(token.text));
    std::string upper = token.text;
    std::ranges::transform(upper, upper.begin(), to_upper);
    // Short words such as "fee" are more likely a place than a run of operators.
    const bool stands_as_term =
        continues_term(static_cast<std::size_t>(&token - tokens_.data()) + 1);
    if (is_lolas_ && upper != token.text && is_formula_keyword(upper) && !stands_as_term)
      source_.fail(token.where, "keywords are in upper case: write " + quote(upper) + " for " +
                                    quote(token.text));
  }

  [[noreturn]] void expected(const std::string& what) const {
    check_spelling(now());
    source_.fail(now().where,
                 "expected " + what + ", but " +
                     (now().kind == sort::end ? "the formula ends" : "found " + quote(now().text)));
  }

  void expect(const char* symbol) {
    if (!accept(symbol))
      expected(quote(symbol));
  }

  template <class Parse>
  auto nested(Parse parse) {
    if (++nesting_ > most_nesting)
      source_.fail(now().where, "the formula is nested too deeply: the limit is " +
                                    std::to_string(most_nesting) + " levels");
    auto result = parse();
    --nesting_;
    return result;
  }

  [[nodiscard]] bool continues_term(std::size_t position) const {
    return is_at(position, "+", "-", "*", "<", "<=", "=", "==", "!=", "<>", "#", ">=", ">");
  }

  [[nodiscard]] bool is_until(std::size_t position) const {
    return is_at(position, "U", "UNTIL", "R", "RELEASE");
  }

  [[nodiscard]] bool ends_operand(std::size_t position) const {
    return tokens_[position].kind == sort::end || is_at(position, ")", ";", ":") ||
           is_connective(position) ||
           (is_until(position) && !names_.is_place(tokens_[position].text));
  }

  /// Lets a place be called A, X or TRUE.
  [[nodiscard]] bool is_place_here() const {
    return now().kind == sort::word &&
           (continues_term(at_ + 1) ||
            (!is_lolas_ && ends_operand(at_ + 1) && !is("TRUE", "FALSE", "DEADLOCK", "INITIAL"))) &&
           (names_.is_place(now().text) || is_constant(now()));
  }

  [[nodiscard]] bool is_constant(const formula_token& token) const {
    return token.kind == sort::word && names_.constants != nullptr &&
           names_.constants->contains(token.text);
  }

  formula bound() {
    expect("MAX");
    expect("(");
    const linear_sum total = sum();
    expect(")");
    return formula::maximum(total.terms, total.constant);
  }

  /// A chain of `<->` or of XOR. Spelling one out uses each operand twice, so the chain is
  /// balanced, which both operators allow, and its size is capped.
  static formula parity(std::span<const formula> operands, bool exclusive) {
    constexpr std::size_t most_size = 50'000;
    if (operands.size() == 1)
      return operands[0];
    const formula a = parity(operands.first(operands.size() / 2), exclusive);
    const formula b = parity(operands.subspan(operands.size() / 2), exclusive);
    if (a.size() + b.size() > most_size)
      throw input_error("the operands of XOR or <-> are too large: the limit is " +
                        std::to_string(most_size) + " operators and terms");
    const formula same(op::disjunction,
                       {formula(op::conjunction, {a, b}), formula(op::conjunction, {!a, !b})});
    return exclusive ? !same : same;
  }

  [[nodiscard]] bool has_connective(std::size_t from) const {
    for (; from < at_; from = after(from))
      if (is_connective(from))
        return true;
    return false;
  }

  /// LoLA's U is looser than all connectives, and other tools' is tighter. Directly under a path
  /// quantifier, only the first makes sense.
  formula until_or_less(bool is_enclosed) {
    const std::size_t left = at_;
    formula before = equivalence();
    if (!is_until(at_) || (is_lolas_ && !is_enclosed))
      return before;
    const bool has_loose_left =
        has_connective(left) || (!is_enclosed && fragment_of(before) != fragment::state &&
                                 tokens_[left].partner + 1 != at_);
    const std::size_t until = at_;
    formula result = until_after(before, [&] { return equivalence(); });
    const bool is_quantified =
        left > 1 && is_enclosed && is_one_of(last_of(prefixes(left - 2)), "A", "E");
    if (!is_lolas_ &&
        (is_until(at_) || (!is_quantified && (has_loose_left || has_connective(until)))))
      source_.fail(tokens_[until].where,
                   "the scope of this operator is ambiguous: put parentheses around it or around "
                   "its operands, as in 'a -> (b U c)' or '(a -> b) U c'");
    return result;
  }

  static std::string_view last_of(std::string_view letters) {
    return letters.substr(letters.empty() ? 0 : letters.size() - 1);
  }

  template <std::invocable Parse>
  formula until_after(const formula& before, Parse parse) {
    const op kind = is("U", "UNTIL") ? op::until : op::release;
    ++at_;
    return {kind, {before, nested(parse)}};
  }

  formula equivalence() {
    std::vector<formula> operands{implication()};
    while (accept("<->"))
      operands.push_back(implication());
    return parity(operands, false);
  }

  formula implication() {
    formula left = disjunction();
    for (bool is_chain = false; is("->"); is_chain = true) {
      if (tokens_[at_++].text == "=>" && is_chain)
        source_.fail(
            tokens_[at_ - 1].where,
            "tools group a chain of '=>' differently: write 'a => (b => c)' or '(a => b) => c'");
      left = formula::implication(left, disjunction());
    }
    return left;
  }

  formula disjunction() {
    std::vector<formula> operands{conjunction()};
    while (is("OR", "XOR")) {
      if (accept("OR")) {
        operands.push_back(conjunction());
        continue;
      }
      std::vector<formula> chain{formula(op::disjunction, operands)};
      while (accept("XOR"))
        chain.push_back(conjunction());
      operands = {parity(chain, true)};
    }
    return {op::disjunction, std::move(operands)};
  }

  formula conjunction() {
    std::vector<formula> operands{unary()};
    while (accept("AND"))
      operands.push_back(unary());
    return {op::conjunction, std::move(operands)};
  }

  /// The prefix operators that a word stands for, as letters; N is NOT.
  [[nodiscard]] std::string_view prefixes(std::size_t position) const {
    const formula_token& token = tokens_[position];
    using spelling = std::pair<std::string_view, std::string_view>;
    for (const spelling& each : {spelling{"NOT", "N"},
                                 {"ALLPATH", "A"},
                                 {"EXPATH", "E"},
                                 {"ALWAYS", "G"},
                                 {"EVENTUALLY", "F"},
                                 {"NEXTSTATE", "X"},
                                 {"REACHABLE", "EF"},
                                 {"INVARIANT", "AG"},
                                 {"IMPOSSIBLE", "AGN"}})
      if (is_at(position, each.first))
        return each.second;
    if (!is_lolas_ && is_at(position, "<>"))
      return "F";
    return is_operator_run(token.meaning) ? std::string_view(token.meaning) : "";
  }

  [[nodiscard]] bool is_connective(std::size_t position) const {
    return is_at(position, "AND", "OR", "XOR", "->", "<->");
  }

  [[nodiscard]] bool takes_the_rest(std::size_t position) const {
    return is_at(position, "REACHABLE", "INVARIANT", "IMPOSSIBLE") && !continues_term(position + 1);
  }

  /// Where the operand after a connective starts, but for negations and parentheses.
  [[nodiscard]] std::size_t operand_after(std::size_t connective) const {
    std::size_t next = connective + 1;
    while (is_at(next, "NOT", "("))
      ++next;
    return next;
  }

  /// Steps over a pair of parentheses as a whole.
  [[nodiscard]] std::size_t after(std::size_t position) const {
    return std::max(position, tokens_[position].partner) + 1;
  }

  /// Of the formula, or of the parentheses that the present token is in.
  [[nodiscard]] std::size_t end_of_group() const {
    std::size_t end = at_;
    while (!ends_operand(end) || is_connective(end))
      end = after(end);
    return end;
  }

  /// The letters of all the temporal operators and quantifiers that stand together at `position`.
  [[nodiscard]] std::string operators_around(std::size_t position) const {
    const auto is_operator = [&](std::size_t each) {
      return !is_one_of(prefixes(each), "", "N") && !continues_term(each + 1);
    };
    while (position != 0 && is_operator(position - 1))
      --position;
    std::string letters;
    for (; is_operator(position); ++position)
      letters += prefixes(position);
    return letters;
  }

  /// In `EF a AND EF b`, nobody takes the second for part of the first. But `AG a OR AF b` and
  /// `EF a AND AG b` are how a response and a stable state look without their parentheses.
  [[nodiscard]] bool has_plain_neighbour(std::size_t start) const {
    const std::string own = operators_around(start);
    const std::string next = operators_around(operand_after(at_));
    const bool is_idiom = is("OR") ? is_one_of(own, "G", "AG", "EG") && contains(next, "F")
                                   : is_one_of(own, "F", "EF", "AF") && contains(next, "G");
    return is("AND", "OR") && !next.empty() && !is_idiom;
  }

  /// Notes the temporal operator at `start` if a connective follows its bare operand. In TAPAAL,
  /// `EF (a) and (b)` covers both.
  void note_narrow_scope(std::size_t start) {
    const bool is_tapaals = is("AND", "OR") && now().text != now().meaning &&
                            tokens_[start].kind == sort::word &&
                            operators_around(operand_after(at_)).empty();
    if (!is_connective(at_) || (enclosed_until_ == at_ && !is_tapaals) ||
        has_plain_neighbour(start))
      return;
    if (!doubts_.empty() && doubts_.back().narrow_end == at_)
      doubts_.back().first_operator = start;
    else if (doubts_.size() < most_doubts)
      doubts_.push_back({start, start + 1, at_, end_of_group(), true});
  }

  /// In `REACHABLE a AND REACHABLE b`, LoLA does take the second for part of the first.
  void note_wide_scope(std::size_t start) {
    for (std::size_t each = start + 1; each < at_ && !takes_the_rest(each); each = after(each))
      if (is_connective(each) && takes_the_rest(operand_after(each)))
        return doubts_.push_back({start, start + 1, each, at_, false});
  }

  /// Tina's `-` negates, but in front of a sum that is compared it is a sign.
  [[nodiscard]] bool is_negating_minus() const {
    if (is_lolas_ || !is("-"))
      return false;
    std::size_t next = at_ + 1;
    while (is_at(next, "+", "-", "*", "(") || tokens_[next].kind == sort::quoted ||
           (tokens_[next].kind == sort::word &&
            (!is_formula_keyword(tokens_[next].meaning) || names_.is_place(tokens_[next].text))))
      next = after(next);
    return !continues_term(next) || is_at(next - 1, "-");
  }

  formula unary() {
    if (is_place_here())
      return comparison_atom();
    const std::string_view letters = is_negating_minus() ? "N" : prefixes(at_);
    if (letters.empty())
      return primary();
    const bool is_wide = is("REACHABLE", "INVARIANT", "IMPOSSIBLE");
    const std::size_t start = at_++;
    formula result = nested([&] { return is_wide ? equivalence() : unary(); });
    if (!is_lolas_ && is_until(at_) && is_one_of(last_of(letters), "A", "E") &&
        !is_temporal(result.kind()))
      result = until_after(result, [&] { return unary(); });
    if (is_wide)
      note_wide_scope(start);
    else if (letters != "N")
      note_narrow_scope(start);
    constexpr std::array kinds{op::negation, op::for_all,    op::exists,
                               op::always,   op::eventually, op::next};
    for (auto each = letters.rbegin(); each != letters.rend(); ++each)
      result = formula(kinds.at(std::string_view("NAEGFX").find(*each)), {result});
    return result;
  }

  formula primary() {
    if (is("TRUE", "FALSE"))
      return formula(tokens_[at_++].meaning == "TRUE");
    if (accept("DEADLOCK"))
      return formula::deadlock();
    if (accept("INITIAL"))
      return formula::initial();
    if (accept("FIREABLE"))
      return fireable();
    if (!is("(") || (now().partner != 0 && continues_term(now().partner + 1)))
      return comparison_atom();
    expect("(");
    formula inner = nested([&] { return until_or_less(true); });
    expect(")");
    enclosed_until_ = at_;
    return inner;
  }

  formula fireable() {
    expect("(");
    if (now().kind != sort::word && now().kind != sort::quoted)
      expected("a transition");
    const transition_id t = names_.transition(tokens_[at_++].text);
    expect(")");
    return formula::fireable(t);
  }

  formula comparison_atom() {
    const std::size_t start = at_;
    if (!is_lolas_ && (now().kind == sort::word || now().kind == sort::quoted) &&
        ends_operand(at_ + 1) && names_.is_node(now().text) && !names_.is_place(now().text) &&
        !is_constant(now()) && !is_number(now().text))
      source_.fail(now().where, quote(now().text) + " is a transition: write FIREABLE(" +
                                    now().text + ") for whether it is enabled");
    const linear_sum left = sum();
    using spelling = std::pair<std::string_view, comparison>;
    using enum comparison;
    for (const spelling& each : {spelling{"<", less},
                                 {"<=", at_most},
                                 {"=", equal},
                                 {"==", equal},
                                 {"!=", unequal},
                                 {"<>", unequal},
                                 {"#", unequal},
                                 {">=", at_least},
                                 {">", greater}})
      if (accept(each.first))
        return unless_a_negation(start, left.compared(each.second, sum()));
    if (is_lolas_ || at_ != start + 1 || left.terms.empty())
      expected("a comparison such as '>='");
    return bare_place(tokens_[start], left);
  }

  /// Nobody means the `-` of `-p >= 3` as a sign, and in Tina it is NOT.
  [[nodiscard]] formula unless_a_negation(std::size_t start, formula atom) const {
    if (!is_lolas_ && is_at(start, "-") && !is_number(tokens_[start + 1].meaning) &&
        !atom.terms().empty() &&
        std::ranges::all_of(atom.terms(), [](term each) { return each.factor < 0; }) &&
        atom.constant() >= (atom.how() == comparison::less ? 1 : 0))
      source_.fail(tokens_[start].where, "this '-' is ambiguous: write '-(p >= 1)' to negate a "
                                         "comparison, or '-1 * p' for a sign");
    return atom;
  }

  [[nodiscard]] formula bare_place(const formula_token& token, const linear_sum& tokens) const {
    if (const std::string keyword = lola_spelling_of(token.meaning).value_or("");
        is_one_of(keyword, "TRUE", "FALSE", "DEADLOCK", "INITIAL"))
      source_.fail(token.where, token.text + " is ambiguous: write '" + token.text +
                                    " > 0' for the place, or " + keyword);
    if (now().text == "=>" && is_number(tokens_[at_ + 1].meaning))
      source_.fail(now().where, "'=>' is an implication: write '>=' to compare");
    return tokens.compared(comparison::greater, {});
  }

  linear_sum sum() {
    linear_sum total = product();
    while (is("+", "-")) {
      const int sign = tokens_[at_++].text == "+" ? 1 : -1;
      total.add(product(), sign);
    }
    return total;
  }

  linear_sum product() {
    linear_sum result = factor();
    while (accept("*"))
      result = result.times(factor());
    return result;
  }

  linear_sum factor() {
    const bool negative = is("-");
    const bool has_sign = accept("-", "+");
    return operand(has_sign).times({.constant = negative ? -1 : 1});
  }

  linear_sum operand(bool has_sign) {
    if (accept("(")) {
      linear_sum inner = nested([&] { return sum(); });
      expect(")");
      return inner;
    }
    const formula_token& token = now();
    const bool is_word = token.kind == sort::word;
    if (is_word && is_number(token.text)) {
      if (!has_sign && names_.is_place(token.text))
        source_.fail(token.where, token.text + " is ambiguous: write \"" + token.text +
                                      "\" for the place, or +" + token.text + " for the number");
      ++at_;
      return {.constant = source_.count(token.text, token.where, "number")};
    }
    if (is_constant(token)) {
      if (names_.is_place(token.text))
        source_.fail(token.where, token.text + " is ambiguous: write \"" + token.text +
                                      "\" for the place, or the value of the parameter");
      ++at_;
      return {.constant = names_.constants->at(token.text)};
    }
    if (is("oo") && !names_.is_place("oo"))
      source_.fail(token.where, "oo is not supported; MAX(p) tells whether p is bounded");
    if (token.kind != sort::quoted &&
        (!is_word || (is_formula_keyword(token.meaning) && !names_.is_place(token.text))))
      expected("a place, a number or a formula");
    check_spelling(token);
    ++at_;
    return {{term{names_.place(token.text)}}};
  }

  const source_text& source_;
  const node_names& names_;
  std::vector<formula_token> tokens_;
  bool is_lolas_;
  std::size_t at_ = 0;
  std::size_t nesting_ = 0;
  /// Where the last formula in parentheses ended.
  std::size_t enclosed_until_ = 0;
  std::vector<scope_doubts::doubt> doubts_;
};

} // namespace pnslice::detail
