"""The workloads, their targets, and the cases of figures.txt."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from .process import Failure

BENCH = Path(__file__).resolve().parent.parent
ROOT = BENCH.parent.parent

SCALES = ("tiny", "small", "medium", "large")
TIMED_SCALES = ("small", "large")

# How many times as fast as the faster of plain C and EnTT each must be.
SPEED_TARGETS = {
    "drift": 4, "churn": 2, "swarm": 4, "clumped": 6, "mixed": 5, "shooter": 2.5, "bricks": 2,
    "flock": 2, "forage": 2, "life": 2, "targets": 2, "convoy": 2,
}

# Workloads that are another's program with one constant set.
VARIANTS = {"clumped": ("swarm", "CLUMPED=true"), "mixed": ("swarm", "MIXED=true")}

# Stands for "costs the same", with room for the noise between two runs.
SAME = 1.1


@dataclass(frozen=True)
class Case:
    workload: str
    scale: str
    size: int | None
    ticks: int
    figures: tuple[str, ...] = ()
    room: int | None = None  # crowd's capacity

    @property
    def name(self) -> str:
        return f"{self.workload}:{self.scale}"

    @property
    def program(self) -> str:
        return VARIANTS[self.workload][0] if self.workload in VARIANTS else self.workload

    def compiler_arguments(self) -> list[str]:
        # A game reads TICKS only to know when to work out its figures.
        constants = {"N": self.size, "TICKS": self.ticks if self.figures else None, "ROOM": self.room}
        defines = [f"{name}={value}" for name, value in constants.items() if value is not None]
        if self.workload in VARIANTS:
            defines.append(VARIANTS[self.workload][1])
        source = BENCH / "workloads" / f"{self.program}.ast"
        return [str(source), *(word for define in defines for word in ("-D", define))]

    def check(self, actual: Mapping[str, object]) -> None:
        for figure in self.figures:
            name, relation, expected = re.split("(>?=)", figure)
            value = str(actual.get(name, "missing"))
            is_enough = relation == ">=" and value.isdigit() and int(value) >= int(expected)
            if value != expected and not is_enough:
                raise Failure(f"wrong figure: expected {figure}, but it is {value}")


def read_cases() -> dict[str, Case]:
    cases = []
    for line in (BENCH / "figures.txt").read_text(encoding="utf-8").splitlines():
        if line.strip() and not line.startswith("#"):
            workload, scale, size, ticks, *figures = line.split()
            cases.append(Case(workload, scale, None if size == "-" else int(size), int(ticks), tuple(figures)))
    return {case.name: case for case in cases}


def crowd(size: int, room: int, ticks: int) -> Case:
    return Case("crowd", f"{size}-in-{room}", size, ticks, room=room)


CASES = read_cases()
