const tabsOf = (list) => [...list.querySelectorAll("[role=tab]:not([hidden])")];

/** Shows a tab's panel, and fires `tabshown` on that panel. */
export function selectTab(chosen) {
  for (const tab of tabsOf(chosen.closest("[role=tablist]"))) {
    const panel = document.getElementById(tab.getAttribute("aria-controls"));
    tab.setAttribute("aria-selected", tab === chosen);
    tab.tabIndex = tab === chosen ? 0 : -1;
    panel.hidden = tab !== chosen;
    if (tab === chosen) panel.dispatchEvent(new Event("tabshown"));
  }
}

export function enableTabs(list) {
  list.addEventListener("click", ({ target }) => {
    const tab = target.closest("[role=tab]");
    if (tab) selectTab(tab);
  });
  list.addEventListener("keydown", (event) => {
    const tabs = tabsOf(list);
    const here = tabs.indexOf(event.target);
    const next = { ArrowLeft: here - 1, ArrowRight: here + 1, Home: 0, End: -1 }[event.key];
    if (next === undefined || event.altKey) return;
    event.preventDefault();
    const tab = tabs.at(next % tabs.length);
    selectTab(tab);
    tab.focus();
  });
}
