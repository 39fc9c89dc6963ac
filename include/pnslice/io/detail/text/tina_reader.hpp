// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/detail/scanner.hpp>
#include <pnslice/io/detail/net_draft.hpp>
#include <pnslice/io/detail/text/comment_annotations.hpp>
#include <pnslice/io/detail/text/tina_syntax.hpp>

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace pnslice::detail::tina {

/// Reads Tina's .net format: the union of its declarations. A node exists by being mentioned.
class reader {
public:
  reader(const source_text& source, const read_limits& bounds)
      : in_(source), draft_(source, bounds) {}

  [[nodiscard]] net_file read() && {
    for (skip_space(true); !in_.at_end();)
      read_declaration();
    annotations_.apply(draft_);
    return std::move(draft_).finish(net_format::tina);
  }

private:
  struct mention {
    const char* where;
    std::string name;
  };

  void skip_space(bool at_line_start = false) {
    for (;;) {
      const std::string_view blanks = in_.take_while(is_blank);
      at_line_start = at_line_start || blanks.find_first_of("\r\n") != std::string_view::npos;
      if (!at_line_start || !in_.take_if("#"))
        return;
      annotations_.consider(in_.take(in_.peek_line().size()));
    }
  }

  bool accept(std::string_view symbol) {
    const bool found = in_.take_if(symbol);
    if (found)
      skip_space();
    return found;
  }

  void expect(std::string_view symbol) {
    if (!accept(symbol))
      in_.expected(quote(symbol));
  }

  [[nodiscard]] bool at_name() const {
    const std::string_view word = in_.peek_while(is_name_byte);
    return in_.rest().starts_with('{') || (!word.empty() && !is_keyword(word));
  }

  mention name() {
    if (!at_name())
      in_.expected("a name");
    mention result{in_.where(), std::string(in_.take_while(is_name_byte))};
    if (result.name.empty()) {
      for (in_.take(1); !in_.take_if("}"); result.name += in_.take(1)) {
        if (in_.at_end())
          in_.source().fail(result.where,
                            "this name in braces is not closed; is the file truncated?");
        if (in_.rest().size() > 1 && in_.rest()[0] == '\\' && needs_escape(in_.rest()[1]))
          in_.take(1);
      }
    }
    skip_space();
    return result;
  }

  token_count number(std::string_view what) {
    const char* const where = in_.where();
    std::string digits(in_.take_while([](char c) { return is_name_byte(c) || c == '.'; }));
    if (digits.empty())
      in_.rest().starts_with('-') ? in_.fail("the " + std::string(what) + " is negative")
                                  : in_.expected("a number");
    if (const std::size_t power = std::string_view("KMGTPE").find(digits.back());
        power != std::string_view::npos &&
        is_number(std::string_view(digits).substr(0, digits.size() - 1)))
      digits.replace(digits.size() - 1, 1, 3 * (power + 1), '0');
    skip_space();
    return in_.source().count(digits, where, what);
  }

  /// A new node takes its label at once, which spares the draft a second pass.
  template <dense_id Id>
  Id node(const mention& named, const std::optional<std::string>& label = {}) {
    constexpr bool is_place = std::same_as<Id, place_id>;
    std::optional<Id> found;
    if constexpr (is_place)
      found = draft_.find_place(named.name);
    else
      found = draft_.find_transition(named.name);
    if (found) {
      if (label)
        draft_.relabel(named.where, *found, *label);
      return *found;
    }
    const auto early = early_labels_.find(named.name);
    const std::string text = label.value_or(early == early_labels_.end() ? "" : early->second);
    if constexpr (is_place)
      return draft_.add_place(named.where, {named.name, {}, text});
    else
      return draft_.add_transition(named.where, {named.name, {}, text});
  }

  template <dense_id Id>
  Id declared_node() {
    const mention named = name();
    return node<Id>(named, accept(":") ? std::optional(name().name) : std::nullopt);
  }

  void read_declaration() {
    const std::string_view keyword = in_.peek_while(is_name_byte);
    if (!is_keyword(keyword))
      in_.expected("a declaration: net, tr, pl, pr, lb or nt");
    accept(keyword);
    if (keyword == "net") {
      const std::string id = name().name;
      if (std::exchange(net_id_, id).value_or(id) != id)
        in_.source().fail(keyword.data(),
                          "the file holds several nets; put each in a file of its own");
      draft_.set_identity(id, {});
    } else if (keyword == "tr") {
      read_transition();
    } else if (keyword == "pl") {
      read_place();
    } else if (keyword == "pr") {
      read_priority(keyword.data());
    } else if (keyword == "lb") {
      read_label();
    } else { // A note: its name, 0 or 1, and its text.
      name();
      number("kind of note");
      name();
    }
  }

  void read_transition() {
    const auto t = declared_node<transition_id>();
    if (in_.rest().starts_with('[') || in_.rest().starts_with(']')) {
      const scanner start = in_;
      if (!(accept("[") && number("bound") == 0 && accept(",") && accept("w") && accept("[")))
        start.fail("timed nets are not supported: this interval is not [0,w[");
    }
    const auto arc = [&](bool into_transition) {
      const mention other = name();
      read_arc(other.where, node<place_id>(other), t, into_transition);
    };
    read_sides([&] { arc(true); }, [&] { arc(false); });
  }

  void read_place() {
    const auto p = declared_node<place_id>();
    if (const char* const where = in_.where(); accept("(")) {
      const token_count tokens = number("marking");
      expect(")");
      marked_.resize(std::max(marked_.size(), std::size_t{index(p)} + 1));
      if (marked_[index(p)])
        in_.source().fail(where, "duplicate marking: tools disagree on whether it adds to the "
                                 "earlier one or replaces it");
      marked_[index(p)] = tokens != 0;
      draft_.add_tokens(where, p, tokens);
    }
    const auto arc = [&](bool into_transition) {
      const mention other = name();
      read_arc(other.where, p, node<transition_id>(other), into_transition);
    };
    read_sides([&] { arc(false); }, [&] { arc(true); });
  }

  template <class Left, class Right>
  void read_sides(Left left, Right right) {
    if (!at_name() && !in_.rest().starts_with("->"))
      return;
    while (at_name())
      left();
    expect("->");
    while (at_name())
      right();
  }

  void read_arc(const char* where, place_id p, transition_id t, bool into_transition) {
    if (in_.rest().starts_with('!'))
      in_.fail("timed nets are not supported: this is a stopwatch arc");
    if (into_transition && accept("?-"))
      draft_.add_arc(where, arc_kind::inhibitor, p, t, number("weight"));
    else if (into_transition && accept("?"))
      draft_.add_arc(where, arc_kind::read, p, t, number("weight"));
    else
      draft_.add_arc(where, into_transition ? arc_kind::input : arc_kind::output, p, t,
                     accept("*") ? number("weight") : 1);
  }

  void read_priority(const char* where) {
    const auto transitions = [&] {
      do
        node<transition_id>(name());
      while (at_name());
    };
    transitions();
    if (!accept("<"))
      expect(">");
    transitions();
    draft_.extras().add(extras_log::priorities);
    draft_.warn(where, "priorities are dropped, so the net as read allows more");
  }

  void read_label() {
    const mention named = name();
    const std::string label = name().name;
    if (draft_.find_transition(named.name)) {
      node<transition_id>(named, label);
    } else if (draft_.find_place(named.name)) {
      node<place_id>(named, label);
    } else {
      draft_.count_item(named.where);
      early_labels_[named.name] = label;
    }
  }

  scanner in_;
  net_draft draft_;
  annotation_comments annotations_;
  std::map<std::string, std::string> early_labels_;
  std::vector<bool> marked_;
  std::optional<std::string> net_id_;
};

} // namespace pnslice::detail::tina
