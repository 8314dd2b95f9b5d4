import numpy as np
import pytest
from playwright.sync_api import expect

import linreg
from tests.browser.gestures import centre
from tests.serving import PHONE

TUTORIAL_LINE = "bonus = 2.84 × steps + 15.09"


def open_data(visit, query="", **options):
    page = visit(f"/data{query}", **options)
    expect(page.locator(".lr-handle").first).to_be_visible()
    return page


def point(page, row):
    return page.locator(f'.lr-handle[aria-label^="Row {row}:"]')


def ranges(page):
    return page.locator(".lr-plotly").evaluate("c => [c.layout.xaxis.range, c.layout.yaxis.range]")


def equation(page):
    return page.locator(".st-key-exact-line")


def counts(page):
    return page.get_by_role("heading", name="Rows:")


def press(page, name):
    page.get_by_role("button", name=name).click()


def downloaded(page):
    with page.expect_download() as download:
        press(page, "Download")
    return linreg.read_table(download.value.path()).frame


def cell(page, column, row):
    """Click a cell of the grid, which is drawn on a canvas."""
    canvas = page.get_by_test_id("data-grid-canvas")
    expect(canvas).to_be_visible()
    box = canvas.bounding_box()
    across = {"use": 0.25, "last": 0.92}[column] * box["width"]
    page.mouse.click(box["x"] + across, box["y"] + 35 + 28 * (row - 0.5), delay=50)


def type_in_cell(page, text):
    page.keyboard.press("Enter")
    page.locator("#portal input, #portal textarea").fill(text)
    page.keyboard.press("Enter", delay=50)


def test_the_line_follows_a_drag_on_still_axes_and_one_undo_takes_it_back(visit):
    page = open_data(visit)
    before, (x, y) = ranges(page), centre(point(page, 11))

    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + 25, y + 150, steps=8)
    expect(equation(page)).not_to_contain_text(TUTORIAL_LINE)
    page.mouse.move(x + 25, y + 200, steps=8)
    page.mouse.up()

    expect(page.get_by_role("button", name="Undo")).to_be_enabled()
    assert centre(point(page, 11)) == pytest.approx((x + 25, y + 200), abs=1.5)
    assert ranges(page) == before
    table = downloaded(page)
    slope = np.polyfit(table["steps"], table["bonus"], 1)[0]
    expect(equation(page)).to_contain_text(f"bonus = {slope:.2f} × steps")
    press(page, "Undo")
    expect(equation(page)).to_contain_text(TUTORIAL_LINE)
    expect(point(page, 11)).to_have_attribute("aria-label", "Row 11: 98, 254")


def test_quick_clicks_each_add_a_point_and_a_double_click_removes_one(visit):
    page = open_data(visit)
    area = page.locator(".lr-overlay").bounding_box()

    for step in range(4):
        page.mouse.click(area["x"] + 30 + 30 * step, area["y"] + 30)
    expect(counts(page)).to_have_text("Rows: 50 read, 4 added, 54 used, 0 left out")
    point(page, 11).dblclick()

    expect(counts(page)).to_have_text("Rows: 50 read, 4 added, 53 used, 1 left out")


def test_a_removed_point_stays_removed_after_a_reload(visit):
    page = open_data(visit)

    point(page, 11).dblclick()
    page.wait_for_url("**exclude=11*")
    page.reload()

    expect(counts(page)).to_have_text("Rows: 50 read, 49 used, 1 left out")


def test_the_keyboard_moves_adds_and_removes_points(visit):
    page = open_data(visit, "?data=anscombe-1")
    expect(page.locator('.lr-handle[tabindex="0"]')).to_have_count(1)
    page.locator('.lr-handle[tabindex="0"]').focus()

    page.keyboard.press("PageDown")
    page.keyboard.press("Shift+ArrowUp")
    expect(page.get_by_role("button", name="Undo")).to_be_enabled()
    moved = downloaded(page).iloc[10]
    assert moved.iloc[0] == 5
    assert moved.iloc[1] > 6
    point(page, 11).focus()
    page.keyboard.press("Enter")
    expect(counts(page)).to_contain_text("1 added, 12 used")
    expect(point(page, 12)).to_be_visible()
    page.keyboard.press("Delete")

    expect(counts(page)).to_contain_text("11 used, 1 left out")
    expect(point(page, 12)).to_be_focused()


