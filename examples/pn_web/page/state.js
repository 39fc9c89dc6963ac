// SPDX-License-Identifier: BSL-1.0
// What the parts of the page share. Nodes are numbered as one list: the places, then the transitions.
import { counted } from "./dom.js";

export const state = {
  file: null,
  net: null,
  layout: null,
  criterion: [],
  slices: [],
  algorithm: "llorens_prec",
  // The run that the slicer "sequence" is for.
  run: [],
  tab: "slice",
};

const listeners = new Map();

export function on(event, listener) {
  listeners.set(event, [...(listeners.get(event) ?? []), listener]);
}

export function announce(event, ...details) {
  for (const listener of listeners.get(event) ?? []) listener(...details);
}

export const isPlace = (node) => node < state.net.places.length;
export const nodeOfTransition = (transition) => state.net.places.length + transition;
export const transitionOfNode = (node) => node - state.net.places.length;
export const infoOf = (node) => (isPlace(node) ? state.net.places[node] : state.net.transitions[transitionOfNode(node)]);

export function titleOf(node) {
  const { id, name } = infoOf(node);
  return name ? `${name} (${id})` : id;
}

export const shareOfNet = (places, transitions) =>
  `${places.toLocaleString("en")} of ${counted(state.net.places.length, "place")} and ` +
  `${transitions.toLocaleString("en")} of ${counted(state.net.transitions.length, "transition")}`;

export const currentSlice = () => state.slices.find((each) => each.algorithm === state.algorithm && each.places);
export const nodesOf = (slice) => new Set([...slice.places, ...slice.transitions.map(nodeOfTransition)]);

export function sliceParameters() {
  const { places, transitions, algorithm } = currentSlice();
  return { places, transitions, algorithm, criterion: state.criterion };
}
