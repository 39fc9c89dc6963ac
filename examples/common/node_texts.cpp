// SPDX-License-Identifier: BSL-1.0
#include "common/node_texts.hpp"

#include "common/program.hpp"

#include <unordered_map>

namespace cli {

const pnslice::node_speller<pnslice::petri_net>& node_texts::speller() const {
  return speller_ ? *speller_ : speller_.emplace(net_, use_names_);
}

std::string node_texts::sum(const pnslice::semiflow& factors) const {
  std::string text;
  for (const auto& [node, factor] : factors)
    text += (text.empty() ? "" : " + ") + (factor == 1 ? "" : std::to_string(factor) + '*') +
            (*this)(node);
  return text;
}

void node_texts::print(const run_view& run) const {
  constexpr std::size_t piece_size = std::size_t{1} << 16U;
  std::unordered_map<pnslice::transition_id, std::string> spelt;
  std::string piece;
  for (std::size_t i = 0; i < run.steps.size(); ++i) {
    std::string& text = spelt[run.steps[i]];
    if (text.empty())
      text = speller().among_its_kind(run.steps[i]);
    piece.append(i == 0 ? "" : ",").append(text).append(run.binding_at(i));
    if (piece.size() >= piece_size)
      cli::print(std::exchange(piece, {}));
  }
  cli::print(piece);
}

json steps_json(const pnslice::petri_net& net, const run_view& run) {
  std::size_t step = 0;
  return json::array(run.steps, [&](pnslice::transition_id t) {
    return std::string(net.id(t)) + run.binding_at(step++);
  });
}

std::size_t steps_json_size(const pnslice::petri_net& net, const run_view& run) {
  constexpr std::string_view around_a_step = R"("", )";
  std::size_t size = 0;
  for (std::size_t i = 0; i < run.steps.size(); ++i)
    size += net.id(run.steps[i]).size() + run.binding_at(i).size() + around_a_step.size();
  return size;
}

} // namespace cli
