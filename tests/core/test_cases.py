"""Whole files, read and fitted, against certified and independently computed values."""

import runpy
from pathlib import Path

import pytest

TRICKY = Path(__file__).parent.parent / "data" / "tricky"


@pytest.mark.parametrize("name", ["tricky", "real", "nist"])
def test_every_listed_case_passes(shared, name, capsys):
    folder = TRICKY if name == "tricky" else shared / "data" / name
    check = runpy.run_path(str(shared / "check_cases.py"))["main"]

    assert check([str(folder / "cases.json")]) == 0, capsys.readouterr().out
