// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/io/detail/colour/any_document.hpp>
#include <pnslice/io/detail/tasks/property_reader.hpp>
#include <pnslice/model/model_formulas.hpp>
#include <pnslice/model/property_list.hpp>

#include <fmt/format.h>

#include <functional>
#include <set>
#include <string>
#include <string_view>

namespace pnslice::detail {

/// Reads the queries in a model's own XML. One that cannot be read is unknown, with the reason.
class query_reader {
public:
  explicit query_reader(const model& whole) : whole_(whole) {}

  [[nodiscard]] property_list read(xml_element root) && {
    root.for_each_child(
        [&](xml_element each) { is_game_ = is_game_ || each.attribute("isGame") == "true"; });
    root.for_each_child([&](xml_element each) {
      if (each.name() == "query" && each.attribute("active") != "false")
        add(each, each.attribute("name").value_or(""), [&] { return of_tapaal(each); });
      else if (each.name() == "measures" && is_about_this_net(each))
        each.for_each_descendant([&](xml_element part) {
          if (part.name() == "formula" && !trim(part.attribute("expr").value_or("")).empty())
            add(part, part.attribute("comment").value_or(""), [&] { return of_greatspn(part); });
        });
    });
    return std::move(list_);
  }

private:
  [[nodiscard]] bool is_about_this_net(xml_element measures) const {
    return measures.attribute("gspn-name").value_or(whole_.bare_net().id()) ==
           whole_.bare_net().id();
  }

  void add(xml_element element, std::string_view name, const std::function<formula()>& read_it) {
    std::string id =
        name.empty() ? fmt::format("formula-{}", list_.properties.size() + 1) : std::string(name);
    for (int number = 2; !ids_.insert(id).second; ++number)
      id = fmt::format("{}-{}", name, number);
    try {
      list_.properties.push_back({.id = id,
                                  .asked = read_it(),
                                  .extra_tokens = parse_number<token_count>(
                                      trim(element.attribute("capacity").value_or("")))});
    } catch (const parse_error& failure) {
      list_.properties.push_back(
          {id, unknown{unknown::cause::unsupported,
                       element.source().warning(element.where(), failure.cause())}});
    }
  }

  /// In TAPAAL, a query's one temporal operator covers all that follows it.
  [[nodiscard]] formula of_tapaal(xml_element query) const {
    const std::string_view type = query.attribute("type").value_or("");
    if (type == "SMC")
      query.fail("this query asks for a probability, which is not supported");
    const std::string_view text = trim(query.attribute("query").value_or(""));
    if (is_game_ || text.starts_with("control"))
      query.fail("this query is about a game, which is not supported");
    if (const std::optional<xml_element> tree = query.child("formula")) {
      const formula f = property_reader(whole_.bare_net()).inside(*tree);
      return type == "LTL" && f.kind() == formula::op::for_all ? f.operand() : f;
    }
    const std::string_view head = text.substr(0, 2);
    const bool is_led =
        is_one_of(head, "EF", "EG", "AF", "AG") && text.size() > 2 && !is_word_byte(text[2]);
    return parse_formula(whole_,
                         is_led ? fmt::format("{} ({})", head, text.substr(2)) : std::string(text),
                         "query", {.naming = node_naming::ids});
  }

  /// GreatSPN counts tokens as `#p`, and writes `en(t)` for an enabled transition.
  [[nodiscard]] formula of_greatspn(xml_element measure) const {
    const std::string_view language = measure.attribute("language").value_or("");
    if (!is_one_of(language, "CTL", "LTL"))
      measure.fail("of GreatSPN's measures, only CTL and LTL are supported");
    const std::string_view given = *measure.attribute("expr");
    std::string text;
    for (std::size_t at = 0; at < given.size(); ++at)
      if (given.substr(at).starts_with("en(") && (at == 0 || !is_word_byte(given[at - 1]))) {
        text += "FIREABLE(";
        at += 2;
      } else if (given[at] != '#') {
        text += given[at] == '[' ? '(' : given[at] == ']' ? ')' : given[at];
      }
    const formula f = parse_formula(whole_, text, "measure", {.naming = node_naming::ids});
    return language == "LTL" && f.kind() == formula::op::for_all ? f.operand() : f;
  }

  const model& whole_;
  property_list list_;
  std::set<std::string> ids_;
  bool is_game_ = !whole_.features().uncontrollable.empty();
};

} // namespace pnslice::detail
