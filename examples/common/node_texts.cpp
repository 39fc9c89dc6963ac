// SPDX-License-Identifier: BSL-1.0
#include "common/node_texts.hpp"

#include <pnslice/core/detail/text.hpp>

namespace cli {
namespace {

pnslice::node_info info_of(const pnslice::petri_net& net, pnslice::node_id node) {
  return node.is_place() ? net.info(node.place()) : net.info(node.transition());
}

} // namespace

node_texts::node_texts(const pnslice::petri_net& net, bool use_names) : net_(net) {
  for (std::uint32_t v = 0; use_names && v < num_vertices(net); ++v) {
    const pnslice::node_info info = info_of(net, net.node_of(v));
    ++bearers_[info.name.empty() ? info.id : info.name];
  }
}

std::string node_texts::operator()(pnslice::node_id node) const {
  using pnslice::detail::one_line;
  const pnslice::node_info info = info_of(net_, node);
  if (bearers_.empty() || info.name.empty())
    return one_line(info.id);
  return one_line(info.name) + (bearers_.at(info.name) == 1 ? "" : " (" + one_line(info.id) + ')');
}

std::string node_texts::sum(const pnslice::semiflow& factors) const {
  std::string text;
  for (const auto& [node, factor] : factors)
    text += (text.empty() ? "" : " + ") + (factor == 1 ? "" : std::to_string(factor) + '*') +
            (*this)(node);
  return text;
}

std::vector<std::string> node_texts::steps(const pnslice::firing_sequence& run,
                                           const pnslice::coloured_net* coloured,
                                           std::span<const pnslice::binding> bindings) const {
  std::vector<std::string> texts;
  for (std::size_t i = 0; i < run.size(); ++i)
    texts.push_back((*this)(run[i]) +
                    (coloured == nullptr ? "" : coloured->format_binding(run[i], bindings[i])));
  return texts;
}

std::vector<std::string> step_ids(const pnslice::petri_net& net,
                                  const pnslice::firing_sequence& run,
                                  const pnslice::coloured_net* coloured,
                                  std::span<const pnslice::binding> bindings) {
  std::vector<std::string> texts;
  for (std::size_t i = 0; i < run.size(); ++i)
    texts.push_back(std::string(net.id(run[i])) +
                    (coloured == nullptr ? "" : coloured->format_binding(run[i], bindings[i])));
  return texts;
}

} // namespace cli
