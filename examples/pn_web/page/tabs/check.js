// SPDX-License-Identifier: BSL-1.0
// The tab that checks a formula or a property of the whole net, and shows why the verdict holds.
import { $, counted, fillInPages, html, listItems, onSubmit, setText } from "../dom.js";
import { shareOfNet } from "../nodes.js";
import { ask } from "../server.js";
import { on, state } from "../state.js";
import { whyNoFiring } from "./runs.js";
import { mark, showRun } from "./witness.js";

const headlines = {
  sound: ({ verdict }) => ({ true: "The workflow is sound", false: "The workflow is not sound" })[verdict] ?? "This is no workflow net",
  p_invariants: ({ reasons }) => listed(reasons, "place invariant"),
  t_invariants: ({ reasons }) => listed(reasons, "transition invariant"),
  dead_transitions: ({ reasons }) => listed(reasons, "dead transition"),
};
// As many as the server sends.
const mostReasons = 500;

const listed = (reasons, noun) => `${reasons.length < mostReasons ? "" : "The first "}${counted(reasons.length, noun)}`;

function drawReason({ text, nodes }) {
  if (!nodes.length) return html("p", {}, text);
  const onclick = ({ currentTarget }) => {
    for (const button of $("reasons").querySelectorAll("[aria-pressed]")) button.setAttribute("aria-pressed", button === currentTarget);
    mark(nodes);
  };
  return html("button", { "aria-pressed": false, onclick }, text);
}

function show(headline, tone, { warnings = [], reasons = [], run, start, isWhole = true, remark = "" } = {}) {
  setText("verdict", headline);
  $("verdict").className = warnings.length ? "caution" : tone;
  $("formula-warnings").replaceChildren(...listItems(warnings.map((warning) => `Warning: ${warning}.`)));
  setText("shrinkage", remark);
  fillInPages($("reasons"), reasons, drawReason, 20);
  showRun(run && { ...run, start, isWhole });
  if (!run) $("reasons").querySelector("[aria-pressed]")?.click();
}

// `present` gets a verdict that is known.
async function check(action, parameters, present) {
  if (whyNoFiring()) return;
  show("Checking…", "unknown");
  const onFailure = ({ cancelled }) => show(cancelled ? "Cancelled" : "", "unknown");
  const found = await ask(action, parameters, { channel: "check", onFailure });
  if (found?.verdict === null) show(`${found.formula ? `${found.formula} is unknown` : "Unknown"}: ${found.reason}`, "unknown", found);
  else if (found) present(found);
}

function shrinkageOf({ places, transitions }) {
  if (state.net.coloured) return "";
  return places + transitions === 0 ? "Slicing and reduction decided it, with no search: no node was left."
    : `Slicing and reduction left ${shareOfNet(places, transitions)} to search.`;
}

const toneOf = ({ verdict }) => (["true", "false"].includes(verdict) ? verdict : "");

onSubmit("check-form", () => check("check", { formula: $("formula").value }, (found) =>
  show(`${found.formula} is ${found.verdict}`, toneOf(found), { ...found, isWhole: found.is_about_a_goal, remark: shrinkageOf(found) })));
for (const button of $("analyses").children) {
  const property = button.value;
  button.onclick = () => check("analyse", { property }, (found) => show(headlines[property](found), toneOf(found), found));
}
on("net", () => {
  setText("check-refusal", whyNoFiring());
  $("check-form").hidden = Boolean(whyNoFiring());
  // The other analyses are about single colours.
  for (const button of $("analyses").children) button.hidden = state.net.coloured && button.value !== "dead_transitions";
  show("", "");
});
