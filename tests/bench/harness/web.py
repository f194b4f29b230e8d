"""The section on `build --web`: the page's build, size and start, and its ticks and frames against native ones."""

import contextlib
import shlex
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from pathlib import Path

from .builder import PLAYER_FLAGS
from .cases import BENCH, CASES, ROOT
from .process import Failure, run
from .report import Table, amount, label, ratio
from .session import Session, read_words
from .sprites import RUNTIME, milliseconds

sys.path.append(str(ROOT / "tests/web"))
from browser import Browser, Tab  # noqa: E402

DRAWN = {"Pong": ROOT / "examples/pong/pong.ast", "Clowder": ROOT / "examples/clowder/clowder.ast",
         "10,000 sprites": BENCH / "sprites/parade.ast"}
STEPPED = [f"{workload}:{scale}" for workload in ("drift", "swarm", "shooter", "life") for scale in ("small", "large")]
PONG_KB = 100

# In slices, as frames would: a browser brings in its optimised code only between calls.
TIME_TICKS = """(() => {{
  game.start(1n);
  const start = performance.now();
  for (let left = {ticks}; left > 0; left -= 10) game.step(Math.min(left, 10));
  return [(performance.now() - start) * 1e6 / {ticks}, hashText()];
}})()"""
TIME_FRAMES = """(() => {
  game.start(1n);
  game.step(10);
  return [() => game.paint(), present].map((stage) => {
    const start = performance.now();
    for (let frame = 0; frame < 100; frame++) stage();
    return (performance.now() - start) / 100;
  });
})()"""


def build_page(session: Session, arguments: Sequence[str | Path], page: Path) -> float:
    """Returns the milliseconds that it took."""
    start = time.perf_counter()
    run([session.builder.asterismc, "build", "--web", *arguments, "-o", page], variables=session.builder.variables)
    return (time.perf_counter() - start) * 1000


@contextlib.contextmanager
def stopped_game(browser: Browser, page: Path) -> Iterator[tuple[Tab, float]]:
    """Also gives the milliseconds from opening the page to its first frame."""
    tab = Tab(browser)
    try:
        tab.resize(1280, 720)
        tab.open(page)
        tab.wait_for("typeof isRunning !== 'undefined' && isRunning")
        yield tab, tab.evaluate("isRunning = false, performance.getEntriesByName('started')[0].startTime")
    except (AssertionError, RuntimeError) as error:
        raise Failure(str(error)) from error
    finally:
        tab.close()


def native_frame(session: Session, source: Path, folder: Path) -> float:
    folder /= source.stem
    run([session.builder.asterismc, "emit", source, "-o", folder])
    libraries = shlex.split(run(["pkg-config", "--cflags", "--libs", "libpng", "libunibreak", "libutf8proc"])[0])
    stage = [file for file in RUNTIME.glob("stage/*.c") if file.stem != "cues"]
    run([*session.builder.c_compiler, *PLAYER_FLAGS, f"-DREFLECTION={source.stem}_reflection", "-I", RUNTIME, "-I",
         RUNTIME / "core", BENCH / "web/frames.c", *folder.glob("*.c"), *stage, RUNTIME / "host/allocate.c",
         RUNTIME / "player/png.c", RUNTIME / "player/unicode.c", *libraries, "-lm", "-o", folder / "frames"])
    return min(float(read_words(run([folder / "frames"])[0])["ms"]) for _ in range(session.rounds))


def time_pages(session: Session, browser: Browser, folder: Path) -> list[Table]:
    pages = Table("A web page", ["game", "build, ms", f"KB (Pong: at most {PONG_KB})", "to the first frame, ms"])
    frames = Table("A frame on the web", ["game", "drawing, ms", "natively", "time / native", "to the canvas, ms"])
    for name, source in DRAWN.items():
        with session.attempt(f"web, {name}"):
            page = folder / f"{source.stem}.html"
            build = min(build_page(session, [source], page) for _ in range(session.rounds + 1))
            with stopped_game(browser, page) as (tab, start):
                runs = [tab.evaluate(TIME_FRAMES) for _ in range(session.rounds + 1)]
            paint, present = (min(times[stage] for times in runs) for stage in (0, 1))
            native = native_frame(session, source, folder)
            size = amount(page.stat().st_size / 1000, at_most=PONG_KB if name == "Pong" else None)
            pages.add(label(name), amount(build), size, amount(start))
            frames.add(label(name), milliseconds(paint), milliseconds(native), ratio(paint, native),
                       milliseconds(present))
    return [pages, frames]


def time_ticks(session: Session, browser: Browser, folder: Path) -> Table:
    table = Table("A tick on the web, with its input and recording", ["workload", "ns", "natively", "time / native"])
    for case in filter(session.wants, (CASES[name] for name in STEPPED)):
        with session.attempt(f"web, {case.name}"):
            page = folder / f"{case.workload}-{case.scale}.html"
            build_page(session, case.compiler_arguments(), page)
            with stopped_game(browser, page) as (tab, _):
                runs = [tab.evaluate(TIME_TICKS.format(ticks=case.ticks)) for _ in range(session.rounds + 1)]
            for _, state_hash in runs:
                session.outcome(case).check({"hash": state_hash})
            web = min(nanoseconds for nanoseconds, _ in runs)
            native = min(session.sample(session.player(case))["ns_per_tick"] for _ in range(session.rounds))
            table.add(label(case.name), amount(web), amount(native), ratio(web, native))
    return table


def time_web(session: Session) -> list[Table]:
    with tempfile.TemporaryDirectory() as name, contextlib.closing(Browser(Path(name))) as browser:
        pages = [] if session.rows else time_pages(session, browser, Path(name))
        return [*pages, time_ticks(session, browser, Path(name))]
