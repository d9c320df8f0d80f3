"""What a learner waits for in Chromium, timed inside the page, and what the page weighs."""

import shutil
import statistics
import sys
from collections.abc import Iterator

from playwright.sync_api import Locator, Page, sync_playwright

from benchmarks.deployment import deployed
from benchmarks.judging import hinge, solutions, unique
from benchmarks.timing import Row, ms

SAMPLES = 9
# From a click until the frame that holds a new match for the selector has been drawn.
_CLICK_TO_PAINT = """async (control, selector) => {
    const root = control.closest("[data-cell], [data-widget]") ?? document;
    const before = root.querySelector(selector), text = before?.textContent, start = performance.now();
    await new Promise((changed) => {
        new MutationObserver((_, observer) => {
            const shown = root.querySelector(selector);
            if (shown && (shown !== before || shown.textContent !== text)) changed(observer.disconnect());
        }).observe(root, { subtree: true, childList: true, characterData: true });
        control.click();
    });
    await new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)));
    return performance.now() - start;
}"""
_FETCHED = """() => performance.getEntries().filter((entry) => entry.transferSize).map((entry) => entry.transferSize)"""


def browser() -> Iterator[Row]:
    program = shutil.which("chromium") or sys.exit("This part needs `chromium` on PATH.")
    with deployed(submissions_per_minute="0") as site, sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=program, args=["--disable-gpu"])
        yield from _problem(chromium.new_page(base_url=site.url))
        yield from _lessons(chromium.new_page(base_url=site.url))


def _problem(page: Page) -> Iterator[Row]:
    problem = hinge()
    for visit in ("first", "second"):
        yield Row(f"The problem page, {visit} visit", _visit(page, f"/problems/{problem.slug}"))
    answers = {kind: (code, "good") for kind, code in solutions(problem).items()}
    for kind, (code, tone) in (answers | {"wrong": (problem.mistakes[0].code, "bad")}).items():
        times_ms = []
        for _ in range(SAMPLES):
            page.get_by_role("textbox", name="Your code").press("Control+a")
            page.keyboard.insert_text(unique(code))
            times_ms.append(_click_ms(page.locator("#submit"), "#result .verdict"))
            assert page.locator(f"#result .verdict.{tone}").count()
        yield Row(f"Chromium, from Submit to the verdict on screen, {kind}: median", ms(statistics.median(times_ms)))


def _lessons(page: Page) -> Iterator[Row]:
    yield Row("A lesson's page, first visit", _visit(page, "/lessons/gradient-descent"))
    step = page.locator(".widget").first.get_by_role("button", name="Step", exact=True)
    yield Row("A step of a widget: first, median", _clicks(step, "[aria-current=step]"))
    yield Row("A lesson's cell: first run, median", _clicks(page.locator("#block-fit-a-line .run"), ".cell-result pre"))
    for visit in ("first ever", "later"):
        page.goto("/lessons/support-vector-machines")
        page.locator(".widget .ring").first.wait_for(state="attached")
        page.locator(".widget").last.locator(".readouts dd", has_text="%").wait_for(state="attached")
        yield Row(f"Widgets that scikit-learn fits, {visit} visit: drawn", ms(page.evaluate("performance.now()")))
    cell = page.locator("#block-with-scikit-learn .run")
    yield Row("A cell with scikit-learn: first run, median", _clicks(cell, ".cell-result pre"))


def _visit(page: Page, path: str) -> str:
    page.goto("about:blank")
    page.goto(path, wait_until="networkidle")
    loaded_ms = page.evaluate("performance.getEntriesByType('navigation')[0].loadEventEnd")
    sizes = page.evaluate(_FETCHED)
    return f"{ms(loaded_ms)}, {sum(sizes) / 1000:.0f} kB, requests: {len(sizes)}"


def _click_ms(control: Locator, selector: str) -> float:
    control.scroll_into_view_if_needed()
    control.page.wait_for_timeout(100)  # as between two clicks, so that what the last one began is over
    return control.evaluate(_CLICK_TO_PAINT, selector)


def _clicks(control: Locator, selector: str) -> str:
    first_ms, *later_ms = (_click_ms(control, selector) for _ in range(SAMPLES))
    return f"{ms(first_ms)}, {ms(statistics.median(later_ms))}"
