// SPDX-License-Identifier: BSL-1.0
#pragma once

#include <pnslice/evidence/evidence.hpp>

#include <cstddef>
#include <map>
#include <optional>
#include <set>
#include <utility>
#include <vector>

namespace pnslice::detail {

/// The lemmas that a search for a proof has found, of which the proof may need few.
class lemma_book {
public:
  /// `needs` are the lemmas without which it does not hold, and which no refutation names.
  std::size_t add(lemma found, std::vector<std::size_t> needs = {}) {
    entries_.push_back({std::move(found), std::move(needs)});
    return entries_.size() - 1;
  }

  /// For one whose arcs show it. Each is kept once.
  std::size_t add(inequality sum, std::vector<std::size_t> needs = {}) {
    std::vector<std::pair<place_id, std::int32_t>> key;
    for (const term& each : sum.terms)
      key.emplace_back(each.place, each.factor);
    const auto [known, is_new] = numbers_.try_emplace({std::move(key), sum.most}, entries_.size());
    return is_new ? add(lemma{std::move(sum)}, std::move(needs)) : known->second;
  }

  [[nodiscard]] linear_proof proof_with(justification why,
                                        const std::vector<std::size_t>& needs) const {
    std::set<std::size_t> used(needs.begin(), needs.end());
    const auto note = [&](std::size_t number) { used.insert(number); };
    for_each_use(why, note);
    std::vector<entry> copies = entries_;
    for (std::size_t number = copies.size(); number-- != 0;)
      if (used.contains(number)) {
        used.insert(copies[number].needs.begin(), copies[number].needs.end());
        for_each_use(copies[number].found.why, note);
      }
    linear_proof proof{{}, std::move(why)};
    std::map<std::size_t, std::size_t> renumbered;
    const auto renumber = [&](std::size_t& number) { number = renumbered.at(number); };
    for (const std::size_t number : used) {
      renumbered[number] = proof.lemmas.size();
      for_each_use(proof.lemmas.emplace_back(std::move(copies[number].found)).why, renumber);
    }
    for_each_use(proof.why, renumber);
    return proof;
  }

private:
  struct entry {
    lemma found;
    std::vector<std::size_t> needs;
  };

  static void for_each_use(justification& why, const std::invocable<std::size_t&> auto& visit) {
    const auto in = [&](refutation& steps) {
      for (proof_step& step : steps)
        for (auto& each : step.of_lemmas)
          visit(each.first);
    };
    in(why.direct);
    for (auto& each : why.steps)
      in(each.second);
  }

  std::vector<entry> entries_;
  std::map<std::pair<std::vector<std::pair<place_id, std::int32_t>>, wide_int>, std::size_t>
      numbers_;
};

} // namespace pnslice::detail