def test_a_click_on_a_date_axis_adds_a_whole_day_under_the_pointer(visit):
    page = open_data(visit, "?data=co2", timezone_id="Asia/Shanghai")

    page.mouse.click(centre(point(page, 100))[0], centre(point(page, 521))[1])

    expect(counts(page)).to_contain_text("1 added")
    dates = downloaded(page)["date"]
    assert dates[521] == dates[521].normalize()
    assert abs((dates[521] - dates[99]).days) < 60


def test_a_finger_drags_a_point_and_the_page_fits_the_phone(visit):
    page = open_data(visit, **PHONE)
    (x, y), touch = centre(point(page, 11)), page.context.new_cdp_session(page)

    for kind, down in [("Start", 0), ("Move", 40), ("Move", 80), ("Move", 120), ("End", None)]:
        fingers = [] if down is None else [{"x": x, "y": y + down}]
        touch.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": fingers})

    expect(page.get_by_role("button", name="Undo")).to_be_enabled()
    assert centre(point(page, 11)) == pytest.approx((x, y + 120), abs=1.5)
    assert page.get_by_test_id("stMain").evaluate("main => main.scrollWidth") <= 390


def test_cells_are_typed_one_after_another_and_undo_restores_them(visit):
    page = open_data(visit)

    cell(page, "last", 1)
    type_in_cell(page, "120.5")
    expect(point(page, 1)).to_have_attribute("aria-label", "Row 1: 34, 120.50")
    type_in_cell(page, "200")
    expect(point(page, 2)).to_have_attribute("aria-label", "Row 2: 82, 200")
    expect(page.get_by_test_id("glide-cell-3-1")).to_have_text("200")
    press(page, "Undo")
    expect(point(page, 2)).to_have_attribute("aria-label", "Row 2: 82, 248")
    expect(page.get_by_test_id("glide-cell-3-1")).to_have_text("248")
    cell(page, "use", 3)

    expect(counts(page)).to_have_text("Rows: 50 read, 49 used, 1 left out")
    assert downloaded(page)["bonus"].tolist()[:3] == [120.5, 248, 60]


def test_typing_in_a_blank_row_adds_it(visit):
    page = open_data(visit)

    press(page, "Add rows")
    expect(page.get_by_test_id("glide-cell-0-0")).to_have_text("47")
    cell(page, "last", 5)
    type_in_cell(page, "7")

    expect(counts(page)).to_have_text("Rows: 50 read, 1 added, 50 used, 1 left out")
    expect(page.get_by_text("Left out for a missing value in steps: 1 (row 51).")).to_be_visible()


@pytest.mark.parametrize(
    ("time", "typed"), [("", "2023-05-06"), (" 08:30", "2023-05-06T17:45")], ids=["day", "time"]
)
def test_a_typed_date_and_a_new_level_are_downloaded_as_typed_in_any_time_zone(visit, time, typed):
    page = open_data(visit, timezone_id="Asia/Shanghai")
    rows = "".join(f"2024-01-0{day}{time},{'ab'[day % 2]},{day**2}\n" for day in range(1, 8))
    upload = {"name": "t.csv", "mimeType": "text/csv", "buffer": f"when,kind,y\n{rows}".encode()}
    page.set_input_files("input[type=file]", upload)
    expect(page.get_by_test_id("glide-cell-4-0")).to_have_text("b")

    page.get_by_test_id("data-grid-canvas").scroll_into_view_if_needed()
    cell(page, "last", 1)
    page.keyboard.press("ArrowLeft", delay=50)
    type_in_cell(page, "=1+1")
    expect(page.get_by_role("button", name="Undo")).to_be_enabled()
    page.keyboard.press("ArrowLeft", delay=50)
    type_in_cell(page, typed)
    expect(page.get_by_text("days from 2023-05-06")).to_be_visible()
    page.wait_for_selector("[data-test-script-state=notRunning]")

    table = downloaded(page)
    assert table["kind"][0] == "'=1+1"
    assert table["when"][1] == np.datetime64(typed)


def test_pasted_lists_are_fitted_and_the_box_closes(visit):
    page = open_data(visit)

    press(page, "Paste")
    page.get_by_label("Cells from a spreadsheet").fill("x = [1, 2, 3]\ny = [3, 5, 7]")
    press(page, "Use this table")

    expect(equation(page)).to_contain_text("y = 2 × x + 1")
    expect(page.get_by_label("Cells from a spreadsheet")).to_be_hidden()
