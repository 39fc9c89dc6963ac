// SPDX-License-Identifier: BSL-1.0
// The token game.
import { $, counted, html, refill, setUsable } from "./dom.js";
import { ask, showError } from "./server.js";
import { showOnStage } from "./stage.js";
import { announce, nodeOfTransition, on, state, titleOf, transitionOfNode } from "./state.js";
import { openTab } from "./tabs.js";

const mostListed = 60;
let played = [];
let enabled = [];
let moves = Promise.resolve();

const titleOfTransition = (transition) => titleOf(nodeOfTransition(transition));

// Of a long run, only the steps near `position` are listed.
export function listSteps(list, steps, position) {
  const first = Math.max(0, position - mostListed / 2);
  const items = steps.slice(first, first + mostListed).map((transition, i) =>
    html("li", { class: first + i < position ? "" : "ahead" }, titleOfTransition(transition)));
  list.replaceChildren(first > 0 ? "…" : "", ...items, first + mostListed < steps.length ? "…" : "");
}

// For a net without a picture. The places that differ from the start come first.
export function describeMarking(tokens) {
  if (state.layout) return "";
  const hasChanged = (place) => tokens[place] !== state.net.tokens[place];
  const places = [...tokens.keys()].filter((place) => tokens[place] !== "0" || hasChanged(place))
    .sort((a, b) => hasChanged(b) - hasChanged(a));
  const shown = places.slice(0, mostListed).map((place) => `${titleOf(place)} = ${tokens[place]}`);
  return `Tokens, changed places first: ${shown.join(", ")}${places.length > mostListed ? ", …" : ""}`;
}

function listEnabled() {
  const wanted = $("enabled-filter").value.toLowerCase();
  const matching = enabled.filter((transition) => titleOfTransition(transition).toLowerCase().includes(wanted));
  $("enabled-filter").hidden = enabled.length <= mostListed && !wanted;
  refill($("enabled"), matching.slice(0, mostListed).map((transition) =>
    html("button", { onclick: () => fire(transition) }, titleOfTransition(transition))), $("undo"));
}

async function play(sequence) {
  if (state.tab !== "play") return;
  const reached = await ask(state.file, "play", { sequence });
  if (!reached) return;
  [played, enabled] = [sequence, reached.enabled];
  $("play-status").textContent = enabled.length ? `${counted(enabled.length, "transition")} can fire:` : "Deadlock: no transition can fire.";
  $("play-marking").textContent = describeMarking(reached.tokens);
  listEnabled();
  listSteps($("played"), played, played.length);
  for (const id of ["undo", "restart", "slice-run"]) setUsable(id, played.length > 0);
  showOnStage("play", "Click a red transition to fire it.", { tokens: reached.tokens, enabled: enabled.map(nodeOfTransition) });
}

// Each move waits for the one before, so that quick clicks all count. Another net voids those that wait.
function queue(move) {
  const net = state.net;
  moves = moves.then(() => net === state.net && move());
}

const fire = (transition) => queue(() => enabled.includes(transition) && play([...played, transition]));

function sliceForRun() {
  if (!played.length) return;
  if (!state.criterion.length) return showError("First choose the places to slice for.");
  Object.assign(state, { run: played, algorithm: "sequence" });
  announce("criterion");
  openTab("slice");
  $("tab-slice").focus();
}

$("enabled-filter").oninput = listEnabled;
$("undo").onclick = () => queue(() => play(played.slice(0, -1)));
$("restart").onclick = () => queue(() => play([]));
$("slice-run").onclick = () => queue(sliceForRun);
on("click", (node) => state.tab === "play" && fire(transitionOfNode(node)));
on("net", () => {
  [played, enabled] = [[], []];
  $("enabled-filter").value = "";
  queue(() => play([]));
});
on("tab", () => queue(() => play(played)));
