"""The command line."""

import argparse
import os
from collections.abc import Callable, Collection

from .api import time_api
from .cases import CASES, ROOT, SCALES
from .compiler import time_compiler
from .editing import time_editing
from .editor import time_editor
from .engines import time_engines
from .growth import time_growth
from .playtest import time_playtest
from .report import Table
from .rooms import time_rooms
from .saves import time_saves
from .session import CONTENDERS, Session
from .speed import time_library, time_workloads
from .sprites import time_sprites
from .web import time_web

SECTIONS: dict[str, Callable[[Session], list[Table]]] = {
    "workloads": time_workloads, "library": time_library, "growth": time_growth, "compiler": time_compiler,
    "editing": time_editing, "editor": time_editor,
    "api": time_api, "rooms": time_rooms, "engines": time_engines, "sprites": time_sprites,
    "playtest": time_playtest,
    "web": time_web, "saves": time_saves,
}


class Options(argparse.Namespace):
    rows: list[str]
    sections: list[str]
    contenders: list[str]
    rounds: int
    timeout: int
    build: str
    output: str
    entt: str | None
    json: str | None
    markdown: str | None
    chart: str | None
    verify: bool


def list_of(choices: Collection[str]) -> Callable[[str], list[str]]:
    def names(text: str) -> list[str]:
        for name in text.split(","):
            if name not in choices:
                raise argparse.ArgumentTypeError(f"`{name}` is none of {', '.join(choices)}")
        return text.split(",")
    return names


def row(text: str) -> str:
    workloads = [*dict.fromkeys(case.workload for case in CASES.values()), "crowd"]
    if text not in workloads and text not in CASES:
        raise argparse.ArgumentTypeError(f"there is no row `{text}`. Name one of {', '.join(workloads)}, or one of its "
                                         "cases in figures.txt, as in swarm:large")
    return text


def positive(text: str) -> int:
    if not text.isdecimal() or int(text) == 0:
        raise argparse.ArgumentTypeError(f"`{text}` is not a whole number above 0")
    return int(text)


def parse() -> Options:
    parser = argparse.ArgumentParser(description="Times generated code against its peers.")
    add = parser.add_argument
    add("rows", nargs="*", type=row, metavar="WORKLOAD[:CASE]", help=f"the rows to run; a case is {', '.join(SCALES)}")
    add("--sections", type=list_of(SECTIONS), metavar="A,B",
        help=f"of {', '.join(SECTIONS)}; all of them, or if rows are named, those that hold the rows' times")
    add("--contenders", type=list_of(CONTENDERS), default=list(CONTENDERS), metavar="A,B",
        help=f"of {', '.join(CONTENDERS)}; all of them by default")
    add("--rounds", type=positive, default=3, metavar="N", help="a time is the best of so many runs (3)")
    add("--timeout", type=positive, default=60, metavar="SECONDS", help="a longer run fails (60)")
    add("--build", default=os.environ.get("BUILD", str(ROOT / "build")), metavar="DIR", help="holds asterismc ($BUILD)")
    add("--output", metavar="DIR", help="keeps the programs between runs (bench, in the build folder)")
    add("--entt", default=os.environ.get("ENTT"), metavar="PREFIX", help="holds include/entt ($ENTT)")
    add("--json", metavar="FILE", help="also writes the results as JSON")
    add("--markdown", metavar="FILE", help="also writes the tables as Markdown")
    add("--chart", metavar="FILE", help="also draws the speed-ups as an SVG")
    add("--verify", action="store_true", help="checks the tiny and medium cases, and times nothing")
    options = parser.parse_args(namespace=Options())
    options.output = options.output or os.path.join(options.build, "bench")
    if not options.sections:
        for_rows = ["workloads", "library", *(["growth", "api"] if "crowd" in options.rows else [])]
        options.sections = for_rows if options.rows else list(SECTIONS)
    return options
