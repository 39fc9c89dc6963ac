// SPDX-License-Identifier: BSL-1.0
// Prints our automaton for a formula in LBT's prefix syntax as HOA, for Spot's ltlcross.
#include <pnslice/logic/detail/tableau.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <iostream>
#include <map>

using namespace pnslice;

namespace {

constexpr int propositions = 4;

/// Proposition pN holds if place N has a token.
formula read_prefix(std::istream& words) {
  using enum formula::op;
  std::string word;
  words >> word;
  if (word.starts_with('p'))
    return formula::compare({{detail::to_id<place_id>(std::stoul(word.substr(1)))}},
                            comparison::greater, 0);
  if (word == "t" || word == "f")
    return formula(word == "t");
  const formula first = read_prefix(words);
  const std::map<std::string, formula::op> unary{
      {"!", negation}, {"X", next}, {"F", eventually}, {"G", always}};
  if (unary.contains(word))
    return {unary.at(word), {first}};
  const std::map<std::string, formula::op> binary{
      {"&", conjunction}, {"|", disjunction}, {"U", until}, {"V", release}};
  return {binary.at(word), {first, read_prefix(words)}};
}

std::string label_of(const formula& atom) {
  if (atom.kind() == formula::op::compare)
    return fmt::format("{}{}", atom.how() == comparison::greater ? "" : "!",
                       index(atom.terms()[0].place));
  std::vector<std::string> parts;
  for (const formula& each : atom.operands())
    parts.push_back(label_of(each));
  return fmt::format("({})", fmt::join(parts, atom.kind() == formula::op::conjunction ? "&" : "|"));
}

void print_edge(const detail::path_formula& path, const detail::buchi::edge& edge, int marks) {
  fmt::print("[t");
  for (std::size_t i = 0; i < path.atoms().size(); ++i)
    if (((edge.holding | edge.failing) >> i & 1U) != 0)
      fmt::print("&{}({})", (edge.failing >> i & 1U) != 0 ? "!" : "", label_of(path.atoms()[i]));
  fmt::print("] {} {{", edge.target);
  for (int mark = 0; mark < marks; ++mark)
    if ((edge.missing >> mark & 1U) == 0)
      fmt::print(" {}", mark);
  fmt::print("}}\n");
}

void print_automaton(const detail::path_formula& path) {
  budget meter({});
  const detail::buchi automaton = detail::tableau(path, meter).run(std::uint64_t{1} << 40U).value();
  // One more than there are untils, for the edges that miss every mark.
  const auto marks =
      static_cast<int>(std::ranges::count(path.nodes(), detail::path_formula::sort::until,
                                          &detail::path_formula::node::kind) +
                       1);
  fmt::print("HOA: v1\nStates: {}\nStart: 0\nAP: {}", automaton.edges.size(), propositions);
  for (int p = 0; p < propositions; ++p)
    fmt::print(" \"p{}\"", p);
  fmt::print("\nAcceptance: {} t", marks);
  for (int mark = 0; mark < marks; ++mark)
    fmt::print("&Inf({})", mark);
  fmt::print("\n--BODY--\n");
  for (std::size_t state = 0; state < automaton.edges.size(); ++state) {
    fmt::print("State: {}\n", state);
    for (const detail::buchi::edge& edge : automaton.edges[state])
      print_edge(path, edge, marks);
  }
  fmt::print("--END--\n");
}

} // namespace

int main() try {
  print_automaton(detail::path_formula(read_prefix(std::cin)));
  return 0;
} catch (...) {
  return 1;
}
