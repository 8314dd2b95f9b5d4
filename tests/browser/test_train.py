"""The live view, driven as a person would."""

import re

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.gestures import (
    TUTORIAL,
    box,
    button,
    centre,
    drag,
    marks,
    ranges,
    type_in,
    verdict,
)
from tests.serving import PHONE

CHARTS = ("fit", "loss", "surface")


@pytest.fixture
def page(visit):
    page = visit(TUTORIAL)
    expect(verdict(page, "slow")).to_contain_text("bonus = 3.06 × steps + 1.23")
    return page


def test_a_first_visit_converges_and_fits_the_screen(visit):
    page = visit()
    expect(verdict(page, "converged")).to_contain_text("2.84 × steps + 15.09")

    for part in [*(page.locator(f'[data-chart="{c}"]') for c in CHARTS), button(page, "Play")]:
        expect(part).to_be_in_viewport(ratio=1)
    button(page, "The tutorial's run").click()
    expect(verdict(page, "slow")).to_contain_text("3.06 × steps + 1.23")
    expect(page.get_by_text("2.40x + 36.96")).to_be_in_viewport(ratio=1)


def test_the_charts_follow_a_slider_before_it_is_released(page):
    before = marks(page)
    slider = page.get_by_label("α slider").bounding_box()
    page.mouse.move(slider["x"] + slider["width"] * 0.5, slider["y"] + 10)
    page.mouse.down()
    page.mouse.move(slider["x"] + slider["width"] * 0.95, slider["y"] + 10, steps=8)

    expect(verdict(page, "diverging")).to_be_visible()
    assert all(now != then for now, then in zip(marks(page), before, strict=True))
    assert not re.search("NaN|Infinity", page.locator(".lr-player").inner_html())


def test_typed_values_apply_on_enter_or_blur_and_bad_ones_are_named(page):
    type_in(page, "Learning rate", "2e-8")
    expect(page).to_have_url(re.compile("alpha=2e-8&"))
    box(page, "Initial b").fill("-7.5")
    box(page, "Initial b").blur()
    expect(page).to_have_url(re.compile("b=-7.5&"))

    type_in(page, "Learning rate", "-1")
    expect(page.locator(".lr-refusal")).to_contain_text("above 0")
    expect(box(page, "Learning rate")).to_have_value("-1")
    assert "alpha=2e-8&" in page.url


def test_playback_moves_all_three_charts_without_the_server(visit):
    page, sent = visit(), []
    page.on("websocket", lambda socket: socket.on("framesent", lambda frame: sent.append(frame)))
    page.reload()
    expect(verdict(page, "converged")).to_be_visible()
    finished, axes, count = marks(page), [ranges(page, c) for c in CHARTS], len(sent)

    button(page, "Play").click()
    expect(page.locator(".lr-readout")).to_contain_text(re.compile(r"Iteration [2-9] "))
    button(page, "Pause").click()

    assert all(now != then for now, then in zip(marks(page), finished, strict=True))
    assert [ranges(page, chart) for chart in CHARTS] == axes
    assert len(sent) == count > 0


def test_stepping_shows_the_arithmetic(page):
    button(page, "This step").click()
    expect(page.locator(".lr-step")).to_contain_text("w ← 2 − 0.0001 × (−2845.58) = 2.284558")
    button(page, "Step").click()
    expect(page.locator(".lr-step")).to_contain_text("= 1293.493")
    expect(page.locator(".lr-readout")).to_contain_text("Iteration 1 · w 2.2846")
    button(page, "Back").click()
    expect(page.locator(".lr-readout")).to_contain_text("Iteration 0 · w 2 ·")


@pytest.mark.parametrize("remedy", ["Standardize", "Run to the end"])
def test_a_remedy_is_one_click(page, remedy):
    button(page, remedy).click()

    expect(verdict(page, "converged")).to_be_visible()


def test_a_click_on_the_contours_sets_the_start(page):
    (left, right), (low, high) = before = ranges(page, "surface")
    area = page.locator('[data-chart="surface"] .lr-overlay').bounding_box()
    page.mouse.click(area["x"] + 0.75 * area["width"], area["y"] + 0.25 * area["height"])

    expect(box(page, "Initial w")).not_to_have_value("2")
    start = [float(box(page, f"Initial {name}").input_value()) for name in "wb"]
    assert start == pytest.approx([left + 0.75 * (right - left), high - (high - low) / 4], rel=0.03)
    assert ranges(page, "surface") == before


