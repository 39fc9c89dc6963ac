// SPDX-License-Identifier: BSL-1.0
#include "parsers.hpp"

#include <pnslice/io/dot.hpp>
#include <pnslice/io/read.hpp>
#include <pnslice/io/write.hpp>

#include <stdexcept>

namespace fuzz {
namespace {

using namespace pnslice;

void check_round_trip(const petri_net& net, net_format format) {
  std::string text;
  try {
    text = format_net(net, format);
  } catch (const input_error&) {
    return;
  }
  if (format_net(parse_net(text).net, format) != text ||
      format_dot(parse_net(text).net) != format_dot(net))
    throw std::logic_error("the net changed on its way through:\n" + text);
}

template <class Read>
void check(const std::string& bytes, Read read) {
  petri_net net;
  try {
    net = read(detail::decode_source("fuzz", bytes)).net;
  } catch (const parse_error&) {
    return;
  }
  // One format for each input keeps the parser's share of the time high.
  check_round_trip(net, static_cast<net_format>(bytes.size() % detail::format_names.size()));
}

} // namespace

void pnml(const std::string& bytes) {
  check(bytes, [](const auto& source) { return detail::pnml::read(source, {}); });
}
void lola(const std::string& bytes) {
  check(bytes, [](const auto& source) { return detail::lola::reader(source, {}).read(); });
}
void apt(const std::string& bytes) {
  check(bytes, [](const auto& source) { return detail::apt::reader(source, {}).read(); });
}
void tina(const std::string& bytes) {
  check(bytes, [](const auto& source) { return detail::tina::reader(source, {}).read(); });
}
void any(const std::string& bytes) {
  check(bytes, [&](const auto& /*source*/) { return parse_net(bytes); });
}

} // namespace fuzz
