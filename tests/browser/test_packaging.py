"""The wheel, installed into an environment of its own and started from another folder."""

import os
import subprocess
import sys
import sysconfig
import venv
import zipfile
from contextlib import contextmanager
from pathlib import Path

import psutil
import pytest
from playwright.sync_api import expect
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg

from tests.browser.gestures import TUTORIAL, verdict
from tests.serving import ROOT, free_port, running


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    """Build the source archive, and the wheel from that."""
    folder = tmp_path_factory.mktemp("dist")
    subprocess.check_call([sys.executable, "-m", "build", "--no-isolation", "-o", folder, ROOT])
    [built] = folder.glob("*.whl")
    return built


@pytest.fixture(scope="module")
def command(wheel, tmp_path_factory):
    """Install the wheel. Its dependencies are borrowed, so that no network is needed."""
    home = tmp_path_factory.mktemp("environment")
    venv.create(home, symlinks=os.name != "nt")
    paths = sysconfig.get_paths("venv", {"base": home, "platbase": home})
    pip = [sys.executable, "-m", "pip", "--python", home]
    subprocess.check_call([*pip, "install", "--no-deps", "--no-index", wheel])
    Path(paths["purelib"], "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    return Path(paths["scripts"], "linreg")


@pytest.fixture
def start(command, tmp_path):
    @contextmanager
    def started(*flags, **variables):
        address = f"http://127.0.0.1:{(port := free_port())}"
        line = [command, f"--server.port={port}", "--server.headless=true", *flags]
        environment = os.environ | {"PYTHONPATH": ""} | variables
        with running(line, f"{address}/_stcore/health", cwd=tmp_path, env=environment) as process:
            yield address, psutil.Process(process.pid)

    return started


def messages(page):
    """Return what the server tells the browser when the page is loaded."""
    frames = []
    page.on("websocket", lambda socket: socket.on("framereceived", lambda f: frames.append(f)))
    page.reload()
    expect(verdict(page, "converged")).to_be_visible()
    return [ForwardMsg.FromString(frame) for frame in frames]


def files_under(folder):
    found = (path for path in (ROOT / folder).rglob("*") if "__pycache__" not in path.parts)
    return {path.relative_to(ROOT).as_posix() for path in found if path.is_file()}


def test_the_wheel_holds_every_file_of_the_app_and_only_under_linreg(wheel):
    app = {"app.py", ".streamlit/config.toml", *files_under("pages")}

    with zipfile.ZipFile(wheel) as archive:
        held = {name for name in archive.namelist() if ".dist-info/" not in name}

    assert held == files_under("linreg") | {f"linreg/_app/{name}" for name in app}


def test_the_command_serves_the_app_to_this_computer_only(start, visit):
    with start() as (address, process):
        expect(verdict(visit(TUTORIAL, at=address), "slow")).to_contain_text("3.06")
        page = visit(at=address)
        [config] = {
            (m.new_session.config.gather_usage_stats, m.new_session.custom_theme.base_font_size)
            for m in messages(page)
            if m.HasField("new_session")
        }
        family = [process, *process.children(recursive=True)]
        sockets = [socket for member in family for socket in member.net_connections()]

    assert {socket.laddr.ip for socket in sockets if socket.status == "LISTEN"} == {"127.0.0.1"}
    assert config == (False, 15)


@pytest.mark.parametrize(
    ("flags", "variables", "megabytes"),
    [
        ([], {}, 200),
        ([], {"STREAMLIT_SERVER_MAX_UPLOAD_SIZE": "300"}, 300),
        (["--server.maxUploadSize=7"], {}, 7),
    ],
)
def test_the_upload_limit_can_be_changed(start, visit, flags, variables, megabytes):
    with start(*flags, **variables) as (address, _):
        elements = [message.delta.new_element for message in messages(visit(at=address))]

    limits = {e.file_uploader.max_upload_size_mb for e in elements if e.HasField("file_uploader")}
    assert limits == {megabytes}
