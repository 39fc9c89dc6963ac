// SPDX-License-Identifier: BSL-1.0
#include "support/model.hpp"

#include <pnslice/core/detail/text.hpp>
#include <pnslice/graph/extract.hpp>

#include <map>

namespace test {

using namespace pnslice;

std::optional<marking> model::fired(marking tokens, std::size_t t) const {
  for (std::size_t p = 0; p < places(); ++p) {
    if (tokens[p] < input[t][p] || (inhibitor[t][p] != 0 && tokens[p] >= inhibitor[t][p]))
      return std::nullopt;
    tokens[p] += output[t][p] - input[t][p];
  }
  return tokens;
}

std::optional<state_graph> explore(const model& net, std::size_t most) {
  state_graph graph{{net.initial}, {}};
  std::map<marking, std::size_t> numbers{{net.initial, 0}};
  for (std::size_t state = 0; state < graph.states.size(); ++state) {
    if (graph.states.size() > most)
      return std::nullopt;
    graph.steps.emplace_back();
    for (std::size_t t = 0; t < net.transitions(); ++t) {
      if (const auto next = net.fired(graph.states[state], t)) {
        const auto [entry, is_new] = numbers.emplace(*next, graph.states.size());
        if (is_new)
          graph.states.push_back(*next);
        graph.steps[state].push_back({t, entry->second});
      }
    }
  }
  return graph;
}

model random_model(dice& roll, std::size_t most_places, std::size_t most_transitions) {
  const std::size_t places = roll.between(2, most_places);
  const std::vector<marking> zeros(roll.between(1, most_transitions), marking(places));
  model net{marking(places), zeros, zeros, zeros};
  for (token_count& tokens : net.initial)
    tokens = roll.one_in(2) ? roll.between(1, 3) : 0;
  const bool has_inhibitors = roll.one_in(2);
  const std::size_t most_inputs = roll.between(1, 4);
  const auto weight = [&] { return roll.one_in(5) ? roll.between(2, 3) : 1; };
  for (std::size_t t = 0; t < net.transitions(); ++t) {
    for (std::size_t arcs = roll.one_in(25) ? 0 : roll.between(1, most_inputs); arcs > 0; --arcs)
      net.input[t][roll.below(places)] = weight();
    for (std::size_t arcs = roll.one_in(10) ? 0 : roll.between(1, 2); arcs > 0; --arcs)
      net.output[t][roll.below(places)] = weight();
    if (const std::size_t p = roll.below(places); roll.one_in(4))
      net.input[t][p] = net.output[t][p] = weight();
    if (has_inhibitors && roll.one_in(3))
      net.inhibitor[t][roll.below(places)] = roll.between(1, 3);
  }
  return net;
}

model random_machines(dice& roll) {
  const std::size_t machines = roll.between(2, 4);
  const std::size_t states = roll.between(2, 4);
  const std::size_t counter = machines * states;
  const std::vector<marking> zeros(counter + roll.below(3), marking(counter + 1));
  model net{marking(counter + 1), zeros, zeros, zeros};
  net.initial[counter] = roll.below(4);
  for (std::size_t machine = 0; machine < machines; ++machine)
    net.initial[machine * states] = roll.one_in(6) ? 2 : 1;
  for (std::size_t t = 0; t < net.transitions(); ++t) {
    const auto move = [&](std::size_t from, std::size_t ahead) {
      ++net.input[t][from];
      ++net.output[t][from - from % states + (from + ahead) % states];
    };
    move(t % counter, roll.one_in(6) ? roll.below(states) : 1);
    if (roll.one_in(4))
      move(roll.below(counter), roll.below(2));
    if (roll.one_in(8))
      net.inhibitor[t][roll.below(counter + 1)] = roll.between(1, 2);
    if (roll.one_in(5))
      (roll.one_in(3) ? net.output : net.input)[t][counter] = roll.between(1, 2);
  }
  return net;
}

petri_net to_net(const model& net) {
  net_builder builder("random");
  for (std::size_t p = 0; p < net.places(); ++p)
    builder.add_place('p' + std::to_string(p), net.initial[p]);
  for (std::size_t t = 0; t < net.transitions(); ++t) {
    const transition_id added = builder.add_transition('t' + std::to_string(t));
    for (const place_id p : detail::id_range<place_id>(net.places())) {
      builder.add_arc(p, added, net.input[t][index(p)]);
      builder.add_arc(added, p, net.output[t][index(p)]);
      if (net.inhibitor[t][index(p)] != 0)
        builder.add_inhibitor_arc(p, added, net.inhibitor[t][index(p)]);
    }
  }
  return std::move(builder).build();
}

petri_net with_repeated_labels(const petri_net& net) {
  constexpr std::array labels{"0", "1", "2"};
  return detail::copy_of(net,
                         [&]<dense_id Id>(Id node) {
                           return node_info{
                               net.id(node),
                               {},
                               std::same_as<Id, transition_id> ? labels.at(index(node) % 3) : ""};
                         })
      .build();
}

model to_model(const petri_net& net) {
  const std::vector<marking> zeros(net.transition_count(), marking(net.place_count()));
  model result{initial_marking(net), zeros, zeros, zeros};
  for (const transition_id t : transitions(net)) {
    const auto into = [t](std::vector<marking>& matrix) {
      return [t, &matrix](place_id p, token_count weight) { matrix[index(t)][index(p)] = weight; };
    };
    net.for_each_input(t, into(result.input));
    net.for_each_output(t, into(result.output));
    net.for_each_inhibitor(t, into(result.inhibitor));
  }
  return result;
}

namespace {

std::vector<std::string_view> words(std::string_view text) {
  auto parts = detail::split(text, ' ');
  std::erase(parts, "");
  return parts;
}

void add_transition(net_builder& builder, std::string_view text) {
  const transition_id t = builder.add_transition(text.substr(0, text.find(':')));
  bool is_output = false;
  for (std::string_view word : words(text.substr(text.find(':') + 1))) {
    if (word == "->") {
      is_output = true;
      continue;
    }
    const bool inhibits = word.starts_with('!');
    word.remove_prefix(inhibits ? 1 : 0);
    const auto parts = detail::split(word, '*');
    const token_count weight = parts.size() == 2 ? std::stoull(std::string(parts[0])) : 1;
    const auto known = builder.find_place(parts.back());
    const place_id p = known ? *known : builder.add_place(parts.back());
    if (inhibits)
      builder.add_inhibitor_arc(p, t, weight);
    else if (is_output)
      builder.add_arc(t, p, weight);
    else
      builder.add_arc(p, t, weight);
  }
}

} // namespace

petri_net make_net(std::string_view text) {
  net_builder builder;
  const auto sections = detail::split(text, ';');
  for (const std::string_view word : words(sections[0])) {
    const auto parts = detail::split(word, '=');
    builder.add_place(parts[0], parts.size() == 2 ? std::stoull(std::string(parts[1])) : 0);
  }
  for (std::size_t i = 1; i < sections.size(); ++i)
    add_transition(builder, sections[i]);
  return std::move(builder).build();
}

std::string describe(const petri_net& net) {
  std::string text;
  for (const place_id p : places(net)) {
    text.append(text.empty() ? "" : " ").append(net.id(p));
    if (net.initial_tokens(p) != 0)
      text += '=' + std::to_string(net.initial_tokens(p));
  }
  const auto arc = [&](const char* prefix) {
    return [&text, &net, prefix](place_id p, token_count weight) {
      text.append(prefix).append(weight == 1 ? "" : std::to_string(weight) + '*').append(net.id(p));
    };
  };
  for (const transition_id t : transitions(net)) {
    text.append("; ").append(net.id(t)).append(":");
    net.for_each_input(t, arc(" "));
    net.for_each_inhibitor(t, arc(" !"));
    text += " ->";
    net.for_each_output(t, arc(" "));
  }
  return text;
}

std::string describe(const petri_net& net, const slice& nodes) {
  std::string text;
  for (const place_id p : nodes.places)
    text.append(text.empty() ? "" : " ").append(net.id(p));
  text += ',';
  for (const transition_id t : nodes.transitions)
    text.append(" ").append(net.id(t));
  return text;
}

bool identical(const petri_net& a, const petri_net& b) {
  const auto same_info = [&](auto node) { return a.info(node) == b.info(node); };
  return a.id() == b.id() && a.name() == b.name() && a.place_count() == b.place_count() &&
         a.transition_count() == b.transition_count() && describe(a) == describe(b) &&
         std::ranges::all_of(places(a), same_info) &&
         std::ranges::all_of(transitions(a), same_info);
}

petri_net chain(std::size_t transitions) {
  net_builder builder("chain");
  place_id last = builder.add_place("p0", 1);
  for (std::size_t i = 0; i < transitions; ++i) {
    const transition_id t = builder.add_transition('t' + std::to_string(i));
    builder.add_arc(last, t);
    last = builder.add_place('p' + std::to_string(i + 1));
    builder.add_arc(t, last);
  }
  return std::move(builder).build();
}

} // namespace test
