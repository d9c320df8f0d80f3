// Hints and the model solutions.
import { api, request } from "../lib/api.js";
import { $, el, failure, fill } from "../lib/dom.js";

export function enableHints(slug) {
  async function reveal() {
    const { html, total } = await api("POST", `/problems/${slug}/hints`);
    // The server has rendered and sanitised the hints.
    const hints = html.map((innerHTML) => Object.assign(el("li.notice.prose", { tabindex: -1 }), { innerHTML }));
    fill($("#hints ol"), hints);
    $("#hint-number").textContent = hints.length + 1;
    $("#next-hint").hidden = hints.length === total;
    $("#hint-error").hidden = true;
    hints.at(-1).focus();
  }

  const fail = (error) => (fill($("#hint-error"), failure(error)).hidden = false);
  $("#next-hint button")?.addEventListener("click", () => reveal().catch(fail));
}

/** The Solution tab. Returns a function that brings it up to date if it is showing. */
export function enableSolutions(slug) {
  const panel = $("#solution");
  const fail = (error) => fill(panel, failure(error));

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
