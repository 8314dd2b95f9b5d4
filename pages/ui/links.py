"""The workspace as the keys of a link, and back. The format is described in docs/links.md."""

import re
import zlib
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import asdict, replace
from typing import Any
from urllib.parse import urlencode

import numpy as np

from linreg import InputError, Note, limits, samples
from linreg.descent import Settings, suggested
from linreg.errors import one_of, whole_number
from linreg.reading import kind_of
from pages.ui import dataset as datasets
from pages.ui import packing
from pages.ui.dataset import GENERATED, OWN, Dataset, Edit
from pages.ui.workspace import Workspace

Keys = dict[str, list[str]]

VERSION = "1"
HIDEABLE = ("data", "alpha", "iterations", "w", "b", "standardize", "convention", "more", "advice")
# Pages keep these in `Workspace.view`, and check the values themselves.
VIEW_KEYS = ("view", "scaled", "pair", "got_w", "got_b", "at", "level", "errors")
# These start from values of the data.
FROM_DATA = ("at", "got_w", "got_b")
MOST_EXCLUDED, MOST_PINNED, LONGEST_VIEW = 200, 6, 2_000


def unused(key: str, why: Note) -> Note:
    return Note("The link's {key} was not used. {why}", key=key, why=why)


def number(key: str, text: str) -> float:
    try:
        return float(text.replace("−", "-"))
    except ValueError:
        raise InputError(
            "{setting} must be a number such as 0.5 or 2e-8, not {value}.",
            setting=key,
            value=text[:40] or "“”",
        ) from None


def _count(key: str, text: str) -> float:
    grouped = re.fullmatch(r"\s*\d{1,3}(,\d{3})+\s*", text)
    try:
        value = float(text.replace(",", "") if grouped else text)
    except ValueError:
        raise InputError(
            "{setting} must be a whole number, not {value}.", setting=key, value=text[:40] or "“”"
        ) from None
    return int(value) if value.is_integer() else value


def _switch(key: str, text: str) -> bool:
    return one_of(key, text, ("0", "1")) == "1"


def _name(key: str, text: str) -> str:
    return text[:40]


def _numbers(key: str, text: str) -> tuple[float, ...]:
    return tuple(number(key, part) for part in text.split(",", limits.TERMS))


def _batch(key: str, text: str) -> float | None:
    return None if text.strip() in ("", "all") else _count(key, text)


# Each key's field in Settings, and how its text is read.
SETTINGS: dict[str, tuple[str, Callable[[str, str], Any]]] = {
    "loss": ("loss", _name),
    "convention": ("convention", _name),
    "alpha": ("alpha", number),
    "iterations": ("iterations", _count),
    "w": ("w", _numbers),
    "b": ("b", number),
    "standardize": ("standardize", _switch),
    "optimizer": ("optimizer", _name),
    "batch": ("batch_size", _batch),
    "seed": ("seed", _count),
    "decay": ("decay", number),
}


def written(value: Any) -> str:
    """Write a value so that it reads back exactly.

    >>> written(2.0), written(2e-8), written((1.5, 0.0)), written(True), written(None)
    ('2', '2e-8', '1.5,0', '1', 'all')
    """
    match value:
        case None:
            return "all"
        case bool():
            return str(int(value))
        case tuple():
            return ",".join(map(written, value))
        case float():
            return str(value).removesuffix(".0").replace("e-0", "e-").replace("e+", "e")
        case _:
            return str(value)


def settings_keys(settings: Settings) -> dict[str, str]:
    return {key: written(getattr(settings, name)) for key, (name, _) in SETTINGS.items()}


def with_setting(space: Workspace, settings: Settings, key: str, text: str) -> Settings:
    """Return the settings with one of them read from text, as typed in a box or a link."""
    name, read = SETTINGS[key]
    changed = replace(settings, **{name: read(key, text)})
    if key in ("w", "b") and np.any(getattr(changed, key)):
        space.problem().start(changed)
    return changed


def is_named(data: Dataset) -> bool:
    """Tell whether a link can rebuild the data without holding any of it."""
    return not data.is_private and len(data.excluded) <= MOST_EXCLUDED


def address(space: Workspace, language: str) -> str:
    """Return the query for the address bar. A table that came in a link stays in it."""
    data = space.dataset
    if data.source == OWN and not data.raw and not data.has_edited_cells:
        with suppress(InputError):
            return query(space, language, with_table=True)
    return query(space, language)


