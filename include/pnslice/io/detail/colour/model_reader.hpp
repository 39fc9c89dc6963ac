// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/io/detail/colour/guard_reader.hpp>
#include <pnslice/io/detail/pnml/colour_labels.hpp>

#include <algorithm>
#include <map>
#include <utility>

namespace pnslice::detail::colour {

/// Fills a model from the labels of a symmetric net. A place without a type holds black tokens.
class model_reader {
public:
  model_reader(model& net, const pnml::colour_labels& labels, std::size_t most_items)
      : net_(net), labels_(labels), declared_(net, labels.declarations),
        terms_(declared_, most_items) {}

  void read() && {
    for (const pnml::colour_labels::place& each : labels_.places)
      net_.places.push_back(read_place(each));
    std::vector<std::map<place_id, link>> links(labels_.transitions.size());
    for (const pnml::colour_labels::arc& each : labels_.arcs) {
      const place_id p = each.link.place;
      link& both = links[index(each.link.transition)].try_emplace(p, link{p}).first->second;
      bag& sum = each.is_input ? both.taken : both.given;
      bag more = tokens_of(each.element, "hlinscription", each.plain_weight, net_.places[index(p)]);
      std::ranges::move(more.patterns, std::back_inserter(sum.patterns));
      std::ranges::move(more.differences, std::back_inserter(sum.differences));
    }
    for (std::size_t t = 0; t < links.size(); ++t)
      net_.transitions.push_back(read_transition(labels_.transitions[t], links[t]));
  }

private:
  /// Sums of a few such counts still fit in 64 bits.
  static constexpr std::uint64_t most_counted = std::uint64_t{1} << 60U;

  static void require_countable(xml_element at, const bag& terms) {
    if (size_of(terms).most > most_counted)
      at.fail("this inscription has more than 2^60 tokens");
    for (const bag& each : terms.differences)
      require_countable(at, each);
  }

  bag tokens_of(xml_element owner, std::string_view label, token_count plain, const place& holder) {
    if (const auto term = structure_of(owner.child(label)))
      return terms_.multiset(*term, holder.sort);
    if (plain != 0 && holder.colour_count() != 1)
      owner.fail(
          fmt::format("this {} needs {} to say which colours it has", owner.name(), quote(label)));
    return plain == 0 ? bag{} : bag{{pattern{std::vector<scalar>(holder.sizes.size()), plain}}};
  }

  place read_place(const pnml::colour_labels::place& given) {
    constexpr std::uint64_t most_subtracted = 10'000'000;
    const auto type = structure_of(given.element.child("type"));
    place made{type ? declared_.sort_of(*type) : sort{declared_.dot()}};
    for (const basic_sort* each : made.sort)
      made.sizes.push_back(each->size);
    if (made.colour_count() > most_counted)
      given.element.fail("this place has more than 2^60 colours");
    made.initial = tokens_of(given.element, "hlinitialMarking", given.plain_tokens, made);
    for_each_scalar(made.initial, [&](const scalar& part) {
      if (part.is_variable())
        given.element.fail("type error: the initial marking has the variable " +
                           quote(declared_.variable_at(part.variable).name));
    });
    normalise(made.initial);
    require_countable(given.element, made.initial);
    // The tokens of such a marking can only be counted one by one.
    if (const size_range size = size_of(made.initial); size.least != size.most) {
      if (spread_of(made.initial) > most_subtracted)
        given.element.fail("the initial marking is a difference over more than 10,000,000 colours");
      terms_.count_items(given.element, spread_of(made.initial) / 16);
    }
    return made;
  }

  transition read_transition(xml_element element, std::map<place_id, link>& links) {
    transition made;
    if (const auto condition = structure_of(element.child("condition")))
      made.guard = guard_reader(declared_, terms_).read(*condition);
    for (auto& each : links)
      made.links.push_back(std::move(each.second));
    const auto for_each_term = [&](const auto& visit) {
      for_each_scalar(made.guard, visit);
      for (link& each : made.links) {
        for_each_scalar(each.taken, visit);
        for_each_scalar(each.given, visit);
      }
    };
    std::map<value, value> own_numbers;
    for_each_term([&](const scalar& part) {
      if (part.is_variable())
        own_numbers.emplace(part.variable, 0);
    });
    if (own_numbers.size() > most_variables)
      element.fail(fmt::format("this transition has more than {} variables", most_variables));
    for (auto& each : own_numbers) {
      each.second = static_cast<value>(made.variables.size());
      made.variables.push_back(declared_.variable_at(each.first));
    }
    for_each_term([&](scalar& part) {
      part.variable = part.is_variable() ? own_numbers[part.variable] : part.variable;
    });
    for (link& each : made.links)
      for (bag* terms : {&each.taken, &each.given}) {
        normalise(*terms);
        require_countable(element, *terms);
      }
    return made;
  }

  model& net_;
  const pnml::colour_labels& labels_;
  declarations declared_;
  term_reader terms_;
};

} // namespace pnslice::detail::colour
