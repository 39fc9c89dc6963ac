// SPDX-License-Identifier: BSL-1.0
#include "pn_web/job.hpp"

#include "common/net_io.hpp"

#include <pnslice/core/detail/text.hpp>
#include <pnslice/io/read.hpp>

#include <boost/property_tree/json_parser.hpp>

#include <sstream>

namespace pn_web {
namespace {

template <pnslice::dense_id Id>
std::vector<Id> numbers_in(const std::string& list, std::size_t count) {
  std::vector<Id> nodes;
  for (const std::string_view word : pnslice::detail::split(list, ',')) {
    if (word.empty())
      continue;
    const auto number = pnslice::detail::parse_number<std::uint32_t>(word);
    if (!number || *number >= count)
      throw pnslice::input_error("the net has no node with the number " +
                                 pnslice::detail::quote(word));
    nodes.push_back(Id{*number});
  }
  return nodes;
}

} // namespace

job::job(std::string body, const settings& chosen)
    : settings_(chosen), clock_({.time = std::chrono::duration<double>(chosen.seconds)}) {
  const std::size_t end = body.find('\n');
  std::istringstream line(body.substr(0, end));
  boost::property_tree::ptree tree;
  constexpr std::ptrdiff_t most_brackets = 2000; // The parser recurses on each.
  if (std::ranges::count_if(line.view(), [](char c) { return c == '[' || c == '{'; }) >
      most_brackets)
    throw pnslice::input_error("the request's parameters have too many brackets");
  try {
    read_json(line, tree);
  } catch (const boost::property_tree::json_parser_error& failure) {
    throw pnslice::input_error("a request must start with a line of JSON: " + failure.message());
  }
  for (const auto& [name, value] : tree) {
    if (!value.empty())
      throw pnslice::input_error("the parameter " + pnslice::detail::quote(name) +
                                 " must be a string");
    parameters_[name] = value.data();
  }
  body.erase(0, end == std::string::npos ? end : end + 1);
  file_ = pnslice::parse_net(std::move(body), text("file").empty() ? "net" : text("file"),
                             {.net_id = text("net")});
}

std::string job::text(const std::string& parameter) const {
  const auto found = parameters_.find(parameter);
  return found == parameters_.end() ? "" : found->second;
}

std::vector<pnslice::place_id> job::places(const std::string& parameter) const {
  return numbers_in<pnslice::place_id>(text(parameter), net().place_count());
}

std::vector<pnslice::transition_id> job::transitions(const std::string& parameter) const {
  return numbers_in<pnslice::transition_id>(text(parameter), net().transition_count());
}

pnslice::slice job::slice() const {
  return {pnslice::place_set(places("places")),
          pnslice::transition_set(transitions("transitions"))};
}

pnslice::limits job::limits(double share) const {
  return {.time = *clock_.remaining().time * share, .memory = (settings_.mebibytes << 20U) / 2};
}

} // namespace pn_web
