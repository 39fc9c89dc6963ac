// SPDX-License-Identifier: BSL-1.0
// Opening a net. If a file is refused, the net that was open stays.
import { $, html } from "./dom.js";
import { clearError, showError } from "./errors.js";
import { sceneOfNet } from "./picture/layout.js";
import { track } from "./progress.js";
import { ask, forgetAllBut } from "./server.js";
import { announce, on, state } from "./state.js";
import { storeChoices, storedChoices, storedFile, storeFile } from "./storage.js";

let uploadLimit = Infinity;
let latestLoad = 0;

function offerNets(file, netIds) {
  $("nets-title").textContent = `${file.name} holds ${netIds.length} nets. Choose one:`;
  $("nets").replaceChildren(...netIds.map((netId) => html("button", { onclick: () => load({ ...file, netId, netIds }) }, netId)));
  $("nets-dialog").showModal();
  return true;
}

// `choose(net)` gives the criterion, and perhaps the algorithm and the formula. Resolves to whether the net is open.
async function load(file, choose = () => ({}), isStored = false) {
  const ticket = ++latestLoad;
  const net = await ask("net", {}, { file, onFailure: (failure) => Boolean(failure.nets) && offerNets(file, failure.nets) });
  const scene = net && await sceneOfNet(file, net);
  if (!net || ticket !== latestLoad) return false;
  forgetAllBut((channel) => channel.startsWith("download"));
  const { criterion = [], algorithm = state.algorithm, formula = file.example?.formula ?? "EF DEADLOCK" } = choose(net);
  Object.assign(state, { file, net, scene, criterion, algorithm, slices: [], run: [] });
  $("gallery").value = file.example?.file ?? "";
  $("formula").value = formula;
  if (!isStored) {
    storeFile(file).catch(() => showError("The browser could not store this net, so a reload will not keep it."))
      .finally(track("Storing", () => {}));
  }
  announce("net");
  return true;
}

async function loadFile(source) {
  clearError();
  if (source.size >= uploadLimit)
    return showError(`${source.name} is over the upload limit of ${uploadLimit / 2 ** 20} MiB; see --upload.`);
  // A copy, since every request sends it again and the file may change meanwhile.
  const bytes = await source.arrayBuffer().catch(() => showError(`${source.name} cannot be read.`));
  if (bytes) await load({ name: source.name, bytes: new Blob([bytes]) });
}

async function loadExample(example) {
  clearError();
  const bytes = await (await fetch(`gallery/${example.file}`)).blob();
  await load({ name: example.file, bytes, example },
    (net) => ({ criterion: example.criterion.map((id) => net.places.findIndex((place) => place.id === id)) }));
}

export async function startLoading(settings, gallery) {
  uploadLimit = settings.upload_bytes;
  $("gallery").append(...gallery.map(({ file, title }) => html("option", { value: file }, title)));
  $("gallery").onchange = () => $("gallery").value && loadExample(gallery.find(({ file }) => file === $("gallery").value));
  const choices = storedChoices();
  const file = choices && await storedFile(choices.key).catch(() => null);
  if (file) return load(file, () => choices, true);
  await loadExample(gallery[0]);
  if (choices) showError(`The browser no longer has ${choices.name}. Open it again.`);
}

const currentChoices = () => ({ criterion: state.criterion, algorithm: state.algorithm, formula: $("formula").value });

on("slice", () => storeChoices(currentChoices()));
$("formula").oninput = () => state.net && storeChoices(currentChoices());
$("other-net").onclick = () => offerNets(state.file, state.file.netIds);
$("untimed").onchange = async () => {
  await load({ ...state.file, untimed: $("untimed").checked }, currentChoices);
  $("untimed").checked = Boolean(state.file.untimed);
};
$("open").onclick = () => $("file").click();
$("file").onchange = async () => {
  if ($("file").files.length) await loadFile($("file").files[0]);
  $("file").value = "";
};
$("paste").onclick = () => $("paste-dialog").showModal();
$("paste-load").onclick = () => loadFile(new File([$("pasted").value], "pasted"));
document.ondragover = (event) => {
  event.preventDefault();
  document.body.classList.add("dropping");
};
document.ondragleave = () => document.body.classList.remove("dropping");
document.ondrop = (event) => {
  event.preventDefault();
  document.body.classList.remove("dropping");
  if (event.dataTransfer.files.length) loadFile(event.dataTransfer.files[0]);
};
