"""Bytes to a typed table, with a note on everything that was skipped or converted."""

from linreg.reading.pipeline import read_table
from linreg.reading.table import Kind, ReadOptions, Table, Undecided, kind_of

__all__ = ["Kind", "ReadOptions", "Table", "Undecided", "kind_of", "read_table"]
