"""Compare and Check my code."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.gestures import TUTORIAL, box, button, centre, drag, type_in, verdict


def test_every_view_answers_and_draws(visit):
    page = visit("/compare")
    for name, says in {
        "Rates": "α = 0.8 needs the fewest iterations: 5",
        "Sweep of α": "α = 1 needs the fewest iterations: 1",
        "Raw or standardized": "95 raw, and 1 standardized",
        "Optimizers": "Momentum gathers speed",
        "Batch sizes": "hovering",
        "Three criteria": "26.08 (best)",
        "Ways to find the line": "255 multiplications",
        "Degree": "Degree 1 is the simplest",
    }.items():
        page.get_by_text(name, exact=True).first.click()
        expect(page.get_by_test_id("stMain")).to_contain_text(says)
        expect(page.locator(".lr-plotly .js-line").first).to_be_attached()


def test_pinned_runs_are_compared(visit):
    page = visit(TUTORIAL)
    for outcome in ("slow", "converged"):
        expect(verdict(page, outcome)).to_be_visible()
        button(page, "Pin for Compare").click()
        expect(button(page, "Pin for Compare")).to_have_attribute("aria-pressed", "true")
        button(page, "The same, standardized").click()
    page.get_by_role("link", name="Compare").click()

    expect(page.locator(".lr-table tr")).to_contain_text(["Run", "3.06 × steps", "2.84 × steps"])


def test_a_point_of_the_sweep_opens_in_train(visit):
    page = visit("/compare?view=sweep")
    point = page.locator(".lr-plotly .point").nth(2)
    expect(point).to_be_visible()
    page.mouse.move(*centre(point), steps=3)
    expect(page.locator(".hovertext")).to_contain_text("0.02")
    page.mouse.click(*centre(point))

    expect(box(page, "Learning rate")).to_have_value("0.02")
    expect(verdict(page, "converged")).to_be_visible()


def test_an_outlier_moves_minimax_most_and_least_absolute_least(visit):
    page = visit("/compare?view=criteria")

    def slopes():
        found = re.findall(r"= (\S+) × steps", page.locator(".lr-table").inner_text())
        return [float(slope.replace("−", "-")) for slope in found]

    expect(page.locator(".lr-handle")).to_have_count(50)
    before = slopes()
    drag(page, page.locator(".lr-handle").last, 0, 150)
    expect(button(page, "Undo the last edit")).to_be_visible()
    page.wait_for_timeout(500)
    squared, absolute, minimax = (abs(a - b) for a, b in zip(slopes(), before, strict=True))

    assert absolute < squared < minimax
    button(page, "Undo the last edit").click()
    expect(page.locator(".lr-table")).to_contain_text("26.08 (best)")
    expect(page.get_by_role("combobox", name="Dataset")).to_have_value("Steps and bonus")


@pytest.mark.parametrize(
    ("w", "b", "says"), [("3.06", "1.23", "Your code is right"), ("7.77", "1", "No common mistake")]
)
def test_check_my_code_follows_what_is_typed(visit, w, b, says):
    page = visit("/check")
    expect(page.get_by_text("The two gradients are swapped")).to_be_visible()
    expect(page.locator(".legend")).to_contain_text("your code")

    type_in(page, "The w you got", w)
    expect(page).to_have_url(re.compile(f"got_w={w}"))
    type_in(page, "The b you got", b)
    expect(page.get_by_text(says)).to_be_visible()


def test_a_long_pinned_run_shows_progress_and_gives_way(visit):
    page = visit("/compare?pin=squared~mse~1~1900000~0~0~1~adam~all~0~0")
    expect(page.get_by_text("Running…")).to_be_visible()

    page.get_by_text("Ways to find the line").click()
    expect(page.get_by_text("255 multiplications")).to_be_visible()
    expect(page.get_by_text("Unpin")).to_have_count(0)


def test_a_run_that_outlasts_one_answer_ends_in_its_table(visit):
    page = visit("/compare?pin=squared~mse~1~150000~0~0~1~adam~all~0~0")
    expect(page.get_by_role("progressbar", name="Running…")).to_be_visible()

    expect(page.locator(".lr-table")).to_contain_text("150,000", timeout=30_000)
    expect(page.get_by_role("progressbar")).to_have_count(0)


def test_the_last_of_several_quick_choices_is_shown_and_linked(visit):
    page = visit("/compare")
    switch = page.get_by_role("switch", name="Standardize")
    expect(switch).to_be_checked()
    for name in ("Degree", "Optimizers", "Batch sizes"):
        button(page, name).dispatch_event("click")
    expect(page.locator(".lr-table")).to_contain_text("batches of 4")
    switch.click()

    expect(page).to_have_url(re.compile("view=batches&scaled=0"))
    expect(page.locator(".lr-table")).to_contain_text("3e-05")
    expect(page.get_by_role("button", pressed=True)).to_have_text(["Batch sizes"])
    button(page, "Degree").click()
    expect(switch).to_be_hidden()


def test_a_refused_view_leaves_the_others_in_reach(visit):
    page = visit("/compare?degree=10&pin=absolute~mse~1~2000000~0~0~1~adam~all~0~0")
    expect(page.get_by_text("budget of work")).to_be_visible()
    expect(button(page, "Unpin #1")).to_be_visible()

    button(page, "Rates").click()
    expect(page.locator(".lr-table")).to_contain_text("Iterations needed")


def test_a_long_run_goes_on_while_menus_open_and_close(visit):
    page = visit("/compare?alpha=0.123&pin=squared~mse~1~1900000~0~0~1~adam~all~0~0")
    expect(button(page, "Unpin #1")).to_be_visible()
    bar, shares = page.get_by_role("progressbar", name="Running…"), []
    for pause in range(200, 500, 60):
        button(page, "Columns").click()
        expect(page.get_by_label("Target")).to_be_visible()
        page.wait_for_timeout(pause)
        page.keyboard.press("Escape")
        expect(page.get_by_label("Target")).to_be_hidden()
        shares.append(bar.evaluate("bar => bar.value"))

    assert shares == sorted(shares)
    expect(bar).not_to_have_js_property("value", shares[-1])
    expect(page).to_have_url(re.compile("alpha=0.123&"))


def test_a_hidden_line_does_not_carry_over_to_another_view(visit):
    page = visit("/compare")
    lines = page.locator(".lr-plotly").first.locator(".scatterlayer .trace")
    expect(lines).to_have_count(5)
    page.locator(".legendtoggle").first.click()
    expect(lines).to_have_count(4)

    button(page, "Optimizers").click()
    expect(page.locator(".lr-table")).to_contain_text("Adam")
    expect(lines).to_have_count(3)
