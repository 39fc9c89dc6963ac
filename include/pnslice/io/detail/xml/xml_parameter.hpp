// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/io/detail/reading/net_draft.hpp>
#include <pnslice/io/detail/xml/xml.hpp>

#include <fmt/format.h>

#include <string>
#include <string_view>

namespace pnslice::detail {

/// Declares a parameter whose value stands in the attribute `key`. A slice of the file gets the
/// value that the user has set, as it was made for that. Returns false if the name is taken.
inline bool declare_parameter(net_draft& draft, xml_element element, std::string_view name,
                              std::string_view key) {
  parameter given{std::string(name), element.where(),
                  std::string(trim(element.attribute(key).value_or(""))),
                  element.name() == "template"};
  if (const auto values = split(given.text, ','); // As TAPAAL lists them.
      values.size() > 1 && parse_coordinate(values[0]))
    given = {given.name, given.where, std::string(values[0]), true, false, std::string(values[1])};
  const parameter* const declared = draft.parameters().declare(std::move(given));
  if (declared == nullptr || !declared->is_set || draft.cut() == nullptr)
    return declared != nullptr;
  if (const auto old = element.value_span(key))
    draft.cut()->replace(*old, declared->text);
  else
    draft.cut()->replace(element.span().substr(element.span().find_first_of(" \t\r\n"), 0),
                         fmt::format(R"( {}="{}")", key, declared->text));
  return true;
}

} // namespace pnslice::detail
