"""Links are stored data: the examples here must keep opening, with these numbers."""

import base64
import zlib
from dataclasses import replace
from urllib.parse import parse_qs

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from linreg import InputError
from linreg.descent import Settings
from pages.ui import dataset, links, packing
from pages.ui.workspace import Workspace
from tests.pages.apps import drawn, open_app, words


def opened(query):
    first = dataset.sample("step-bonus")
    space = Workspace(dataset=first, model=first.first_model())
    return space, [str(note) for note in links.apply(space, parse_qs(query))]


VERSION_1 = {
    "data=step-bonus&alpha=0.0001&iterations=500&w=2&b=1&standardize=0": [
        1.2258796205574525,
        3.0617581367569113,
    ],
    (
        "v=1&data=stack-loss&y=4&x=1,2&degree=1&intercept=0&exclude=21&alpha=0.01&iterations=30&w"
        "=1,2&b=0&standardize=1&convention=mse&optimizer=momentum&lang=zh"
    ): [0.433608173823, 0.382516063561],
    (
        "v=1&data=generated&size=20&noise=1&curve=0.5&outliers=1&features=1&scale=10&draw=7&loss="
        "absolute&alpha=0.5&iterations=40&w=0&b=0&standardize=1&optimizer=adam&batch=5&seed=3&dec"
        "ay=0.01&hide=w,b"
    ): [13.80627844237, 0.045199792146],
    (
        "v=1&data=own&table=eNqrVkrOzynNzStWsoqOVqpQ0lHKK81NSi1S0ok21DPQMQJiEyC21DOIjdWJVqpEVmAMl"
        "DCFSOoYgBTE6iilViTnlKakpgCNM4mtBQD6Lxp8&y=2&x=1&alpha=1&iterations=1&w=0&b=0&standardize"
        "=1"
    ): [1.0, 2.0],
}


@pytest.mark.parametrize(("query", "coefficients"), VERSION_1.items())
def test_released_links_give_the_same_numbers(query, coefficients):
    space, notes = opened(query)

    assert notes == []
    assert list(space.run().coefficients) == pytest.approx(coefficients, rel=1e-9)


numbers = st.floats(-1e12, 1e12)


@given(
    st.builds(
        Settings,
        alpha=st.floats(1e-300, 1e9),
        iterations=st.integers(0, 10**7),
        w=numbers | st.tuples(numbers, numbers),
        b=numbers,
        standardize=st.booleans(),
        convention=st.sampled_from(["mse", "half-mse"]),
        loss=st.sampled_from(["squared", "absolute"]),
        optimizer=st.sampled_from(["plain", "adam"]),
        batch_size=st.none() | st.integers(1, 99),
        seed=st.integers(0, 2**32 - 1),
        decay=st.just(0) | st.floats(0, 0.9),
    )
)
def test_everything_survives_a_round_trip(settings):
    space, _ = opened("data=stack-loss&y=1&x=2,4&exclude=3,7&hide=w,more&view=sweep")
    space.settings, space.pinned = settings, (settings, replace(settings, alpha=1))
    again, notes = opened(links.query(space, "en"))

    assert notes == []
    for name in ("model", "settings", "pinned", "hidden", "view"):
        assert getattr(again, name) == getattr(space, name)
    pd.testing.assert_frame_equal(again.dataset.frame, space.dataset.frame)


BAD_VALUES = (
    "alpha=-1&alpha=nan&iterations=1e12&w=1,2,3&b=inf&standardize=yes&convention=x&loss=x&"
    "optimizer=x&batch=0&seed=-1&decay=2&data=../x&degree=99&x=7&y=0&exclude=51&hide=all&"
    "pin=a~b&lang=xx"
)


@pytest.mark.parametrize("bad", BAD_VALUES.split("&"))
def test_a_bad_value_is_named_and_the_rest_apply(bad):
    good = "iterations=77" if bad.startswith("b=") else "b=77"
    app = open_app(query=f"{bad}&{good}")

    assert f"The link's {bad.partition('=')[0]} was not used" in words(app)
    assert drawn(app, "player")[0]["controls"]["values"][good.partition("=")[0]] == "77"


@given(
    st.dictionaries(
        st.sampled_from([*links.SETTINGS, "data", "table", "x", "y", "size", "exclude", "pin"]),
        st.text(max_size=8) | st.sampled_from(["own", "generated", "1e308", "1"]),
    )
)
def test_no_link_breaks_the_workspace(keys):
    space, _ = opened("")
    links.apply(space, {key: [value] for key, value in keys.items()})

    assert parse_qs(links.address(space, "en"))["lang"] == ["en"]


def test_a_link_cannot_ask_for_more_than_the_controls_allow():
    assert "size must be" in opened("data=generated&size=1e9")[1][0]
    bomb = base64.urlsafe_b64encode(zlib.compress(b'{"columns":[' + b" " * 3_000_000)).decode()
    space, [note] = opened(f"data=own&table={bomb}")

    assert len(bomb) < packing.LONGEST
    assert "too large" in note
    assert space.awaited is not None


def test_a_table_is_in_a_link_only_on_request_and_comes_back_whole():
    raw = "日期,kind,secret,y\n2024-01-13,a,7,0.1\n2024-02-14,b,8,\n"
    raw += "2024-03-15,a,9,1e-30\n2024-03-16,,9,3\n"
    space, _ = opened("")
    space.open(dataset.uploaded("private.csv", raw.encode()), dataset.Model("y", ("日期", "kind")))
    space.edit(dataset.Edit(exclude=frozenset({2})))
    plain, full = links.query(space, "en"), links.query(space, "en", with_table=True)
    again, _ = opened(full)

    assert not {"table", "exclude"} & parse_qs(plain).keys()
    assert "private" not in plain
    assert opened(plain)[0].awaited is not None
    assert again.model == space.model
    pd.testing.assert_frame_equal(
        again.dataset.frame,
        space.dataset.frame.drop(columns="secret"),
        check_dtype=False,
        check_categorical=False,
    )


def test_an_edited_sample_is_never_passed_off_as_the_sample():
    space, _ = opened("")
    space.edit(dataset.Edit({(1, "bonus"): 900.0}))

    assert opened(links.query(space, "en"))[0].awaited is not None


def test_a_large_table_is_refused():
    with pytest.raises(InputError, match="too large for a link"):
        packing.pack(pd.DataFrame({"x": [n**0.5 for n in range(2_000)]}), frozenset())


def test_a_link_notices_when_its_file_has_other_values():
    raw = b"x,y\n1,2\n2,-200\n3,7\n4,8\n"
    space, _ = opened("")
    space.open(dataset.uploaded("a.csv", raw, missing=["-200"]))
    space.view["got_w"] = "1789.71"
    keys = parse_qs(links.query(space, "en"))

    assert "got_w" not in keys
    assert links.apply(opened("")[0], keys, dataset.uploaded("b.csv", raw, missing=["-200"])) == []
    [note] = links.apply(opened("")[0], keys, dataset.uploaded("a.csv", raw))
    assert "other values" in str(note)


def test_excluded_rows_leave_no_values_in_a_link():
    packed = packing.pack(pd.DataFrame({"x": [1, 2, 3]}, [1, 2, 3]), frozenset({2}))

    assert packing.unpack(packed).all_rows["x"].isna().tolist() == [False, True, False]


def test_a_link_to_an_edited_sample_offers_the_sample():
    app = open_app(query="data=own&from=engel&iterations=12")
    next(button for button in app.button if "unedited" in button.label).click().run()

    assert app.session_state["workspace"].dataset.source == "engel"
    assert app.session_state["workspace"].settings.iterations == 12
