import { yamlLanguage } from "@codemirror/lang-yaml";
import { api } from "../lib/api.js";
import { $, announce, el, failure, fill, pageData } from "../lib/dom.js";
import { createEditor } from "../lib/editor.js";
import { caseInsertion, finding, tally } from "../studio/findings.js";

const PAUSE_MS = 300;

const saved = pageData();
const draftKey = () => `studio:${document.body.dataset.viewer}:${saved.slug ?? ""}`;
const draft = JSON.parse(localStorage.getItem(draftKey()));
const slugInput = $("#slug");
const audience = $("#audience");
const slug = () => slugInput.value.trim() || slugInput.placeholder;
const path = () => `/problems/${encodeURIComponent(slug())}`;
let pause;
let edits = 0;
let proved = -1; // the edit whose full findings are on show, which a preview's lesser ones must not replace
let draftKept = true;

const editor = createEditor($("#editor"), {
  code: draft?.text ?? saved.text,
  label: "The problem's YAML",
  language: yamlLanguage,
  indent: 2,
  keys: { "Mod-Enter": check },
  onChange: changed,
});

function changed() {
  edits += 1;
  keepDraft();
  clearTimeout(pause);
  pause = setTimeout(preview, PAUSE_MS);
}

function keepDraft() {
  try {
    if (editor.code === saved.text) localStorage.removeItem(draftKey());
    else localStorage.setItem(draftKey(), JSON.stringify({ slug: slugInput.value, text: editor.code }));
    draftKept = true;
  } catch {
    draftKept = false; // too large for the browser's storage
  }
}

function show(headline, diagnostics = []) {
  const actions = { goToLine: editor.goToLine, addCase };
  fill(
    $("#findings"),
    headline,
    diagnostics.map((each) => finding(each, actions)),
  );
  editor.markLine(diagnostics.find(({ severity }) => severity === "error")?.line ?? null);
}

function addCase(yaml) {
  const changes = caseInsertion(editor.code, yaml);
  if (!changes) return false;
  editor.view.dispatch({ changes, selection: { anchor: changes.from + changes.insert.length }, scrollIntoView: true });
  proved = edits; // the other cases on offer stay in view
  return true;
}

async function preview() {
  const edit = edits;
  try {
    const { html, diagnostics } = await api("POST", `/studio${path()}/preview`, editor.code);
    if (edit !== edits) return;
    if (html) $("#preview").innerHTML = html;
    $("#stale").hidden = Boolean(html);
    const headline = diagnostics.length ? tally(diagnostics) : "Well formed. Check runs the code and proves the tests.";
    if (proved !== edit) show(el("p.muted", headline), diagnostics);
  } catch (error) {
    if (edit === edits) show(failure(error));
  }
}

/** Runs one of the two slow actions. `work` resolves to the headline and the diagnostics. */
async function act(work) {
  if ($(".actions").ariaBusy === "true") return;
  $(".actions").ariaBusy = "true";
  proved = edits;
  show(el("p.muted", "Running the solution and its mutants…"));
  const [headline, diagnostics] = await work().catch((error) => {
    const found = error.body?.error?.diagnostics;
    return found ? [el("p.text-bad", `Not published: ${tally(found)}`), found] : [failure(error)];
  });
  $(".actions").ariaBusy = "false";
  proved = edits;
  show(headline, diagnostics);
  announce(headline.textContent);
}

function check() {
  return act(async () => {
    const { ok, diagnostics } = await api("POST", `/studio${path()}/check`, editor.code);
    return [el(ok ? "p.text-good" : "p.text-bad", `${ok ? "Proved" : "Checked"}: ${tally(diagnostics)}`), diagnostics];
  });
}

function ask(control, sentence) {
  proved = edits;
  show(failure(Error(sentence)));
  control.focus();
}

function publish() {
  if (!slugInput.value.trim()) {
    return ask(slugInput, "Give it a slug first, such as mean-error. That becomes its address.");
  }
  if (audience?.selectedIndex === 0) {
    return ask(audience, "Choose who can see it first. That cannot be changed later.");
  }
  if (!saved.slug && saved.taken.includes(slug()) && !confirm(`${slug()} already exists. Replace it?`)) return;
  return act(async () => {
    const text = editor.code;
    const published = await api("PUT", path() + (audience?.value ? `?course=${audience.value}` : ""), text);
    localStorage.removeItem(draftKey());
    Object.assign(saved, { slug: published.slug, text });
    keepDraft();
    slugInput.readOnly = true;
    if (audience) audience.disabled = true;
    $("#restored").hidden = true;
    history.replaceState(null, "", `/studio${path()}`);
    return [el("p.notice.good", "Published. ", el("a", { href: path() }, "Open the problem")), published.diagnostics];
  });
}

async function upload(file) {
  const { maxBytes } = $("#file").dataset;
  if (file.size > maxBytes) return show(failure(Error(`The file is larger than ${maxBytes >> 20} MB.`)));
  try {
    editor.code = new TextDecoder("utf-8", { fatal: true }).decode(await file.arrayBuffer());
  } catch {
    return show(failure(Error(`${file.name} is not UTF-8 text. Save it as UTF-8.`)));
  }
  if (saved.slug) return;
  slugInput.value = file.name
    .toLowerCase()
    .replace(/\.ya?ml$/, "")
    .replace(/[^\w-]+/g, "-");
  changed();
}

function download() {
  const href = URL.createObjectURL(new Blob([editor.code], { type: "application/yaml" }));
  el("a", { href, download: `${slug()}.yaml` }).click();
  URL.revokeObjectURL(href);
}

$("#check").addEventListener("click", check);
$("#publish").addEventListener("click", publish);
$("#download").addEventListener("click", download);
$("#upload").addEventListener("click", () => $("#file").click());
$("#file").addEventListener("change", async ({ target }) => {
  if (target.files[0]) await upload(target.files[0]);
  target.value = ""; // so that the same file can be chosen again
});
$("#discard").addEventListener("click", () => {
  editor.code = saved.text;
  $("#restored").hidden = true;
  editor.view.focus();
});
slugInput.addEventListener("input", changed);
addEventListener("beforeunload", (event) => draftKept || event.preventDefault());

if (draft) {
  slugInput.value = draft.slug;
  $("#restored").hidden = false;
}
preview();
