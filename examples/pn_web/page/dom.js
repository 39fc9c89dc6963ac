// SPDX-License-Identifier: BSL-1.0
// Elements are made only here, and strings enter them only as text, so a name can never be markup.

export const $ = (id) => document.getElementById(id);

function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node[name] = value;
    else node.setAttribute(name, value);
  }
  node.append(...children);
  return node;
}

export const html = (tag, attributes = {}, ...children) =>
  filled(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export const counted = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;

// Unlike a disabled button, this one keeps the keyboard's focus.
export const setUsable = (id, usable) => $(id).setAttribute("aria-disabled", !usable);

// Keeps the keyboard's place in a list of buttons that is made anew.
export function refill(parent, children, ifEmpty) {
  const position = [...parent.children].indexOf(document.activeElement);
  parent.replaceChildren(...children);
  if (position >= 0) (children[position] ?? children.at(-1) ?? ifEmpty)?.focus();
}

export function onSubmit(id, action) {
  $(id).onsubmit = (event) => {
    event.preventDefault();
    action();
  };
}

export const setText = (id, text) => ($(id).textContent = text);

export const listItems = (texts) => texts.map((text) => html("li", {}, text));

// Fills `parent` with the first `count` items, and a button that brings more.
export function fillInPages(parent, items, render, count, ifEmpty) {
  const shown = items.slice(0, count).map(render);
  if (items.length > count) {
    const more = () => fillInPages(parent, items, render, count * 4, ifEmpty);
    shown.push(html("button", { class: "more", onclick: more }, `${(items.length - count).toLocaleString("en")} more…`));
  }
  refill(parent, shown, ifEmpty);
}

// The second click of a double click would do the work again.
document.addEventListener("click", (event) => {
  if (event.detail < 2 || !event.target.closest(".once")) return;
  event.preventDefault();
  event.stopPropagation();
}, true);
