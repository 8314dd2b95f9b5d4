"""The parts of the Predict page."""

from functools import partial
from typing import Literal

import numpy as np
import pandas as pd
import streamlit as st

from linreg import Fit, Run
from linreg.digits import figure
from pages.ui import session, shell, toolbar
from pages.ui.analysis.words import distinct, value_text
from pages.ui.exports import csv_bytes
from pages.ui.figures.prediction import by_descent
from pages.ui.predict import new_rows
from pages.ui.text import _, language, level, markdown, outcome_names, say
from pages.ui.workspace import Workspace

SHOWN_CELLS, SHOWN_ROWS = 10_000, 1_000


def answer(fit: Fit, typed: list[float], result: pd.Series) -> str:
    """Show the prediction with its intervals and any caution, and return the headline."""
    target = fit.design.target
    value, lower, upper = distinct(*result[["prediction", "lower", "upper"]])
    headline = _("Predicted {target}: {value}", target=target, value=value)
    st.subheader(markdown(headline), anchor=False)
    if fit.inference is None or fit.diagnostics.perfect:
        st.markdown(markdown(_no_interval(fit)))
    else:
        least, most = distinct(*result[["mean_lower", "mean_upper"]])
        sentence = _(
            "Expect a new row like this between {lower} and {upper} ({level} prediction "
            "interval). The average of many such rows is between {least} and {most}.",
            lower=lower,
            upper=upper,
            level=level(fit),
            least=least,
            most=most,
        )
        st.markdown(markdown(sentence))
    if result["extrapolated"]:
        st.warning(markdown(_extrapolation(fit, typed)))
    if doubts := [say(finding.headline) for finding in fit.findings if finding.kind != "collinear"]:
        st.caption(markdown(_("Take care: {findings} See Analyze.", findings=" ".join(doubts))))
    return headline


def _no_interval(fit: Fit) -> str:
    if fit.inference:
        return _("The fit passes through every row, so the interval has no width.")
    if fit.loss != "squared":
        return _("This criterion gives no interval. Choose least squares for one.")
    return say(fit.withheld[0])


def _extrapolation(fit: Fit, typed: list[float]) -> str:
    for feature, value in zip(fit.design.features, typed, strict=True):
        if not feature.low <= value <= feature.high:
            return _(
                "This is an extrapolation: in the data, {feature} runs from {low} to {high}. "
                "The pattern may not continue.",
                feature=feature.name,
                low=value_text(feature, feature.low),
                high=value_text(feature, feature.high),
            )
    return _(
        "This is an extrapolation: each value is in range, but no row combines them like this."
    )


def descent(space: Workspace, typed: list[float]) -> Run | None:
    """Offer the current descent's prediction, and return the run if it is wanted."""
    remember = partial(st.session_state.__setitem__, "with-descent")
    wanted = session.bind("descent", st.session_state.get("with-descent", False), remember)
    if not st.toggle(_("Show the current descent too"), **wanted):
        return None
    with shell.refusals(), shell.progress() as progress:
        run = space.run(progress)
        if run.outcome == "diverging":
            sentence = _("The descent diverges, so it has no prediction. Lower its learning rate.")
        else:
            sentence = _(
                "After {count:,} iterations ({outcome}), the descent predicts {value}.",
                count=run.settings.iterations,
                outcome=outcome_names()[run.outcome],
                value=figure(by_descent(run, list(np.array(typed)[:, None]))[0]),
            )
        st.markdown(markdown(sentence))
        return run
    return None


def many_rows(space: Workspace, fit: Fit) -> None:
    """Take new rows as a file or a paste. Until then, offer the rows that have no target."""
    owner = space.dataset.source, space.dataset.file_name
    kept_for, pasted, given = st.session_state.get("new-rows", (owner, "", b""))
    if kept_for != owner:
        pasted, given = "", b""

    def receive(text: str, raw: bytes) -> None:
        st.session_state["new-rows"] = owner, text, raw

    st.markdown("**" + markdown(_("Many rows at once")) + "**")
    names = [feature.name for feature in fit.design.features]
    st.text_area(
        markdown(_("Paste or upload rows with these columns: {columns}", columns=names)),
        height=100,
        **session.bind(
            "paste",
            pasted,
            lambda text: receive(text, text.encode() if text.strip() else b""),
        ),
    )
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        # A paste is sent when its box loses the focus, so this button needs no callback.
        st.button(_("Predict these rows"))
        toolbar.uploader("new-rows-file", _("Upload new rows"), lambda name, raw: receive("", raw))
        if given:
            st.button(_("Clear"), type="tertiary", on_click=receive, args=("", b""))
    predict = partial(new_rows.from_file, raw=given) if given else new_rows.blank_targets
    with shell.refusals():
        found = space.derived("new-rows", (fit, given, language()), lambda: predict(space, fit))
        if len(found.table):
            _results(found, "" if given else fit.design.target)


def _results(found: new_rows.Predicted, blank: str) -> None:
    table, results = found.table, found.results
    said = [_("These rows of your table have no {target}.", target=blank)] if blank else []
    made, outside = results["prediction"].count(), results["extrapolated"].sum()
    said.append(_("Rows predicted: {made:,} of {count:,}.", made=made, count=len(table)))
    if made < len(table):
        said.append(_("The last column says why the others were not."))
    if outside:
        said.append(_("Outside the data's range: {count:,}.", count=outside))
    st.markdown(markdown(" ".join(said)))
    shown = table.iloc[: min(SHOWN_ROWS, SHOWN_CELLS // len(table.columns))]
    # The usual four decimals would show these columns as zeros.
    sizes = shown.select_dtypes("float").abs().max()
    tiny = dict.fromkeys(sizes.index[sizes < 0.01], st.column_config.NumberColumn(format="%.4g"))
    height: Literal["auto", 280] = "auto" if len(shown) < 7 else 280
    st.dataframe(shown, height=height, hide_index=True, column_config=tiny, placeholder="")
    notes = [say(note) for note in found.notes]
    if len(shown) < len(table):
        notes.append(_("These are the first {count:,}. The download has all.", count=len(shown)))
    shell.download_button(_("Predictions (CSV)"), "predictions.csv", lambda: csv_bytes(table))
    if notes:
        st.caption(markdown(" ".join(notes)))
