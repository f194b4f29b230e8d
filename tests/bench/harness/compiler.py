"""The section on the compiler's own speed."""

import re
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from .cases import ROOT
from .growth import MOST_FOR_TENFOLD
from .large_games import KINDS, RULES, grown_game
from .process import Command, run
from .report import Table, amount, label, ratio
from .session import Session

PONG = ROOT / "examples/pong/pong.ast"
NO_DEVICES = {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}


def milliseconds(session: Session, arguments_for: Callable[[str], Command]) -> float:
    # A new folder each time, since `emit` would leave an unchanged file unwritten.
    with tempfile.TemporaryDirectory() as folder:
        command = [session.builder.asterismc, *arguments_for(folder)]
        began = time.perf_counter()
        run(command, session.timeout, {**session.builder.variables, **NO_DEVICES})
        return 1000 * (time.perf_counter() - began)


def million_instructions(session: Session, arguments: Command, folder: str) -> float:
    """Unlike a time, the count does not depend on caches or on what else is running."""
    _, errors = run(["valgrind", "--tool=cachegrind", "--cache-sim=no", f"--cachegrind-out-file={folder}/counts",
                     session.builder.asterismc, *arguments], 10 * session.timeout)
    return int(re.findall(r"I +refs: +([\d,]+)", errors)[0].replace(",", "")) / 1e6


def measure_game(session: Session, command: str, text: str) -> tuple[float, float]:
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "grown.ast")
        source.write_text(text, encoding="utf-8")

        def arguments_for(output: str) -> Command:
            return [command, source, *(["-o", output] if command == "emit" else [])]

        return (min(milliseconds(session, arguments_for) for _ in range(session.rounds)),
                million_instructions(session, arguments_for(folder), folder))


def measure_growth(session: Session) -> Table:
    table = Table(f"The compiler, on {KINDS} kinds with {RULES} rules and on ten times that",
                  ["command", "ms", "ms, 10x", "million instructions", "million, 10x", "growth"])
    for command in ("check", "emit"):
        for on_library in (False, True):
            name = f"{command}, {'every kind a collider' if on_library else 'kinds of its own'}"
            with session.attempt(name):
                small, large = (measure_game(session, command, grown_game(scale, on_library)) for scale in (1, 10))
                table.add(label(name), amount(small[0]), amount(large[0]), amount(small[1]), amount(large[1]),
                          ratio(large[1], small[1], at_most=MOST_FOR_TENFOLD))
    return table


def time_compiler(session: Session) -> list[Table]:
    table = Table("The compiler, on Pong", ["command", "ms", "at most"])
    commands: list[tuple[str, int, Callable[[str], Command]]] = [
        ("emit", 10, lambda folder: ["emit", PONG, "-o", folder]),
        ("run --ticks 1", 500, lambda _: ["run", PONG, "--ticks", "1"]),
    ]
    for name, most, arguments_for in commands if "asterism" in session.contenders else []:
        best = None
        with session.attempt(f"{name} of Pong"):
            # The extra run warms the cache.
            best = min(milliseconds(session, arguments_for) for _ in range(session.rounds + 1))
        table.add(label(name), amount(best, at_most=most), amount(most))
    return [table, measure_growth(session)] if "asterism" in session.contenders else [table]
