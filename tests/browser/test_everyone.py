"""Every page on a phone, in the dark, with a screen reader, and with hostile names."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.gestures import TUTORIAL, button
from tests.conftest import ROOT, need
from tests.serving import PHONE

AXE = ROOT / ".ci" / "node_modules" / "axe-core" / "axe.min.js"
PAGES = ["Train", "Data", "Compare", "Analyze", "Predict", "Check my code"]
PATHS = ["", "data", "compare", "compare?view=criteria", "analyze", "predict", "check"]
OURS = (
    ".lr-player, .lr-board, .lr-plot, .lr-table, "
    "[data-testid=stHtml], [data-testid=stCaptionContainer]"
)


def settled(page):
    expect(page.locator(".lr-plotly .main-svg").first).to_be_visible()
    expect(page.get_by_test_id("stApp")).to_have_attribute("data-test-script-state", "notRunning")
    expect(page.locator('[data-stale="true"]')).to_have_count(0)
    page.wait_for_timeout(400)
    return page


@pytest.mark.parametrize("theme", ["light", "dark"])
@pytest.mark.parametrize("path", [TUTORIAL[1:], *PATHS[1:]])
def test_axe_finds_no_serious_fault_in_our_markup(visit, path, theme):
    need(AXE.exists(), "needs axe-core: npm --prefix .ci ci")
    page = settled(visit(f"/{path}", color_scheme=theme))
    if path.startswith("?"):
        page.get_by_role("button", name="More options").click()
        button(page, "This step").click()
        expect(page.locator(".lr-step")).to_be_visible()
    page.evaluate(AXE.read_text(encoding="utf-8"))
    found = page.evaluate("(ours) => axe.run(ours)", OURS)

    serious = [fault for fault in found["violations"] if fault["impact"] in ("serious", "critical")]
    assert found["passes"]
    assert [(fault["id"], fault["nodes"][0]["html"]) for fault in serious] == []
    assert all(page.locator(".lr-plot > .lr-unseen").all_text_contents())


@pytest.mark.parametrize("path", PATHS)
def test_nothing_sticks_out_of_a_phone(visit, path):
    page = settled(visit(f"/{path}", color_scheme="dark", **PHONE))

    assert page.get_by_test_id("stMain").evaluate("main => main.scrollWidth") <= 390


def test_playback_does_not_glide_when_motion_is_reduced(visit):
    page = settled(visit("/?iterations=3", reduced_motion="reduce"))
    places = page.evaluate(
        """() => new Promise((done) => {
          const [play, seen] = [document.querySelector(".lr-play"), new Set()];
          const look = () => {
            seen.add(document.querySelector('[data-chart="loss"] .lr-overlay path').outerHTML);
            play.textContent === "Play" ? done(seen.size) : requestAnimationFrame(look);
          };
          play.click();
          look();
        })"""
    )

    assert 2 <= places <= 4


@pytest.mark.parametrize("features", [1, 2])
def test_names_stay_text_on_every_page(visit, address, features):
    bait = f"{address}/bait"
    target = f"![a]({bait}) $x^2$ :red[r] :smile:"
    names = [f"<img src={bait}><a href='{bait}'>l</a> **b**", f"www.a.invalid `c` {bait}"]
    levels = [f"[k]({bait})", f"<span style='fill:url({bait})'>s</span>"]
    rows = [[*[n * n % 17, levels[n % 2]][:features], 3 * n + 90 * (n == 7)] for n in range(24)]
    lines = [",".join(map(json.dumps, row)) for row in [[*names[:features], target], *rows]]
    page, fetched = settled(visit()), []
    page.on("request", lambda sent: "bait" in sent.url and fetched.append(sent.url))
    file = {
        "name": "![f](bait) *f*.csv",
        "mimeType": "text/csv",
        "buffer": "\n".join(lines).encode(),
    }
    page.locator("input[type=file]").set_input_files(file)
    expect(page.locator(".lr-verdict")).to_contain_text(target)

    for name in PAGES[:-1] if features > 1 else PAGES:
        page.get_by_role("link", name=name).click()
        expect(page).to_have_title(f"{name} · Linreg Lab")
        main = settled(page).get_by_test_id("stMain")

        assert target in main.text_content().replace("\u2060", ""), name
        # The normal equations on Analyze are ours, and are the only displayed formulas.
        assert main.locator("a, img, .katex:not(.katex-display > *)").count() == 0, name
    assert fetched == []


def test_compare_shows_its_first_chart_on_a_phone(visit):
    page = settled(visit("/compare", **PHONE))

    expect(page.locator(".lr-plot").first).to_be_in_viewport(ratio=1)
