"""Runs random programs under the plain plan and under the planner's, and reports each one on which they disagree.

The seed also picks how a program is built: as its tests or as a headless game, and with which passes disabled.
CC and CFLAGS choose the C compiler for the planner's side. The plain side is built by tcc, so that a C compiler's own
liberties show too.
"""
from __future__ import annotations

import argparse
import os
import random
import re
import subprocess
import sys
import tempfile
from collections import Counter
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path

from generate import program
from shrink import shrink

AGREE = "agree"
BOTH_FAULT = "fault under both plans"
FAULT_AVOIDED = "fault only under the plain plan"
CONSTANT_FAULT = "are refused for a fault in a constant"
HARMLESS = (AGREE, BOTH_FAULT, FAULT_AVOIDED, CONSTANT_FAULT)
PATIENCE_SECONDS = 120


@dataclass
class Run:
    status: int
    output: str

    def is_fault(self) -> bool:
        return self.status == 1 and "(tick " in self.output and not self.is_crash()

    def is_crash(self) -> bool:
        return self.status < 0 or bool(re.search("Sanitizer|runtime error|did not end properly", self.output))

    def hashes(self) -> set[str]:
        """Those of the tests that passed, with their names."""
        return set(re.findall(r"^[0-9a-f]{16}\b.*", self.output, re.MULTILINE))


def run(*command: str, environment: dict[str, str] | None = None) -> Run:
    try:
        done = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, env=environment, text=True,
                              errors="replace", timeout=PATIENCE_SECONDS, check=False)
    except subprocess.TimeoutExpired:
        return Run(-1, "it did not finish")
    return Run(done.returncode, done.stdout)


def play(compiler: str, source: Path, is_headless: bool, flags: list[str], environment: dict[str, str] | None) -> Run:
    if not is_headless:
        return run(compiler, "test", "--hash", *flags, str(source), environment=environment)
    game = str(source.with_suffix(""))
    built = run(compiler, "build", "--headless", "-o", game, *flags, str(source), environment=environment)
    return built if built.status != 0 else run(game, "--ticks", "9", "--hash")


@lru_cache(maxsize=1)
def play_plainly(compiler: str, source: Path, is_headless: bool, text: str) -> Run:
    source.write_text(text, encoding="utf-8")
    return play(compiler, source, is_headless, ["-O0"], {**os.environ, "CC": "tcc", "CFLAGS": "", "LDFLAGS": ""})


@dataclass
class Trial:
    compiler: str
    source: Path
    is_headless: bool
    flags: list[str]

    def verdict(self, text: str) -> tuple[str, str]:
        """What the program shows, and the output that shows it."""
        plain = play_plainly(self.compiler, self.source, self.is_headless, text)
        if re.search(r"\.ast:\d+:\d+: error: ", plain.output):
            is_constant = re.search("out of range|cannot be computed|division by zero|does not fit", plain.output)
            return CONSTANT_FAULT if is_constant else "are refused", plain.output
        if plain.status != 0 and not plain.is_fault():
            return "break under the plain plan", plain.output
        planned = play(self.compiler, self.source, self.is_headless, self.flags, None)
        output = f"plain:\n{plain.output}planned:\n{planned.output}"
        if planned.status != 0 and not planned.is_fault():
            return "crash when planned" if planned.is_crash() else "do not build when planned", output
        if not plain.hashes() <= planned.hashes():
            return "fault only when planned" if planned.is_fault() and not plain.is_fault() else "differ", output
        return AGREE if plain.status == 0 else BOTH_FAULT if planned.is_fault() else FAULT_AVOIDED, output

    def passes_that_fire(self, passes: list[str]) -> list[str]:
        def plan(*flags: str) -> str:
            return run(self.compiler, "dump", "plan", *flags, str(self.source)).output

        whole = plan()
        return [name for name in passes if plan("--disable", name) != whole]


def pass_names(compiler: str) -> list[str]:
    return re.findall(r"[\w-]+", run(compiler, "test", "--help").output.split("Passes to disable:")[1].split(".")[0])


def without(passes: list[str]) -> list[str]:
    return ["--verify", *(word for name in passes for word in ("--disable", name))]


def trials_for(seed: int, options: argparse.Namespace, passes: list[str], folder: str) -> list[Trial]:
    dice = random.Random(f"build {seed}")
    disabled = dice.sample(passes, dice.choice((0, 0, 0, 0, 1, 1, 3)))
    trial = Trial(options.compiler, Path(folder, "trial.ast"), dice.random() < 0.4, without(disabled))
    if not options.alone:
        return [trial]
    return [replace(trial, flags=without([name for name in passes if name != kept])) for kept in passes]


def report(seed: int, trial: Trial, text: str, options: argparse.Namespace) -> None:
    verdict, output = trial.verdict(text)
    if options.shrink:
        text = shrink(text, lambda candidate: trial.verdict(candidate)[0] == verdict)
        output = text + trial.verdict(text)[1]
    command = "build --headless" if trial.is_headless else "test"
    print(f"seed {seed} is among those that {verdict}, by `{command} {' '.join(trial.flags)}`\n{output}", flush=True)


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("compiler", help="the path of asterismc")
    parser.add_argument("first", type=int, help="the first seed")
    parser.add_argument("count", type=int, help="how many programs")
    parser.add_argument("--alone", action="store_true", help="try each program under each pass alone")
    parser.add_argument("--stop", action="store_true", help="stop at the first finding")
    parser.add_argument("--shrink", action="store_true", help="cut down each finding, and print it")
    parser.add_argument("--avoided", action="store_true", help="also show the faults that the planner's plan avoids")
    parser.add_argument("--coverage", action="store_true", help="fail unless each pass changes some program's plan")
    return parser.parse_args()


def main() -> int:
    options = parse_options()
    passes = pass_names(options.compiler)
    verdicts: Counter[str] = Counter()
    idle = passes if options.coverage else []
    with tempfile.TemporaryDirectory() as folder:
        for seed in range(options.first, options.first + options.count):
            text = program(seed)
            for trial in trials_for(seed, options, passes, folder):
                verdict = trial.verdict(text)[0]
                verdicts[verdict] += 1
                if verdict == AGREE and idle:
                    fired = trial.passes_that_fire(idle)
                    idle = [name for name in idle if name not in fired or name in trial.flags]
                if verdict not in HARMLESS or (options.avoided and verdict == FAULT_AVOIDED):
                    report(seed, trial, text, options)
            if options.stop and not set(verdicts) <= set(HARMLESS):
                break
    print(f"of {verdicts.total()} builds: " + ", ".join(f"{count} {name}" for name, count in verdicts.most_common()))
    if idle:
        print("these passes changed no program: " + ", ".join(idle))
    # A generator whose programs mostly fault would compare next to nothing.
    return 0 if set(verdicts) <= set(HARMLESS) and not idle and verdicts[AGREE] * 2 >= verdicts.total() else 1


if __name__ == "__main__":
    sys.exit(main())
