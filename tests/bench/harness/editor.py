"""The section on `asterismc edit`: how long its user waits, in a real window."""

import contextlib
import os
import shutil
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from .cases import ROOT
from .process import IGNORED_VARIABLES, Failure, run
from .report import Table, amount, label
from .session import Session

SIZES = {"5 entities": (0, 0), "2,000 named and 100,000 spawned": (2000, 100_000)}
RED, SKY = "FF0000", "101828"
HOME, AWAY = ("727", "270"), ("791", "302")


def write_game(folder: Path, named: int, spawned: int) -> Path:
    shutil.copytree(ROOT / "tests/editor", folder, dirs_exist_ok=True)
    with (folder / "chart.ast").open("a", encoding="utf-8") as file:
        file.writelines(f"entity far{number} = Beacon(square: (40, {number}))\n" for number in range(named))
        file.write(f"capacity Pebble = {spawned + 16}\n")
        file.write(f"start {{ for i in 0..{spawned} {{ spawn Pebble(square: (50 + i % 300, div(i, 300))) }} }}\n")
    return folder / "survey.ast"


@contextlib.contextmanager
def started(command: list[str], variables: dict[str, str]) -> Iterator["subprocess.Popen[str]"]:
    environment = {name: value for name, value in os.environ.items() if name not in IGNORED_VARIABLES}
    with subprocess.Popen(command, env={**environment, **variables}, stdout=subprocess.PIPE,
                          stderr=subprocess.DEVNULL, encoding="utf-8") as process:
        try:
            yield process
        finally:
            process.terminate()


def milliseconds_until(has_happened: Callable[[], bool], began: float) -> float:
    while not has_happened():
        if time.monotonic() - began > 120:
            raise Failure("the editor did not respond")
        time.sleep(0.005)
    return 1000 * (time.monotonic() - began)


def time_session(asterismc: Path, game: Path, variables: dict[str, str]) -> list[float]:
    def shows(color: str) -> bool:
        crop = f"1x1+{HOME[0]}+{HOME[1]}"
        pixel, _ = run(["import", "-window", "root", "-crop", crop, "-depth", "8", "txt:-"], 60, variables)
        return f"#{color}" in pixel

    def act(*words: str) -> float:
        began = time.monotonic()
        run(["xdotool", *words], 60, variables)
        return began

    first = game.read_bytes()
    began = time.monotonic()
    with started([str(asterismc), "edit", str(game)], variables):
        opening = milliseconds_until(lambda: shows(RED), began)
        act("search", "--onlyvisible", "--name", "Asterism$", "windowfocus", "--sync")
        began = act("mousemove", *HOME, "mousedown", "1", "mousemove", *AWAY)
        picking = milliseconds_until(lambda: shows(SKY), began)
        writing = milliseconds_until(lambda: game.read_bytes() != first, act("mouseup", "1"))
        time.sleep(5)
        return [opening, picking, writing, milliseconds_until(lambda: shows(RED), act("key", "ctrl+z"))]


def time_editor(session: Session) -> list[Table]:
    table = Table("asterismc edit, in ms", ["game", "open", "pick and drag", "write", "undo, rebuild and show"])
    for name, (named, spawned) in SIZES.items() if "asterism" in session.contenders else ():
        with session.attempt(f"the editor with {name}"), tempfile.TemporaryDirectory() as folder, \
                started(["Xvfb", "-displayfd", "1", "-screen", "0", "1280x800x24", "-nolisten", "tcp", "-noreset"],
                        {}) as server:
            assert server.stdout is not None
            variables = {"DISPLAY": f":{server.stdout.readline().strip()}", "SDL_AUDIODRIVER": "dummy",
                         "SDL_VIDEODRIVER": "x11"}
            game = write_game(Path(folder), named, spawned)
            # The first may have to compile the editor itself.
            runs = [time_session(session.builder.asterismc, game, variables) for _ in range(2)]
            table.add(label(name), *(amount(min(times)) for times in zip(*runs, strict=True)))
    return [table]