def query(space: Workspace, language: str, *, with_table: bool = False) -> str:
    """Return the link's query. Nothing from a visitor's table is in it unless they ask."""
    if space.awaited is not None:
        return urlencode(space.awaited | {"lang": [language]}, doseq=True, safe=",")
    data, model = space.dataset, space.model
    keys: dict[str, Any] = {"v": VERSION, "data": data.source}
    by_name = is_named(data)
    names: list[str] = list(data.table.frame.columns)
    if by_name:
        keys |= {name: written(v) for name, v in asdict(data.recipe).items()} if data.recipe else {}
        keys["exclude"] = written(tuple(sorted(data.excluded)))
    else:
        keys |= {"data": OWN, "from": data.source if data.source in samples.SAMPLES else ""}
    if with_table and not by_name:
        names = [name for name in names if name in (*model.features, model.target)]
        keys["table"] = packing.pack(data.all_rows[names], data.excluded)
    elif not by_name:
        keys["sum"] = _checksum(space)
    if model.target and not (by_name and model == data.first_model()):
        keys["y"] = names.index(model.target) + 1
        keys["x"] = written(tuple(names.index(name) + 1 for name in model.features)) or "none"
        keys |= {"degree": model.degree, "intercept": written(model.intercept)}
    always = ("alpha", "iterations", "w", "b", "standardize")
    usual = settings_keys(Settings(alpha=1, iterations=0))
    keys |= {k: v for k, v in settings_keys(space.settings).items() if k in always or v != usual[k]}
    keys["pin"] = ["~".join(settings_keys(settings).values()) for settings in space.pinned]
    keys |= {k: v for k, v in space.view.items() if by_name or with_table or k not in FROM_DATA}
    keys |= {"hide": ",".join(key for key in HIDEABLE if key in space.hidden), "lang": language}
    return urlencode({k: v for k, v in keys.items() if v != ""}, doseq=True, safe=",")


def _checksum(space: Workspace) -> str:
    """Return four digits that tell most other tables apart, and are too few to reveal this one."""

    def compute() -> str:
        total, design = 0, space.design()
        for values in (design.y, *design.values):
            total = zlib.crc32(np.ascontiguousarray(values).data, total)
        return f"{total % 10_000:04}"

    try:
        return space.derived("checksum", None, compute)
    except InputError:
        return ""


def apply(space: Workspace, keys: Keys, own: Dataset | None = None) -> list[Note]:
    """Open what a link describes. Return a note on each bad value; the others still apply.

    `own` is the file that a link was waiting for.
    """
    notes: list[Note] = []
    last = {key: values[-1] for key, values in keys.items()}

    @contextmanager
    def key_named(key: str) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            notes.append(unused(key, error.note))

    if last.get("v", VERSION) != VERSION:
        notes.append(Note("This link was made by a newer version, so parts may be missing."))
    dataset = own
    with key_named("table" if "table" in last else "data"):
        dataset = own or _dataset(last)
    if dataset is None and last.get("data") == OWN:
        space.awaited = {key: values for key, values in keys.items() if key != "table"}
        return notes
    dataset = dataset or space.dataset
    with key_named("exclude"):
        if "exclude" in last:
            rows = _positions("exclude", last["exclude"], len(dataset.all_rows))
            dataset = dataset.edited(Edit(exclude=frozenset(rows)))
    model = dataset.first_model()
    for key in ("y", "x", "degree", "intercept"):
        with key_named(key):
            if key in last:
                model = _with_column_key(model, dataset, key, last[key])
    space.open(dataset, model)
    if own and last.get("sum", "") not in ("", _checksum(space)):
        notes.append(
            Note(
                "The link was made with other values, so its numbers will differ. It may have "
                "been another file, or this one edited or read another way."
            )
        )

    for key in (key for key in SETTINGS if key in last):
        with key_named(key):
            base = space.settings
            if key == "alpha":
                # A given rate is for plain descent, unless the link goes on to say otherwise.
                base = replace(base, optimizer="plain", decay=0)
            space.settings = with_setting(space, base, key, last[key])
            if key in ("loss", "convention"):
                with suppress(InputError):
                    space.settings = suggested(space.problem(), space.settings)
    for pin in keys.get("pin", [])[:MOST_PINNED]:
        with key_named("pin"):
            settings = Settings(alpha=1, iterations=0)
            for key, text in zip(SETTINGS, pin.split("~"), strict=False):
                settings = with_setting(space, settings, key, text)
            space.pinned += (settings,)
    for name in filter(None, last.get("hide", "").split(",")[: len(HIDEABLE)]):
        with key_named("hide"):
            space.hidden |= {one_of("hide", name[:40], HIDEABLE)}
    space.view = {key: last[key][:LONGEST_VIEW] for key in VIEW_KEYS if key in last}
    return notes


def _dataset(keys: Mapping[str, str]) -> Dataset | None:
    source = one_of("data", keys.get("data", "step-bonus")[:40], [*samples.SAMPLES, GENERATED, OWN])
    if source == OWN:
        return packing.unpack(keys["table"]) if "table" in keys else None
    if source == GENERATED:
        given: dict[str, Any] = {k: number(k, keys[k]) for k in samples.RANGES if k in keys}
        return datasets.generated(samples.Recipe(**given))
    return datasets.sample(source)


def _positions(key: str, text: str, count: int) -> list[int]:
    parts = text.split(",", limits.COLUMNS)
    return list(dict.fromkeys(whole_number(key, _count(key, part), 1, count) for part in parts))


def _with_column_key(model: datasets.Model, data: Dataset, key: str, text: str) -> datasets.Model:
    if key == "degree":
        return replace(model, degree=whole_number(key, _count(key, text), 1, limits.DEGREE))
    if key == "intercept":
        return replace(model, intercept=_switch(key, text))
    if (key, text) == ("x", "none"):
        return replace(model, features=())
    frame = data.table.frame
    names = [frame.columns[at - 1] for at in _positions(key, text, len(frame.columns))]
    if key == "x":
        return replace(model, features=tuple(name for name in names if name != model.target))
    if kind_of(frame[names[0]]) != "number":
        raise InputError("The target {column} must hold numbers. Choose another.", column=names[0])
    return model.predicting(names[0])
