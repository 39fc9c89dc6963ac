// SPDX-License-Identifier: BSL-1.0
// The token game.
import { $, counted, html, refill, setUsable } from "./dom.js";
import { ask, clearError, showError } from "./server.js";
import { showOnStage } from "./stage.js";
import { announce, nodeOfTransition, on, state, titleOf, transitionOfNode } from "./state.js";
import { openTab } from "./tabs.js";

const mostListed = 60;
let played = [];
let enabled = [];

const titleOfTransition = (transition) => titleOf(nodeOfTransition(transition));

// Of a long run, only the steps near `position` are listed.
export function listSteps(list, steps, position) {
  const first = Math.max(0, position - mostListed / 2);
  const items = steps.slice(first, first + mostListed).map((transition, i) =>
    html("li", { class: first + i < position ? "" : "ahead" }, titleOfTransition(transition)));
  list.replaceChildren(first > 0 ? "…" : "", ...items, first + mostListed < steps.length ? "…" : "");
}

async function play(sequence) {
  if (state.tab !== "play") return;
  const reached = await ask(state.file, "play", { sequence });
  if (!reached) return;
  [played, enabled] = [sequence, reached.enabled];
  $("play-status").textContent = enabled.length
    ? `${counted(enabled.length, "transition")} can fire. Click one${enabled.length > mostListed ? ` of the first ${mostListed}` : ""}:`
    : "Deadlock: no transition can fire.";
  refill($("enabled"), enabled.slice(0, mostListed).map((transition) =>
    html("button", { onclick: () => play([...played, transition]) }, titleOfTransition(transition))));
  listSteps($("played"), played, played.length);
  for (const id of ["undo", "restart", "slice-run"]) setUsable(id, played.length > 0);
  showOnStage("play", "Click a red transition to fire it.", { tokens: reached.tokens, enabled: enabled.map(nodeOfTransition) });
}

$("undo").onclick = () => play(played.slice(0, -1));
$("restart").onclick = () => play([]);
$("slice-run").onclick = () => {
  if (!played.length) return;
  if (!state.criterion.length) return showError("First choose the places to slice for.");
  clearError();
  Object.assign(state, { run: played, algorithm: "sequence" });
  announce("criterion");
  openTab("slice");
  $("tab-slice").focus();
};
on("click", (node) => enabled.includes(transitionOfNode(node)) && play([...played, transitionOfNode(node)]));
on("net", () => {
  [played, enabled] = [[], []];
  play([]);
});
on("tab", () => play(played));
