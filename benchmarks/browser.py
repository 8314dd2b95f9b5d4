"""The app in Chromium, against the same job written the usual way: python -m benchmarks.browser"""

import statistics
import time

import numpy as np
import pandas as pd

from benchmarks.timing import report
from tests.browser.gestures import TUTORIAL, button
from tests.serving import DESKTOP, ROOT, chromium, serve

PLAIN = ROOT.parent / "shared" / "plain_app.py"
OUR_CHARTS = [
    '[data-chart="fit"] .lr-overlay path',
    '[data-chart="loss"] .js-line',
    '[data-chart="surface"] .lr-overlay path',
]
PLAIN_CHARTS = [f".st-key-chart-{name} .js-line" for name in ("fit", "loss", "surface")]
COMPARED = [".lr-plotly .js-line"]
VIEWS = [
    "Sweep of α",
    "Raw or standardized",
    "Optimizers",
    "Batch sizes",
    "Three criteria",
    "Ways to find the line",
    "Pinned runs",
    "Degree",
    "Rates",
]
PINS = "&pin=squared~half-mse~0.0001~500~2~1~0&pin=squared~half-mse~0.1~100~2~1~1"
ROUNDS = 25

# Resolves to the seconds from the next event to the frame that shows new lines in every chart.
WATCH = """([charts, event]) => {
  const lines = (chart) =>
    [...document.querySelectorAll(chart)].map((path) => path.getAttribute("d")).join("");
  const before = charts.map(lines);
  window.repainted = new Promise((done, fail) => addEventListener(event, ({ timeStamp }) => {
    setTimeout(() => fail(new Error("The charts did not change.")), 30000);
    const painted = () => done((performance.now() - timeStamp) / 1000);
    const look = () => charts.every((chart, at) => !["", before[at]].includes(lines(chart)))
      ? setTimeout(painted) : requestAnimationFrame(look);
    requestAnimationFrame(look);
  }, { once: true, capture: true }));
}"""
COUNT_FRAMES = """() => new Promise((done) => {
  const start = performance.now();
  let frames = 0;
  const tick = (now) =>
    now - start < 4000 ? requestAnimationFrame(tick, frames++) : done(frames / 4);
  requestAnimationFrame(tick);
})"""


def opened(browser, address, charts):
    page = browser.new_context(**DESKTOP).new_page()
    page.goto(address)
    # This looks at each frame, where `wait_for_selector` slows to twice a second.
    page.wait_for_function("charts => charts.every((c) => document.querySelector(c))", arg=charts)
    return page


def repaint(page, charts, event, act):
    page.wait_for_timeout(300)
    page.evaluate(WATCH, [charts, event])
    act()
    return page.evaluate("window.repainted")


def change_rate(page, charts, alpha):
    box = page.get_by_label("Learning rate", exact=True)
    box.fill(f"{alpha:.3g}")
    return repaint(page, charts, "keydown", lambda: box.press("Enter"))


def change_rates(*pages):
    """Return each page's median seconds. The pages take turns."""
    rates = np.random.default_rng(0).uniform(1e-5, 3e-4, ROUNDS)
    seconds = [[change_rate(*page, alpha) for page in pages] for alpha in rates]
    return np.median(seconds, axis=0)


def with_a_million_rows(browser, address):
    random = np.random.default_rng(0)
    steps = random.uniform(0, 100, 1_000_000).round(2)
    table = pd.DataFrame(
        {"x": steps, "y": (3 * steps + random.normal(15, 30, len(steps))).round(2)}
    )
    page = opened(browser, address + TUTORIAL.replace("step-bonus", "own"), ["input[type=file]"])
    file = {"name": "big.csv", "mimeType": "text/csv", "buffer": table.to_csv(index=False).encode()}
    page.locator("input[type=file]").set_input_files(file)
    page.wait_for_selector("text=of 1,000,000 rows")
    return page


def playback(page):
    sent = []
    page.on("websocket", lambda socket: socket.on("framesent", lambda frame: sent.append(frame)))
    page.reload()
    button(page, "Play").wait_for()
    page.wait_for_timeout(1_000)
    before = len(sent)
    button(page, "Play").click()
    rate = page.evaluate(COUNT_FRAMES)
    print(f"Playback: {rate:.0f} frames a second (target 55), {len(sent) - before} messages")


def compare_views(page, on_train):
    """Time a click on each view, taking turns with a control change on Train."""
    seconds, turns = {name: [] for name in ["Train", *VIEWS]}, VIEWS * 9
    rates = np.random.default_rng(1).permutation(np.linspace(1e-5, 3e-4, len(turns)))
    for name, alpha in zip(turns, rates, strict=True):
        seconds["Train"].append(change_rate(*on_train, alpha))
        # As on Train, the hand is in place before the clock starts.
        button(page, name).hover()
        page.mouse.down()
        seconds[name].append(repaint(page, COMPARED, "click", page.mouse.up))
    train = statistics.median(seconds.pop("Train"))
    for name, taken in seconds.items():
        report(f"Compare, {name}, against twice Train", statistics.median(taken), 2 * train, 1)


def start_up(browser, script, charts):
    start = time.perf_counter()
    with serve(script) as (address, _):
        page = opened(browser, address, charts)
        seconds = time.perf_counter() - start
        page.context.close()
    return seconds


def main():
    with chromium() as browser:
        with serve() as (address, _), serve(PLAIN) as (plain_address, _):
            ours = opened(browser, address + TUTORIAL, OUR_CHARTS), OUR_CHARTS
            plain = opened(browser, plain_address, PLAIN_CHARTS), PLAIN_CHARTS
            large = with_a_million_rows(browser, address), OUR_CHARTS
            train, usual, million = change_rates(ours, plain, large)
            report("Control change to three charts", train, usual, 4)
            report("The same on a million rows, against twice 50 rows", million, 2 * train, 1)
            compare = opened(browser, f"{address}/compare{TUTORIAL[1:]}{PINS}", COMPARED)
            compare_views(compare, ours)
            playback(ours[0])
        apps = (ROOT / "app.py", OUR_CHARTS), (PLAIN, PLAIN_CHARTS)
        seconds = [[start_up(browser, *app) for app in apps] for _ in range(ROUNDS)]
        report("Start-up to the first charts", *np.median(seconds, axis=0), 1)


if __name__ == "__main__":
    main()
