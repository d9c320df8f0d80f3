import { $, $$, el } from "../lib/dom.js";
import { toast } from "./progress.js";

const DWELL_MS = 600;
const READING_LINE = 0.4; // of the window's height

/** Returns to the section where the learner left off, and records each one that they stop at. */
export function keepPlace(progress, canSave) {
  const sections = $$(".lesson-section");
  const links = $$(".outline a");
  const key = `place:${progress.slug}`; // reading is no reason to make a guest, so a visitor's place stays in the browser
  let saved = progress.state.section;
  let timer;

  const isAtEnd = () => $("#finish").getBoundingClientRect().top < innerHeight;
  const isReached = (section) => section.getBoundingClientRect().top < READING_LINE * innerHeight;
  const current = () => (isAtEnd() ? sections.length - 1 : Math.max(0, sections.findLastIndex(isReached)));

  function save() {
    const section = current();
    const finishes = isAtEnd() && !progress.state.completed && !$("[data-task]:not(.done)");
    if (!progress.hasOwner && !(finishes && canSave)) return localStorage.setItem(key, section);
    localStorage.removeItem(key);
    if (section === saved && !finishes) return;
    saved = section;
    progress.send("PUT", "/place", { section }, { keepalive: true }).catch(() => (saved = null));
  }

  function follow() {
    const section = current();
    links.forEach((link, index) => link.setAttribute("aria-current", index === section && "location"));
    clearTimeout(timer);
    timer = setTimeout(save, DWELL_MS);
  }

  const resumed = Math.min(saved || Number(localStorage.getItem(key)), sections.length - 1);
  if (resumed > 0 && !location.hash && !progress.state.completed) {
    history.scrollRestoration = "manual";
    sections[resumed].scrollIntoView();
    toast("Back where you left off. ", el("a", { href: "#main" }, "Go to the top"));
    sections[resumed].focus({ preventScroll: true });
  }
  addEventListener("scroll", follow, { passive: true });
  document.addEventListener("visibilitychange", () => document.hidden && save());
  follow();
}
