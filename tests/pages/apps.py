"""Opening pages without a browser."""

import json
import re
from urllib.parse import parse_qs

from streamlit.testing.v1 import AppTest

from tests.conftest import ROOT


def open_app(page="train", query="", upload=None):
    """Open a page from a link, with an uploaded (name, bytes) if one is given."""
    app = AppTest.from_file(str(ROOT / "app.py"), default_timeout=60)
    app.query_params.update(parse_qs(query))
    app.run()
    if upload:
        app.file_uploader[0].upload(*upload).run()
    if page != "train":
        app.switch_page(f"pages/{page}.py").run()
    assert not app.exception
    return waited(app)


def waited(app):
    """Ask again, as the browser does, until Compare's work is done."""
    while any(board["progress"] is not None for board in drawn(app, "board")):
        app.run()
    return app


def drawn(app, module="chart"):
    """Return what was sent to each of the browser's modules of one kind."""
    sent = [json.loads(element.proto.json) for element in app.get("bidi_component")]
    contents = [(data["module"], json.loads(data["content"])) for data in sent]
    contents += [
        ("chart", chart) for kind, board in contents if kind == "board" for chart in board["charts"]
    ]
    return [content for kind, content in contents if kind == module]


def words(app):
    """Return the page's text, without Markdown's escapes."""
    kinds = ("html", "markdown", "caption", "subheader", "info", "warning", "error", "success")
    text = "\n".join(_text(element) for kind in kinds for element in app.get(kind))
    for board in drawn(app, "board"):
        table = board["table"] or {"head": [], "rows": []}
        cells = [cell for row in [table["head"], *table["rows"], *board["views"]] for cell in row]
        text += "\n".join(["", board["answer"], board["lesson"], *cells])
    return text.replace("\\", "").replace("\u2060", "")


def _text(element):
    is_html = element.type == "html"
    return (
        re.sub(r"(?s)<style>.*</style>|<.*?>", " ", element.proto.body)
        if is_html
        else element.value
    )
