"""Seconds for each feature as the table grows: python -m benchmarks.scale [library] [browser]"""

import sys
import tempfile
import time
import tracemalloc
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.csv

import linreg
from tests.browser.gestures import button, type_in
from tests.serving import DESKTOP, ROOT, chromium, serve

# Rows and terms. A million rows by 200 is past the limit on cells.
SIZES = [
    (50, 1),
    (100_000, 1),
    (1_000_000, 1),
    (50, 20),
    (100_000, 20),
    (1_000_000, 20),
    (100_000, 200),
]


def table(rows, terms):
    random = np.random.default_rng(rows + terms)
    x = random.gamma(3, 10, (rows, terms)).round(1)
    y = (x @ random.normal(size=terms) + 20 * random.standard_t(8, rows)).round(1)
    return pd.DataFrame(x).add_prefix("x").assign(y=y)


def as_csv(frame):
    sink = pa.BufferOutputStream()
    pyarrow.csv.write_csv(pa.Table.from_pandas(frame), sink)
    return sink.getvalue().to_pybytes()


def timed(job):
    start = time.perf_counter()
    job()
    return time.perf_counter() - start


def peak_megabytes(job):
    tracemalloc.start()
    job()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def library(frame):
    x, y, raw = frame.drop(columns="y"), frame["y"], as_csv(frame)
    steps = {"alpha": 0.01, "iterations": 1_000, "standardize": True}
    jobs = {
        "Read CSV": lambda: linreg.read_table(raw),
        "Least squares with errors": lambda: linreg.fit(x, y).table,
        "Findings": lambda: linreg.fit(x, y).findings,
        "Fit and predict every row": lambda: linreg.fit(x, y).predict(x),
        "Least absolute": lambda: linreg.fit(x, y, loss="absolute"),
        "Minimax": lambda: linreg.fit(x, y, loss="minimax"),
        "Suggest and descend": lambda: linreg.descend(x, y, **linreg.suggest(x, y)).outcome,
        "1,000 batches of 8": lambda: linreg.descend(x, y, **steps, batch_size=8).outcome,
    }
    seconds = {name: np.median([timed(job) for _ in range(3)]) for name, job in jobs.items()}
    return seconds | {"Findings, peak MB": peak_megabytes(jobs["Findings"])}


def in_browser(browser, address, frame):
    terms = len(frame.columns) - 1
    page = browser.new_context(**DESKTOP).new_page()
    page.set_default_timeout(300_000)
    page.goto(f"{address}/?data=own&y={terms + 1}&x={','.join(map(str, range(1, terms + 1)))}")

    def until(act, selector):
        def job():
            act()
            page.locator(selector).first.wait_for(state="attached")
            page.wait_for_selector('[data-test-script-state="notRunning"]')

        return timed(job)

    def go(name, selector):
        return until(page.get_by_role("link", name=name).click, selector)

    def download(name):
        with page.expect_download() as saved:
            page.get_by_role("button", name=name).first.click()
        saved.value.path()

    page.wait_for_selector("input[type=file]", state="attached")
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "table.csv")).write_bytes(as_csv(frame))
        seconds = {
            "Upload to verdict": until(
                lambda: page.set_input_files("input[type=file]", path), "[data-outcome]"
            )
        }
    seconds |= {
        "Train, change a control": until(
            lambda: type_in(page, "Iterations", "77"), "text=Iteration 77 "
        ),
        "Train, this step": until(button(page, "This step").click, ".lr-step td"),
        "Download the script": timed(lambda: download("NumPy script")),
        "Data": go("Data", "[data-testid=stDataFrame]"),
        "Download the table": timed(lambda: download("Download")),
        "Compare": go("Compare", "text=Iterations needed"),
    }
    for view, shown in [
        ("Batch sizes", "td:text('batches of 4')"),
        ("Three criteria", "text=Largest error"),
        ("Degree", "text=Training error can"),
    ]:
        seconds[f"Compare, {view}"] = until(button(page, view).click, shown)
    seconds["Analyze"] = go("Analyze", "text=Normal Q-Q")
    page.get_by_role("button", name="Download").first.click()
    seconds["Download the report"] = timed(lambda: download("Report (HTML)"))
    page.keyboard.press("Escape")
    seconds["Predict"] = go("Predict", "text=Predicted y:")
    page.context.close()
    return seconds


def show(measure):
    measure(table(60, 2))  # Imports and caches are not what is being measured.
    results = {f"{rows:,} × {terms}": measure(table(rows, terms)) for rows, terms in SIZES}
    print(pd.DataFrame(results).to_string(float_format="{:.3f}".format), flush=True)


def main(parts):
    if "library" in parts:
        show(library)
    if "browser" in parts:
        flags = "--server.maxUploadSize=200"
        with chromium() as browser, serve(ROOT / "app.py", flags) as (address, _):
            show(lambda frame: in_browser(browser, address, frame))


if __name__ == "__main__":
    main(sys.argv[1:] or ["library", "browser"])
