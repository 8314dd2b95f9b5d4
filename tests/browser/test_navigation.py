"""Links, reloads, Back, language and sharing."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.gestures import TUTORIAL, box, button, type_in, verdict
from tests.serving import serve


@pytest.mark.parametrize("path", ["data", "compare", "analyze", "predict", "check"])
def test_a_direct_link_works_on_a_fresh_server(visit, path):
    with serve() as (fresh, _):
        page = visit(f"/{path}?data=engel", at=fresh)

        expect(page.locator(".lr-plotly .main-svg").first).to_be_visible()
        expect(page.get_by_role("link", name="Check my code")).to_be_visible()
        expect(page.get_by_role("combobox", name="Dataset")).to_have_value(re.compile("Engel"))
        expect(page.get_by_text("Page not found")).to_have_count(0)


def test_a_reload_and_back_keep_the_settings(visit):
    page = visit("/?data=engel")
    for count in ("11", "12", "13"):
        type_in(page, "Iterations", count)
        expect(page).to_have_url(re.compile(f"iterations={count}&"))
    page.get_by_role("link", name="Compare").click()
    expect(page).to_have_url(re.compile(r"/compare\?.*data=engel.*iterations=13&"))
    page.reload()
    expect(page.locator(".lr-table")).to_contain_text("food")

    page.go_back()
    expect(box(page, "Iterations")).to_have_value("13")
    page.get_by_role("link", name="Compare").click()
    expect(page.locator(".lr-table")).to_be_visible()
    page.go_back()
    expect(box(page, "Iterations")).to_have_value("13")


def test_settings_outlive_a_restart_of_the_server(visit):
    with serve() as (address, _):
        page = visit("/?data=engel", at=address)
        type_in(page, "Iterations", "13")
        expect(page).to_have_url(re.compile("iterations=13&"))
    with serve(port=int(address.rpartition(":")[2])):
        expect(page.get_by_test_id("stApp")).to_have_attribute(
            "data-test-connection-state", "CONNECTED"
        )
        page.wait_for_timeout(2_000)
        type_in(page, "Initial b", "5")
        expect(page).to_have_url(re.compile("data=engel.*iterations=13&w=0&b=5"))


def shared_link(page):
    return page.get_by_test_id("stPopoverBody").get_by_test_id("stCode")


def test_a_shared_lesson_has_the_same_numbers_and_hides_controls(visit, address):
    page = visit(TUTORIAL)
    type_in(page, "Iterations", "20000")
    expect(verdict(page, "slow")).to_contain_text("2.96 × steps + 7.35")
    page.get_by_role("button", name="Share").click()
    page.get_by_test_id("stPopoverBody").get_by_text("Initial w").click()
    expect(shared_link(page)).to_contain_text("hide=w")
    expect(page.get_by_alt_text("QR code")).to_be_visible()

    pupil = visit(shared_link(page).inner_text().removeprefix(address))
    expect(verdict(pupil, "slow")).to_contain_text("2.96 × steps + 7.35")
    expect(box(pupil, "Initial w")).to_be_hidden()
    expect(box(page, "Initial w")).to_be_visible()


def test_an_upload_goes_into_a_link_only_when_asked(visit, address):
    file = {"name": "mine.csv", "mimeType": "text/csv", "buffer": b"dose,effect\n1,3\n2,5\n4,9\n"}
    page = visit()
    page.locator("input[type=file]").set_input_files(file)
    expect(verdict(page, "converged")).to_contain_text("effect =")
    type_in(page, "Iterations", "321")
    expect(page).to_have_url(re.compile("iterations=321"))

    other = visit(page.url.removeprefix(address))
    expect(other.get_by_text("Upload that file")).to_be_visible()
    expect(other.locator(".lr-plotly")).to_have_count(0)
    other.locator("input[type=file]").set_input_files(file)
    expect(box(other, "Iterations")).to_have_value("321")

    page.get_by_role("button", name="Share").click()
    page.get_by_text("Put the chosen columns").click()
    expect(shared_link(page)).to_contain_text("table=")
    third = visit(shared_link(page).inner_text().removeprefix(address))
    expect(verdict(third, "converged")).to_contain_text("effect = 2")
    third.reload()
    expect(verdict(third, "converged")).to_contain_text("effect = 2")


def test_the_language_follows_the_browser_and_switching_loses_nothing(visit):
    page = visit(TUTORIAL, locale="zh-CN")
    expect(verdict(page, "slow")).to_contain_text("奖金 = 3.06 × 步数 + 1.23")
    type_in(page, "迭代次数", "20000")
    expect(verdict(page, "slow")).to_contain_text("7.35")

    button(page, "English").click()
    expect(verdict(page, "slow")).to_contain_text("bonus = 2.96 × steps + 7.35")
    expect(box(page, "Learning rate")).to_have_value("0.0001")
