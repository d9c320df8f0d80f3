"""Chromium, with pages that fail their test on a console error or an outside request."""

import shutil
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import sync_playwright

AXE = Path(__file__).parents[2] / "frontend/node_modules/axe-core/axe.min.js"
DESKTOP = {"width": 1360, "height": 860}
PHONE = {"width": 375, "height": 740}

# Each window would load two hidden pages for its address bar, which nearly doubles the cost of a test.
# This list replaces Playwright's own, so it ends with the part of that which matters here.
_UNWANTED = (
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,PreloadTopChromeWebUI,SpareRendererForSitePerProcess,"
    "AutofillServerCommunication,DestroyProfileOnBrowserClose,HttpsUpgrades,MediaRouter,OptimizationHints,PaintHolding,"
    "Translate"
)


class Watch:
    """Collects what no page should ever do."""

    def __init__(self):
        self._faults = []
        self._allowed = []

    def allow(self, *texts):
        """Chromium logs each failed request as an error, so a test that provokes one says so: "status of 409"."""
        self._allowed.extend(texts)

    def follow(self, context):
        context.on("console", self._on_console)
        context.on("weberror", lambda event: self._faults.append(f"Uncaught: {event.error}"))
        context.on("request", self._on_request)

    @property
    def faults(self):
        return [fault for fault in self._faults if not any(text in fault for text in self._allowed)]

    def _on_console(self, message):
        if message.type == "error":
            self._faults.append(f"Console: {message.text} ({message.location['url']})")

    def _on_request(self, request):
        if urlsplit(request.url).hostname not in (None, "127.0.0.1", "localhost"):
            self._faults.append(f"Request to another host: {request.url}")


@pytest.fixture(scope="module")
def browser():
    """Playwright leaves an event loop running in this thread, so it must be gone before another module's tests."""
    program = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    if not program:
        pytest.skip("Chromium is not on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=program, args=["--disable-gpu", f"--disable-features={_UNWANTED}"]
        )


@pytest.fixture
def watch():
    watch = Watch()
    yield watch
    assert not watch.faults, "\n".join(watch.faults)


@pytest.fixture
def new_page(browser, watch):
    """Each page that it opens is another device, with its own cookies and storage."""
    contexts = []

    def open_page(**options):
        contexts.append(context := browser.new_context(**{"viewport": DESKTOP, "reduced_motion": "reduce"} | options))
        watch.follow(context)
        return context.new_page()

    yield open_page
    for context in contexts:
        context.close()


@pytest.fixture
def page(new_page):
    return new_page()


def assert_accessible(page):
    """Axe finds nothing serious in the page as it stands, in either theme."""
    if not AXE.exists():
        pytest.skip("axe-core is not installed: run `npm ci` in frontend/")
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text())
    # The themes differ only in colour, so the second needs only the rules on colour.
    for theme, only in (("dark", {}), ("light", {"runOnly": ["color-contrast", "link-in-text-block"]})):
        page.emulate_media(color_scheme=theme)
        options = {"resultTypes": ["violations"], "preload": False} | only
        violations = page.evaluate("async (options) => (await axe.run(options)).violations", options)
        serious = [
            f"{violation['id']}: {node['html'][:200]} {node['failureSummary']}"
            for violation in violations
            if violation["impact"] in ("serious", "critical")
            for node in violation["nodes"]
        ]
        assert not serious, f"{page.url} in the {theme} theme:\n" + "\n".join(serious)


def assert_fits(page):
    """The page does not scroll sideways on a phone."""
    size = page.viewport_size
    page.set_viewport_size(PHONE)
    width = page.evaluate("document.documentElement.scrollWidth")
    page.set_viewport_size(size)
    assert width <= PHONE["width"], f"{page.url} is {width} px wide on a phone"
