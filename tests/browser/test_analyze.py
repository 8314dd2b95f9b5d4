from playwright.sync_api import expect

from tests.pages.tables import AWKWARD, houses, own
from tests.serving import PHONE


def upload(page, name, raw):
    file = {"name": name, "mimeType": "text/csv", "buffer": raw}
    page.locator("input[type=file]").first.set_input_files(file)


def downloaded(page, label, folder):
    with page.expect_download() as download:
        page.get_by_role("button", name=label).click()
    download.value.save_as(path := folder / download.value.suggested_filename)
    return path


def test_a_finding_is_acted_on_by_touch(visit):
    page = visit("/analyze?data=anscombe-3", **PHONE)
    expect(page.locator(".js-plotly-plot")).to_have_count(4)
    assert page.get_by_test_id("stMain").evaluate("main => main.scrollWidth <= main.clientWidth")

    page.get_by_role("button", name="Refit without row 3").tap()

    expect(page.get_by_role("heading", name="y = 0.345 × x + 4.01")).to_be_visible()
    page.wait_for_url("**exclude=3**")


def test_the_report_draws_its_charts_offline_and_names_stay_text(visit, browser, tmp_path):
    page = visit(f"/analyze?{own(4, 1, 2, 3)}")
    upload(page, *houses(names=AWKWARD))
    expect(page.locator(".js-plotly-plot .ytick", has_text="<b>面积</b>")).to_be_visible()
    page.get_by_role("button", name="Download").first.click()
    address = downloaded(page, "Report (HTML)", tmp_path).as_uri()

    with browser.new_context(offline=True) as offline:
        report, asked = offline.new_page(), []
        report.on("request", lambda request: asked.append(request.url))
        report.goto(address)

        expect(report.locator("img[src^='data:image/svg']")).to_have_count(5)
        expect(report.get_by_role("rowheader", name=AWKWARD[0])).to_be_visible()
        assert [url for url in asked if not url.startswith(("data:", "blob:"))] == [address]


def test_typed_and_pasted_rows_are_predicted_and_downloaded(visit, tmp_path):
    page = visit("/predict")

    page.get_by_role("spinbutton", name="steps").fill("60")
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="Predicted bonus: 185.31")).to_be_visible()
    page.get_by_role("textbox", name="Paste or upload").fill("60\n10")
    page.get_by_role("button", name="Predict these rows").click()

    lines = downloaded(page, "Predictions (CSV)", tmp_path).read_text("utf-8-sig").splitlines()
    assert [line[:10] for line in lines[1:]] == ["1,60,185.3", "2,10,43.46"]
