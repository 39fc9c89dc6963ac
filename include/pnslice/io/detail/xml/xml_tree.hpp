// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/core/detail/source_text.hpp>
#include <pnslice/io/detail/xml/xml_outline.hpp>

#include <boost/property_tree/detail/rapidxml.hpp>

#include <concepts>
#include <cstddef>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace pnslice::detail {

namespace rapidxml = boost::property_tree::detail::rapidxml;

/// RapidXML's nodes for a text. A large element gets its children only when they are asked for.
///
/// The parser stops only at a NUL, so one is put into the text while a piece is parsed. With an
/// outline, no other thread may read that text.
class xml_tree {
public:
  using node = rapidxml::xml_node<char>;

  xml_tree(const source_text& source, std::vector<xml_outline::large_element> outline)
      : source_(source), large_(std::move(outline)), is_parsed_(large_.size()),
        top_(pool_->allocate_node(rapidxml::node_element)) {
    if (large_.empty())
      adopt(source.begin(), *top_);
    else
      fill(*top_, large_.size() - 1);
  }

  /// Its children are the elements at the top level.
  [[nodiscard]] node* top() const noexcept { return top_; }

  /// The node, with its children.
  node* whole(node* element) {
    if (element->value_size() != 0) [[unlikely]]
      fill(*element, element->value_size() - 1);
    return element;
  }

  /// A child, and all in it, may be gone after the visit, unless that calls `keep_piece`.
  template <std::invocable<node*> Visit>
  void for_each_passing_child(node* element, Visit visit) {
    if (element->value_size() != 0)
      return pass_through(element->value_size() - 1, visit);
    for (node* child = element->first_node(); child != nullptr; child = child->next_sibling())
      visit(child);
  }

  void keep_piece() noexcept { is_piece_kept_ = true; }

  /// Throws for malformed XML in what nobody has asked for.
  void check_the_rest() {
    for (std::size_t i = 0; i < large_.size(); ++i)
      if (!is_parsed_[i])
        pass_through(i, [](node* /*child*/) {});
  }

private:
  using pool = rapidxml::xml_document<char>;

  /// While it lives, the text ends here with `last`.
  class text_end {
  public:
    explicit text_end(const char* where, std::string_view last = {})
        : at_(const_cast<char*>(where)), old_(where, last.size() + 1) {
      at_[last.copy(at_, last.size())] = 0;
    }
    text_end(const text_end&) = delete;
    text_end& operator=(const text_end&) = delete;
    ~text_end() { old_.copy(at_, old_.size()); }

  private:
    char* at_;
    std::string old_;
  };

  void parse(const char* text, pool& into) const {
    try {
      constexpr int flags = rapidxml::parse_fastest | rapidxml::parse_no_element_values |
                            rapidxml::parse_validate_closing_tags;
      into.parse<flags>(const_cast<char*>(text)); // These flags write nothing.
    } catch (const rapidxml::parse_error& failure) {
      source_.fail(failure.where<char>(), std::string("malformed XML: ") + failure.what());
    }
  }

  void adopt(const char* text, node& parent) {
    parse(text, *pool_);
    while (node* const first = pool_->first_node()) {
      pool_->remove_first_node();
      parent.append_node(first);
    }
  }

  /// Elements have no values here, so the size of the value can say which large one it is.
  void add_without_children(std::size_t large, node& parent) {
    const text_end as_empty(large_[large].content - 1, "/>");
    adopt(large_[large].start, parent);
    parent.last_node()->value(large_[large].content, large + 1);
  }

  void fill(node& element, std::size_t large) {
    element.value(nullptr, 0);
    is_parsed_[large] = true;
    for (const xml_outline::piece& each : large_[large].pieces) {
      if (each.large) {
        add_without_children(*each.large, element);
      } else {
        const text_end end(each.end);
        adopt(each.begin, element);
      }
    }
  }

  template <std::invocable<node*> Visit>
  void pass_through(std::size_t large, Visit visit) {
    is_parsed_[large] = true;
    node& large_children = *pool_->allocate_node(rapidxml::node_element);
    auto scratch = std::make_unique<pool>();
    for (const xml_outline::piece& each : large_[large].pieces) {
      if (each.large) {
        add_without_children(*each.large, large_children);
        visit(large_children.last_node());
        continue;
      }
      {
        const text_end end(each.end);
        parse(each.begin, *scratch);
      }
      is_piece_kept_ = false;
      for (node* child = scratch->first_node(); child != nullptr; child = child->next_sibling())
        visit(child);
      if (is_piece_kept_)
        kept_.push_back(std::exchange(scratch, std::make_unique<pool>()));
      scratch->clear();
    }
  }

  const source_text& source_;
  std::vector<xml_outline::large_element> large_;
  std::vector<bool> is_parsed_;
  std::unique_ptr<pool> pool_ = std::make_unique<pool>();
  std::vector<std::unique_ptr<pool>> kept_;
  node* top_;
  bool is_piece_kept_ = false;
};

} // namespace pnslice::detail
