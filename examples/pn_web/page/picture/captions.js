// SPDX-License-Identifier: BSL-1.0
// Captions: their lines, the room that they need, and the side of the node that they go on.

export const radius = 17;
export const lineHeight = 16;
const lineLength = 20;
const mostLines = 6;
const ruler = Object.assign(new OffscreenCanvas(1, 1).getContext("2d"), { font: "15px system-ui, sans-serif" });

// Lines break after a space or a sign if they can.
function wrap(text) {
  const lines = [""];
  for (const word of text.match(new RegExp(`[^\\s_.,/-]{0,${lineLength - 1}}.`, "gsu")) ?? []) {
    if (lines.at(-1).length + word.trimEnd().length > lineLength) lines.push("");
    lines[lines.length - 1] += word;
  }
  return lines.length > mostLines ? [...lines.slice(0, mostLines - 1), `${lines[mostLines - 1]}…`] : lines;
}

// The name's lines, then those of the interval, rate or type.
export const linesOf = ({ id, name, note }) => [wrap(name ?? id), note ? wrap(note) : []];

export function sizeOf(info) {
  const lines = linesOf(info).flat();
  return [Math.max(...lines.map((line) => ruler.measureText(line).width)), lineHeight * lines.length];
}

// By how much to stretch the positions, so that nearly every caption clears its neighbours'.
export function stretchFor(points, sizes) {
  const needs = points.map(([x, y], i) => Math.max(1, ...points.map(([u, v], j) => (x === u && y === v ? 1 : Math.min(
    ((sizes[i][0] + sizes[j][0]) / 2 + 12) / Math.abs(x - u),
    (2 * radius + Math.max(sizes[i][1], sizes[j][1])) / Math.abs(y - v))))));
  return Math.min(3, needs.sort((a, b) => a - b)[Math.floor(0.85 * needs.length)] ?? 1);
}

const overlap = (a, b) => a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;

// A box for each caption, on the side that covers least. `ways` point along each node's arcs.
export function placeCaptions(points, sizes, ways) {
  const taken = points.map(([x, y]) => ({ x: x - radius, y: y - radius, width: 2 * radius, height: 2 * radius }));
  return points.map(([x, y], i) => {
    const [width, height] = sizes[i];
    const sides = [
      { way: [0, 1], reach: 0.35, anchor: "middle", x: x - width / 2, y: y + radius + 3 },
      { way: [0, -1], reach: 0.35, anchor: "middle", x: x - width / 2, y: y - radius - 3 - height },
      { way: [1, 0], reach: 0.95, anchor: "start", x: x + radius + 5, y: y - height / 2 },
      { way: [-1, 0], reach: 0.95, anchor: "end", x: x - radius - 5 - width, y: y - height / 2 },
    ].map((side) => ({ ...side, width, height }));
    const costs = sides.map((side) => 4 * taken.filter((box) => overlap(box, side)).length +
      Math.min(3, ways[i].filter(([u, v]) => u * side.way[0] + v * side.way[1] > side.reach).length));
    taken.push(sides[costs.indexOf(Math.min(...costs))]);
    return taken.at(-1);
  });
}
