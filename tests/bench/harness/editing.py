"""The section on the tools that an editor waits for: `lsp`, `fmt` and `doc`."""

import re
import shutil
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from .cases import ROOT
from .process import Failure, run
from .report import Table, amount, label
from .session import Session

sys.path.append(str(ROOT / "tests/editors"))
from client import Client  # noqa: E402

LONGEST_WAIT = 50
# Each question is about this, which is put at the end of the game.
PROBE = "  var probed: vec2\n  fn probe(): float { return probed.x }\n"


def largest_example(session: Session) -> Path:
    """By all that the compiler reads for it, the library too."""
    games = [path for path in ROOT.glob("examples/*/*.ast") if path.stem == path.parent.name]
    return max(games, key=lambda game: len(run([session.builder.asterismc, "dump", "check", game])[0]))


def write_large_game(path: Path, kinds: int) -> None:
    parts = (f"  synthesis K{n} {{ is Ball; heat: int }}\n  entity e{n} = K{n}(pos: ({n}, 0))\n"
             + "".join(f"  rule r{n}_{m} when k in K{n} where k.heat > {m} {{ k.pos.x += {m} }}\n" for m in range(7))
             for n in range(kinds))
    path.write_text("game large: paddles {\n" + "".join(parts) + "}\n", encoding="utf-8")


def milliseconds(session: Session, action: Callable[[], object]) -> float:
    """The median, since a user meets the usual time and not the best."""
    times = []
    for _ in range(2 * session.rounds + 1):
        began = time.perf_counter()
        if action() in (None, []):
            raise Failure("the language server had no answer")
        times.append(1000 * (time.perf_counter() - began))
    return sorted(times)[session.rounds]


def time_game(session: Session, game: Path) -> dict[str, float]:
    asterismc = session.builder.asterismc
    text = re.sub(r"^}\s*\Z", PROBE + "}\n", game.read_text(encoding="utf-8"), flags=re.MULTILINE)
    at = text.index("probed.x")
    client = Client([str(asterismc), "lsp"], game.parents[1])

    def check(typed: str) -> object:
        client.type(game, typed)
        return [client.problems(game)]

    def complete(line: str) -> object:
        client.type(game, text.replace("return probed.x }", f"return {line}"))
        return client.ask("completion", game, at + len(line))

    actions: dict[str, Callable[[], object]] = {
        "completion after a dot": lambda: complete("probed."),
        "completion in a half-typed call": lambda: complete("clamp("),
        "diagnostics after a change": lambda: check(text.replace("var probed", "var  probed")),
        "formatting": lambda: client.ask("formatting", game),
        "hover": lambda: client.ask("hover", game, at + 1),
        "definition": lambda: client.ask("definition", game, at + 1),
        "references": lambda: client.ask("references", game, at + 1),
        "rename": lambda: client.ask("rename", game, at + 1, newName="renamed"),
        "document symbols": lambda: client.ask("documentSymbol", game),
        "the command fmt": lambda: run([asterismc, "fmt", game]),
        "the command doc": lambda: run([asterismc, "doc", game]),
    }
    try:
        return {name: milliseconds(session, action) for name, action in actions.items()}
    finally:
        client.finish()


def time_editing(session: Session) -> list[Table]:
    example = largest_example(session)
    table = Table("Editing, in ms", ["answer", "pong", example.stem, "300 kinds, 2,100 rules"])
    with tempfile.TemporaryDirectory() as scratch, session.attempt("editing"):
        folder = Path(scratch).resolve() / "games"
        shutil.copytree(ROOT / "examples", folder)
        (folder / "large").mkdir()
        write_large_game(folder / "large/large.ast", 300)
        games = (folder / name / f"{name}.ast" for name in ("pong", example.stem, "large"))
        small, largest, large = (time_game(session, game) for game in games)
        for name in small:
            table.add(label(name), amount(small[name], LONGEST_WAIT), amount(largest[name], LONGEST_WAIT),
                      amount(large[name]))
    return [table]
