import { api } from "../lib/api.js";
import { $, el, failure, fill, icon } from "../lib/dom.js";
import { diffView } from "./diff.js";
import { markOf, nameOf, toneOf } from "./results.js";

const PAGE_SIZE = 20;
const when = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "short" });

/** The Submissions tab. Returns a function that brings it up to date if it is showing. */
export function enableHistory({ slug, editor, onRestore }) {
  const panel = $("#history");

  async function details(id) {
    const { code } = await api("GET", `/submissions/${id}`);
    if (code === editor.code) return [el("p.small.muted", "This is the code in your editor."), el("pre", code)];
    return [
      el(
        "div.row.spread",
        el("p.small.muted", "Restoring adds the + lines to your editor and removes the − lines."),
        el("button.button.small", { onclick: () => onRestore(code) }, icon("rotate-ccw"), "Restore"),
      ),
      await diffView(editor.code, code),
    ];
  }

  function attempt({ id, verdict, passed, total, created_at }) {
    const body = el("div.stack.tight");
    const ontoggle = async ({ target }) => target.open && fill(body, await details(id).catch(failure));
    return el(
      "details.attempt",
      { name: "attempt", ontoggle },
      el(
        "summary.row",
        el(`strong.verdict.${toneOf(verdict)}`, markOf(verdict), nameOf(verdict)),
        total > 0 && el("span.muted", `${passed}/${total}`),
        el("time.muted.small.push", { datetime: created_at }, when.format(new Date(created_at))),
      ),
      body,
    );
  }

  async function page(offset) {
    const { items, total } = await api("GET", `/submissions?problem=${slug}&limit=${PAGE_SIZE}&offset=${offset}`);
    const onclick = async ({ target }) => {
      const older = await page(offset + PAGE_SIZE).catch((error) => [failure(error)]);
      target.replaceWith(...older);
      $("summary", older[0])?.focus();
    };
    const more = offset + PAGE_SIZE < total ? [el("button.button", { onclick }, "Show older submissions")] : [];
    return [...items.map(attempt), ...more];
  }

  async function refresh() {
    if (panel.hidden) return;
    const rows = await page(0).catch((error) => [failure(error)]);
    fill(panel, rows.length ? rows : el("p.empty", "Nothing yet. Each time you submit, your code is kept here."));
  }

  panel.addEventListener("tabshown", refresh);
  return refresh;
}
