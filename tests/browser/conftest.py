from urllib.parse import urljoin

import pytest
from playwright.sync_api import expect

from tests.conftest import need
from tests.serving import CHROMIUM, DESKTOP, chromium, serve

expect.set_options(timeout=30_000)


@pytest.fixture(scope="session")
def browser():
    need(CHROMIUM, "needs Chromium on the PATH")
    with chromium() as launched:
        yield launched


@pytest.fixture(scope="session")
def address(browser):
    with serve() as (found, _):
        yield found


@pytest.fixture
def visit(browser, address):
    """Open a path as a new visitor. A script error or a request to another host fails the test."""
    contexts, faults = [], []

    def open_page(path="/", at=address, **options):
        contexts.append(browser.new_context(**(DESKTOP | options)))
        page = contexts[-1].new_page()
        origin = urljoin(at, "/")
        ours = (origin, f"blob:{origin}", "data:")
        page.on("request", lambda sent: sent.url.startswith(ours) or faults.append(sent.url))
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.goto(at + path)
        return page

    yield open_page
    for context in contexts:
        for page in context.pages:
            faults += page.get_by_test_id("stException").all_inner_texts()
        context.close()
    assert not faults
