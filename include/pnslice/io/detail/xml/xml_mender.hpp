// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/io/detail/reading/annotation.hpp>
#include <pnslice/io/detail/reading/mentions.hpp>
#include <pnslice/io/detail/reading/text_cut.hpp>
#include <pnslice/io/detail/xml/xml.hpp>

#include <fmt/format.h>

#include <deque>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

namespace pnslice::detail {

/// Cuts nodes out of an XML file, and then whatever would dangle without them.
class xml_mender {
public:
  explicit xml_mender(text_cut& cut) : cut_(cut) {}

  [[nodiscard]] text_cut& cut() const noexcept { return cut_; }
  [[nodiscard]] bool has_dropped() const noexcept { return has_dropped_; }

  /// The texts must outlive the mender.
  void add_node(xml_element element, node_id node, std::string_view id, std::string_view name = {},
                std::string_view component = {}) {
    nodes_.push_back({id, name, component, cut_.keeps(node)});
    if (!nodes_.back().is_kept) {
      has_dropped_ = true;
      cut_.remove(element.span());
    }
  }

  void drop_arc(xml_element element) {
    cut_.remove(element.span());
    dropped_arcs_.push_back(element);
  }

  /// TAPAAL's queries put the component before a node's name.
  void expect_joined_names() noexcept { has_joined_names_ = true; }

  /// Whether the text stands for a dropped node, and for no kept one.
  [[nodiscard]] bool is_dropped(std::string_view text) {
    if (!has_dropped_)
      return false;
    if (is_kept_by_name_.empty())
      index_names();
    const auto found = is_kept_by_name_.find(text);
    return found != is_kept_by_name_.end() && !found->second;
  }

  /// For a query or a definition, which is void without one of its nodes. Returns whether it stays.
  bool keep_if_whole(xml_element element, std::string_view what, bool joined_names) {
    std::optional<std::string_view> dropped;
    const auto search = [&](std::string_view text) {
      for_each_mention(
          text,
          [&](std::string_view word) {
            if (!dropped && is_dropped(word))
              dropped = word;
          },
          joined_names);
    };
    element.for_each_descendant([&](xml_element part) {
      part.for_each_attribute([&](std::string_view key, std::string_view value) {
        if (is_one_of(key, "query", "inclusionPlaces", "expression", "expr") ||
            (key == "value" && part.name() == "constant"))
          search(value);
      });
      if (!part.has_children())
        search(part.text());
    });
    if (dropped) {
      const std::string_view name =
          element.attribute("name").value_or(element.attribute("id").value_or(""));
      remove(element,
             fmt::format("{}{}{}", what, name.empty() ? "" : " ", name.empty() ? "" : quote(name)),
             *dropped);
    }
    return !dropped;
  }

  /// For data whose meaning is not known. A plain reference goes; any other mention gets a warning.
  void mend_foreign(xml_element element) {
    element.for_each_descendant([&](xml_element part) {
      const auto doubt_word = [&](std::string_view text) {
        if (!text.empty() && !parse_coordinate(text) && is_dropped(text))
          cut_.warn(part.where(),
                    fmt::format("the element {} is kept, and may refer to the dropped node {}",
                                quote(part.name()), quote(text)));
      };
      const auto doubt = [&](std::string_view text) {
        doubt_word(text);
        if (contains(text, "#"))
          for_each_mention(text, doubt_word);
      };
      bool is_gone = false;
      part.for_each_attribute([&](std::string_view key, std::string_view value) {
        if (!is_gone && is_reference(key, value) && is_dropped(value)) {
          is_gone = true;
          remove(part, "the element " + quote(part.name()), value);
        } else if (!is_gone && !is_one_of(key, "tool", "version", "activity", "key")) {
          doubt(value);
        }
      });
      if (!is_gone && !part.has_children())
        doubt(part.text());
    });
  }

private:
  struct named_node {
    std::string_view id;
    std::string_view name;
    std::string_view component;
    bool is_kept;
  };

  static bool is_reference(std::string_view key, std::string_view value) {
    return is_one_of(key, "idref", "ref", "place", "transition") ||
           (!is_number(value) && is_one_of(key, "source", "target", "node", "placeID", "placeId",
                                           "transitionID", "transitionId"));
  }

  void remove(xml_element element, const std::string& what, std::string_view node) {
    cut_.remove(element.span());
    cut_.warn(element.where(),
              fmt::format("{} is removed, as it refers to the dropped node {}", what, quote(node)));
  }

  void index_names() {
    // An id goes before another node's name.
    for (const named_node& node : nodes_)
      is_kept_by_name_[node.id] |= node.is_kept;
    std::unordered_map<std::string_view, bool> others;
    for (const named_node& node : nodes_) {
      const std::string_view name = node.name.empty() ? node.id : node.name;
      others[name] |= node.is_kept;
      if (has_joined_names_ && !node.component.empty())
        for (const char* joint : {".", "_", "__"})
          others[joined_.emplace_back(fmt::format("{}{}{}", node.component, joint, name))] |=
              node.is_kept;
    }
    is_kept_by_name_.merge(others);
    for (const xml_element arc : dropped_arcs_)
      if (const auto id = arc.attribute("id"); id && !id->empty() && !is_number(*id))
        is_kept_by_name_.emplace(*id, false);
  }

  text_cut& cut_;
  std::vector<named_node> nodes_;
  std::vector<xml_element> dropped_arcs_;
  bool has_dropped_ = false;
  bool has_joined_names_ = false;
  std::unordered_map<std::string_view, bool> is_kept_by_name_;
  std::deque<std::string> joined_;
};

} // namespace pnslice::detail
