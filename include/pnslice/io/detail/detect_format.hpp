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
  in.fail("unknown format: this is not PNML, nor a net for LoLA, APT or Tina");
}

} // namespace pnslice::detail
