"""The messages in the source. `python -m tests.messages` brings the catalogues up to date."""

import ast

from babel.messages import Catalog
from babel.messages.pofile import read_po, write_po

from tests.serving import ROOT

CATALOGUES = sorted((ROOT / "pages" / "ui" / "locale").glob("*.po"))
KEYWORDS = ("_", "Note", "InputError")


def templates():
    """Yield each call's file and first argument. Babel's extractor misses those in f-strings."""
    for path in sorted(p for folder in ("linreg", "pages") for p in (ROOT / folder).rglob("*.py")):
        nodes = ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        calls = [n for n in nodes if isinstance(n, ast.Call) and ast.unparse(n.func) in KEYWORDS]
        for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
            yield path, call.args[0]


def in_source():
    literal = (node.value for _, node in templates() if isinstance(node, ast.Constant))
    return list(dict.fromkeys(literal))


def read(path):
    with path.open("rb") as file:
        return read_po(file)


def main():
    template = Catalog()
    for message in in_source():
        template.add(message)
    for path in CATALOGUES:
        catalogue = read(path)
        catalogue.update(template, no_fuzzy_matching=True, update_creation_date=False)
        for entry in catalogue:
            entry.flags.clear()
        with path.open("wb") as file:
            write_po(file, catalogue, width=100, ignore_obsolete=True)


if __name__ == "__main__":
    main()
