// SPDX-License-Identifier: BSL-1.0
// The loaded net as SVG, large or as a thumbnail.
import { svg } from "./dom.js";
import { infoOf, isPlace, state, titleOf } from "./state.js";

const radius = 17;

const shortCount = (digits) => ({ 0: "", 1: "●" })[digits] ?? (digits.length <= 4 ? digits : `${digits[0]}e${digits.length - 1}`);

function toward([x, y], [u, v], distance, sideways = 0) {
  const length = Math.hypot(u - x, v - y) || 1;
  const [dx, dy] = [(u - x) / length, (v - y) / length];
  return [x + dx * distance - dy * sideways, y + dy * distance + dx * sideways];
}

// The points of a Bézier spline from the edge of one node to the edge of the other.
function route(arc, curve, siblings) {
  const [from, to] = [state.layout.nodes[arc.from], state.layout.nodes[arc.to]];
  const third = Math.hypot(to[0] - from[0], to[1] - from[1]) / 3;
  const bend = siblings > 1 ? (arc.inhibits ? 30 : 12) : 0;
  const inner = curve?.points.slice(1, -1) ?? [toward(from, to, third, bend), toward(from, to, 2 * third, bend)];
  return [toward(from, inner[0], radius), ...inner, toward(to, inner.at(-1), radius + 2)];
}

function drawArc(arc, points, detailed) {
  const group = svg("g", { class: "arc" }, svg("path", { d: `M${points[0]}C${points.slice(1).join(" ")}` }));
  if (!detailed) return group;
  const [tip, centre] = [points.at(-1), state.layout.nodes[arc.to]];
  const [cx, cy] = toward(tip, centre, -4);
  group.append(arc.inhibits ? svg("circle", { cx, cy, r: 5 })
    : svg("path", { class: "head", d: `M${toward(tip, centre, 1)}L${toward(tip, centre, -10, 4.5)} ${toward(tip, centre, -10, -4.5)}Z` }));
  if (arc.weight !== "1") {
    const [a, b] = [points[(points.length - 1) >> 1], points[points.length >> 1]];
    group.append(svg("text", { x: (a[0] + b[0]) / 2, y: (a[1] + b[1]) / 2 + 5 }, arc.weight));
  }
  return group;
}

// A caption goes on the side of its node with the fewest arcs and close nodes; `ways` point to those.
function captionSide(ways) {
  const sides = [
    { dx: 0, dy: 1, reach: 0.35, x: 0, y: radius + 16, "text-anchor": "middle" },
    { dx: 0, dy: -1, reach: 0.35, x: 0, y: -radius - 6, "text-anchor": "middle" },
    { dx: 1, dy: 0, reach: 0.85, x: radius + 5, y: 5, "text-anchor": "start" },
    { dx: -1, dy: 0, reach: 0.85, x: -radius - 5, y: 5, "text-anchor": "end" },
  ];
  const crossings = sides.map(({ dx, dy, reach }) => ways.filter(([u, v]) => u * dx + v * dy > reach).length);
  const { dx, dy, reach, ...attributes } = sides[crossings.indexOf(Math.min(...crossings))];
  return attributes;
}

function drawNode(node, ways, detailed) {
  const shape = isPlace(node) ? svg("circle", { class: "shape", r: radius })
    : svg("rect", { class: "shape", x: -14, y: -14, width: 28, height: 28, rx: 3 });
  const group = svg("g", { class: `node ${isPlace(node) ? "place" : "transition"}`, transform: `translate(${state.layout.nodes[node]})` }, shape);
  if (detailed) {
    const caption = infoOf(node).name ?? infoOf(node).id;
    group.append(svg("title", {}, titleOf(node)), svg("text", { class: "tokens" }),
      svg("text", { class: "caption", ...captionSide(ways) }, caption.length > 20 ? `${caption.slice(0, 19)}…` : caption));
  }
  return group;
}

export function bounds(captioned) {
  const [side, above] = captioned ? [100, 42] : [20, 20];
  const points = [...state.layout.nodes, ...state.layout.curves.flatMap((curve) => curve.points)];
  const [xs, ys] = [0, 1].map((axis) => (points.length ? points.map((point) => point[axis]) : [0]));
  const [x, y] = [Math.min(...xs) - side, Math.min(...ys) - above];
  return [x, y, Math.max(...xs) + side - x, Math.max(...ys) + above - y];
}

// Fills the element, and returns the nodes' elements and a function that shows something on them.
export function draw(root, detailed) {
  const pairOf = (arc) => `${Math.min(arc.from, arc.to)} ${Math.max(arc.from, arc.to)}`;
  const siblings = new Map();
  for (const arc of state.net.arcs) siblings.set(pairOf(arc), (siblings.get(pairOf(arc)) ?? 0) + 1);
  const curves = new Map();
  for (const curve of state.layout.curves) curves.set(`${curve.from} ${curve.to}`, [...(curves.get(`${curve.from} ${curve.to}`) ?? []), curve]);

  const ways = state.layout.nodes.map(([x, y]) => !detailed ? [] : state.layout.nodes
    .filter(([u, v]) => u !== x && Math.abs(u - x) < 130 && Math.abs(v - y) < 25).map(([u]) => [Math.sign(u - x), 0]));
  const arcs = state.net.arcs.map((arc) => {
    const points = route(arc, curves.get(`${arc.from} ${arc.to}`)?.pop(), siblings.get(pairOf(arc)));
    for (const [node, [u, v]] of [[arc.from, points[0]], [arc.to, points.at(-1)]])
      ways[node].push([(u - state.layout.nodes[node][0]) / radius, (v - state.layout.nodes[node][1]) / radius]);
    return drawArc(arc, points, detailed);
  });
  const nodes = ways.map((own, node) => drawNode(node, own, detailed));
  root.replaceChildren(...arcs, ...nodes);
  root.setAttribute("viewBox", bounds(detailed).join(" "));

  // Without `kept`, nothing is greyed. `marked` is a chain of nodes.
  function show({ kept, tokens = state.net.tokens, enabled = [], marked = [] }) {
    const isOut = (node) => Boolean(kept) && !kept.has(node);
    nodes.forEach((element, node) => {
      element.classList.toggle("out", isOut(node));
      element.classList.toggle("chosen", state.criterion.includes(node));
      element.classList.toggle("enabled", enabled.includes(node));
      element.classList.toggle("marked", marked.includes(node));
      if (!detailed || !isPlace(node)) return;
      element.querySelector(".tokens").textContent = shortCount(tokens[node]);
      element.querySelector("title").textContent = `${titleOf(node)}: ${tokens[node]}`;
    });
    state.net.arcs.forEach(({ from, to }, number) => {
      arcs[number].classList.toggle("out", isOut(from) || isOut(to));
      arcs[number].classList.toggle("marked", marked.includes(from) && marked.includes(to) &&
        Math.abs(marked.indexOf(from) - marked.indexOf(to)) === 1);
    });
  }
  return { nodes, show };
}
