// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/detail/scanner.hpp>
#include <pnslice/io/detail/bytes/other_formats.hpp>
#include <pnslice/io/detail/lola/lola_syntax.hpp>
#include <pnslice/io/detail/tina/tina_syntax.hpp>

#include <string_view>

namespace pnslice::detail {

enum class file_syntax { xml, lola, apt, tina, tina_drawing, pep };

/// Tells the format by the first thing that is not a comment.
[[nodiscard]] inline file_syntax detect_format(const source_text& source) {
  scanner in(source);
  for (in.take_while(is_blank); !in.at_end(); in.take_while(is_blank)) {
    if (in.rest().starts_with('#') || in.rest().starts_with("//"))
      in.take(in.peek_line().size());
    else if (in.take_if("/*"))
      in.take(std::min(in.rest().find("*/"), in.rest().size()) + 2);
    else
      break;
  }
  const std::string_view word = in.peek_while(is_word_byte);
  if (in.at_end())
    in.fail("the file holds no net: it is empty, or has only comments");
  if (in.rest().starts_with('<'))
    return file_syntax::xml;
  if (in.rest().starts_with('{') && contains(in.rest(), "PLACE"))
    return file_syntax::lola;
  if (word == "PLACE" || lola::is_high_level_keyword(word))
    return file_syntax::lola;
  if (word == "PEP")
    return file_syntax::pep;
  if (in.rest().starts_with('.'))
    return file_syntax::apt;
  if (tina::is_keyword(word))
    return file_syntax::tina;
  if (in.rest().starts_with("|0|"))
    in.fail("GreatSPN's own .net format is not supported; save the net as .PNPRO or PNML");
  if (is_formula_keyword(word) || source.name().ends_with(".task"))
    in.fail("this is a formula, as in LoLA's .task files, and not a net");
  if (is_one_of(word, "p", "t", "n", "h") && in.rest().substr(1).starts_with(' '))
    return file_syntax::tina_drawing;
  if (is_one_of(word, "place", "Place"))
    in.fail("LoLA's keywords are in upper case: write 'PLACE' for " + quote(word));
  if (has_no_break_space(in.rest().substr(0, word.size() + 3)))
    in.expected("a net");
  in.fail(refusal_of_text(in.rest(), word));
}

} // namespace pnslice::detail
