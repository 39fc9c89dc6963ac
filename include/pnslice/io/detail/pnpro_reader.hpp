// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/io/detail/net_choice.hpp>
#include <pnslice/io/detail/net_draft.hpp>
#include <pnslice/io/detail/xml.hpp>
#include <pnslice/io/detail/xml_mender.hpp>

#include <fmt/format.h>

#include <cmath>
#include <cstddef>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace pnslice::detail {

/// Reads one net of a GreatSPN project.
class pnpro_reader {
public:
  pnpro_reader(net_draft& draft, xml_element project) : draft_(draft), project_(project) {
    if (draft.cut() != nullptr)
      mender_.emplace(*draft.cut());
  }

  void read(std::string_view wanted_name) && {
    const xml_element page = chosen_page(wanted_name);
    draft_.set_identity(name_of(page), {});
    page.for_each_child([&](xml_element part) {
      if (!is_one_of(part.name(), "nodes", "edges"))
        part.fail("unknown element " + quote(part.name()) + " in a net of GreatSPN");
    });
    if (const auto nodes = page.child("nodes")) {
      nodes->for_each_child([&](xml_element node) { read_parameter(node); });
      nodes->for_each_child([&](xml_element node) { read_node(node); });
    }
    if (const auto edges = page.child("edges"))
      edges->for_each_child([&](xml_element arc) { read_arc(arc); });
    // Pages that are composed from this net change with it.
    std::set<std::string_view> affected{name_of(page)};
    project_.for_each_child([&](xml_element other) {
      other.for_each_child([&](xml_element part) {
        if (part.name() == "subnet" && affected.contains(given(part, "netname")))
          affected.insert(name_of(other));
      });
    });
    project_.for_each_child([&](xml_element other) {
      if (other.name() == "measures" && affected.contains(given(other, "gspn-name")))
        read_measures(other);
    });
    if (mender_)
      for (const auto& [name, parameter] : parameters_)
        mender_->keep_if_whole(parameter, "the constant", false);
  }

private:
  /// GreatSPN's unit of length, in the pixels that other editors use.
  static constexpr double pixels_per_unit = 20;

  static std::string_view name_of(xml_element element) {
    return element.attribute("name").value_or("");
  }
  static std::string_view given(xml_element element, std::string_view key) {
    return trim(element.attribute(key).value_or(""));
  }

  [[noreturn]] static void refuse_coloured(xml_element at, std::string_view sign) {
    at.fail(fmt::format("coloured (high-level) nets are not supported: {}", sign));
  }

  [[nodiscard]] xml_element chosen_page(std::string_view wanted_name) const {
    std::vector<xml_element> fitting;
    std::vector<std::string> names;
    project_.for_each_child([&](xml_element page) {
      if (page.name() != "gspn")
        return;
      names.emplace_back(name_of(page));
      if (wanted_name.empty() || name_of(page) == wanted_name)
        fitting.push_back(page);
    });
    if (names.empty())
      project_.fail("the file holds no net");
    if (fitting.empty())
      refuse_missing_net(project_, wanted_name, names);
    if (fitting.size() > 1)
      refuse_several_nets(fitting[1], std::move(names));
    return fitting.front();
  }

  void read_parameter(xml_element node) {
    if (!is_one_of(node.name(), "constant", "template"))
      return;
    if (!parameters_.emplace(name_of(node), node).second)
      node.fail("duplicate constant " + quote(name_of(node)));
    draft_.features().define(name_of(node), given(node, "value"));
  }

  /// The value of the parameter of this name, else the text itself.
  [[nodiscard]] std::string_view value_of(std::string_view text) {
    const auto found = parameters_.find(text);
    if (found == parameters_.end())
      return text;
    const xml_element parameter = found->second;
    if (parameter.name() == "constant")
      return given(parameter, "value");
    const std::string_view last = given(parameter, "last-binding");
    if (last.empty())
      parameter.fail("the parameter " + quote(text) + " has no value; give it one in GreatSPN");
    draft_.warn(parameter.where(),
                fmt::format("the parameter {} is read as {}, the value that it was last given",
                            quote(text), quote(last)));
    return last;
  }

