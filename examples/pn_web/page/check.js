// SPDX-License-Identifier: BSL-1.0
// The tab that checks a formula and steps through its witness.
import { $, onSubmit, setUsable } from "./dom.js";
import { describeMarking, listSteps } from "./play.js";
import { ask, clearError, forget } from "./server.js";
import { showOnStage } from "./stage.js";
import { nodeOfTransition, on, shareOfNet, state } from "./state.js";

let witness = null;
let position = 0;

async function goTo(step) {
  if (state.tab !== "check") return;
  forget("play");
  $("witness").hidden = !witness;
  if (!witness) return showOnStage("check", "If the verdict has a witness, it is played here.", {});
  position = Math.max(0, Math.min(witness.length, step));
  const reached = await ask(state.file, "play", { sequence: witness.slice(0, position) });
  if (!reached) return;
  $("witness-position").textContent = witness.length ? `A run that shows it: step ${position} of ${witness.length}.` : "The initial marking shows it.";
  listSteps($("witness-steps"), witness, position);
  $("witness-marking").textContent = describeMarking(reached.tokens);
  setUsable("witness-back", position > 0);
  for (const id of ["witness-next", "witness-end"]) setUsable(id, position < witness.length);
  showOnStage("check", position < witness.length ? "The witness's next step is red." : "This is the marking that the witness reaches.",
    { tokens: reached.tokens, enabled: witness.slice(position, position + 1).map(nodeOfTransition) });
}

function reset() {
  witness = null;
  $("formula-warnings").textContent = $("verdict").textContent = $("shrinkage").textContent = "";
  goTo(0);
}

onSubmit("check-form", async () => {
  clearError();
  reset();
  const formula = $("formula").value;
  const found = await ask(state.file, "check", { formula });
  if (!found) return;
  $("verdict").className = found.verdict ?? "unknown";
  $("verdict").textContent = found.verdict === null ? `Unknown: ${found.reason}` : `${formula} is ${found.verdict}`;
  $("shrinkage").textContent = found.places + found.transitions === 0
    ? "Slicing and reduction decided it, with no search: no node was left."
    : `Slicing and reduction left ${shareOfNet(found.places, found.transitions)} to search.`;
  $("formula-warnings").textContent = found.warnings.map((warning) => `Warning: ${warning}.`).join(" ");
  witness = found.witness;
  goTo(0);
});
$("witness-back").onclick = () => goTo(position - 1);
$("witness-next").onclick = () => goTo(position + 1);
$("witness-end").onclick = () => goTo(Infinity);
on("click", (node) => state.tab === "check" && witness && node === nodeOfTransition(witness[position]) && goTo(position + 1));
on("net", reset);
on("tab", () => goTo(position));
