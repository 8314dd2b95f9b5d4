import csv
import io
import runpy
import zipfile
from itertools import product

import numpy as np
import pandas as pd
import pytest

import linreg
from pages.ui import dataset
from pages.ui.dataset import Edit, Model
from pages.ui.exports import csv_bytes, script, sheets
from pages.ui.exports.report import report
from pages.ui.text import speaking
from pages.ui.workspace import Workspace
from tests.pages.tables import AWKWARD, houses


@pytest.fixture(autouse=True)
def english():
    with speaking("en"):
        yield


def cells(raw):
    return list(csv.reader(io.StringIO(raw.decode("utf-8-sig"), newline="")))


def sample(rows=30):
    frame = linreg.read_table(houses(rows)[1]).frame
    x = frame.iloc[:, :3].set_axis(['a"\nimport os #', "=1+1", "<b>面积</b> {{x}} '''\\"], axis=1)
    return x, frame["price"].rename("intercept")


def assert_script_repeats(run, folder, capsys):
    raw = script.download(run.problem, run.settings)
    if script.holds_data(run.design):
        (folder / "descent.py").write_bytes(raw)
    else:
        zipfile.ZipFile(io.BytesIO(raw)).extractall(folder)

    found = runpy.run_path(str(folder / "descent.py"))

    assert found["names"] == list(run.design.names)
    np.testing.assert_allclose(found["theta"], run.coefficients, rtol=1e-7, atol=1e-12)
    printed = capsys.readouterr().out.splitlines()
    losses = [line.split() for line in printed if line.startswith("iteration ")]
    assert len(losses) > 10
    for _, at, _, loss in losses:
        assert float(loss) == pytest.approx(run.losses[int(at[:-1])], rel=1e-7)
    [exact] = [line.split()[-2] for line in printed if line.startswith("loss: ")]
    assert float(exact) == pytest.approx(run.best_loss, rel=1e-6)


@pytest.mark.parametrize(
    ("optimizer", "batch_size", "loss", "standardize"),
    list(
        product(
            ["plain", "momentum", "adam"],
            [None, 1, 7],
            ["squared", "absolute", "minimax"],
            [False, True],
        )
    ),
)
def test_the_script_repeats_every_kind_of_run(
    optimizer, batch_size, loss, standardize, tmp_path, capsys
):
    options = {"optimizer": optimizer, "batch_size": batch_size, "loss": loss, "seed": 5}
    alpha = 0.01 if standardize else 1e-6

    run = linreg.descend(
        *sample(), alpha=alpha, iterations=45, w=0.5, b=2, standardize=standardize, **options
    )

    assert_script_repeats(run, tmp_path, capsys)


@pytest.mark.parametrize("standardize", [False, True])
@pytest.mark.parametrize(
    "options",
    [
        {"convention": "mse"},
        {"decay": 0.05},
        {"degree": 2, "w": (1, 0.01, 2, 3, 0.1, 0.001)},
        {"intercept": False, "degree": 2},
        {"intercept": False, "loss": "minimax"},
        {"batch_size": 1_000},
        {"rows": 600},
    ],
)
def test_the_script_repeats_every_kind_of_model(options, standardize, tmp_path, capsys):
    options = {"w": 0.001, "b": 1, "alpha": 0.1 if standardize else 1e-11} | options
    x, y = sample(options.pop("rows", 30))

    run = linreg.descend(x, y, iterations=30, standardize=standardize, **options)

    assert_script_repeats(run, tmp_path, capsys)


def test_the_script_of_a_diverging_run_says_so(tmp_path, capsys):
    run = linreg.descend([1, 2, 30], [3, 5, 7], alpha=1, iterations=1_000)
    (tmp_path / "descent.py").write_text(script.script(run.problem, run.settings), "utf-8")

    runpy.run_path(str(tmp_path / "descent.py"))

    assert "diverged" in capsys.readouterr().out


@pytest.mark.parametrize("text", ["=1+1", "+1", "-a", "@SUM(A1)", " =1", "\t=1", "\r=1", "＝1"])
def test_no_text_becomes_a_formula(text):
    frame = pd.DataFrame({text: [text], "kind": pd.Categorical([text]), "number": [-1.5]})

    assert cells(csv_bytes(frame)) == [[f"'{text}", "kind", "number"], [f"'{text}"] * 2 + ["-1.5"]]


def test_names_digits_dates_and_gaps_survive():
    frame = pd.DataFrame(
        {
            "面积": [0.1 + 0.2, None],
            "日期": pd.to_datetime(["2024-02-01", None]),
            "a;=b": ['x,"y"', None],
        }
    )

    raw = csv_bytes(frame)

    assert raw.startswith(b"\xef\xbb\xbf")
    assert cells(raw) == [
        ["面积", "日期", "a;'=b"],
        ["0.30000000000000004", "2024-02-01", 'x,"y"'],
        [""] * 3,
    ]


def test_the_sheets_hold_the_fit_and_the_run_to_the_last_digit():
    x, y = sample()
    y[3] = None
    fit, run = linreg.fit(x, y), linreg.descend(x, y, alpha=1e-6, iterations=9)

    coefficients, fitted, history = (
        np.array(cells(raw)[1:])
        for raw in (sheets.coefficients(fit), sheets.fitted_rows(fit, x), sheets.history(run))
    )

    np.testing.assert_array_equal(coefficients[:, 1:].astype(float), fit.table)
    np.testing.assert_array_equal(fitted[:, [0, 5]].astype(float).T, [fit.fitted.index, fit.fitted])
    np.testing.assert_array_equal(history.astype(float)[:, 1:], np.c_[run.losses, run.path])


def test_the_report_has_the_receipt_and_shows_names_as_text():
    _, raw = houses(names=[*AWKWARD[:2], "</script><img src=x>", "<i>y</i>"])
    data = dataset.uploaded("<u>file</u>", b"Prices\n" + raw).edited(
        Edit(exclude=frozenset({7, 2}))
    )
    *features, target = data.frame.columns
    space = Workspace(dataset=data, model=Model(target, tuple(features)))

    html = report(space, space.fit())

    assert "Rows read: 41. Rows used: 38." in html  # The title counts, as on the Data page.
    assert "Excluded by hand, by row number: 2, 7." in html
    assert str(data.table.notes[0])[:15] in html
    assert "&lt;i&gt;y&lt;/i&gt;" in html
    assert not any(tag in html for tag in ("<i>y", "<u>file", "<img src=x"))
    assert html.count("</script>") == 2
