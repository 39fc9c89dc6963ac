// SPDX-License-Identifier: BSL-1.0
#include "parsers.hpp"

#include <pnslice/io/dot.hpp>
#include <pnslice/io/read.hpp>
#include <pnslice/io/task.hpp>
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

/// Its ids are as awkward for the lexer as they can be.
const petri_net& subject() {
  static const petri_net net = parse_net("pl p (2) pl {q-1} pl {12} pl {A} pl {a b} pl {x<y} tr t "
                                         "p -> {q-1} tr {AG} {12}?-2 -> {A}")
                                   .net;
  return net;
}

/// The bounds on nesting count differently in text and XML, so a formula near them may be refused.
void check_written(const formula& f) {
  const petri_net& net = subject();
  const std::string text = format_formula(net, f);
  try {
    if (parse_formula(net, text) != f)
      throw std::logic_error("the formula changed on its way through: " + text);
    const checking_task task = format_task(net, {"f", f});
    (void)parse_property_set(parse_net(task.model.text).net, task.formula.text);
  } catch (const input_error& failure) {
    if (!detail::contains(failure.what(), "limit is") &&
        !detail::contains(failure.what(), "overflows"))
      throw;
  }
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
void formula_text(const std::string& bytes) {
  parsed_formulas parsed;
  try {
    parsed = parse_formulas(subject(), bytes);
  } catch (const parse_error&) {
    return;
  }
  std::ranges::for_each(parsed.formulas, check_written);
}

void formula_xml(const std::string& bytes) {
  std::vector<named_formula> parsed;
  try {
    parsed = parse_property_set(subject(), bytes);
  } catch (const parse_error&) {
    return;
  }
  for (const named_formula& each : parsed)
    check_written(each.formula);
}

void any(const std::string& bytes) {
  check(bytes, [&](const auto& /*source*/) { return parse_net(bytes); });
}

} // namespace fuzz
