// SPDX-License-Identifier: BSL-1.0
// Saving the chosen slice.
import { $, html, listItems, onSubmit } from "../dom.js";
import { sliceParameters } from "../nodes.js";
import { ask } from "../server.js";
import { currentSlice, on, state } from "../state.js";

async function download() {
  const [slice, format] = [currentSlice(), $("format").value];
  if (!slice) return;
  const [file, parameters] = [state.file, { ...sliceParameters(), format }];
  const name = `${state.net.file_stem}_${slice.algorithm}.${{ same: state.net.extension, pipe: "xml" }[format] ?? format}`;
  // Each has a channel of its own, so that none cancels another.
  const channel = `download ${name} ${JSON.stringify(parameters)}`;
  const content = await ask("download", parameters, { file, channel });
  if (!content) return;
  const href = URL.createObjectURL(content);
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  const warnings = await ask("losses", parameters, { file, channel });
  if (warnings && slice === currentSlice()) $("losses").append(...listItems(warnings.map((warning) => `${name}: ${warning}`)));
}

onSubmit("download-form", download);
on("net", () => ($("format").options[0].textContent = `Your own file (.${state.net.extension})`));
on("slice", () => $("losses").replaceChildren());
