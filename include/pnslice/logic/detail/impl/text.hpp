// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/logic/detail/formula_parser.hpp>
#include <pnslice/logic/detail/formula_printer.hpp>
#include <pnslice/logic/text.hpp>

namespace pnslice::detail {

/// A comment ends at its first `}`, unless only LoLA's rule makes sense of the text.
PNSLICE_API parsed_formulas read_formulas(std::string file_name, std::string text,
                                          const node_names& names) {
  const source_text source(std::move(file_name), std::move(text));
  const auto read = [&](formula_lexer& lexer, std::string_view difference) {
    formula_parser parser(source, names, lexer.run());
    parsed_formulas parsed{parser.run()};
    if (lexer.disputed_comment() != nullptr)
      parsed.warnings.push_back(source.warning(lexer.disputed_comment(), difference));
    if (auto warning = parser.scope_warning())
      parsed.warnings.push_back(std::move(*warning));
    return parsed;
  };
  formula_lexer ours(source, names, brace_rule::first);
  try {
    return read(ours, "this comment ends at its first '}', but LoLA would skip all up to the last "
                      "'}' of the line");
  } catch (const parse_error& failure) {
    if (ours.disputed_comment() == nullptr)
      throw;
    try {
      formula_lexer theirs(source, names, brace_rule::last_of_line);
      return read(theirs, "as in LoLA, this comment runs to the last '}' of its line");
    } catch (const parse_error&) {
      throw parse_error(failure);
    }
  }
}

PNSLICE_API std::string print_formula(const formula& f, const node_ids& ids) {
  return formula_printer(ids)(f);
}

} // namespace pnslice::detail
