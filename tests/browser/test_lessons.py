"""Each lesson played to its end, as a learner plays it."""

import re

import pytest
from playwright.sync_api import expect

from mljudge.domain.lesson import Boss, Question
from mljudge.services import lessons
from tests.support.browser import PHONE, assert_accessible, assert_fits
from tests.support.lessons import write_sample
from tests.support.site import serving, until

DONE = re.compile(r"\bdone\b")
SLOW = {"timeout": 60_000}  # for what waits on scikit-learn, or on an animation


@pytest.fixture
def page(new_page):
    """Chromium paints in software here, so a small window is much cheaper."""
    return new_page(viewport={"width": 1000, "height": 600})


def press(within, name, times=1):
    for _ in range(times):
        within.get_by_role("button", name=name, exact=True).click()


def expect_done(page, task, **options):
    expect(page.locator(f"#block-{task}")).to_have_class(DONE, **options)


def expect_figures(widget, *figures):
    expect(widget.locator(".readouts dd")).to_have_text([str(figure) for figure in figures], **SLOW)


def run_cell(page, cell, old="", new=""):
    cell = page.locator(f"#block-{cell}")
    if old:
        editor = cell.get_by_role("textbox")
        editor.scroll_into_view_if_needed()
        editor.fill("\n".join(editor.locator(".cm-line").all_text_contents()).replace(old, new))
    press(cell, "Run")
    return cell.locator(".cell-result")


def answer_questions(page, lesson):
    for question in (task for task in lesson.tasks if isinstance(task, Question)):
        page.locator(f"#block-{question.id} .choice").nth(question.key).click()
        expect_done(page, question.id)


def expect_completed(page, lesson):
    expect(page.get_by_role("heading", name="Lesson complete")).to_be_visible()
    expect(page.locator("#viewer-points")).to_have_text(str(sum(task.xp for task in lesson.tasks)))


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def handle_moves(street):
    """For each handle, where it is and where on the best street it belongs, as a learner sees them on the screen."""
    street.get_by_label("Show the best street").check()
    street.locator(".plot").scroll_into_view_if_needed()
    nearest = """(line, [x, y]) => {
        const ends = [0, line.getTotalLength()].map((far) => line.getPointAtLength(far));
        const [a, b] = ends.map((end) => end.matrixTransform(line.getScreenCTM()));
        const share = (y - a.y) / (b.y - a.y);
        return [a.x + share * (b.x - a.x), y];
    }"""
    starts = [centre(handle) for handle in street.locator(".handle").all()]
    return [(start, street.locator(".centre.best").evaluate(nearest, list(start))) for start in starts]


def test_gradient_descent(page, live):
    lesson = lessons.named(live.site, "gradient-descent")
    page.clock.install()
    page.goto(f"{live.url}/problems/svm-hinge-loss")
    press(page.locator(".lesson-teaser"), "Step", 4)
    expect(page.locator(".stage-value").first).to_have_text("θ = 2.88")
    page.get_by_role("link", name="Open lesson").click()
    page.wait_for_url("**/lessons/gradient-descent")
    first, second, steep = page.locator(".widget").all()

    expect(first.locator(".stage-value")).to_have_text(["θ = 4", "ŷ = 4", "L = 16", "dL/dθ = 8"])
    for stage in ("Parameters", "Prediction", "Loss", "Gradient"):
        expect(first.locator("[aria-current=step]")).to_contain_text(stage)
        press(first, "Step")
    expect(first.locator(".stage-value").first).to_have_text("θ = 2.88")
    expect_done(page, "first-step")

    def play(widget, ending, rate=None):
        if rate:
            widget.get_by_label("Learning rate").fill(rate)
        press(widget, "Play")
        page.clock.run_for(5000)
        expect(widget.get_by_role("status")).to_contain_text(ending)

    play(first, "At the bottom after 15 updates")
    press(first, "Reset")
    expect(first.locator(".stage-value").first).to_have_text("θ = 4")
    play(second, "At the bottom after 1 update:", "0.5")
    play(second, "Diverging", "1.1")
    play(steep, "Diverging")
    expect(page.locator("#block-tame-it")).not_to_have_class(DONE)
    play(steep, "At the bottom", "0.05")

    expect(run_cell(page, "fit-a-line")).to_contain_text("w = 2.051")
    expect(run_cell(page, "fit-a-line", "0.05, 20", "0.05, 500")).to_contain_text("w = 2.000, b = 1.000")
    page.locator("#block-direction .choice").first.click()
    expect(page.locator("#block-direction")).to_contain_text("Not quite.That follows the gradient")
    answer_questions(page, lesson)
    expect_completed(page, lesson)

    page.reload()
    expect(page.locator("#block-fit-a-line")).to_contain_text("0.05, 500")
    expect(page.locator("#block-direction")).to_contain_text("Right.A negative slope")
    press(first, "Step", 4)
    expect(run_cell(page, "fit-a-line")).to_contain_text("w = 2.000")
    page.get_by_label("4 stars").check()
    expect(page.locator("#rating")).to_contain_text("Rated 4.0 by 1 learner.")
    expect_completed(page, lesson)
    assert_accessible(page)

    page.get_by_role("link", name="All lessons").click()
    expect(page.locator(".lesson-card").first).to_contain_text("Completed")
    assert_accessible(page)
    assert_fits(page)


