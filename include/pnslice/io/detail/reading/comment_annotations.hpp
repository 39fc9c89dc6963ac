// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/detail/scanner.hpp>
#include <pnslice/graph/petri_net.hpp>
#include <pnslice/io/detail/reading/annotation.hpp>
#include <pnslice/io/detail/reading/net_draft.hpp>

#include <fmt/format.h>

#include <optional>
#include <string>
#include <string_view>
#include <vector>

// In the text formats an annotation is a comment: `pnslice:1 SUBJECT WRITTEN-ID FIELDS`.

namespace pnslice::detail {

/// Keeps the annotations that a reader meets, until all nodes are known.
class annotation_comments {
public:
  /// `marked` is the comment with its marks.
  void consider(std::string_view comment, std::string_view marked) {
    comment = trim(comment);
    if (comment.starts_with(mark) && comment.size() > mark.size() && is_digit(comment[mark.size()]))
      comments_.push_back({comment.substr(mark.size()), marked});
  }

  void apply(net_draft& draft) const {
    for (const found_comment& each : comments_) {
      std::string_view rest = each.fields;
      const char* const where = rest.data();
      const auto word = [&] {
        const std::string_view taken = rest.substr(0, rest.find(' '));
        rest = trim(rest.substr(taken.size()));
        return taken;
      };
      const std::string_view version = word();
      const std::string_view subject = word();
      const std::string id = percent_decode(word()).value_or("");
      const auto p = subject == "place" ? draft.find_place(id) : std::nullopt;
      const auto t = subject == "transition" ? draft.find_transition(id) : std::nullopt;
      if (subject == "net") {
        draft.annotate(where, std::nullopt, version, rest);
      } else if (p || t) {
        const node_id node = p ? node_id(*p) : node_id(*t);
        draft.annotate(where, node, version, rest);
        draft.cut_unless_kept([&] { return each.marked; }, node);
      } else {
        draft.warn(where, "a pnslice annotation for a node that does not exist is ignored");
      }
    }
  }

  static constexpr std::string_view mark = "pnslice:";

private:
  struct found_comment {
    std::string_view fields;
    std::string_view marked;
  };

  std::vector<found_comment> comments_;
};

/// Collects the annotations that a writer puts at the end of its file.
class annotation_lines {
public:
  annotation_lines(const petri_net& net, std::string_view open, std::string_view close)
      : net_(net), open_(open), close_(close) {}

  void add_net(std::string_view written_id) {
    add("net", "-", annotation_for({net_.id(), net_.name()}, {written_id}));
  }

  template <dense_id Id>
  void add_node(Id node, std::string_view written_id, std::string_view written_label = {}) {
    node_info truth = net_.info(node);
    if (truth.name == truth.id) // Most contest models are like this, and it says nothing.
      truth.name = {};
    add(std::same_as<Id, place_id> ? "place" : "transition", percent_encode(written_id),
        annotation_for(truth, {written_id, {}, written_label}));
  }

  void add(std::string_view subject, std::string_view id, std::string_view fields) {
    if (!fields.empty())
      text_ += fmt::format("{}{}{} {} {} {}{}\n", open_, annotation_comments::mark,
                           annotation_version, subject, id, fields, close_);
  }

  [[nodiscard]] std::string text() const { return text_.empty() ? text_ : '\n' + text_; }

private:
  const petri_net& net_;
  std::string_view open_;
  std::string_view close_;
  std::string text_;
};

} // namespace pnslice::detail
