"""A real server and a real browser, on loopback. The benchmarks use these too."""

import shutil
import socket
import subprocess
import sys
import time
import urllib.request
from contextlib import contextmanager, suppress
from pathlib import Path

ROOT = Path(__file__).parent.parent
CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
DESKTOP = {"viewport": {"width": 1366, "height": 768}}
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@contextmanager
def running(command, health, **options):
    """Start a server, wait until its health address answers, and stop it afterwards."""
    process = subprocess.Popen(command, **({"stdout": subprocess.DEVNULL} | options))
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    try:
        for _ in range(3_000):
            assert process.poll() is None, "the server stopped"
            with suppress(OSError), direct.open(health, timeout=5):
                break
            time.sleep(0.02)
        yield process
    finally:
        process.terminate()
        process.wait(30)


@contextmanager
def serve(script=ROOT / "app.py", *flags, base="", port=None, **options):
    """Yield the address and process of a fresh Streamlit server."""
    port = port or free_port()
    address = f"http://127.0.0.1:{port}{base}"
    command = [sys.executable, "-m", "streamlit", "run", str(script), *flags]
    command += [f"--server.port={port}", "--server.address=127.0.0.1", "--server.headless=true"]
    command += ["--browser.gatherUsageStats=false", f"--server.baseUrlPath={base}"]
    with running(command, f"{address}/_stcore/health", cwd=script.parent, **options) as process:
        yield address, process


@contextmanager
def chromium():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)
        yield browser
        browser.close()
