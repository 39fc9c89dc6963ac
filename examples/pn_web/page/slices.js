// SPDX-License-Identifier: BSL-1.0
// The slices side by side, and the tab that describes and downloads one.
import { $, counted, html, onSubmit, refill, svg } from "./dom.js";
import { draw } from "./drawing.js";
import { ask, clearError, forget } from "./server.js";
import { showOnStage } from "./stage.js";
import { announce, currentSlice, nodesOf, on, shareOfNet, sliceParameters, state } from "./state.js";

const algorithms = {
  llorens_prec: ["Llorens, precise", "The smallest part that reaches the chosen places, and can refill each of its own places that the net can."],
  llorens: ["Llorens", "Every way of putting tokens on the chosen places, from the initial marking."],
  rakow_ctl: ["Rakow, CTL", "All that can change the chosen places. It keeps the verdicts of nested EF and AG formulas about them."],
  yu: ["Yu", "One path from the initial marking to the chosen places, through the structural dependency graph."],
  rakow_safety: ["Rakow, safety", "All that the chosen places need to reach their markings. It keeps the verdicts of EF and AG formulas about them."],
  llorens_maximal: ["Llorens, maximal", "As Llorens, without what reaches the chosen places only through a dead transition."],
  llorens_minimal: ["Llorens, minimal", "The transitions of a shortest run that puts a token on one of the chosen places."],
  sequence: ["Your run", "The steps of the run that you played which matter to the chosen places."],
};

let latestSlicing = 0;

export const whyNoSlice = () =>
  (state.criterion.length ? "The slice is not there yet." : "Choose a place, and the slices appear side by side.");
export const titleOfAlgorithm = (name) => algorithms[name]?.[0] ?? name;
const duration = (micros) => (micros < 1000 ? `${Math.max(1, Math.round(micros))}\u00a0µs` : `${(micros / 1000).toFixed(1)}\u00a0ms`);

function card(slice) {
  const button = html("button", { class: "card", "data-algorithm": slice.algorithm, onclick: () => choose(slice.algorithm) },
    html("strong", {}, titleOfAlgorithm(slice.algorithm)));
  if (!slice.places) {
    button.append(html("span", {}, `Unknown: ${slice.reason}`));
    return button;
  }
  const kept = nodesOf(slice);
  const all = state.net.places.length + state.net.transitions.length;
  if (state.layout) draw(button.appendChild(svg("svg", { "aria-hidden": true })), false).show({ kept });
  button.append(html("span", {}, `${kept.size.toLocaleString("en")} of ${counted(all, "node")} · ${duration(slice.time_us)}`));
  return button;
}

export function showSliceOnStage(tab) {
  const slice = currentSlice();
  showOnStage(tab, "Click a place to choose it, or a transition to see why it is there. Drag to pan, scroll to zoom.",
    { kept: slice && nodesOf(slice) });
}

function choose(algorithm) {
  state.algorithm = algorithm;
  for (const button of $("slices").querySelectorAll("button"))
    button.setAttribute("aria-pressed", button.dataset.algorithm === algorithm);
  const slice = currentSlice();
  $("slice-details").hidden = !slice;
  if (slice) {
    $("slice-name").textContent = `${titleOfAlgorithm(algorithm)} (${algorithm})`;
    $("slice-about").textContent = algorithms[algorithm]?.[1] ?? "";
    $("slice-figures").textContent = `It keeps ${shareOfNet(slice.places.length, slice.transitions.length)}.` +
      (slice.optimal === false ? " The search stopped before it could prove this one smallest." : "");
  }
  showSliceOnStage("slice");
  announce("slice");
}

async function compute() {
  const ticket = ++latestSlicing;
  forget("slices");
  clearError();
  if (state.algorithm === "sequence" && !state.run.length) state.algorithm = "llorens_prec";
  state.slices = [];
  if (!state.criterion.length || !$("slices").querySelector("button"))
    $("slices").replaceChildren(html("p", {}, whyNoSlice()));
  $("slices").setAttribute("aria-busy", state.criterion.length > 0);
  choose(state.algorithm);
  if (!state.criterion.length) return;
  const slices = await ask(state.file, "slices", { criterion: state.criterion, sequence: state.run });
  if (ticket !== latestSlicing) return;
  state.slices = slices ?? [];
  $("slices").setAttribute("aria-busy", false);
  refill($("slices"), state.slices.map(card), $("search"));
  choose(state.algorithm);
}

onSubmit("download-form", async () => {
  if (!currentSlice()) return;
  clearError();
  const format = $("format").value;
  const name = `${state.file.name.replace(/\.[^.]*$/, "")}_${state.algorithm}.${format === "pipe" ? "xml" : format}`;
  const content = await ask(state.file, "download", { ...sliceParameters(), format });
  if (!content) return;
  const href = URL.createObjectURL(content);
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
});
on("net", () => {
  $("losses").textContent = state.net.losses.length ? `A downloaded net lacks these parts of the file: ${state.net.losses.join(", ")}.` : "";
  $("slices").replaceChildren();
  compute();
});
on("criterion", compute);
on("tab", () => showSliceOnStage("slice"));
