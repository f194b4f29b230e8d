"""The section on the compiler's own speed."""

import tempfile
import time
from collections.abc import Callable

from .cases import ROOT
from .process import Command, run
from .report import Table, amount, label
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
    return [table]