  [[nodiscard]] token_count count(xml_element at, std::string_view text, token_count otherwise,
                                  std::string_view what) {
    if (contains(text, "<"))
      refuse_coloured(at, fmt::format("the {} is {}", what, quote(text)));
    return text.empty() ? otherwise : at.source().count(value_of(text), at.where(), what);
  }

  [[nodiscard]] std::optional<node_id> find(std::string_view name) const {
    if (const auto p = draft_.find_place(name))
      return *p;
    return draft_.find_transition(name);
  }

  void read_node(xml_element element) {
    const std::string_view kind = element.name();
    if (is_one_of(kind, "constant", "template", "text-box", "color-class", "color-var"))
      return;
    if (!is_one_of(kind, "place", "transition"))
      element.fail("unknown element " + quote(kind) + " among the nodes");
    if (given(element, "type").starts_with("CONT"))
      element.fail("continuous places and transitions are not supported");
    if (find(name_of(element)))
      element.fail("duplicate id " + quote(name_of(element)));
    node_info info{name_of(element)};
    if (const auto at = parse_point(given(element, "x"), given(element, "y"));
        at && std::isfinite(pixels_per_unit * (std::abs(at->x) + std::abs(at->y))))
      info.position = point{pixels_per_unit * at->x, pixels_per_unit * at->y};
    const node_id node =
        kind == "place" ? node_id(read_place(element, info)) : read_transition(element, info);
    if (mender_)
      mender_->add_node(element, node, info.id);
  }

  place_id read_place(xml_element element, const node_info& info) {
    if (!given(element, "domain").empty())
      refuse_coloured(element, "this place has a domain");
    if (!is_one_of(given(element, "type"), "", "DISCRETE"))
      element.fail("unknown kind of place " + quote(given(element, "type")));
    return draft_.add_place(element.where(), info,
                            count(element, given(element, "marking"), 0, "marking"));
  }

  transition_id read_transition(xml_element element, const node_info& info) {
    const transition_id t = draft_.add_transition(element.where(), info);
    const std::string_view type = given(element, "type");
    if (!is_one_of(type, "EXP", "IMM", "GEN"))
      element.fail("unknown kind of transition " + quote(type));
    feature_log::rank rank{type == "IMM"};
    if (rank.immediate) {
      rank.priority =
          static_cast<double>(count(element, given(element, "priority"), 1, "priority"));
      if (rank.priority != 1)
        draft_.features().add_note(t, fmt::format("priority {}", rank.priority));
    }
    draft_.features().set_rank(t, rank);
    if (first_rank_.value_or(rank) != rank) {
      draft_.extras().add(extras_log::priorities);
      draft_.refuse_unless_untimed(
          element.where(), "stochastic nets with priorities",
          "some transitions have priority over others, as immediate ones have over timed ones");
    }
    first_rank_ = first_rank_.value_or(rank);
    read_timing(element, t, type);

    if (const std::string_view guard = given(element, "guard");
        !is_one_of(guard, "", "True", "true")) {
      draft_.refuse_plain(
          element.where(),
          "guards are not supported, except in slices and pictures: this transition has " +
              quote(guard));
      draft_.extras().add("guards", t);
      draft_.features().add_note(t, fmt::format("if {}", guard));
      draft_.features().add_expression(t, guard);
    }
    return t;
  }

