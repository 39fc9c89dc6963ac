// SPDX-License-Identifier: BSL-1.0
// The tab that compares the properties of the net and the slice.
import { $, html } from "./dom.js";
import { ask, forget } from "./server.js";
import { showSliceOnStage, titleOfAlgorithm, whyNoSlice } from "./slices.js";
import { currentSlice, on, sliceParameters, state } from "./state.js";

const statuses = ["changed", "unknown", "preserved"];

function show(summary, findings = []) {
  $("properties-summary").textContent = summary;
  $("properties").hidden = !findings.length;
  $("properties").tBodies[0].replaceChildren(...findings.map((found) => html("tr", {},
    ...[found.property, found.net ?? "?", found.slice ?? "?"].map((text) => html("td", {}, text)),
    html("td", { class: found.status, title: found.reason }, found.status))));
}

async function compare() {
  forget("properties");
  if (state.tab !== "properties") return;
  showSliceOnStage("properties");
  if (!currentSlice()) return show(whyNoSlice());
  show("");
  const findings = await ask(state.file, "properties", sliceParameters());
  if (!findings) return;
  const groups = statuses.map((status) => findings.filter((found) => found.status === status));
  const reasons = [...new Set(groups[1].map((found) => found.reason))].join("; ");
  show(`In the slice “${titleOfAlgorithm(state.algorithm)}”: ${groups.map((group, i) => `${group.length} ${statuses[i]}`).join(", ")}. ` +
    `Preserved means the same as in the net.${reasons && ` Unknown, because ${reasons}.`}`, groups.flat());
}

on("slice", compare);
on("tab", compare);
