// SPDX-License-Identifier: BSL-1.0
// What the server is working on, for how long, and the button that ends it.
import { $, setText } from "./dom.js";

const quietMilliseconds = 400;
const jobs = new Set();
let ticker = null;

function show() {
  const [oldest] = jobs;
  const elapsed = oldest ? performance.now() - oldest.start : 0;
  setText("busy", [...new Set([...jobs].map((job) => job.label))].join(", "));
  $("progress").classList.toggle("long", elapsed > quietMilliseconds);
  $("elapsed").value = elapsed / 1000;
  setText("elapsed-text", `${Math.floor(elapsed / 1000)} s of at most ${$("elapsed").max} s`);
  if (oldest) ticker ??= setInterval(show, 200);
  else ticker = clearInterval(ticker);
}

export const setTimeLimit = (seconds) => ($("elapsed").max = seconds);

// Returns the function to call when the work is over.
export function track(label, cancel) {
  const job = { label, cancel, start: performance.now() };
  jobs.add(job);
  show();
  return () => {
    jobs.delete(job);
    show();
  };
}

$("cancel").onclick = () => [...jobs].forEach((job) => job.cancel());
