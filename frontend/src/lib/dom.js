export const $ = (selector, within = document) => within.querySelector(selector);
export const $$ = (selector, within = document) => [...within.querySelectorAll(selector)];

/** Builds an element: el("p.notice.bad", { role: "alert" }, "text", child). Strings stay text; empty children drop out. */
export function el(spec, ...children) {
  const [tag, ...classes] = spec.split(".");
  const element = document.createElement(tag);
  if (classes.length) element.className = classes.join(" ");
  const attributes = children[0]?.constructor === Object ? children.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else element.setAttribute(name, value);
  }
  return fill(element, children);
}

export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((child) => child || child === 0));
  return element;
}

export const icon = (name) => el(`span.icon.icon-${name}`, { "aria-hidden": true });

export const failure = (error) => el("p.notice.bad", { role: "alert" }, error.message);

/** The judge's messages are plain text in which `backticks` mark code. */
export const withCode = (text) => text.split(/`([^`]+)`/).map((part, index) => (index % 2 ? el("code", part) : part));

/** Reads the JSON that a template wrote with the `page_data` macro. */
export const pageData = (id = "page-data") => JSON.parse(document.getElementById(id).textContent);

/** Says something to screen readers, even if it is what was said last. */
export function announce(text) {
  fill($("#announcer"), el("p", text));
}

export function showPoints(total) {
  $("#viewer-points").textContent = total.toLocaleString("en");
  $("#viewer-points").closest("a").hidden = false;
}
