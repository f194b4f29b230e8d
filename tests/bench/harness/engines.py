"""The section on the library's engines: a game that plays itself, at its usual size and at ten times that."""

from dataclasses import dataclass

from .cases import BENCH, Case
from .growth import MOST_FOR_TENFOLD
from .report import Table, amount, label, ratio
from .session import Session, column

PREFIX = "engine_"
SCALES = (1, 10)
TICKS = 100_000


@dataclass(frozen=True)
class Game(Case):
    """Has a constant `SCALE`, and a variable `progress` that shows that it was really played."""

    def compiler_arguments(self) -> list[str]:
        return [str(BENCH / "workloads" / f"{self.workload}.ast"), "-D", f"SCALE={self.size}"]


def time_engines(session: Session) -> list[Table]:
    table = Table("Each engine at its usual size and at ten times that",
                  ["engine", "ns a tick", "tenfold", f"ratio (at most {MOST_FOR_TENFOLD})", "peak KiB", "tenfold KiB"])
    for source in sorted((BENCH / "workloads").glob(f"{PREFIX}*.ast")):
        games = [Game(source.stem, str(scale), scale, TICKS, ("progress>=1",)) for scale in SCALES]
        results = session.race_cases(source.stem, {game.scale: ("asterism", game) for game in games})
        usual, tenfold = (column(results).get(game.scale) for game in games)
        peaks = [amount(column(results, "peak_kib").get(game.scale)) for game in games]
        table.add(label(source.stem.removeprefix(PREFIX)), amount(usual), amount(tenfold),
                  ratio(tenfold, usual, at_most=MOST_FOR_TENFOLD), *peaks)
    return [table]
