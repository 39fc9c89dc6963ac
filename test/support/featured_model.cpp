// SPDX-License-Identifier: BSL-1.0
// Random featured_models, and their files.
#include "support/featured_model.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace test {
namespace {

void add_random_transition(dice& roll, featured_model& made, std::size_t first_place,
                           std::size_t place_count) {
  model& net = made.net;
  const std::size_t t = net.transitions();
  for (auto* arcs : {&net.input, &net.output, &net.inhibitor})
    arcs->emplace_back(net.places());
  const auto own = [&] { return first_place + roll.below(place_count); };
  for (int i = roll.one_in(5) ? 2 : 1; i > 0; --i) {
    ++net.input[t][own()];
    net.output[t][roll.one_in(8) ? roll.below(net.places()) : own()] += roll.one_in(6) ? 0U : 1U;
  }
  if (const std::size_t p = roll.below(net.places());
      roll.one_in(5) && net.input[t][p] + net.output[t][p] == 0) {
    net.input[t][p] = net.output[t][p] = 1;
    if (made.kind >= feature_kind::priorities && made.kind < feature_kind::races &&
        made.kind != feature_kind::levels && roll.one_in(2))
      made.tests.emplace(t, p);
  }
  if (roll.one_in(7))
    net.inhibitor[t][roll.below(net.places())] = roll.between(1, 2);
}

featured_model::interval random_interval(dice& roll, bool may_be_open) {
  const std::size_t earliest = roll.below(3);
  featured_model::interval made{static_cast<int>(earliest),
                                roll.one_in(3) ? featured_model::endless
                                               : static_cast<int>(roll.between(earliest, 2))};
  made.starts_open = may_be_open && made.earliest != made.latest && roll.one_in(2);
  made.ends_open = may_be_open && made.earliest != made.latest &&
                   made.latest != featured_model::endless && roll.one_in(2);
  return made;
}

void add_random_timing(dice& roll, featured_model& made, std::size_t t, bool has_open_bounds) {
  featured_model::interval& own =
      made.intervals.emplace_back(random_interval(roll, has_open_bounds));
  if (made.kind == feature_kind::races) {
    own = {own.earliest, own.latest == featured_model::endless ? 2 : own.latest};
    made.levels.push_back(own.latest == 0 && t != 0 ? static_cast<std::uint32_t>(roll.between(1, 2))
                                                    : 0);
  }
  if (made.kind != feature_kind::ages)
    return;
  if (roll.one_in(4)) {
    made.urgent.insert(t);
    own = {};
    return;
  }
  marking room = made.net.output[t];
  for (std::size_t from = 0; from < room.size(); ++from)
    for (std::size_t to = 0; to < room.size(); ++to)
      if (const token_count weight = made.net.input[t][from];
          weight != 0 && room[to] >= weight && roll.one_in(3) &&
          made.transports.emplace(std::pair(t, from), to).second)
        room[to] -= weight;
}

void add_random_features(dice& roll, featured_model& made, std::size_t t, bool has_open_bounds) {
  using enum feature_kind;
  const feature_kind kind = made.kind;
  const std::size_t p = roll.below(made.net.places());
  if (roll.one_in(3) && (kind == resets || kind == guards || kind == stopwatches))
    (kind == resets ? made.resets : kind == guards ? made.guards : made.stopwatches).emplace(t, p);
  if (kind == varying_weights && roll.one_in(3) && made.net.input[t][p] == 0)
    made.transfers[{t, p}] = roll.below(made.net.places());
  if (t != 0 && roll.one_in(3) && (kind == priorities || kind == intervals_and_priorities))
    made.priorities.emplace(roll.below(t), t);
  if (kind == levels)
    made.levels.push_back(roll.one_in(2) ? 0 : static_cast<std::uint32_t>(roll.between(1, 2)));
  if (kind >= intervals)
    add_random_timing(roll, made, t, has_open_bounds);
}

std::string interval_text(featured_model::interval span, std::string_view open_signs,
                          std::string_view no_end) {
  const bool is_endless = span.latest == featured_model::endless;
  return fmt::format("{}{},{}{}", span.starts_open ? open_signs[0] : '[', span.earliest,
                     is_endless ? std::string(no_end) : std::to_string(span.latest),
                     span.ends_open || is_endless ? open_signs[1] : ']');
}

std::string as_tina(const featured_model& given) {
  const model& net = given.net;
  std::string text;
  for (std::size_t p = 0; p < net.places(); ++p)
    text += fmt::format("pl p{} ({})\n", p, net.initial[p]);
  for (std::size_t t = 0; t < net.transitions(); ++t) {
    text +=
        fmt::format("tr t{} {}", t,
                    given.intervals.empty() ? "" : interval_text(given.intervals[t], "][", "w"));
    std::string outputs;
    for (std::size_t p = 0; p < net.places(); ++p) {
      const auto add = [&](std::string& side, std::string_view sign, token_count weight) {
        side += weight == 0 ? "" : fmt::format(" p{}{}{}", p, sign, weight);
      };
      add(text, given.tests.contains({t, p}) ? "?" : "*", net.input[t][p]);
      add(text, "?-", net.inhibitor[t][p]);
      add(text, "!-", given.stopwatches.count({t, p}));
      add(outputs, "*", given.tests.contains({t, p}) ? 0 : net.output[t][p]);
      text += given.resets.contains({t, p}) ? fmt::format(" p{}**", p) : "";
    }
    text += " ->" + outputs + '\n';
  }
  for (const auto& [higher, lower] : given.priorities)
    text += fmt::format("pr t{} > t{}\n", higher, lower);
  return text;
}

std::string greatspn_timing(const featured_model& given, std::size_t t) {
  if (!given.levels.empty() && given.levels[t] != 0)
    return fmt::format(R"(type="IMM" priority="{}")", given.levels[t]);
  if (given.intervals.empty())
    return R"(type="EXP")";
  const featured_model::interval span = given.intervals[t];
  return span.earliest == span.latest
             ? fmt::format(R"(type="GEN" delay="I[{}]")", span.latest)
             : fmt::format(R"(type="GEN" delay="Uniform[{},{}]")", span.earliest, span.latest);
}

std::string as_greatspn(const featured_model& given) {
  const model& net = given.net;
  std::string nodes;
  std::string arcs;
  for (std::size_t p = 0; p < net.places(); ++p)
    nodes += fmt::format("<place name=\"p{}\" marking=\"{}\"/>\n", p, net.initial[p]);
  for (std::size_t t = 0; t < net.transitions(); ++t) {
    std::string guard;
    for (std::size_t p = 0; p < net.places(); ++p) {
      std::string input = std::to_string(net.input[t][p]);
      std::string output = std::to_string(net.output[t][p]);
      for (const auto& [from, to] : given.transfers) {
        input = from == std::pair(t, p) ? fmt::format("#p{}", p) : input;
        output += from.first == t && to == p ? fmt::format("+#p{}", from.second) : "";
      }
      for (const auto& [kind, weight] : {std::pair("INPUT", input),
                                         {"OUTPUT", output},
                                         {"INHIBITOR", std::to_string(net.inhibitor[t][p])}})
        if (weight != "0")
          arcs += fmt::format(
              fmt::runtime(kind[0] == 'O'
                               ? "<arc tail=\"t{}\" head=\"p{}\" kind=\"{}\" mult=\"{}\"/>\n"
                               : "<arc head=\"t{}\" tail=\"p{}\" kind=\"{}\" mult=\"{}\"/>\n"),
              t, p, kind, weight);
      guard += given.guards.contains({t, p}) ? fmt::format(R"( guard="Mod[#p{}, 2] == 0")", p) : "";
    }
    nodes += fmt::format("<transition name=\"t{}\" {}{}/>\n", t, greatspn_timing(given, t), guard);
  }
  return "<project name=\"n\" version=\"121\"><gspn name=\"n\"><nodes>\n" + nodes +
         "</nodes><edges>\n" + arcs + "</edges></gspn></project>\n";
}

std::string as_tapaal(const featured_model& given) {
  const model& net = given.net;
  std::string nodes;
  std::string arcs;
  for (std::size_t p = 0; p < net.places(); ++p) {
    const featured_model::interval limit = given.invariants[p];
    nodes += fmt::format(
        "<place id=\"p{0}\" name=\"p{0}\" invariant=\"&lt;{1}\" initialMarking=\"{2}\"/>\n", p,
        limit.latest == featured_model::endless
            ? " inf"
            : fmt::format("{} {}", limit.ends_open ? "" : "=", limit.latest),
        net.initial[p]);
  }
  for (std::size_t t = 0; t < net.transitions(); ++t) {
    nodes += fmt::format("<transition id=\"t{0}\" name=\"t{0}\" urgent=\"{1}\"/>\n", t,
                         given.urgent.contains(t));
    const std::string ages = interval_text(given.intervals[t], "()", "inf");
    marking fresh = net.output[t];
    for (std::size_t p = 0; p < net.places(); ++p) {
      if (const auto carried = given.transports.find({t, p}); carried != given.transports.end()) {
        arcs += fmt::format("<transportArc inscription=\"{}\" source=\"p{}\" transition=\"t{}\" "
                            "target=\"p{}\" weight=\"{}\"/>\n",
                            ages, p, t, carried->second, net.input[t][p]);
        fresh[carried->second] -= net.input[t][p];
      } else if (net.input[t][p] != 0) {
        arcs += fmt::format(
            "<inputArc inscription=\"{}\" source=\"p{}\" target=\"t{}\" weight=\"{}\"/>\n", ages, p,
            t, net.input[t][p]);
      }
      if (net.inhibitor[t][p] != 0)
        arcs += fmt::format(
            "<inhibitorArc inscription=\"[0,inf)\" source=\"p{}\" target=\"t{}\" weight=\"{}\"/>\n",
            p, t, net.inhibitor[t][p]);
    }
    for (std::size_t p = 0; p < net.places(); ++p)
      if (fresh[p] != 0)
        arcs += fmt::format(
            "<outputArc inscription=\"1\" source=\"t{}\" target=\"p{}\" weight=\"{}\"/>\n", t, p,
            fresh[p]);
  }
  return "<pnml><net id=\"n\" type=\"P/T net\">\n" + nodes + arcs + "</net></pnml>\n";
}

} // namespace

featured_model featured_model::random(dice& roll, feature_kind kind, bool has_open_bounds) {
  using enum feature_kind;
  featured_model made{kind};
  const std::size_t parts = roll.between(2, 3);
  const std::size_t size = roll.between(2, 3);
  for (std::size_t p = 0; p < parts * size; ++p) {
    made.net.initial.push_back(p % size == 0 ? roll.between(1, 2) : 0);
    interval& limit = made.invariants.emplace_back();
    limit.latest = kind == ages && roll.one_in(8) ? static_cast<int>(roll.below(3)) : endless;
    limit.ends_open =
        has_open_bounds && limit.latest != 0 && limit.latest != endless && roll.one_in(2);
  }
  for (std::size_t part = 0; part < parts; ++part)
    for (std::size_t i = roll.between(1, 3); i > 0; --i)
      add_random_transition(roll, made, part * size, size);

  for (std::size_t t = 0; t < made.net.transitions(); ++t)
    add_random_features(roll, made, t, has_open_bounds);
  return made;
}

std::string featured_model::file() const {
  if (kind == feature_kind::ages)
    return as_tapaal(*this);
  return levels.empty() && guards.empty() && transfers.empty() ? as_tina(*this)
                                                               : as_greatspn(*this);
}

} // namespace test
