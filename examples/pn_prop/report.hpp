// SPDX-License-Identifier: BSL-1.0
#pragma once

#include "common/node_texts.hpp"
#include "pn_prop/properties.hpp"

#include <pnslice/workflow/compare.hpp>

#include <cstddef>
#include <map>
#include <span>
#include <string>
#include <vector>

namespace pn_prop {

[[nodiscard]] bool is_omitted(const pnslice::answer<pnslice::verdict>& found);

/// Gives each reason once, with the properties that it holds for.
class reason_log {
public:
  void add(const std::string& name, const std::string& reason) { names_[reason].push_back(name); }
  void warn() const;

private:
  std::map<std::string, std::vector<std::string>> names_;
};

/// Prints the lines for one net as they come, or JSON at the end. At first a line waits for those
/// before it, so that an easy net has them in their order.
class report {
public:
  report(const request& asked, const pnslice::model& input,
         std::span<const pnslice::named_question> questions);

  void add(std::size_t position, const pnslice::answer<pnslice::verdict>& found);
  /// From now on no line waits.
  void stop_waiting();
  /// With all the answers.
  void finish(std::span<const pnslice::answer<pnslice::verdict>> answers) const;

private:
  void print_ready();
  void print(const pnslice::named_question& question,
             const pnslice::answer<pnslice::verdict>& found) const;
  void print_witness(const pnslice::verdict& found) const;
  void print_json(std::span<const pnslice::answer<pnslice::verdict>> answers) const;
  [[nodiscard]] cli::json witness_json(const std::string& name,
                                       const pnslice::verdict& found) const;

  const request& asked_;
  const pnslice::model& input_;
  std::span<const pnslice::named_question> questions_;
  cli::node_texts shown_;
  std::map<std::size_t, pnslice::answer<pnslice::verdict>> waiting_;
  std::size_t printed_ = 0;
  bool keeps_order_ = true;
};

} // namespace pn_prop