def test_support_vector_machines(page, live):
    lesson = lessons.named(live.site, "support-vector-machines")
    page.goto(f"{live.url}/lessons/support-vector-machines")
    street, dial, kernels = page.locator(".widget").all()

    for start, end in handle_moves(street):
        expect(page.locator("#block-widest-street")).not_to_have_class(DONE)
        page.mouse.move(*start)
        page.mouse.down()
        page.mouse.move(*end)
        page.mouse.up()
    expect_done(page, "widest-street")
    best = street.locator(".centre.best").get_attribute("d")
    press(street, "Delete (9, 7.5), class 1")
    expect(street.get_by_role("status")).to_contain_text("Nothing moved")
    assert street.locator(".centre.best").get_attribute("d") == best
    press(street, "Delete (2.5, 5), class -1")
    expect(street.get_by_role("status")).to_contain_text("That was a support vector")

    expect_figures(dial, 24, "0.64", "95%")
    dial.get_by_role("slider").press("Home")
    for count, width in zip([94, 50, 24, 15, 12], ["3.23", "1.31", "0.64", "0.36", "0.22"], strict=True):
        expect(dial.get_by_role("status")).to_contain_text(f"is {width} cm wide, and rests on {count} of the 100")
        expect(dial.locator(".ring")).to_have_count(count)
        page.keyboard.press("ArrowRight")
    for mission in ("smallest-c", "largest-c"):
        expect(page.locator(f"#block-{mission} .reward")).to_have_text("Done.20 XP", use_inner_text=False)
        expect_done(page, mission)

    expect_figures(kernels, "linear", "59%", 100)
    for kernel, accuracy, count in (("poly", "100%", 14), ("rbf", "100%", 26), ("sigmoid", "53%", 98)):
        kernels.get_by_label(kernel, exact=True).check()
        expect_figures(kernels, kernel, accuracy, count)

    expect(run_cell(page, "from-scratch")).to_contain_text("w = [0.5 0.5]  b = -2.0", **SLOW)
    scores = "accuracy: 1.0\nsupport vectors per class: [ 7 19 17]"
    expect(run_cell(page, "with-scikit-learn")).to_contain_text(scores, **SLOW)
    answer_questions(page, lesson)

    boss, arena = lesson.find(Boss, "boss"), page.locator(".boss")
    assert len(boss.questions) == 6
    for hearts, wrong in ((3, 0), (2, 2), (1, 3)):
        expect(arena.get_by_role("img", name=f"{hearts} of 3 hearts left")).to_be_visible()
        if hearts == 1:
            page.reload()
            expect(arena.locator(".choice.bad")).to_have_count(2)
        arena.locator(".choice").nth(wrong).click()
    expect(arena.get_by_role("heading", name="Defeated")).to_be_visible()

    for start in ("Try again", "Fight again, for practice"):
        press(arena, start)
        for quiz in boss.questions:
            arena.locator(".choice:not([aria-disabled])").nth(quiz.key).press("Enter")
            expect(arena.get_by_role("button", name=re.compile("Next question|Claim"))).to_be_focused()
            page.keyboard.press("Enter")
        expect(arena).to_contain_text("You have earned the Margin Master badge.")
        expect(arena).to_contain_text("An SVM picks the widest street")
        expect_completed(page, lesson)
    assert_accessible(page)
    assert_fits(page)


def test_svm_optimization(page, live):
    lesson = lessons.named(live.site, "svm-optimization")
    page.clock.install()
    page.goto(f"{live.url}/lessons/svm-optimization")
    search, flaw = page.locator(".widget").all()

    expect(search.get_by_role("status")).to_contain_text("Pass 1, weights of size 80:")
    press(search, "Step")
    expect(search.get_by_role("status")).to_contain_text("Pass 1, weights of size 79.2:")
    press(search, "Finish pass")
    expect_figures(search, "8,400", "24,922", "51%")  # as the Python cell below counts them
    press(search, "Finish pass")
    press(search, "Play")
    page.clock.run_for(10_000)
    expect(search.get_by_role("status")).to_have_text("The search ends at w = (0.224, −0.224) and b = 0.12.")
    expect(search.locator("tbody td:nth-child(2)")).to_have_text(["0.8", "0.08", "0.008"])
    expect(search.locator("tbody tr:last-child td")).to_have_text(["3", "0.008", "0.3168", "1.000", "1.016"])

    flaw.get_by_label("Show the true optimum").check()
    expect_figures(flaw, "0.3168", "0.3123", "1.4%")
    expect(run_cell(page, "first-pass", "ok = False", "return False")).to_contain_text("after 24922 checks")
    answer_questions(page, lesson)
    expect_completed(page, lesson)
    assert_accessible(page)
    assert_fits(page)

    expect(page.get_by_role("link", name="Find an SVM by search")).to_have_attribute(
        "href", "/problems/svm-step-search"
    )


