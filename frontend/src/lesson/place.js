import { $, $$, el } from "../lib/dom.js";
import { toast } from "./progress.js";

const DWELL_MS = 600;
const READING_LINE = 0.4; // of the window's height

/** Returns to the section where the learner left off, and records each one that they stop at. */
export function keepPlace(progress, canSave) {
  const sections = $$(".lesson-section");
  const links = $$(".outline a");
  let saved = progress.state.section;
  let timer;

  const isAtEnd = () => $("#finish").getBoundingClientRect().top < innerHeight;
  const isReached = (section) => section.getBoundingClientRect().top < READING_LINE * innerHeight;
  const current = () => (isAtEnd() ? sections.length - 1 : Math.max(0, sections.findLastIndex(isReached)));

  function save() {
    const section = current();
    const finishes = isAtEnd() && !progress.state.completed && !$("[data-task]:not(.done)");
    if (!canSave || (section === saved && !finishes)) return;
    saved = section;
    progress.send("PUT", "/place", { section }, { keepalive: true }).catch(() => (saved = null));
  }

  function follow() {
    const section = current();
    links.forEach((link, index) => link.setAttribute("aria-current", index === section && "location"));
    clearTimeout(timer);
    timer = setTimeout(save, DWELL_MS);
  }

  if (saved > 0 && !location.hash && !progress.state.completed) {
    history.scrollRestoration = "manual";
    sections[saved].scrollIntoView();
    toast("Back where you left off. ", el("a", { href: "#main" }, "Go to the top"));
    sections[saved].focus({ preventScroll: true });
  }
  addEventListener("scroll", follow, { passive: true });
  document.addEventListener("visibilitychange", () => document.hidden && save());
  follow();
}
