"""The live view on Train: controls, verdict and three linked charts in one component."""

from dataclasses import asdict
from functools import partial
from typing import Any

import streamlit as st

from linreg import InputError
from linreg.descent import Remedy, Run, remedies
from linreg.descent.theory import is_linear
from pages.ui import charts, jobs, links, shell
from pages.ui.experiments import EXPERIMENTS
from pages.ui.player import arithmetic, controls, look, messages, scene, verdict
from pages.ui.text import language, say
from pages.ui.workspace import Workspace

# Seconds to wait for a run, and for its remedies, before answering without them.
RUN_PATIENCE, REMEDY_PATIENCE = 0.25, 0.01


@st.fragment
@shell.refusals()
def show(space: Workspace) -> None:
    message = st.session_state.pop("player-message", {})
    if message.get("data changed"):
        st.rerun()
    now, design = look.current(), space.design()
    now.hand &= look.is_straight(design)
    if now.term is not None and now.term >= len(design.terms) - design.intercept:
        now.term = None
    content: dict[str, Any] = {
        "look": asdict(now),
        "controls": controls.describe(space.problem(), space.settings, now),
        "refused": message.get("refused", {}),
        "hidden": sorted(_hidden(space)),
        "pinned": space.settings in space.pinned,
        "query": links.address(space, language()),
        **_experiments(space),
    }
    for name, part in (
        ("data", scene.data_part(space, now)),
        ("bowl", scene.bowl_part(space, now)),
    ):
        content[name] = (
            {"stamp": part["stamp"]} if part["stamp"] in message.get("have", ()) else part
        )
    try:
        content |= _run_content(space, now)
    except InputError as error:
        content["panel"] = verdict.of_refusal(say(error.note))
    charts.mount("player", "player", content, partial(_receive, space))


def _receive(space: Workspace, message: charts.Message) -> None:
    before = space.dataset, space.model
    refused = messages.receive(space, look.current(), message)
    changed = before != (space.dataset, space.model)
    st.session_state["player-message"] = message | {"refused": refused, "data changed": changed}


def _hidden(space: Workspace) -> set[str]:
    design, fixed_start = space.design(), bool(space.hidden & {"w", "b"})
    needless = {
        "b": not design.intercept,
        "convention": space.settings.loss != "squared",
        "handles": fixed_start,
        "hand": not look.is_straight(design) or fixed_start,
    }
    return {*space.hidden, *(name for name, hidden in needless.items() if hidden)}


def _experiments(space: Workspace) -> dict[str, Any]:
    usual = space.is_tutorial
    active = next((e for e in EXPERIMENTS.values() if usual and e.settings == space.settings), None)
    return {
        "experiments": [[name, say(e.title), e is active] for name, e in EXPERIMENTS.items()],
        "lesson": say(active.lesson) if active else "",
    }


def _run_content(space: Workspace, now: look.Look) -> dict[str, Any]:
    problem, settings = space.problem(), space.settings
    run: Run | None
    mends: list[Remedy] | None
    if is_linear(problem, settings):
        jobs.stop(space, "run", "remedies")
        run = space.run()
        mends = space.derived("remedies", run, partial(remedies, run))
    else:
        job = jobs.job(space, "run", (problem, settings), partial(space.run_of, problem, settings))
        if (run := job.result(RUN_PATIENCE)) is None:
            jobs.stop(space, "remedies")
            return {"unfinished": True, "progress": job.share}
        trials = jobs.job(space, "remedies", run, partial(remedies, run))
        mends = trials.result(REMEDY_PATIENCE)
    offered = [] if "advice" in space.hidden else mends or []
    return {
        "unfinished": mends is None,
        "frames": scene.frames(space, run, now),
        "panel": verdict.of_hand(run, now) if now.hand else verdict.of_run(run, offered),
        "step": None if now.step is None else _step(space, run, now.step),
    }


def _step(space: Workspace, run: Run, iteration: int) -> dict[str, Any]:
    key = run, iteration, language()
    return space.derived("step", key, lambda: arithmetic.describe(run, iteration))
