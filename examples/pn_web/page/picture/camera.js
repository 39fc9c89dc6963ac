// SPDX-License-Identifier: BSL-1.0
// Pan and zoom, by mouse, touch and buttons.
import { $ } from "../dom.js";

const picture = $("picture");
const pointers = new Map();
let bounds = [0, 0, 1, 1];
let view = bounds;
let drag = null;

function setView(fresh) {
  view = fresh;
  picture.setAttribute("viewBox", view.join(" "));
}

// A tiny net is not blown up to fill the stage.
export function fit(content = bounds) {
  bounds = content;
  const [x, y, width, height] = bounds;
  const stage = picture.getBoundingClientRect();
  const scale = Math.min(1.4, stage.width / width, stage.height / height) || 1;
  const [wide, high] = [Math.max(width, stage.width / scale), Math.max(height, stage.height / scale)];
  setView([x + (width - wide) / 2, y + (height - high) / 2, wide, high]);
}

export function zoom(factor, [x, y] = [view[0] + view[2] / 2, view[1] + view[3] / 2]) {
  if ((factor > 1 && view[2] < 100) || (factor < 1 && view[2] > 1e6)) return;
  setView([x - (x - view[0]) / factor, y - (y - view[1]) / factor, view[2] / factor, view[3] / factor]);
}

export function reveal([x, y]) {
  if (x < view[0] || y < view[1] || x > view[0] + view[2] || y > view[1] + view[3])
    setView([x - view[2] / 2, y - view[3] / 2, view[2], view[3]]);
}

// A drag ends with a click, which is none.
export const wasDragged = () => Boolean(drag?.moved);

function pointOf(event) {
  const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(picture.getScreenCTM().inverse());
  return [x, y];
}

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
$("zoom-fit").onclick = () => fit();
