"""An upload stays in its visitor's memory. `visit` fails any request to another host."""

import os
import time
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from tests.browser.uploads import upload_line
from tests.serving import ROOT, serve

# The app, in a server that logs each file it writes, host it calls and upload it frees.
WATCHED = """
import os, sys, weakref
import streamlit as st
from pages.ui import session, shell

def audit(event, values):
    if event == "open" and values[2] & (os.O_WRONLY | os.O_RDWR):
        print("WROTE", values[0])
    elif event in ("socket.connect", "socket.getaddrinfo", "socket.sendto"):
        print("CALLED", values)

if not hasattr(shell, "watched"):
    shell.watched = True
    sys.addaudithook(audit)
shell.run_page()
if session.workspace().dataset.raw:
    weakref.finalize(session.workspace().dataset.table, print, "FREED")
if "fail" in st.query_params:
    raise RuntimeError("inner workings")
"""
PAGES = ("Data", "Compare", "Analyze", "Predict", "Check my code")


@pytest.fixture
def watched(browser, tmp_path):
    """A fresh server with the project's config, which keeps a departed visitor for one second."""
    script, log, config = tmp_path / "app.py", tmp_path / "log", ".streamlit/config.toml"
    script.write_text(WATCHED)
    (tmp_path / config).parent.mkdir()
    (tmp_path / config).write_bytes((ROOT / config).read_bytes())
    python = {"PYTHONPATH": str(ROOT), "PYTHONUNBUFFERED": "1", "PYTHONDONTWRITEBYTECODE": "1"}
    with log.open("w") as file:
        options = {"stdout": file, "stderr": file, "env": os.environ | python}
        with serve(script, "--server.disconnectedSessionTTL=1", **options) as (address, _):
            yield SimpleNamespace(address=address, log=log.read_text)


def go_to(page, name):
    page.get_by_role("link", name=name, exact=True).click()
    expect(page).to_have_title(f"{name} · Linreg Lab")
    expect(page.get_by_test_id("stApp")).to_have_attribute("data-test-script-state", "notRunning")


def test_two_visitors_with_files_of_one_name_see_only_their_own(visit):
    first, second = visit(), visit()
    upload_line(first, "salary", 3)
    upload_line(second, "weight", 5)

    for page, own, other in (first, "salary = 3", "weight"), (second, "weight = 5", "salary"):
        go_to(page, "Analyze")
        expect(page.locator("body")).to_contain_text(own)
        assert other not in page.locator("body").inner_text()


def test_the_address_of_an_upload_shows_nobody_else_its_data(visit, address):
    owner = visit()
    upload_line(owner, "salary", 3)
    owner.wait_for_url(lambda url: "step-bonus" not in url)

    other = visit(owner.url.removeprefix(address))

    expect(other.get_by_text("This link was made with a file")).to_be_visible()
    expect(other.locator("[data-chart]")).to_have_count(0)


def test_a_large_upload_reaches_no_disk_log_or_host_from_any_page(visit, watched):
    page = visit(at=watched.address)
    upload_line(page, "salary", 3, rows=500_000)
    for name in PAGES:
        go_to(page, name)

    log = watched.log()
    assert "server started" in log
    for trace in ("WROTE", "CALLED", "Traceback", "salary", "results.csv", "999,3004"):
        assert trace not in log


def test_the_last_visitors_upload_is_freed_after_they_leave(visit, watched):
    page = visit(at=watched.address)
    upload_line(page, "salary", 3)
    assert "FREED" not in watched.log()

    page.close()

    assert any(time.sleep(0.1) or "FREED" in watched.log() for _ in range(600))


def test_a_fault_in_the_app_shows_the_visitor_no_traceback(visit, watched):
    page = visit("/?fail=1", at=watched.address)

    shown = page.get_by_test_id("stException").inner_text()
    page.close()

    assert "inner workings" in watched.log()
    assert not any(word in shown for word in ("inner workings", "RuntimeError", "app.py"))
