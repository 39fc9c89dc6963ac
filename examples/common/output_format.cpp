// SPDX-License-Identifier: BSL-1.0
#include "common/output_format.hpp"

#include <pnslice/external/graphviz.hpp>

#include <array>
#include <filesystem>

namespace cli {
namespace {

/// Known without asking Graphviz, so that a typo and a missing Graphviz can be told apart.
constexpr std::string_view usual_pictures =
    "dot pdf svg png jpg jpeg gif eps ps ps2 svgz tif tiff bmp webp ico fig pic json xdot plain "
    "canon gv cmapx imap";

} // namespace

bool graphviz_is_installed() {
  return pnslice::graphviz{}.is_installed();
}

std::vector<std::string> graphviz_formats() {
  return graphviz_is_installed() ? pnslice::graphviz{}.formats() : std::vector<std::string>();
}

output_format output_format::named(std::string_view name) {
  pnslice::detail::nearest_name nearest(name);
  const auto is_among = [&](const auto& names) {
    for (const auto& each : names)
      nearest.consider(each);
    return std::find(names.begin(), names.end(), name) != names.end();
  };
  if (is_among(std::array{"same"}))
    return {"same"};
  if (is_among(pnslice::detail::format_names))
    return of(pnslice::format_named(name));
  if (pnslice::detail::contains(name, ":") &&
      named(name.substr(0, name.find(':'))).needs_graphviz())
    return {std::string(name)}; // With a renderer, as in png:cairo.
  if (is_among(pnslice::detail::split(usual_pictures, ' ')) || is_among(graphviz_formats()))
    return {std::string(name)};
  throw pnslice::input_error(nearest.complaint("format"));
}

output_format output_format::for_file(const std::string& path,
                                      const std::optional<std::string>& name) {
  if (name)
    return named(*name);
  std::string extension = std::filesystem::path(path).extension().string();
  if (extension.size() < 2)
    throw pnslice::input_error("cannot tell the format of " + pnslice::detail::quote(path) +
                               " without an extension; give --format");
  extension.erase(0, 1);
  for (char& c : extension)
    c = pnslice::detail::to_lower(c);
  if (extension == "xml")
    return named("pnml");
  return named(extension == "gv" ? "dot" : extension);
}

std::string output_format::render(const std::string& dot_text,
                                  std::optional<double> seconds) const {
  pnslice::graphviz renderer;
  if (seconds)
    renderer.time_limit = std::chrono::duration<double>(*seconds);
  return needs_graphviz() ? renderer.render(dot_text, name) : dot_text;
}

} // namespace cli
