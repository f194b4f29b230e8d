"""The section on `playtest`: its search beside a plain one in C, and how soon it finishes the examples."""

import json
import time
from pathlib import Path
from typing import Any

from .builder import PEER_FLAGS
from .cases import BENCH, ROOT
from .process import Failure, run
from .report import Table, amount, label
from .session import Session, read_words

LEVELS = {"2 crates": ROOT / "tests/playtest/levels/quay.txt", "3 crates": BENCH / "playtest/yard.txt"}
EXAMPLES = ("lighthouse", "sokoban", "dungeon")
THREADS: dict[str, list[str]] = {"playtest, one thread": ["--threads", "1"], "playtest, every core": []}
MOST_NANOSECONDS = 1000


def playtest(session: Session, *arguments: str | Path) -> tuple[dict[str, Any], float]:
    """Also gives the milliseconds of the whole command, with its build."""
    start = time.perf_counter()
    output, _ = run([session.builder.asterismc, "playtest", "--json", "--seconds", "300", "-o",
                     session.builder.output / "replays", *arguments], variables=session.builder.variables)
    return json.loads(output), (time.perf_counter() - start) * 1000


def add_level(session: Session, table: Table, name: str, level: Path) -> None:
    folder = session.builder.output
    source, peer = folder / "level.ast", folder / "plain_search"
    source.write_text('game level: pushers {\n  include "examples/sokoban/rules.ast"\n'
                      f'  entity only = Level(map: """\n{level.read_text(encoding="utf-8")}""")\n}}\n',
                      encoding="utf-8")
    run([*session.builder.c_compiler, *PEER_FLAGS, BENCH / "playtest/plain_search.c", "-o", peer])
    plain = min((read_words(run([peer, level])[0]) for _ in range(session.rounds)),
                key=lambda words: int(words["nanoseconds"]))
    rows = {"plain C": {key: int(value) for key, value in plain.items()}}
    for title, flags in THREADS.items():
        reports = [playtest(session, source, "-I", ROOT, *flags)[0] for _ in range(session.rounds)]
        goal = reports[0]["goals"][0]
        if not (goal["shortest"] and reports[0]["search"]["complete"] and goal["ticks"] == int(plain["moves"])):
            raise Failure(f"the plain search needs {plain['moves']} moves, but playtest says {goal}")
        rows[title] = min((report["search"] for report in reports), key=lambda search: int(search["nanoseconds"]))
    for title, row in rows.items():
        table.add(label(f"{name}, {title}"), amount(row["states"]), amount(row["nanoseconds"] / 1e6),
                  amount(row["nanoseconds"] / row["ticks"], at_most=MOST_NANOSECONDS))


def time_playtest(session: Session) -> list[Table]:
    session.builder.output.mkdir(parents=True, exist_ok=True)
    searches = Table("Every state of a Sokoban level",
                     ["search", "states", "ms", f"ns a tick (at most {MOST_NANOSECONDS})"])
    for name, level in LEVELS.items():
        with session.attempt(f"playtest, {name}"):
            add_level(session, searches, name, level)
    games = Table("playtest --until-goals", ["game", "ticks played", "playing, ms", "with the build, ms"])
    for name in EXAMPLES:
        with session.attempt(f"playtest, {name}"):
            report, whole = playtest(session, ROOT / f"examples/{name}/{name}.ast", "--until-goals")
            ticks, spent = (report["search"][key] + report["exploration"][key] for key in ("ticks", "nanoseconds"))
            games.add(label(name), amount(ticks), amount(spent / 1e6), amount(whole))
    return [searches, games]
