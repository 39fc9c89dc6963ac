// SPDX-License-Identifier: BSL-1.0
// The banner. It is about the user's last action, so the next one clears it.
import { $, setText } from "./dom.js";

export function showError(cause, source = "") {
  setText("error-cause", cause);
  setText("error-source", source);
  $("error").hidden = false;
}

export const clearError = () => ($("error").hidden = true);

// `text()` gives what the failure's line and column count in.
export async function showFailure(failure, text) {
  if (!failure.line) return showError(failure.error);
  const line = (await text()).split(/\r\n|\r|\n/, failure.line)[failure.line - 1] ?? "";
  const start = Math.max(0, failure.column - 60);
  const shown = line.slice(start, start + 120).replaceAll("\t", " ");
  showError(`${failure.file}, line ${failure.line}, column ${failure.column}: ${failure.error}`,
    `${shown}\n${" ".repeat(Math.max(0, failure.column - 1 - start))}^`);
}

// These capture, to come before the action that may show a new error.
document.addEventListener("click", (event) => event.target.closest("button, .node") && clearError(), true);
document.addEventListener("keydown", (event) => event.key === "Enter" && clearError(), true);
