// SPDX-License-Identifier: BSL-1.0
// The large picture: pan, zoom and the keyboard. What it shows, and what a click does, is up to the open tab.
import { $ } from "./dom.js";
import { bounds, draw } from "./drawing.js";
import { announce, infoOf, isPlace, on, state, titleOf } from "./state.js";

const picture = $("picture");
let drawn = null;
let view = [0, 0, 1, 1];
let drag = null;
const pointers = new Map();

function setView(fresh) {
  view = fresh;
  picture.setAttribute("viewBox", view.join(" "));
}

// A tiny net is not blown up to fill the stage.
function fit() {
  const [x, y, width, height] = bounds(true);
  const [wide, high] = [Math.max(width, picture.clientWidth / 1.4), Math.max(height, picture.clientHeight / 1.4)];
  setView([x + (width - wide) / 2, y + (height - high) / 2, wide, high]);
}

function zoom(factor, [x, y] = [view[0] + view[2] / 2, view[1] + view[3] / 2]) {
  if ((factor > 1 && view[2] < 100) || (factor < 1 && view[2] > 1e6)) return;
  setView([x - (x - view[0]) / factor, y - (y - view[1]) / factor, view[2] / factor, view[3] / factor]);
}

function pointOf(event) {
  const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(picture.getScreenCTM().inverse());
  return [x, y];
}

// The picture is one stop for the Tab key.
function focusNode(node) {
  drawn.nodes.forEach((element, other) => element.setAttribute("tabindex", other === node ? 0 : -1));
  const [x, y] = state.layout.nodes[node];
  if (x < view[0] || y < view[1] || x > view[0] + view[2] || y > view[1] + view[3])
    setView([x - view[2] / 2, y - view[3] / 2, view[2], view[3]]);
  drawn.nodes[node].focus();
}

function nearestAhead(node, [dx, dy]) {
  const [x, y] = state.layout.nodes[node];
  const costs = state.layout.nodes.map(([u, v]) => {
    const ahead = (u - x) * dx + (v - y) * dy;
    return ahead > 1 ? ahead + 2 * Math.abs((u - x) * dy + (v - y) * dx) : Infinity;
  });
  const least = Math.min(...costs);
  return least === Infinity ? node : costs.indexOf(least);
}

function pressKey(event, node) {
  const direction = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[event.key];
  const action = direction ? () => focusNode(nearestAhead(node, direction)) : {
    Enter: () => announce("click", node), " ": () => announce("click", node),
    "+": () => zoom(1.4), "=": () => zoom(1.4), "-": () => zoom(1 / 1.4), 0: fit,
  }[event.key];
  if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  action();
}

export function showOnStage(tab, hint, shown) {
  if (tab !== state.tab) return;
  $("stage-hint").textContent = hint;
  drawn?.show(shown);
}

on("net", () => {
  $("undrawn").hidden = Boolean(state.layout);
  for (const element of [picture, $("stage-bar")]) element.toggleAttribute("hidden", !state.layout);
  picture.replaceChildren();
  drawn = state.layout && draw(picture, true);
  if (!drawn) return;
  fit();
  drawn.nodes.forEach((element, node) => {
    element.dataset.id = infoOf(node).id;
    element.setAttribute("role", "button");
    element.setAttribute("aria-label", `${isPlace(node) ? "Place" : "Transition"} ${titleOf(node)}`);
    element.setAttribute("tabindex", node === 0 ? 0 : -1);
    element.onclick = () => drag?.moved || announce("click", node);
    element.onkeydown = (event) => pressKey(event, node);
  });
});

function spread() {
  const [a, b] = pointers.values();
  return b && Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
}

picture.onpointerdown = (event) => {
  if (event.isPrimary) {
    pointers.clear();
    drag = { held: pointOf(event), x: event.clientX, y: event.clientY, moved: false };
  }
  pointers.set(event.pointerId, event);
};
picture.onpointerup = picture.onpointercancel = (event) => pointers.delete(event.pointerId);
picture.onpointermove = (event) => {
  if (!pointers.has(event.pointerId) || !event.buttons) return;
  const before = spread();
  pointers.set(event.pointerId, event);
  if (before && spread()) zoom(spread() / before, drag.held);
  if (!event.isPrimary) return;
  drag.moved ||= Math.hypot(event.clientX - drag.x, event.clientY - drag.y) > 5;
  const [x, y] = pointOf(event);
  if (drag.moved) setView([view[0] + drag.held[0] - x, view[1] + drag.held[1] - y, view[2], view[3]]);
};
picture.addEventListener("wheel", (event) => {
  event.preventDefault();
  zoom(event.deltaY < 0 ? 1.15 : 1 / 1.15, pointOf(event));
}, { passive: false });
$("zoom-in").onclick = () => zoom(1.4);
$("zoom-out").onclick = () => zoom(1 / 1.4);
$("zoom-fit").onclick = fit;
