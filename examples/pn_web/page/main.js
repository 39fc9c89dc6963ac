// SPDX-License-Identifier: BSL-1.0
// Loading a net. Each other part of the page listens for what it needs.
import "./check.js";
import "./criterion.js";
import "./play.js";
import "./properties.js";
import "./why.js";
import { $, counted, html } from "./dom.js";
import { layOut } from "./layout.js";
import { ask, clearError, forget, showError } from "./server.js";
import { announce, state } from "./state.js";

const [settings, gallery] = await Promise.all(
  ["api/settings", "gallery/index.json"].map(async (path) => (await fetch(path)).json()));
let latestLoad = 0;

function showSummary(about) {
  const { id, places, transitions, arc_count: arcs, warnings } = state.net;
  $("net-title").textContent = id || state.file.name;
  $("net-figures").textContent = [counted(places.length, "place"), counted(transitions.length, "transition"), counted(arcs, "arc")].join(", ");
  $("net-about").textContent = about;
  $("warnings").hidden = !warnings.length;
  $("warnings").open = true;
  $("warnings").firstElementChild.textContent = `${counted(warnings.length, "warning")} from reading`;
  $("warnings").lastElementChild.replaceChildren(...warnings.map((warning) => html("li", {}, warning)));
}

// The reader lists the ids of a file's nets, for the option --net of the other programs.
function offerNets(file, failure) {
  const listed = failure.error.split("--net:")[1];
  if (!listed) return false;
  showError(`${file.name} holds several nets. Choose one:`);
  $("error-choices").append(...[...listed.matchAll(/'(.*?)'(?=,|$)/g)].map(([, id]) =>
    html("button", { onclick: () => load(Object.assign(file, { netId: id })) }, id)));
  return true;
}

// If the file is refused, the net that was loaded stays.
async function load(source, example = {}) {
  const ticket = ++latestLoad;
  clearError();
  if (source.size >= settings.upload_bytes)
    return showError(`${source.name} is over the upload limit of ${settings.upload_bytes / 2 ** 20} MiB; see --upload.`);
  // A copy, since every request sends it again and the file may change meanwhile.
  const bytes = await source.arrayBuffer().catch(() => showError(`${source.name} cannot be read.`));
  const file = bytes && Object.assign(new File([bytes], source.name), { netId: source.netId });
  const net = file && await ask(file, "net", {}, (failure) => offerNets(file, failure));
  const layout = net && await layOut(file, net);
  if (!net || ticket !== latestLoad) return;
  forget();
  const criterion = (example.criterion ?? []).map((id) => net.places.findIndex((place) => place.id === id));
  Object.assign(state, { file, net, layout, criterion, slices: [], run: [] });
  $("gallery").value = example.file ?? "";
  $("formula").value = example.formula ?? "EF DEADLOCK";
  showSummary(example.about ?? "");
  announce("net");
}

async function loadExample(name) {
  const example = gallery.find((each) => each.file === name);
  if (example) await load(new File([await (await fetch(`gallery/${name}`)).blob()], name), example);
}

$("gallery").append(...gallery.map(({ file, title }) => html("option", { value: file }, title)));
$("gallery").onchange = () => loadExample($("gallery").value);
$("open").onclick = () => $("file").click();
$("file").onchange = async () => {
  if ($("file").files.length) await load($("file").files[0]);
  $("file").value = "";
};
$("paste").onclick = () => $("paste-dialog").showModal();
$("paste-load").onclick = () => load(new File([$("pasted").value], "pasted"));
document.ondragover = (event) => {
  event.preventDefault();
  document.body.classList.add("dropping");
};
document.ondragleave = () => document.body.classList.remove("dropping");
document.ondrop = (event) => {
  event.preventDefault();
  document.body.classList.remove("dropping");
  if (event.dataTransfer.files.length) load(event.dataTransfer.files[0]);
};
$("error-close").onclick = clearError;
for (const option of document.querySelectorAll(".needs-graphviz")) option.disabled = !settings.graphviz;
await loadExample(gallery[0].file);
