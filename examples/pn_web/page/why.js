// SPDX-License-Identifier: BSL-1.0
// The tab that explains why a node is in the slice.
import { $, html, onSubmit } from "./dom.js";
import { ask, forget } from "./server.js";
import { titleOfAlgorithm, whyNoSlice } from "./slices.js";
import { showOnStage } from "./stage.js";
import { currentSlice, infoOf, isPlace, nodesOf, on, sliceParameters, state, titleOf, transitionOfNode } from "./state.js";
import { openTab } from "./tabs.js";

let questioned = null;

function show(summary, chain = { nodes: [], sentences: [] }) {
  const slice = currentSlice();
  $("why-summary").textContent = summary;
  $("why-chain").replaceChildren(...chain.sentences.map((sentence) => html("li", {}, sentence)));
  showOnStage("why", "Click any node to see its chain to the chosen places, in purple.", { kept: slice && nodesOf(slice), marked: chain.nodes });
}

async function explain() {
  forget("why");
  if (state.tab !== "why") return;
  const slice = currentSlice();
  if (!slice) return show(whyNoSlice());
  if (questioned === null) return show("");
  const where = `the slice “${titleOfAlgorithm(slice.algorithm)}”`;
  if (!nodesOf(slice).has(questioned)) return show(`${titleOf(questioned)} is not in ${where}.`);
  const node = isPlace(questioned) ? { place: questioned } : { transition: transitionOfNode(questioned) };
  const chain = await ask(state.file, "why", { ...sliceParameters(), ...node });
  if (chain) show(`${titleOf(questioned)} is in ${where} because:`, chain);
}

function question(node) {
  questioned = node;
  $("why-node").value = infoOf(node).id;
  openTab("why");
}

onSubmit("why-form", () => {
  const wanted = $("why-node").value.trim();
  const all = [...state.net.places, ...state.net.transitions];
  const node = [all.findIndex((each) => each.id === wanted), all.findIndex((each) => each.name === wanted)].find((found) => found >= 0);
  if (node === undefined) show(`The net has no node “${wanted}”.`);
  else question(node);
});
on("click", (node) => (state.tab === "why" || (["slice", "properties"].includes(state.tab) && !isPlace(node))) && question(node));
on("net", () => {
  questioned = null;
  $("why-node").value = "";
});
on("slice", explain);
on("tab", explain);
