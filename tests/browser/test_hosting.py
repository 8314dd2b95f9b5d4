"""deploy/nginx.conf as shipped, but for its ports and paths, in front of two replicas."""

import shutil
import urllib.request
from contextlib import ExitStack
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser.gestures import TUTORIAL, type_in, verdict
from tests.browser.uploads import upload_line
from tests.conftest import need
from tests.serving import ROOT, free_port, running, serve

NGINX = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
TEMPORARY = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")


def write_config(folder, changes):
    site = (ROOT / "deploy" / "nginx.conf").read_text()
    for shipped, ours in changes.items():
        assert shipped in site
        site = site.replace(shipped, ours)
    paths = "".join(f"{kind}_temp_path {folder / kind};" for kind in TEMPORARY)
    main = f"daemon off; pid {folder / 'pid'}; events {{}} http {{ {paths}\n{site} }}"
    (folder / "nginx.conf").write_text(main)
    return folder / "nginx.conf"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    need(NGINX, "needs nginx on the PATH")
    folder = tmp_path_factory.mktemp("nginx")
    with ExitStack() as stack:
        replicas = [stack.enter_context(serve(base="/linreg")) for _ in range(2)]
        hosts = [urlsplit(address).netloc for address, _ in replicas]
        front, log = f"127.0.0.1:{free_port()}", folder / "log"
        changes = {
            "127.0.0.1:8501;": f"{hosts[0]};",
            "127.0.0.1:8502;": f"{hosts[1]};",
            "listen 8080": f"listen {front}",
            "/var/log/nginx/linreg.log": str(log),
        }
        command, address = [NGINX, "-c", write_config(folder, changes)], f"http://{front}/linreg"
        errors = stack.enter_context(log.open("a"))
        stack.enter_context(running(command, f"{address}/_stcore/health", stderr=errors))
        # Without these folders, any request that nginx would buffer on disk fails.
        for kind in TEMPORARY:
            (folder / kind).rmdir()
        yield SimpleNamespace(address=address, hosts=set(hosts), log=log)


def replicas_reached(site, action):
    known = len(site.log.read_text())
    action()
    return site.hosts & set(site.log.read_text()[known:].split())


def test_a_visitor_trains_and_uploads_on_one_replica(site, visit):
    def work():
        page = visit(TUTORIAL, at=site.address)
        expect(verdict(page, "slow")).to_be_visible()
        type_in(page, "Learning rate", "0.01")
        expect(verdict(page, "diverging")).to_be_visible()
        expect(page.locator("[data-chart] .lr-plotly .main-svg").first).to_be_visible()
        upload_line(page, "score", 3, rows=500_000)

    assert len(replicas_reached(site, work)) == 1


def test_visitors_from_one_address_spread_over_the_replicas(site):
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))

    def arrive():
        for _ in range(40):
            direct.open(f"{site.address}/").close()

    assert replicas_reached(site, arrive) == site.hosts


def test_a_direct_link_opens_its_page_and_stays_out_of_the_log(site, visit):
    page = visit("/data?alpha=0.0314159", at=site.address)

    expect(page.locator(".lr-handle").first).to_be_visible()
    assert "GET /linreg/data 200" in site.log.read_text()
    assert "0314159" not in site.log.read_text()


def test_a_download_survives_the_reruns_of_other_visitors(visit):
    page, other = visit(), visit()
    for each in (page, other):
        expect(each.locator("[data-outcome]")).to_be_visible()
    # Hold the browser back between being told where the file is and fetching it.
    page.evaluate(
        "() => { HTMLAnchorElement.prototype.click = function () { window.file = this.href } }"
    )
    page.get_by_role("button", name="History").click()
    page.wait_for_function("window.file")

    for count in (11, 12, 13):
        type_in(other, "Iterations", str(count))
        expect(other.locator(".lr-readout")).to_contain_text(f"Iteration {count} ")
    assert page.evaluate("fetch(file).then((answer) => answer.status)") == 200
