"""What Train sends to the browser, and what the browser's messages do."""

import re
from dataclasses import asdict

import numpy as np
import pytest

from linreg import descend, remedies
from pages.ui.dataset import Edit
from pages.ui.experiments import EXPERIMENTS
from pages.ui.player import arithmetic, messages
from pages.ui.player.look import Look
from pages.ui.text import equation
from tests.pages.apps import drawn, open_app
from tests.pages.tables import as_file


def rings(content):
    """Return the points of each contour, innermost first."""
    lines = content["bowl"]["figure"]["data"][0]
    points = np.array([lines["x"], lines["y"]], float).T
    return [ring[:-1] for ring in np.split(points, np.isnan(points[:, 0]).sum())]


def player(query="", upload=None):
    [content] = drawn(open_app(query=query, upload=upload), "player")
    return content


@pytest.mark.parametrize(
    "name", ["step-bonus", "engel", "stack-loss", "longley", "co2", "generated"]
)
def test_every_sample_opens_converged(name):
    assert player(f"data={name}")["panel"]["outcome"] == "converged"


@pytest.mark.parametrize(
    ("name", "outcome"),
    list(
        zip(
            EXPERIMENTS,
            ["slow", "diverging", "slow", "diverging", "slow", "converged", "hovering"],
            strict=True,
        )
    ),
)
def test_each_experiment_shows_what_it_says_from_any_data(name, outcome):
    space = open_app(query="data=engel").session_state["workspace"]
    messages.receive(space, Look(), {"experiment": name})

    assert (space.dataset.source, space.run().outcome) == ("step-bonus", outcome)


@pytest.mark.parametrize("loss", ["squared", "absolute", "minimax"])
def test_each_contour_holds_one_loss(step_bonus, loss):
    x, y = step_bonus[0]["steps"].to_numpy(), step_bonus[1].to_numpy()
    measure = {
        "squared": lambda e: (e**2).mean(1),
        "absolute": lambda e: abs(e).mean(1),
        "minimax": lambda e: abs(e).max(1),
    }
    levels = []
    for ring in rings(player(f"loss={loss}"))[:9]:
        losses = measure[loss](np.outer(ring[:, 0], x) + ring[:, 1:] - y)
        assert losses == pytest.approx(losses.mean(), rel=0.02)
        levels.append(losses.mean())
    assert levels == sorted(levels)


def test_frames_draw_the_curve_of_the_library(step_bonus):
    content = player("y=2&x=1&degree=3&alpha=0.05&iterations=20&standardize=1")
    moving = content["data"]["moving"]
    run = descend(*step_bonus, degree=3, alpha=0.05, iterations=20, standardize=True)

    curve = np.array(moving["terms"]) @ content["frames"]["weights"][-1]
    assert curve == pytest.approx(np.polyval(run.coefficients[::-1], moving["x"]))


def test_a_large_table_is_drawn_as_a_sample_with_its_extremes():
    rows = "".join(f"{n % 977 / 7},{n % 13 if n != 4321 else 900}\n" for n in range(9_000))
    data = player(upload=("big.csv", f"a,b\n{rows}".encode()))["data"]

    assert len(data["figure"]["data"][0]["y"]) < 2_000
    assert max(data["figure"]["data"][0]["y"]) == 900
    assert "of 9,000 rows" in data["notes"]


def test_each_weight_has_its_own_start():
    space, look = open_app(query="data=stack-loss").session_state["workspace"], Look()
    refused = messages.receive(space, look, {"set": {"w": "1", "term": "1", "alpha": "fast"}})
    messages.receive(space, look, {"set": {"w": "5"}})

    assert space.settings.w == (1, 5, 1)
    assert list(refused) == ["alpha"]


@pytest.mark.parametrize("optimizer", ["plain", "momentum", "adam"])
@pytest.mark.parametrize(
    "options",
    [{}, {"standardize": True, "convention": "mse", "batch_size": 7}, {"loss": "absolute"}],
)
def test_the_arithmetic_of_a_step_adds_up(step_bonus, optimizer, options):
    run = descend(*step_bonus, alpha=1e-4, iterations=9, w=2, b=1, optimizer=optimizer, **options)
    shown = arithmetic.describe(run, 3)
    lines = [
        line.replace("−", "-").replace("×", "*") for _, group in shown["groups"] for line in group
    ]
    sums = [
        m.groups() for line in lines if (m := re.search(r"[=←] ([-\d.e+*/() ]+) = (\S+)$", line))
    ]

    assert len(sums) >= 5
    for working, result in sums:
        assert eval(working) == pytest.approx(float(result), rel=1e-5)
    for _, _, y, predicted, _ in shown["rows"] if not options else []:
        steps = step_bonus[0]["steps"][step_bonus[1] == float(y)].iloc[0]
        assert float(predicted) == pytest.approx(run.path.loc[3] @ [1, steps], rel=1e-6)


def test_the_standardized_values_shown_follow_from_the_formula_shown(step_bonus):
    shown = arithmetic.describe(descend(*step_bonus, alpha=0.1, iterations=3, standardize=True), 0)
    steps = step_bonus[0]["steps"]

    assert shown["groups"][0][1] == [f"z = (steps − {steps.mean():.7g}) / {steps.std(ddof=0):.7g}"]
    assert float(shown["rows"][1][1]) == pytest.approx(
        (steps[1] - steps.mean()) / steps.std(ddof=0)
    )


def test_an_equation_over_years_has_the_digits_to_be_used():
    years = np.arange(2000.0, 2020)
    run = descend(years, 0.0123456 * (years - 2000), alpha=1, iterations=1, standardize=True)
    w, b = re.fullmatch(r"y = (\S+) × x − (\S+)", equation(run.design, run.coefficients)).groups()

    assert float(w) * 2010 - float(b) == pytest.approx(0.123456, abs=1e-3)


def test_an_experiment_loses_neither_edits_nor_pins():
    app = open_app(query="data=step-bonus&exclude=1")
    space = app.session_state["workspace"]
    messages.receive(space, Look(), {"pin": True, "experiment": "small"})
    assert len(space.design().y) == 50
    app.run().selectbox(key="dataset").set_value("engel").run()
    assert space.pinned == ()

    app.selectbox(key="dataset").set_value("kept step-bonus").run()
    assert (len(space.design().y), len(space.pinned)) == (49, 1)


def test_an_edit_that_removes_a_term_resets_the_weights():
    app = open_app(
        query="data=own&x=1,2&y=3&w=1,2,3",
        upload=as_file(x=range(7), k=list("aaabbbc"), y=[1, 3, 2, 5, 4, 7, 9]),
    )
    space = app.session_state["workspace"]
    assert space.settings.w == (1, 2, 3)
    space.edit(Edit(exclude=frozenset({7})))

    assert drawn(app.run(), "player")[0]["controls"]["values"]["w"] == "0"


def test_a_valley_over_years_is_opened_up_and_still_takes_clicks():
    app = open_app(upload=as_file(year=range(2010, 2024), y=np.sin(np.arange(14)) + np.arange(14)))
    ring = rings(drawn(app, "player")[0])[4]
    assert abs(np.corrcoef(ring.T)[0, 1]) < 0.1

    space = app.session_state["workspace"]
    messages.receive(space, Look(), {"start": [2, 30]})
    assert space.settings.w * 2016.5 + space.settings.b == pytest.approx(30)


def test_letting_the_rate_decay_finishes_the_noisy_experiment(step_bonus):
    run = descend(*step_bonus, **asdict(EXPERIMENTS["noisy"].settings))

    assert descend(*step_bonus, **asdict(remedies(run)[0].settings)).outcome == "converged"
