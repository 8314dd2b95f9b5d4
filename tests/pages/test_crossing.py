"""Every kind of dataset, on every page, with every loss and optimizer."""

import json
import re
from itertools import product

import numpy as np
import pytest

from pages.ui.player.look import Look
from tests.pages.apps import drawn, open_app, waited, words
from tests.pages.tables import KINDS, as_file, own

WAVE = np.sin(np.arange(30))
ALL_KINDS = KINDS | {
    "degree 10": ("degree=10", None),
    "timestamps": (own(2, 1) + "&degree=3", as_file(t=1.7e9 + 60 * np.arange(30), y=WAVE)),
    "tiny and redundant": (own(4, 1, 2, 3), as_file(a=WAVE * 1e-9, b=WAVE, c=range(30), y=WAVE**2)),
    "no slope": (own(2, 1), as_file(x=[4, 4, 4], y=[1, 2, 3])),
    "no numbers": ("", as_file(a=["p", "q", "p"], b=["r", "s", "s"])),
}
VIEWS = [
    "rates",
    "sweep",
    "scaling",
    "optimizers",
    "batches",
    "pinned",
    "criteria",
    "methods",
    "degrees",
]


def check(app, page):
    waited(app.switch_page(f"pages/{page}.py").run())
    player = [json.dumps([p.get("panel"), p.get("step")]) for p in drawn(app, "player")]

    assert not app.exception, page
    assert not re.search(r"\b(nan|inf|None)\b", " ".join([words(app), *player])), page
    assert drawn(app) or player or app.error or app.info, page


@pytest.mark.parametrize("name", ALL_KINDS)
def test_every_page_answers_or_says_why_not(name):
    app = open_app("train", *ALL_KINDS[name])
    space = app.session_state["workspace"]
    app.session_state["look"] = Look(step=2)

    for loss in ("squared", "absolute", "minimax"):
        for optimizer, (batch_size, standardize) in product(
            ("plain", "momentum", "adam"), ((None, False), (4, True))
        ):
            space.adjust(
                loss=loss,
                optimizer=optimizer,
                batch_size=batch_size,
                standardize=standardize,
                iterations=40,
            )
            space.pinned = (*space.pinned, space.settings)[-6:]
            check(app, "train")
        for page in ("data", "analyze", "predict", "check"):
            check(app, page)
    for view, scaled in product(VIEWS, "01"):
        space.view |= {"view": view, "scaled": scaled}
        check(app, "compare")
