// SPDX-License-Identifier: BSL-1.0
// What the page says about each slicer, in the order of the cards.
import { chosenResult, state } from "./state.js";

export const algorithms = {
  llorens_prec: ["Llorens, precise", "The smallest part that leads to the chosen nodes, and can refill each of its own places that the net can. Counts and inhibitor arcs play no part."],
  llorens: ["Llorens", "Every way of bringing tokens to the chosen nodes, from the initial marking."],
  rakow_ctl: ["Rakow, CTL", "All that can change the chosen nodes. It keeps the verdicts of nested EF and AG formulas about them."],
  yu: ["Yu", "One path from the initial marking to the chosen nodes, through the structural dependency graph. Counts play no part."],
  rakow_safety: ["Rakow, safety", "All that the chosen nodes need to reach their markings. It keeps the verdicts of EF and AG formulas about them."],
  llorens_maximal: ["Llorens, maximal", "As Llorens, without what reaches the chosen nodes only through a dead transition."],
  llorens_minimal: ["Llorens, minimal", "The transitions of a shortest run that brings a token to one of the chosen nodes."],
  impact: ["Impact", "All that the chosen nodes can affect. Read this slice, and do not run it: its transitions may lack inputs."],
  sequence: ["Your run", "The steps of the run that you played which matter to the chosen nodes."],
};

export const titleOfAlgorithm = (name) => algorithms[name][0];

// A slice has a `guarantee` if the model has more than its arcs.
export function whyEmpty({ algorithm, guarantee }) {
  if (algorithm === "sequence") return "no step of the run adds a token to a chosen place";
  return `${guarantee ? "by the bare arcs, " : ""}no run adds a token to a chosen place`;
}

export function whyNoSlice() {
  if (!state.criterion.length) return "Choose a place or a transition, and the slices appear side by side.";
  const reason = chosenResult()?.reason;
  return `The slice “${titleOfAlgorithm(state.algorithm)}” is ${reason ? `unknown: ${reason}.` : "being computed…"}`;
}
