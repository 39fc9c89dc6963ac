// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/graph/petri_net.hpp>
#include <pnslice/io/detail/reading/annotation.hpp>
#include <pnslice/io/detail/writing/tool_limits.hpp>
#include <pnslice/io/detail/writing/written_features.hpp>
#include <pnslice/io/detail/writing/written_ids.hpp>
#include <pnslice/io/detail/xml/xml_escape.hpp>
#include <pnslice/io/format.hpp>

#include <fmt/format.h>

#include <concepts>
#include <cstddef>
#include <iterator>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace pnslice::detail::pnml {

/// Writes ISO PNML or PIPE's dialect.
class writer {
public:
  writer(const petri_net& net, net_format dialect, const written_features& features)
      : net_(features.keeps(extras_log::capacities) ? net.without_capacities() : net),
        features_(features), ids_(net, xml_can_hold), pipe_(dialect == net_format::pipe) {}

  [[nodiscard]] std::string write() && {
    open_net();
    for (const place_id p : places(net_))
      write_place(p);
    for (const transition_id t : transitions(net_))
      write_transition(t);
    reserve_for_arcs();
    for (const transition_id t : transitions(net_)) {
      net_.for_each_input(
          t, [&](place_id p, token_count weight) { write_arc(p, t, weight, "normal"); });
      net_.for_each_output(
          t, [&](place_id p, token_count weight) { write_arc(t, p, weight, "normal"); });
      net_.for_each_inhibitor(
          t, [&](place_id p, token_count weight) { write_arc(p, t, weight, "inhibitor"); });
    }
    out_ += pipe_ ? "</net>\n</pnml>\n" : "</page>\n</net>\n</pnml>\n";
    return std::move(out_);
  }

private:
  template <class... Values>
  void print(fmt::format_string<Values...> pattern, Values&&... values) {
    fmt::format_to(std::back_inserter(out_), pattern, std::forward<Values>(values)...);
  }

  /// For what is written once for each node or arc, where parsing a pattern would be most of the
  /// cost.
  void append(const std::convertible_to<std::string_view> auto&... parts) {
    (out_.append(std::string_view(parts)), ...);
  }

  template <dense_id Id>
  [[nodiscard]] const std::string& escaped_id(Id node) const {
    return escaped_ids_[net_.vertex_of(node)];
  }

  void note_id(std::string_view id) {
    has_id_like_an_arc_ = has_id_like_an_arc_ || (id.size() > 1 && id[0] == 'a' && is_digit(id[1]));
  }

  static std::string_view if_writable(std::string_view text) {
    return xml_can_hold(text) ? text : "";
  }

  /// XML ids share one name space, so those of the net, the page and the arcs avoid the nodes'.
  std::string unused_id(std::string_view stem, std::size_t number) const {
    return ids_.unused(fmt::format("{}{}", stem, number));
  }

  void reserve_for_arcs() {
    constexpr std::size_t markup = 64;
    std::size_t size = out_.size();
    for (const transition_id t : transitions(net_)) {
      const auto count = [&](place_id p, token_count /*weight*/) {
        size += markup + escaped_id(p).size() + escaped_id(t).size();
      };
      net_.for_each_input(t, count);
      net_.for_each_output(t, count);
    }
    out_.reserve(size);
  }

  void open_net() {
    std::string id(if_writable(net_.id()));
    if (id.empty() || ids_.is_taken(id))
      id = id.empty() ? unused_id("net", 0) : ids_.unused(id + "_net");
    note_id(id);
    const node_info written{id, pipe_ ? "" : if_writable(net_.name())};
    out_ += "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n";
    if (pipe_)
      print("<pnml>\n<net id=\"{}\" type=\"P/T net\">\n"
            "  <token id=\"Default\" enabled=\"true\" red=\"0\" green=\"0\" blue=\"0\"/>",
            xml_escape(id));
    else
      print("<pnml xmlns=\"http://www.pnml.org/version-2009/grammar/pnml\">\n"
            "<net id=\"{}\" type=\"http://www.pnml.org/version-2009/grammar/ptnet\">",
            xml_escape(id));
    write_name(written.name);
    write_annotation({net_.id(), net_.name()}, written);
    out_ += '\n';
    if (!pipe_)
      print("<page id=\"{}\">\n", unused_id("page", 0));
  }

  void write_label(std::string_view label, std::string_view text) {
    append("<", label, pipe_ ? "><value>" : "><text>", text, pipe_ ? "</value></" : "</text></",
           label, ">");
  }

  void write_count(std::string_view label, token_count count) {
    if (pipe_ && count > most_in_32_bits)
      throw input_error(fmt::format(
          "PIPE's dialect cannot express the count {} (the most is {}); write pnml instead", count,
          most_in_32_bits));
    write_label(label, (pipe_ ? "Default," : "") + std::to_string(count));
  }

