"""The section on saves and replays, and on how soon `run --watch` shows an edit."""

import os
import select
import shutil
import subprocess
import tempfile
import time
from pathlib import Path

from .cases import ROOT
from .process import IGNORED_VARIABLES, Failure, run
from .report import Table, amount, label
from .session import Session, read_words

SOURCES = ROOT / "tests/bench/saves"
LONGEST_RELOAD = 1000
MEASURES = ("bytes", "save_us", "load_us", "save_file_us", "load_file_us", "step_us", "record_us", "replay_us")


def time_files(session: Session, folder: Path, game: Path, flags: list[str]) -> list[float]:
    asterismc = session.builder.asterismc
    out, save = Path(tempfile.mkdtemp(dir=folder)), folder / "timed.save"
    run([asterismc, "emit", game, "-o", out, "--prefix", "timed", *flags])
    run([os.environ.get("CC", "cc"), "-O2", "-I", ROOT / "runtime/core", SOURCES / "timing.c", *out.glob("*.c"), "-lm",
         "-o", out / "timing"])
    samples = [read_words(run([out / "timing", save])[0]) for _ in range(session.rounds)]
    run([asterismc, "build", game, "--headless", "-o", out / "player", *flags])
    began = time.perf_counter()
    run([out / "player", "--load", save, "--ticks", "0", "--save", save])
    whole = 1e6 * (time.perf_counter() - began)
    return [*(min(float(sample[name]) for sample in samples) for name in MEASURES), whole]


def await_reload(player: "subprocess.Popen[bytes]", timeout: float) -> None:
    """The player says so just before it draws the new build's first frame."""
    assert player.stderr is not None
    said = b""
    while b"reloaded" not in said:
        more = os.read(player.stderr.fileno(), 4096) if select.select([player.stderr], [], [], timeout)[0] else b""
        if not more:
            raise Failure(f"the game was not reloaded\n{said.decode(errors='replace')}")
        said += more


def time_reloads(session: Session, game: Path) -> float:
    """The median. The first edit is not timed, since it also waits for the game to start."""
    variables = {name: value for name, value in os.environ.items() if name not in IGNORED_VARIABLES}
    source = game.read_text(encoding="utf-8").rstrip().removesuffix("}")
    times = []
    with subprocess.Popen([session.builder.asterismc, "run", game, "--watch"], stderr=subprocess.PIPE,
                          env={**variables, "SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}) as player:
        try:
            for edit in range(2 * session.rounds + 2):
                time.sleep(1)
                game.write_text(f"{source}  var _edited: int = {edit}\n}}\n", encoding="utf-8")
                began = time.perf_counter()
                await_reload(player, 120)
                times.append(1000 * (time.perf_counter() - began))
        finally:
            player.terminate()
    return sorted(times[1:])[session.rounds]


def time_saves(session: Session) -> list[Table]:
    files = Table("Saves and replays, in microseconds",
                  ["game", "bytes", "ast_save", "ast_load", "ast_save_file", "ast_load_file", "a tick", "recorded",
                   "replayed", "player's --load and --save"])
    reloads = Table("From saving a source to its first frame under run --watch", ["game", "ms"])
    with tempfile.TemporaryDirectory() as scratch, session.attempt("saves"):
        folder = Path(scratch)
        shutil.copytree(ROOT / "examples", folder / "examples")
        examples = sorted(path for path in folder.glob("examples/*/*.ast") if path.stem == path.parent.name)
        games: dict[str, tuple[Path, list[str]]] = {
            game.stem: (game, []) for game in examples if game.stem in ("pong", "lamplighter")}
        for rows, room in ((100, 100), (100, 1_000_000), (1_000_000, 1_000_000)):
            games[f"{rows:,} rows, room for {room:,}"] = (SOURCES / "motes.ast", [f"-DROWS={rows}", f"-DROOM={room}"])
        for name, (game, flags) in games.items():
            size, *times = time_files(session, folder, game, flags)
            files.add(label(name), amount(int(size)), *map(amount, times))
        for game in examples:
            reloads.add(label(game.stem), amount(time_reloads(session, game), LONGEST_RELOAD))
    return [files, reloads]
