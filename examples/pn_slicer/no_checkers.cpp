// SPDX-License-Identifier: BSL-1.0
// Takes the place of common/checkers.cpp and cores.cpp in pn_slice_only, which is far quicker to
// build.
#include "common/checking.hpp"
#include "pn_slicer/cores.hpp"

bool pn_slicer::slice_for_formulas(const request& /*asked*/, const pnslice::model& /*input*/) {
  throw pnslice::input_error("this program only slices for nodes; pn_slicer also finds cores");
}

bool pn_slicer::is_formula(const pnslice::model& /*input*/, const std::string& /*text*/) {
  return false;
}

pnslice::any_checker cli::checker_options::make() const {
  return {names.front(),
          [](const pnslice::petri_net& /*net*/, std::span<const pnslice::question> questions,
             const pnslice::limits& /*bounds*/) {
            if (!questions.empty())
              throw pnslice::input_error(
                  "this program only slices; pn_slicer also checks properties");
            return std::vector<pnslice::answer<pnslice::verdict>>();
          }};
}