  void read_timing(xml_element element, transition_id t, std::string_view type) {
    const std::string_view rate = given(element, type == "IMM" ? "weight" : "delay");
    const std::string_view servers = given(element, "nservers");
    draft_.features().add_expression(t, rate);
    draft_.features().add_expression(t, servers);
    if (type == "GEN") {
      draft_.note_time(element.where(), "this transition has the delay " + quote(rate));
      draft_.features().add_note(t, rate);
    } else if (!rate.empty() && (type == "EXP" || parse_coordinate(rate) != 1.0)) {
      draft_.extras().add(extras_log::rates, t);
      draft_.features().add_note(t, fmt::format("{} {}", type == "IMM" ? "weight" : "rate", rate));
    }
    if (!servers.empty() && servers != "Infinite" && type == "EXP") {
      draft_.extras().add(extras_log::rates, t);
      draft_.features().add_note(t, fmt::format("servers {}", servers));
    }
    for (const std::string_view factor : {rate, servers})
      if (type != "GEN" && !is_one_of(factor, "", "Infinite") &&
          (contains(constant_text(factor), "#") || parse_coordinate(constant_text(factor)) == 0.0))
        draft_.refuse_unless_untimed(element.where(), "stochastic nets whose rates can be 0",
                                     "the rate of this transition depends on " + quote(factor));
    if (type == "IMM" || (type == "GEN" && may_be_no_delay(rate)))
      draft_.features().known().urgent.insert(t);
  }

  /// As value_of, for a text that need not be a number.
  [[nodiscard]] std::string_view constant_text(std::string_view text) const {
    const auto named = parameters_.find(text);
    if (named == parameters_.end())
      return text;
    return given(named->second, named->second.name() == "constant" ? "value" : "last-binding");
  }

  /// A general delay such as I[2.5] or Uniform[0,b] takes time if one of its arguments is positive.
  [[nodiscard]] bool may_be_no_delay(std::string_view delay) const {
    const std::size_t open = delay.find('[');
    if (open == std::string_view::npos ||
        !is_one_of(trim(delay.substr(0, open)), "I", "Uniform", "Triangular"))
      return false;
    return std::ranges::none_of(split(delay.substr(open + 1, delay.find(']') - open - 1), ','),
                                [&](std::string_view argument) {
                                  return parse_coordinate(constant_text(argument)).value_or(0) > 0;
                                });
  }

  void read_arc(xml_element arc) {
    if (arc.name() != "arc")
      arc.fail("unknown element " + quote(arc.name()) + " among the edges");
    const auto end = [&](std::string_view key) {
      const std::string_view name = arc.attribute(key).value_or("");
      const auto node = find(name);
      if (!node)
        arc.fail("dangling arc: there is no node with the id " + quote(name));
      return *node;
    };
    const node_id from = end("tail");
    const node_id to = end("head");
    if (from.is_place() == to.is_place())
      arc.fail("this arc must join a place and a transition");
    // Older projects have other names for these two attributes.
    const std::string_view kind = given(arc, arc.attribute("kind") ? "kind" : "type");
    const std::string_view weight = given(arc, arc.attribute("mult") ? "mult" : "multiplicity");
    if (!is_one_of(kind, "INPUT", "OUTPUT", "INHIBITOR", "INPUT_OR_OUTPUT"))
      arc.fail("unknown arc kind " + quote(kind));
    if (kind != "INPUT_OR_OUTPUT" && from.is_place() == (kind == "OUTPUT"))
      arc.fail("this arc points the wrong way for its kind " + quote(kind));
    const arc_kind ordinary = from.is_place() ? arc_kind::input : arc_kind::output;
    draft_.add_arc(arc.where(), kind == "INHIBITOR" ? arc_kind::inhibitor : ordinary,
                   (from.is_place() ? from : to).place(),
                   (from.is_place() ? to : from).transition(), count(arc, weight, 1, "weight"));
    draft_.cut_unless_kept([&] { return arc.span(); }, from, to);
  }

  void read_measures(xml_element measures) {
    measures.for_each_descendant([&](xml_element formula) {
      if (formula.name() != "formula")
        return;
      if (formula.attribute("expr"))
        draft_.extras().add("stored queries");
      if (!mender_ || !mender_->has_dropped() ||
          !mender_->keep_if_whole(formula, "a measure", false))
        return;
      formula.for_each_child([&](xml_element results) {
        mender_->cut().remove(results.span());
        mender_->cut().warn(results.where(),
                            "the stored results are removed, as they are the whole net's");
      });
    });
  }

  net_draft& draft_;
  xml_element project_;
  std::optional<xml_mender> mender_;
  std::map<std::string_view, xml_element> parameters_;
  std::optional<feature_log::rank> first_rank_;
};

} // namespace pnslice::detail
