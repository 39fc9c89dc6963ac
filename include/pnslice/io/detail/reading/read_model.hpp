// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/io/detail/apt/apt_reader.hpp>
#include <pnslice/io/detail/greatspn/pnpro_reader.hpp>
#include <pnslice/io/detail/lola/lola_reader.hpp>
#include <pnslice/io/detail/pep/pep_reader.hpp>
#include <pnslice/io/detail/pnml/reader.hpp>
#include <pnslice/io/detail/reading/detect_format.hpp>
#include <pnslice/io/detail/reading/net_draft.hpp>
#include <pnslice/io/detail/tina/ndr_reader.hpp>
#include <pnslice/io/detail/tina/tina_reader.hpp>

#include <utility>

namespace pnslice::detail {

/// The tree is gone before the net is built.
[[nodiscard]] inline file_kind read_xml(net_draft& draft, const read_options& options,
                                        pnml::colour_labels* colours) {
  // Cutting and colours come back to the elements, so they need the whole tree.
  xml_document document(draft.source(), options.limits.xml_items,
                        draft.cut() == nullptr && colours == nullptr);
  if (draft.cut() == nullptr)
    draft.reserve_arcs(document.item_count() / 4); // An arc has three attributes.
  file_kind kind{net_format::pnml, "PNPRO"};
  if (document.root().name() == "project" && document.root().attribute("version"))
    pnpro_reader(draft, document.root()).read(options.net_id);
  else
    kind = pnml::read(draft, document.root(), options.net_id, colours);
  document.check_the_rest();
  return kind;
}

/// Fills the draft from its source.
inline file_kind read_into(net_draft& draft, file_syntax syntax, const read_options& options,
                           pnml::colour_labels* colours) {
  switch (syntax) {
  case file_syntax::lola:
    lola::reader(draft).read();
    return {net_format::lola, "lola"};
  case file_syntax::apt:
    apt::reader(draft).read();
    return {net_format::apt, "apt"};
  case file_syntax::tina:
    tina::reader(draft).read();
    return {net_format::tina, "net"};
  case file_syntax::tina_drawing:
    tina::drawing_reader(draft).read();
    return {net_format::tina, "ndr"};
  case file_syntax::pep:
    pep::reader(draft).read();
    return {net_format::pep, "ll_net"};
  case file_syntax::xml:
    break;
  }
  return read_xml(draft, options, colours);
}

[[nodiscard]] inline parsed_model read_model(const source_text& source, const read_options& options,
                                             pnml::colour_labels* colours = nullptr) {
  const file_syntax syntax = detect_format(source);
  net_draft draft(source, options);
  const file_kind kind = read_into(draft, syntax, options, colours);
  parsed_model model = std::move(draft).finish(kind);
  if (syntax != file_syntax::xml && !options.net_id.empty() &&
      options.net_id != model.file.net.id())
    source.fail(source.begin(), "there is no net with the id " + quote(options.net_id));
  return model;
}

} // namespace pnslice::detail
