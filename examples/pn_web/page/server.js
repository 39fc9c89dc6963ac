// SPDX-License-Identifier: BSL-1.0
// Requests, and the showing of their errors. The server keeps nothing, so each carries the net's file.
import { $ } from "./dom.js";

let pending = 0;
const latest = new Map();

export function showError(cause, source = "") {
  $("error-cause").textContent = cause;
  $("error-source").textContent = source;
  $("error-choices").replaceChildren();
  $("error").hidden = false;
}

export const clearError = () => ($("error").hidden = true);

async function showFailure(failure, text) {
  if (!failure.line) return showError(failure.error);
  const line = (await text()).split(/\r\n|\r|\n/, failure.line)[failure.line - 1] ?? "";
  const start = Math.max(0, failure.column - 60);
  const shown = line.slice(start, start + 120).replaceAll("\t", " ");
  showError(`${failure.file}, line ${failure.line}, column ${failure.column}: ${failure.error}`,
    `${shown}\n${" ".repeat(failure.column - 1 - start)}^`);
}

function countPending(change) {
  pending += change;
  $("busy").textContent = pending ? "Working…" : "";
}

// Drops the answers that are still to come, for some actions or for all.
export function forget(...actions) {
  for (const action of actions.length ? actions : [...latest.keys()]) latest.delete(action);
}

// Resolves to null if the request failed, or if a later one for the same action has overtaken it.
// A failure is shown, unless `handles(failure)` says that the caller has dealt with it.
export async function ask(file, action, parameters = {}, handles = () => false) {
  const ticket = {};
  latest.set(action, ticket);
  const strings = Object.entries(parameters).map(([name, value]) => [name, String(value)]);
  const line = JSON.stringify({ file: file.name, net: file.netId ?? "", ...Object.fromEntries(strings) });
  countPending(1);
  try {
    const response = await fetch(`api/${action}`, { method: "POST", body: new Blob([line, "\n", file]) });
    const result = await (response.ok && action === "download" ? response.blob() : response.json());
    if (latest.get(action) !== ticket) return null;
    if (response.ok) return result;
    if (!handles(result)) await showFailure(result, () => parameters.formula ?? file.text());
  } catch {
    showError("pn_web did not answer. Is it still running?");
  } finally {
    countPending(-1);
  }
  return null;
}
