import { enableTabs } from "../lib/tabs.js";

const YEAR_S = 365 * 24 * 60 * 60;
const root = document.documentElement;
const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
const remember = (name, value) => (document.cookie = `${name}=${value}; path=/; max-age=${YEAR_S}; samesite=lax`);

remember("timezone", timeZone);

// The choice is a cookie so that the server can send the next page already in that theme.
document.querySelector("#theme-toggle").addEventListener("click", () => {
  const isDark = root.dataset.theme
    ? root.dataset.theme === "dark"
    : matchMedia("(prefers-color-scheme: dark)").matches;
  root.dataset.theme = isDark ? "light" : "dark";
  remember("theme", root.dataset.theme);
});

document.querySelectorAll("[role=tablist]").forEach(enableTabs);

document.addEventListener("click", ({ target }) => {
  const opener = target.closest("[data-opens]");
  if (opener) document.getElementById(opener.dataset.opens).showModal();
  if (target.matches("input[readonly]")) target.select();
});

for (const input of document.querySelectorAll("input[data-local-timezone]")) {
  input.value ||= timeZone;
}

// A formula or table that scrolls sideways has to be reachable by keyboard.
const overflow = new ResizeObserver((entries) => {
  for (const { target } of entries) {
    if (target.scrollWidth > target.clientWidth) target.setAttribute("tabindex", "0");
    else target.removeAttribute("tabindex");
  }
});
document.querySelectorAll(".table-scroll, .prose table, math[display=block]").forEach((box) => overflow.observe(box));
