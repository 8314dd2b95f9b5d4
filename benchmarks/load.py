"""A class of 100 on one server, over real websockets on loopback.

python -m benchmarks.load [plain] [upload] [memory] [--seconds 30]

plain: against the usual way of writing the app. upload: while one visitor works on a file at the
upload limit. memory: rounds of visitors who upload and leave. Without names, all three run.
"""

import argparse
import asyncio
import io
import random
import subprocess
import time
import tomllib
from contextlib import AsyncExitStack, contextmanager

import numpy as np
import psutil

from benchmarks.timing import report
from benchmarks.visitor import visiting
from pages.ui.memory import EVERY_SECONDS
from tests.serving import ROOT, serve

VISITORS, PAUSE = 100, (2, 3)
ROUNDS, UPLOADERS, UPLOAD_MB = 12, 5, 10
PLAIN = ROOT.parent / "shared" / "plain_app.py"
CONFIG = tomllib.loads((ROOT / ".streamlit" / "config.toml").read_text())
MB = 2**20


def table_of(megabytes):
    """Return a CSV file with five columns of numbers, a kilobyte short of this size."""
    noise = np.random.default_rng(0).normal(size=(megabytes * MB // 36, 5))
    x = noise[:, :4] * 10 + 50
    file = io.BytesIO()
    rows = np.column_stack([x, x @ [1, 2, -1, 0.5] + noise[:, 4] * 5])
    np.savetxt(file, rows, "%.4f", ",", header="a,b,c,d,y", comments="")
    return file.getvalue()[: megabytes * MB - 1024].rpartition(b"\n")[0]


@contextmanager
def server(script, *flags):
    """Yield a fresh server's address, and a function that returns the megabytes it holds."""
    quiet = {"stderr": subprocess.DEVNULL} if script == PLAIN else {}
    with serve(script, "--logger.level=warning", *flags, **quiet) as (address, process):
        yield address, lambda: psutil.Process(process.pid).memory_info().rss / MB


def change_ours(visitor, dice):
    choices = {
        "alpha": 10 ** dice.uniform(-3, 0),
        "iterations": dice.randint(100, 900),
        "w": dice.uniform(-5, 5),
        "b": dice.uniform(-20, 40),
    }
    query = visitor.view["query"]
    key = dice.choice([key for key, value in choices.items() if f"&{key}={value}&" not in query])
    return visitor.move(**{key: str(choices[key])})


def change_plain(visitor, dice):
    return visitor.type_number("Learning rate", 10 ** dice.uniform(-5, -3.5))


async def lesson(visitors, change, seconds):
    """Return the p95 of the time to answer a change. Nobody changes more while still waiting."""
    end, waits = time.monotonic() + seconds, []

    async def follow(visitor):
        dice = random.Random(visitors.index(visitor) + end)
        await asyncio.sleep(dice.uniform(0, PAUSE[1]))
        while time.monotonic() < end:
            waits.append(wait := await change(visitor, dice))
            await asyncio.sleep(dice.uniform(*PAUSE) - wait)

    await asyncio.gather(*map(follow, visitors))
    median, p95, worst = np.percentile(waits, [50, 95, 100]) * 1e3
    print(
        f"  {len(waits):,} changes, no errors: median {median:,.1f} ms, p95 {p95:,.1f} ms, "
        f"worst {worst:,.0f} ms",
        flush=True,
    )
    return p95 / 1e3


async def arrive(room, address, count):
    return [await room.enter_async_context(visiting(address)) for _ in range(count)]


async def heavy_work(address, table):
    """Upload a table, move controls as fast as answers come, open every page, and do it again."""
    dice = random.Random(0)
    async with visiting(address) as visitor:
        while True:
            taken = {"upload": await visitor.upload(table)}
            taken["20 changes"] = sum([await change_ours(visitor, dice) for _ in range(20)])
            for page in ("data", "analyze", "predict", "compare", ""):
                taken[page or "train"] = await visitor.open(page)
                await asyncio.sleep(1)
            print("  the uploader waited:", *(f"{k} {v:.1f} s;" for k, v in taken.items()))


def limit(what, value, most, unit):
    verdict = "met" if value <= most else "MISSED"
    print(f"{what}: {value:,.2f}{unit} (at most {most:g}{unit}, {verdict})", flush=True)


async def our_class(seconds, with_upload):
    with server(ROOT / "app.py") as (address, held):
        async with AsyncExitStack() as room:
            visitors = await arrive(room, address, 1)
            before = held()
            visitors += await arrive(room, address, VISITORS - 1)
            print("Linreg Lab")
            quiet = await lesson(visitors, change_ours, seconds)
            limit("Memory per visitor", (held() - before) / (VISITORS - 1), 2, " MB")
            if with_upload:
                table = table_of(CONFIG["server"]["maxUploadSize"])
                print(f"Linreg Lab, while one visitor works on {len(table) / MB:.0f} MB")
                work = asyncio.create_task(heavy_work(address, table))
                busy = await lesson(visitors, change_ours, seconds)
                if not work.cancel():
                    work.result()
                await asyncio.wait([work])
                limit("p95 beside that visitor, against the quiet p95", busy / quiet, 5, "×")
    return quiet


async def plain_class(seconds):
    with server(PLAIN) as (address, _):
        async with AsyncExitStack() as room:
            visitors = await arrive(room, address, VISITORS)
            print("The plain app")
            return await lesson(visitors, change_plain, seconds)


async def memory():
    """Streamlit keeps a visitor for two minutes after they leave. Here it is one second."""
    table, dice, sizes = table_of(UPLOAD_MB), random.Random(0), []
    print(f"Rounds of {UPLOADERS} visitors who upload {UPLOAD_MB} MB each")
    with server(ROOT / "app.py", "--server.disconnectedSessionTTL=1") as (address, held):
        for _ in range(ROUNDS):
            async with AsyncExitStack() as room:
                for visitor in await arrive(room, address, UPLOADERS):
                    await visitor.upload(table)
                    await change_ours(visitor, dice)
                    await visitor.open("analyze")
                present = held()
            await asyncio.sleep(EVERY_SECONDS + 2)
            sizes.append(held())
            print(f"  {present:,.0f} MB with them, {sizes[-1]:,.0f} MB after they left", flush=True)
    early, late = sizes[: ROUNDS // 2], sizes[ROUNDS // 2 :]
    growth = (max(late) - max(early)) / (len(late) * UPLOADERS)
    limit("Growth per visitor, from the earlier rounds to the later", growth, UPLOAD_MB / 10, " MB")


async def main(parts, seconds):
    if {"plain", "upload"} & set(parts):
        quiet = await our_class(seconds, "upload" in parts)
    if "plain" in parts:
        report(f"p95 with {VISITORS} visitors", quiet, await plain_class(seconds), 50)
    if "memory" in parts:
        await memory()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("parts", nargs="*", default=["plain", "upload", "memory"])
    parser.add_argument("--seconds", type=float, default=30)
    asyncio.run(main(**vars(parser.parse_args())))
