// Hints and the model solutions.
import { api, request } from "../lib/api.js";
import { $, $$, el, fill } from "../lib/dom.js";

export function enableHints(slug) {
  const button = $("#next-hint");
  if (!button) return;
  const hints = $$("#hints li");
  const key = `hints:${document.body.dataset.viewer}:${slug}`;
  let shown = Math.min(Number(sessionStorage.getItem(key)), hints.length);

  function draw() {
    hints.forEach((hint, index) => (hint.hidden = index >= shown));
    button.hidden = shown === hints.length;
    $("span:last-child", button).textContent = `Show hint ${shown + 1} of ${hints.length}`;
  }

  button.addEventListener("click", () => {
    sessionStorage.setItem(key, ++shown);
    draw();
    hints[shown - 1].focus();
  });
  draw();
}

/** The Solution tab. Returns a function that brings it up to date if it is showing. */
export function enableSolutions(slug) {
  const panel = $("#solution");
  const fail = (error) => fill(panel, el("p.notice.bad", { role: "alert" }, error.message));

  async function refresh() {
    if (!panel.hidden) panel.innerHTML = await (await request("GET", `/problems/${slug}/solution-panel`)).text();
  }

  panel.addEventListener("tabshown", () => refresh().catch(fail));
  panel.addEventListener("click", async ({ target }) => {
    if (!target.closest("#reveal")) return;
    await api("POST", `/problems/${slug}/solutions`).then(refresh).catch(fail);
    panel.focus();
  });
  return () => refresh().catch(fail);
}