  void write_name(std::string_view name) {
    if (!name.empty())
      write_label("name", xml_escape(name));
  }

  void write_annotation(const node_info& truth, const node_info& written) {
    if (const std::string fields = annotation_for(truth, written); !fields.empty())
      print(
          R"(<toolspecific tool="pnslice" version="{}"><annotation>{}</annotation></toolspecific>)",
          annotation_version, fields);
  }

  /// PIPE draws every node, so one without a position is put on a grid.
  template <dense_id Id>
  [[nodiscard]] point drawn_at(Id node) const {
    constexpr std::uint32_t columns = 16;
    constexpr double spacing = 90;
    const std::uint32_t column = net_.vertex_of(node) % columns;
    const std::uint32_t row = net_.vertex_of(node) / columns;
    return net_.info(node).position.value_or(point{spacing * (column + 1), spacing * (row + 1)});
  }

  template <dense_id Id>
  void open_node(std::string_view element, Id node) {
    const node_info truth = net_.info(node);
    node_info written{ids_(node), if_writable(truth.name), "",
                      pipe_ ? drawn_at(node) : truth.position};
    if (pipe_ && written.name.empty())
      written.name = written.id;
    note_id(written.id);
    escaped_ids_.push_back(xml_escape(written.id));
    append("  <", element, " id=\"", escaped_id(node), "\">");
    write_name(written.name);
    if (written.position)
      print(R"(<graphics><position x="{}" y="{}"/></graphics>)", plain_decimal(written.position->x),
            plain_decimal(written.position->y));
    write_annotation(truth, written);
  }

  void write_place(place_id p) {
    open_node("place", p);
    if (pipe_ || net_.initial_tokens(p) != 0)
      write_count("initialMarking", net_.initial_tokens(p));
    if (const auto* capacity = features_.of(extras_log::capacities, &net_features::capacities, p);
        pipe_)
      write_label("capacity", std::to_string(capacity == nullptr ? 0 : *capacity));
    out_ += "</place>\n";
  }

  void write_transition(transition_id t) {
    open_node("transition", t);
    if (pipe_)
      write_label("orientation", "0");
    if (pipe_ && !features_.lacks_rates())
      write_rate(t);
    out_ += "</transition>\n";
  }

  /// PIPE's own defaults stand for a transition without one.
  void write_rate(transition_id t) {
    const delay* const wait = features_.of(extras_log::rates, &net_features::delays, t);
    const expression* const rate = wait != nullptr
                                       ? wait->parameters.data()
                                       : features_.of(extras_log::rates, &net_features::weights, t);
    write_label("rate", rate == nullptr ? "1.0" : plain_decimal(rate->value().value()));
    write_label("timed", wait != nullptr ? "true" : "false");
    write_label("infiniteServer", wait != nullptr && !wait->servers ? "true" : "false");
    write_label("priority", plain_decimal(features_.priority_of(t)));
  }

  template <dense_id From, dense_id To>
  void write_arc(From from, To to, token_count weight, std::string_view kind) {
    if (pipe_ && kind == "inhibitor" && weight != 1)
      throw input_error(fmt::format("PIPE's dialect cannot express the inhibitor arc of weight {} "
                                    "from {} to {}; write pnml instead",
                                    weight, quote(net_.id(from)), quote(net_.id(to))));
    // TAPAAL and verifypn see an inhibitor arc only by the attribute, GreatSPN and Tina only by
    // `type`, and ProM and pm4py only by `arctype`.
    if (has_id_like_an_arc_)
      append("  <arc id=\"", unused_id("a", arc_count_++));
    else
      append("  <arc id=\"a", fmt::format_int(arc_count_++).c_str());
    append("\" source=\"", escaped_id(from), "\" target=\"", escaped_id(to),
           kind == "inhibitor" ? R"(" type="inhibitor">)" : "\">");
    if (pipe_ || weight != 1)
      write_count("inscription", weight);
    if (pipe_)
      for (const point end : {drawn_at(from), drawn_at(to)})
        print(R"(<arcpath id="" x="{}" y="{}" curvePoint="false"/>)", plain_decimal(end.x),
              plain_decimal(end.y));
    if (pipe_ || kind != "normal")
      print(R"(<type value="{}"/>)", kind);
    if (!pipe_ && kind != "normal")
      write_label("arctype", kind);
    out_ += "</arc>\n";
  }

  const petri_net& net_;
  const written_features& features_;
  written_ids ids_;
  bool pipe_;
  /// By vertex.
  std::vector<std::string> escaped_ids_;
  bool has_id_like_an_arc_ = false;
  std::size_t arc_count_ = 0;
  std::string out_;
};

} // namespace pnslice::detail::pnml
