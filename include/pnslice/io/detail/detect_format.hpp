// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/detail/scanner.hpp>
#include <pnslice/io/detail/text/lola_syntax.hpp>
#include <pnslice/io/detail/text/tina_syntax.hpp>
#include <pnslice/io/format.hpp>

#include <string_view>

namespace pnslice::detail {

/// Tells the format by the first thing that is not a comment. Every XML file counts as pnml.
[[nodiscard]] inline net_format detect_format(const source_text& source) {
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
    return net_format::pnml;
  if (in.rest().starts_with('{') && contains(in.rest(), "PLACE"))
    return net_format::lola;
  if (word == "PLACE" || lola::is_high_level_keyword(word))
    return net_format::lola;
  if (in.rest().starts_with('.'))
    return net_format::apt;
  if (tina::is_keyword(word))
    return net_format::tina;
  if (in.rest().starts_with("|0|"))
    in.fail("GreatSPN's own format is not supported; export the net as PNML");
  if (is_formula_keyword(word) || source.name().ends_with(".task"))
    in.fail("this is a formula, as in LoLA's .task files, and not a net");
  if (is_one_of(word, "p", "t", "h") &&
      (contains(in.rest(), "\ne ") || source.name().ends_with(".ndr")))
    in.fail("the .ndr format of Tina's editor is not supported; export the net as .net or PNML");
  if (is_one_of(word, "place", "Place"))
    in.fail("LoLA's keywords are in upper case: write 'PLACE' for " + quote(word));
  if (has_no_break_space(in.rest().substr(0, word.size() + 3)))
    in.expected("a net");
  in.fail("unknown format: this is not PNML, nor a net for LoLA, APT or Tina");
}

} // namespace pnslice::detail
