// SPDX-License-Identifier: BSL-1.0
// The tab that compares the properties of the net and the slice.
import { titleOfAlgorithm, whyNoSlice } from "../algorithms.js";
import { $, html, setText } from "../dom.js";
import { sliceParameters } from "../nodes.js";
import { ask, forget } from "../server.js";
import { currentSlice, on, state } from "../state.js";
import { whyNoFiring } from "./runs.js";
import { showSliceOnStage } from "./slice.js";

const statuses = ["changed", "unknown", "preserved"];
// They may have taken the whole time limit, so a look at another tab does not lose them.
const findingsOf = new WeakMap();

function show(summary, findings = []) {
  setText("properties-summary", summary);
  $("properties").hidden = !findings.length;
  $("properties").tBodies[0].replaceChildren(...findings.map((found) => html("tr", {},
    ...[found.property, found.net ?? "?", found.slice ?? "?"].map((text) => html("td", {}, text)),
    html("td", { class: found.status, title: found.reason }, found.status))));
}

async function compare() {
  forget("properties");
  if (state.tab !== "properties") return;
  showSliceOnStage("properties");
  const slice = currentSlice();
  if (whyNoFiring() || !slice) return show(whyNoFiring() || whyNoSlice());
  show("Comparing…");
  const onFailure = ({ error }) => {
    show(`There is no comparison: ${error}.`);
    return true;
  };
  const findings = findingsOf.get(slice) ?? await ask("properties", sliceParameters(), { onFailure });
  if (!findings) return;
  findingsOf.set(slice, findings);
  const groups = statuses.map((status) => findings.filter((found) => found.status === status));
  const reasons = [...new Set(groups[1].map((found) => found.reason))].join("; ");
  show(`In the slice “${titleOfAlgorithm(state.algorithm)}”: ${groups.map((group, i) => `${group.length} ${statuses[i]}`).join(", ")}. ` +
    `Preserved means the same as in the net.${reasons && ` Unknown, because ${reasons}.`}`, groups.flat());
}

on("slice", compare);
on("tab", compare);
