// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/graph/features.hpp>
#include <pnslice/graph/slice.hpp>
#include <pnslice/io/detail/annotation.hpp>
#include <pnslice/io/detail/mentions.hpp>

#include <algorithm>
#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

namespace pnslice::detail {

/// Gathers a file's features while it is read.
class feature_log {
public:
  /// Immediate transitions go before timed ones, and among them the greater priority goes first.
  struct rank {
    bool immediate = true;
    double priority = 0;

    friend auto operator<=>(const rank&, const rank&) = default; // NOLINT(*-nullptr)
  };

  /// For what needs no resolving.
  [[nodiscard]] net_features& known() noexcept { return features_; }

  /// A transition without one has the default.
  void set_rank(transition_id t, rank given) {
    if (given == rank{})
      return;
    ranks_.resize(std::max<std::size_t>(ranks_.size(), index(t) + 1));
    ranks_[index(t)] = given;
  }
  /// Priorities that cannot be compared may hold back anything.
  void note_unknown_order() noexcept { order_is_unknown_ = true; }

  /// A rate or a guard; the transition watches the places that it names.
  void add_expression(transition_id t, std::string_view text) {
    if (!text.empty() && !parse_coordinate(text))
      expressions_.emplace_back(t, text);
  }
  /// A name that stands for an expression.
  void define(std::string_view name, std::string_view text) {
    if (std::string& known = definitions_[std::string(name)]; trim(known) != trim(text))
      known.append(text) += ' ';
  }

  template <class Subject>
  void add_note(Subject subject, std::string_view text) {
    std::string& note = note_of(subject);
    if (note != text && !note.ends_with(std::string(", ").append(text)))
      note.append(note.empty() ? "" : ", ").append(text);
  }

  [[nodiscard]] net_features take(const petri_net& net) && {
    resolve_expressions(net);
    add_values(features_.place_notes);
    add_values(features_.transition_notes);
    add_values(features_.arc_notes);
    if (order_is_unknown_)
      features_.priorities.push_back({whole(net).transitions, whole(net).transitions});
    if (!ranks_.empty())
      number_levels(net.transition_count());
    return std::move(features_);
  }

private:
  std::string& note_of(place_id p) { return features_.place_notes[p]; }
  std::string& note_of(transition_id t) { return features_.transition_notes[t]; }
  std::string& note_of(node_link arc) { return features_.arc_notes[arc]; }

  /// A note that names a constant also says its value.
  template <class Notes>
  void add_values(Notes& notes) const {
    for (auto& each : notes) {
      std::map<std::string_view, std::string_view> used;
      for_each_mention(definitions_.empty() ? std::string_view() : each.second,
                       [&](std::string_view word) {
                         if (const auto named = definitions_.find(word);
                             named != definitions_.end() && !trim(named->second).empty())
                           used.emplace(named->first, trim(named->second));
                       });
      for (const auto& [name, text] : used)
        each.second.append(", ").append(name).append(" = ").append(text);
    }
  }

  void number_levels(std::size_t transition_count) {
    ranks_.resize(transition_count);
    std::vector<rank> distinct = ranks_;
    std::sort(distinct.begin(), distinct.end());
    distinct.erase(std::unique(distinct.begin(), distinct.end()), distinct.end());
    if (distinct.size() > 1)
      for (const rank& each : ranks_)
        features_.levels.push_back(static_cast<std::uint32_t>(
            std::lower_bound(distinct.begin(), distinct.end(), each) - distinct.begin()));
  }

  void resolve_expressions(const petri_net& net) {
    if (expressions_.empty())
      return;
    std::unordered_multimap<std::string_view, place_id> by_name;
    for (const place_id p : places(net))
      if (!net.name(p).empty())
        by_name.emplace(net.name(p), p);
    for (const auto& expression : expressions_) {
      std::vector<std::string_view> open{expression.second};
      std::set<std::string_view> expanded;
      while (!open.empty()) {
        const std::string_view text = open.back();
        open.pop_back();
        const auto resolve = [&](std::string_view word) {
          if (const auto p = net.find_place(word))
            features_.watches.insert({*p, expression.first});
          for (auto [at, end] = by_name.equal_range(word); at != end; ++at)
            features_.watches.insert({at->second, expression.first});
          if (const auto named = definitions_.find(word);
              named != definitions_.end() && expanded.insert(word).second)
            open.emplace_back(named->second);
        };
        resolve(trim(text)); // A name may hold blanks.
        for_each_mention(text, resolve);
      }
    }
  }

  net_features features_;
  std::vector<rank> ranks_;
  bool order_is_unknown_ = false;
  std::vector<std::pair<transition_id, std::string>> expressions_;
  std::map<std::string, std::string, std::less<>> definitions_;
};

} // namespace pnslice::detail
