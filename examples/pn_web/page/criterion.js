// SPDX-License-Identifier: BSL-1.0
// Choosing the places to slice for.
import { $, html, refill } from "./dom.js";
import { announce, isPlace, on, state, titleOf } from "./state.js";

const mostMatches = 8;

function showChosen() {
  refill($("chosen"), state.criterion.map((place) =>
    html("button", { "aria-label": `Remove ${titleOf(place)}`, onclick: () => toggle(place) }, `${titleOf(place)} ×`)), $("search"));
}

function toggle(place) {
  const others = state.criterion.filter((each) => each !== place);
  state.criterion = others.length < state.criterion.length ? others : [...others, place];
  showChosen();
  announce("criterion");
}

// An exact match comes first.
function matches() {
  const wanted = $("search").value.trim();
  if (!wanted || !state.net) return [];
  const isExact = (place) => [state.net.places[place].id, state.net.places[place].name].includes(wanted);
  return [...state.net.places.keys()]
    .filter((place) => !state.criterion.includes(place) && titleOf(place).toLowerCase().includes(wanted.toLowerCase()))
    .sort((a, b) => isExact(b) - isExact(a));
}

function pick(place) {
  $("search").value = "";
  $("search").focus();
  showMatches();
  toggle(place);
}

function showMatches() {
  const found = matches();
  const note = found.length > mostMatches ? `and ${found.length - mostMatches} more`
    : !found.length && $("search").value.trim() ? "No other place matches." : "";
  $("matches").replaceChildren(
    ...found.slice(0, mostMatches).map((place) => html("button", { onclick: () => pick(place) }, `+ ${titleOf(place)}`)),
    html("span", { class: "quiet" }, note));
}

$("search").oninput = showMatches;
$("search").onkeydown = (event) => {
  const [first] = matches();
  if (event.key === "Enter" && first !== undefined) pick(first);
};
on("click", (node) => ["slice", "properties"].includes(state.tab) && isPlace(node) && toggle(node));
on("net", () => {
  $("search").value = "";
  showMatches();
  showChosen();
});
