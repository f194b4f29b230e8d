"""The section on drawing: 10,000 animated sprites within a frame at 60 Hz."""

import shlex
from pathlib import Path

from .builder import PLAYER_FLAGS, Builder, fingerprint
from .cases import BENCH, ROOT
from .process import Failure, run
from .report import Cell, Table, label
from .session import Session, read_words

FOLDER = BENCH / "sprites"
RUNTIME = ROOT / "runtime"
SPRITES = 10_000
FRAME_MS = 1000 / 60
OUR_STAGES = {"tick": "tick", "list": "draw list", "batch": "batching"}


def build_host(builder: Builder) -> Path:
    def build(program: Path) -> None:
        folder = program.parent
        run([builder.asterismc, "emit", FOLDER / "parade.ast", "-o", folder])
        packages = (RUNTIME / "player/packages").read_text(encoding="ascii").split()
        flags = shlex.split(run(["pkg-config", "--cflags", "--libs", *packages])[0])
        run([*builder.c_compiler, *PLAYER_FLAGS, "-I", folder, "-I", RUNTIME, "-I", RUNTIME / "core",
             FOLDER / "frames.c", *folder.glob("*.c"), *RUNTIME.glob("host/*.c"), *RUNTIME.glob("stage/*.c"),
             *RUNTIME.glob("player/*.c"), *flags, "-U_XOPEN_SOURCE", "-D_XOPEN_SOURCE=700", "-lm", "-o", program])

    return builder.reuse("sprites", [builder.game_inputs(), fingerprint(FOLDER)], build)


def milliseconds(value: float, at_most: float = float("inf")) -> Cell:
    return Cell(f"{value:.2f}", value, value > at_most)


def time_sprites(session: Session) -> list[Table]:
    table = Table(f"A frame of {SPRITES:,} animated sprites", ["stage", "ms"])
    if "asterism" in session.contenders:
        with session.attempt("sprites"):
            program = build_host(session.builder)
            runs = [read_words(run([program], session.timeout)[0]) for _ in range(session.rounds)]
            if any(int(words["quads"]) != SPRITES for words in runs):
                raise Failure(f"{runs[0]['quads']} sprites were drawn")
            best = {stage: min(float(words[stage]) for words in runs) for stage in [*OUR_STAGES, "render"]}
            for stage, name in OUR_STAGES.items():
                table.add(label(name), milliseconds(best[stage]))
            table.add(label(f"those together (at most {FRAME_MS:.1f})"),
                      milliseconds(sum(best[stage] for stage in OUR_STAGES), at_most=FRAME_MS))
            table.add(label(f"SDL's {runs[0]['renderer']} renderer"), milliseconds(best["render"]))
    return [table]
