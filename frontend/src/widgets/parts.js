// The controls and readouts that widgets share.
import { el, fill, icon } from "../lib/dom.js";

/** At most `digits` decimals, with no trailing zeros and a true minus sign. */
export const figure = (value, digits = 3) =>
  (Number(value.toFixed(digits)) || 0).toLocaleString("en", { maximumFractionDigits: digits }).replace("-", "−");

export const percent = (share) => `${Math.round(share * 100)}%`;

export const button = (label, iconName, onclick, kind = "") =>
  el(`button.button${kind}`, { type: "button", onclick }, iconName && icon(iconName), label);

export function toggle(label, onChange) {
  const input = el("input", { type: "checkbox", onchange: () => onChange(input.checked) });
  return { input, element: el("label.check", input, label) };
}

/** A Play button that calls `tick` until it returns false. `onChange` hears of each start and stop. */
export function player(tick, intervalMs, onChange) {
  let timer = null;
  const element = button("Play", "play", () => setPlaying(timer === null), ".play");
  function setPlaying(playing) {
    clearTimeout(timer);
    timer = playing ? setTimeout(advance) : null;
    fill(element, icon(playing ? "pause" : "play"), playing ? "Pause" : "Play");
    onChange();
  }
  function advance() {
    if (tick()) timer = setTimeout(advance, intervalMs());
    else setPlaying(false);
  }
  return { element, stop: () => setPlaying(false), isPlaying: () => timer !== null };
}

/** Labelled figures. `show` takes their texts in the order of the labels. */
export function readouts(...labels) {
  const values = labels.map(() => el("dd", "–"));
  return {
    element: el(
      "dl.readouts",
      labels.map((label, index) => el("div", el("dt", label), values[index])),
    ),
    show: (...texts) => texts.forEach((text, index) => (values[index].textContent = text)),
  };
}

/** A sentence on what just happened, which screen readers hear unless it is changing too fast. */
export function commentary() {
  const element = el("p.commentary", { role: "status" });
  return {
    element,
    say(text, { tone = "", quietly = false } = {}) {
      element.setAttribute("aria-live", quietly ? "off" : "polite");
      element.className = `commentary ${tone}`;
      if (element.textContent !== text) element.textContent = text;
    },
  };
}

export const legend = (entries) =>
  el(
    "ul.legend.plain-list",
    Object.entries(entries).map(([key, text]) => el("li", el(`span.key.key-${key}`), text)),
  );