def test_a_phone_plays_by_touch_and_keyboard_and_resumes(new_page, live):
    page = new_page(viewport=PHONE, has_touch=True, is_mobile=True)
    page.goto(f"{live.url}/lessons/support-vector-machines")
    street = page.locator(".widget").first
    fingers = page.context.new_cdp_session(page)
    for start, end in handle_moves(street):
        on_the_way = (start[0], start[1] + 30)
        for phase, places in (("Start", [start]), ("Move", [on_the_way]), ("Move", [end]), ("End", [])):
            fingers.send(
                "Input.dispatchTouchEvent",
                {"type": f"touch{phase}", "touchPoints": [{"x": x, "y": y} for x, y in places]},
            )
    expect_done(page, "widest-street")
    street.get_by_role("button", name="Delete (9, 7.5), class 1").tap()
    expect_done(page, "delete-far")

    press(street, "Reset")
    handle = street.locator(".handle").first
    before = handle.get_attribute("transform")
    handle.press("ArrowLeft")
    expect(handle).not_to_have_attribute("transform", before)
    for key in ("Shift+Tab", "ArrowRight", "ArrowRight", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    expect_done(page, "delete-support")

    with page.expect_response("**/place"):
        page.get_by_role("link", name="Train one yourself").tap()
    page.goto(f"{live.url}/lessons/support-vector-machines?again")
    expect_figures(page.locator("[data-widget=kernels]"), "linear", "59%", 100)
    expect(page.get_by_role("heading", name="Train one yourself")).to_be_in_viewport()


@pytest.fixture
def sample_url(make_site, tmp_path):
    with serving(make_site(lessons=write_sample(tmp_path / "lessons").parent)) as live:
        yield f"{live.url}/lessons/sample"


def test_a_video_seeks_by_its_searchable_transcript(sample_url, page):
    page.goto(sample_url)
    video, lines = page.locator("video"), page.locator(".transcript li:visible")
    expect(video).to_have_js_property("duration", 4)
    expect(page.get_by_alt_text("A dot")).to_have_js_property("naturalWidth", 9)
    page.get_by_role("searchbox").fill("DARK")
    expect(lines.locator("mark")).to_have_text(["dark", "dark"])
    page.get_by_role("searchbox").fill("(slow")
    expect(lines).to_have_text(["0:01 Then it turns grey (slowly), and waits."])
    lines.get_by_role("button").click()
    expect(video).to_have_js_property("currentTime", 1.5)
    expect(lines.get_by_role("button")).to_have_attribute("aria-current", "true")
    assert_accessible(page)


def test_a_visitor_who_only_reads_resumes_without_an_account(page, live):
    url = f"{live.url}/lessons/gradient-descent"
    page.goto(url)
    page.get_by_role("link", name="How long a stride?").click()
    until(lambda: page.evaluate("localStorage.getItem('place:gradient-descent')") == "2")
    page.goto(f"{url}?again")
    expect(page.get_by_role("heading", name="How long a stride?")).to_be_in_viewport()
    assert "mljudge_session" not in [cookie["name"] for cookie in page.context.cookies()]


def test_a_lost_connection_and_a_second_tab_lose_nothing(sample_url, page, watch):
    watch.allow("ERR_INTERNET_DISCONNECTED", "status of 409")
    page.goto(sample_url)
    expect(page.locator(".cm-editor")).to_be_attached()
    page.context.set_offline(True)
    press(page, "Mark as done")
    expect(page.locator("#block-watch")).to_contain_text("cannot be reached")
    page.context.set_offline(False)
    press(page, "Try again")
    expect_done(page, "watch")

    page.request.post(
        sample_url.replace("/lessons", "/api/v1/lessons") + "/bosses/gnome/answers", data={"question": 0, "choice": 0}
    )
    page.locator(".boss .choice").nth(1).click()
    expect(page.locator(".boss .prompt")).to_have_text("SECRET second?")
    expect(page.get_by_role("img", name="2 of 2 hearts left")).to_be_visible()
