"""Shows that the random programs can fail: breaks each planner pass's safety check in turn, and looks for a program
that notices. Run it as `make sabotage`. With no arguments it only checks that each piece of sabotage still applies.
"""
from __future__ import annotations

import argparse
import os
import re
import shlex
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

COMPILER = Path(__file__).parents[2] / "compiler"
MOST_PROGRAMS = 500


@dataclass(frozen=True)
class Sabotage:
    name: str  # of the pass
    file: str
    check: str
    broken: str
    cc: str = "tcc"  # the quickest, but its vectors have one lane

    def source(self) -> str:
        text = (COMPILER / self.file).read_text(encoding="utf-8")
        if text.count(self.check) != 1:
            sys.exit(f"{self.file} must hold `{self.check}` exactly once, for the sabotage of `{self.name}`")
        return text.replace(self.check, self.broken)


SABOTAGE = [
    Sabotage("fields", "plan/fields.c", "!expression_equal(program, writes->only, value)", "false"),
    Sabotage("roles", "ir/roles.c", "can_be_none || can_meet ? NULL", "can_be_none ? NULL"),
    Sabotage("rows", "plan/rows.c", "return changed.count > 0\n", "return false\n"),
    Sabotage("inline", "plan/inline.c", "if (inner->kind == STATEMENT_RETURN)", "if (false)"),
    Sabotage("cursors", "plan/cursors.c", " || can_wait(program, list, writers[list->id], between_ticks)", ""),
    Sabotage("events", "plan/events.c", "list->carries &= kept > 0;", "list->carries &= kept > 1;"),
    Sabotage("filters", "plan/filters.c", "if (terms == 0 || total > MOST_TERMS)",
             "if (terms == 0 && total > 0)\n continue;\n if (terms == 0 || total > MOST_TERMS)"),
    Sabotage("fuse-events", "plan/fuse_events.c", "!can_move_back(program, list, emits, emitter, position)", "false"),
    # This pass is always safe, so long as it keeps the kinds in order.
    Sabotage("kinds", "plan/kinds.c", "loop->roles.items[at]", "loop->roles.items[loop->roles.count - 1 - at]"),
    Sabotage("unroll", "plan/unroll.c", " ||\n        !is_constant(loop->operands.items[1]))", ")"),
    Sabotage("liveness", "plan/liveness.c", "is_operation(entity, OP_ENTITY) && !set_meets(facts->dirty, "
             "lives_of(liveness, entity))", "is_operation(entity, OP_ENTITY)"),
    Sabotage("counts", "plan/counts.c", " &&\n        is_own_life_test(test->operands.items[0], loop->locals.items[0])",
             ""),
    Sabotage("ranges", "plan/ranges.c", " && operands[0].low >= 0)", ")"),
    Sabotage("merge", "plan/merge.c", "        if (!is_implied)\n", "        if (false)\n"),
    Sabotage("fuse-loops", "plan/fuse_loops.c", "!effects_commute(statement_effects(program, statement), moved) ||",
             ""),
    Sabotage("indexes", "plan/upkeep.c", "index->fresh != NULL && set_meets(writes, index->depends)", "false"),
    Sabotage("vectors", "plan/vectors.c", "if (have_one_root(access, held.place) &&", "if (false &&", "gcc -O0"),
    Sabotage("sift", "plan/sift.c", "    bool only_tightens =", "    is_disturbed = false;\n    bool only_tightens ="),
    Sabotage("selects", "plan/selects.c", "            if (counts != NULL)\n", "            if (false)\n"),
]


def compare(compiler: Path, cc: str, first: int, count: int) -> re.Match[str] | None:
    done = subprocess.run([sys.executable, str(Path(__file__).with_name("compare.py")), str(compiler), str(first),
                           str(count), "--stop"], stdout=subprocess.PIPE, text=True, check=False,
                          env={**os.environ, "CC": cc.split()[0], "CFLAGS": " ".join(cc.split()[1:])})
    return re.match(r"seed (\d+) is among those that [^,]*", done.stdout)


def first_finding(sabotage: Sabotage, options: argparse.Namespace) -> str | None:
    source, compiler = options.build / "sabotaged.c", options.build / "sabotaged"
    source.write_text(sabotage.source(), encoding="utf-8")
    # The broken file comes first, so the linker leaves the archive's own copy alone.
    subprocess.run([*shlex.split(options.compile), str(source), *shlex.split(options.link), "-o", str(compiler)],
                   check=True)
    found = compare(compiler, sabotage.cc, 0, MOST_PROGRAMS)
    if found and compare(options.build / "asterismc", sabotage.cc, int(found[1]), 1):
        sys.exit(f"seed {found[1]} fails with no sabotage")
    return found[0] if found else None


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("passes", nargs="*", help="only these")
    parser.add_argument("--build", type=Path, help="the folder of asterismc")
    parser.add_argument("--compile", help="the C compiler and its flags")
    parser.add_argument("--link", help="the rest of asterismc")
    options = parser.parse_args()
    missed = 0
    for sabotage in SABOTAGE:
        if options.build is None:
            sabotage.source()
            print(sabotage.name)
        elif sabotage.name in (options.passes or [sabotage.name]):
            finding = first_finding(sabotage, options)
            missed += finding is None
            print(f"{sabotage.name}: {finding or f'NOT CAUGHT in {MOST_PROGRAMS} programs'}", flush=True)
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
