// SPDX-License-Identifier: BSL-1.0
// The large picture, and its nodes as buttons.
import { $, setText } from "../dom.js";
import { infoOf, isPlace, titleOf } from "../nodes.js";
import { announce } from "../state.js";
import { fit, reveal, wasDragged, zoom } from "./camera.js";
import { draw } from "./drawing.js";

let scene = null;
let drawn = null;

// The picture is one stop for the Tab key.
function focusAt(position) {
  drawn.elements.forEach((element, other) => element.setAttribute("tabindex", other === position ? 0 : -1));
  reveal(scene.points[position]);
  drawn.elements[position].focus();
}

function nearestAhead(position, [dx, dy]) {
  const [x, y] = scene.points[position];
  const costs = scene.points.map(([u, v]) => {
    const ahead = (u - x) * dx + (v - y) * dy;
    return ahead > 1 ? ahead + 2 * Math.abs((u - x) * dy + (v - y) * dx) : Infinity;
  });
  const least = Math.min(...costs);
  return least === Infinity ? position : costs.indexOf(least);
}

function pressKey(event, position) {
  const direction = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[event.key];
  const click = () => announce("click", scene.nodes[position]);
  const action = direction ? () => focusAt(nearestAhead(position, direction)) : {
    Enter: click, " ": click, "+": () => zoom(1.4), "=": () => zoom(1.4), "-": () => zoom(1 / 1.4), 0: () => fit(),
  }[event.key];
  if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  action();
}

export const isOnStage = (node) => Boolean(scene?.positions.has(node));

export function setScene(fresh, note) {
  setText("stage-note", note);
  $("stage-note").classList.toggle("alone", !fresh);
  if (fresh === scene) return;
  const focused = scene?.nodes[drawn.elements.indexOf(document.activeElement)];
  scene = fresh;
  $("picture").replaceChildren();
  drawn = scene && draw($("picture"), scene, true);
  if (!drawn) return;
  fit(drawn.bounds);
  scene.nodes.forEach((node, position) => {
    const element = drawn.elements[position];
    element.dataset.id = infoOf(node).id;
    element.setAttribute("role", "button");
    element.setAttribute("aria-label", `${isPlace(node) ? "Place" : "Transition"} ${titleOf(node)}`);
    element.setAttribute("tabindex", position === 0 ? 0 : -1);
    element.onclick = () => wasDragged() || announce("click", node);
    element.onkeydown = (event) => pressKey(event, position);
  });
  if (isOnStage(focused)) focusAt(scene.positions.get(focused));
}

export function decorate(shown) {
  drawn?.show(shown);
  if (isOnStage(shown.focus?.[0])) reveal(scene.points[scene.positions.get(shown.focus[0])]);
}
