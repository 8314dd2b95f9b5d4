"""Nothing is left untranslated."""

import ast
import re
from string import Formatter

import pytest

from tests import messages
from tests.pages.apps import drawn, open_app, words


def placeholders(template):
    return {(name, spec) for _, name, spec, _ in Formatter().parse(template) if name}


@pytest.mark.parametrize("path", messages.CATALOGUES, ids=lambda path: path.stem)
def test_the_catalogue_has_exactly_the_messages_of_the_source(path):
    translated = {entry.id: entry.string for entry in messages.read(path) if entry.id}

    assert translated.keys() == set(messages.in_source())
    assert [message for message, text in translated.items() if not text] == []
    assert [m for m, text in translated.items() if placeholders(m) != placeholders(text)] == []


def test_every_template_is_a_literal_that_can_be_extracted():
    computed = {
        path.name for path, node in messages.templates() if not isinstance(node, ast.Constant)
    }

    assert computed == {"errors.py", "text.py"}


@pytest.mark.parametrize("page", ["train", "data", "compare", "analyze", "predict", "check"])
def test_no_english_phrase_is_left_on_a_chinese_page(page):
    app = open_app(page, "lang=zh&alpha=0.0001&standardize=0")
    kinds = ("button", "selectbox", "toggle", "text_input", "number_input", "expander")
    shown = [words(app), *(element.label for kind in kinds for element in app.get(kind))]
    shown += [chart["alt"] for chart in drawn(app)]
    shown += [str([part["panel"]["text"], part["data"]["words"]]) for part in drawn(app, "player")]

    assert re.findall(r"[A-Za-z]{2,} [a-z]{2,}", " | ".join(shown)) == []