def test_the_starting_line_follows_its_handles_and_the_keyboard(page):
    handle = page.locator('[data-chart="fit"] .lr-handle').last
    drag(page, handle, 0, -50)
    expect(box(page, "Initial w")).to_have_value(re.compile(r"^3\.\d+$"))
    steeper = box(page, "Initial w").input_value()

    handle.press("ArrowDown")
    expect(box(page, "Initial w")).not_to_have_value(steeper)
    assert float(box(page, "Initial w").input_value()) < float(steeper)


def test_fitting_by_hand_hides_the_best_line_until_asked(page):
    button(page, "Fit by hand").click()
    expect(page.locator(".lr-verdict")).to_contain_text("Your loss is 1,995.3")
    expect(page.locator('[data-chart="fit"]')).not_to_contain_text("exact fit")
    button(page, "Show the best line").click()
    expect(page.locator(".lr-verdict")).to_contain_text("449.78")

    button(page, "Let descent continue").click()
    expect(button(page, "Pause")).to_be_visible()


@pytest.mark.parametrize("chart", CHARTS)
def test_zoom_survives_a_change(page, chart):
    whole = ranges(page, chart)
    drag(page, page.locator(f'[data-chart="{chart}"] .nsewdrag'), 60, -60)
    page.wait_for_timeout(400)
    zoomed = ranges(page, chart)
    type_in(page, "Iterations", "900")
    expect(page.locator(".lr-readout")).to_contain_text("Iteration 900")

    assert whole != zoomed == ranges(page, chart)


def test_a_saved_image_has_the_line(page):
    page.locator('[data-chart="fit"]').hover()
    with page.expect_download() as saved:
        page.locator('[data-chart="fit"]').get_by_label("Save as an image").click()
    pixels = np.asarray(Image.open(saved.value.path()).convert("RGB"), int)

    orange = (np.abs(pixels - [0xE0, 0x6C, 0x1A]).sum(axis=2) < 30).any(axis=0)
    assert orange.mean() > 0.7


def test_the_bowl_opens_in_3d(page):
    button(page, "3D bowl").click()

    expect(page.locator('[data-chart="surface"] canvas').first).to_be_visible()


def test_an_upload_opens_converged_and_a_bad_one_changes_nothing(page):
    def upload(name, contents):
        file = {"name": name, "mimeType": "text/csv", "buffer": contents}
        page.locator("input[type=file]").set_input_files(file)

    upload("houses.csv", b"area;price\n50,5;1060\n80;1650\n120,5;2460\n")
    expect(verdict(page, "converged")).to_contain_text("price = 20 × area + 50")
    upload("empty.csv", b"")
    expect(page.get_by_text("empty.csv was not opened")).to_be_visible()
    expect(verdict(page, "converged")).to_contain_text("price = 20 × area + 50")


def test_a_long_run_shows_progress_and_stops_when_a_control_changes(visit):
    page = visit("/?optimizer=adam&iterations=1500000&alpha=1")
    expect(page.get_by_role("progressbar", name="Running…")).to_be_visible()

    type_in(page, "Iterations", "7")
    expect(page.locator(".lr-readout")).to_contain_text("Iteration 7 ")
    type_in(page, "Iterations", "9000000")
    expect(page.locator(".lr-verdict")).to_contain_text("budget of work")


def test_dates_line_up_with_their_points_in_any_time_zone(visit):
    page = visit(timezone_id="Asia/Shanghai")
    rows = "".join(f"2024-03-01 {hour:02}:00,{hour}\n" for hour in range(6))
    file = {"name": "hours.csv", "mimeType": "text/csv", "buffer": f"time,level\n{rows}".encode()}
    page.locator("input[type=file]").set_input_files(file)
    expect(verdict(page, "converged")).to_contain_text("level = 24")

    chart = page.locator('[data-chart="fit"]')
    expect(chart.locator(".xtick").first).to_contain_text("00:00")
    line, dots = chart.locator(".lr-overlay path").last, chart.locator(".points").first
    assert centre(line) == pytest.approx(centre(dots), abs=3)


def test_a_phone_shows_the_line_and_the_rate_and_takes_touch(visit):
    page = visit(**PHONE)
    for part in (page.locator('[data-chart="fit"]'), box(page, "Learning rate")):
        expect(part).to_be_in_viewport(ratio=1)

    x, y = centre(page.locator('[data-chart="fit"] .lr-handle').last)
    touch = page.context.new_cdp_session(page)
    for kind, lift in [("touchStart", 0), ("touchMove", 30), ("touchMove", 60), ("touchMove", 90)]:
        touch.send(
            "Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y - lift}]}
        )
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    expect(box(page, "Initial w")).to_have_value(re.compile(r"^[23]\."))
