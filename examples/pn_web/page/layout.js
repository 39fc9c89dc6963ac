// SPDX-License-Identifier: BSL-1.0
// Where nodes go: where the file says, else where Graphviz says, else in rows by distance from the tokens.
import { ask } from "./server.js";

function ownPositions(net) {
  const nodes = [...net.places, ...net.transitions].map((node) => node.at);
  if (nodes.includes(undefined) || new Set(nodes.map(String)).size < 0.9 * nodes.length) return null;
  // Editors draw nodes in different sizes, so the usual gap between neighbours sets the scale.
  const gaps = nodes.map(([x, y]) => Math.min(...nodes.map(([u, v]) => Math.hypot(x - u, y - v) || Infinity)));
  const usual = gaps.sort((a, b) => a - b)[gaps.length >> 1];
  const scale = Number.isFinite(usual) ? 70 / usual : 1;
  const stacked = new Map();
  return nodes.map(([x, y]) => {
    const below = stacked.get(`${x} ${y}`) ?? 0;
    stacked.set(`${x} ${y}`, below + 1);
    return [x * scale + 28 * below, y * scale + 28 * below];
  });
}

function rows(net) {
  const count = net.places.length + net.transitions.length;
  const depths = new Map(net.tokens.flatMap((tokens, place) => (tokens === "0" ? [] : [[place, 0]])));
  for (let start = 0; start <= count; ++start) {
    for (const [node, depth] of depths)
      for (const arc of net.arcs) if (arc.from === node && !depths.has(arc.to)) depths.set(arc.to, depth + 1);
    while (start < count && depths.has(start)) ++start;
    if (start < count) depths.set(start, start < net.places.length ? 0 : 1);
  }
  const levels = [];
  for (const [node, depth] of depths) (levels[depth] ??= []).push(node);
  const width = Math.ceil(1.5 * Math.sqrt(count));
  const lines = levels.flatMap((level) =>
    Array.from({ length: Math.ceil(level.length / width) }, (_, i) => level.slice(i * width, (i + 1) * width)));
  const nodes = [];
  lines.forEach((line, row) => line.forEach((node, column) => (nodes[node] = [100 * (column - line.length / 2), 90 * row])));
  return nodes;
}

// Null for a net that is too large to draw.
export async function layOut(file, net) {
  if (!net.arcs) return null;
  const own = ownPositions(net);
  if (own) return { nodes: own, curves: [] };
  return (await ask(file, "layout", {}, () => true)) ?? { nodes: rows(net), curves: [] };
}
