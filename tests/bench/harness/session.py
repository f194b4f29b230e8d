"""Prepares the contenders for a row, checks their answers, and times them in turn."""

import contextlib
import functools
import json
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from .builder import Builder
from .cases import Case
from .process import Command, Failure, run

PEERS = ("plain", "entt", "tuned", "wide", "box2d")
CONTENDERS = ("asterism", "emit", *PEERS)

# For each contender that ran, the least of its ns_per_tick and other times, and its greatest peak_kib.
Results = dict[str, dict[str, float]]


@dataclass(frozen=True)
class Entry:
    """A built program, and what must hold of the NAME=VALUE words that it prints."""
    command: Command
    check: Callable[[Mapping[str, str]], None]
    variables: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Outcome:
    variables: dict[str, object]
    hash: str

    def check(self, words: Mapping[str, str]) -> None:
        if words.get("hash") != self.hash:
            raise Failure(f"the hash is {words.get('hash')}, but the checked run gave {self.hash}")


def read_words(output: str) -> dict[str, str]:
    """The player prints its hash with no name."""
    return {name or "hash": value for name, _, value in (word.rpartition("=") for word in output.split())}


@dataclass
class Session:
    builder: Builder
    rows: Sequence[str]
    contenders: Sequence[str]
    rounds: int
    timeout: float
    failures: list[str] = field(default_factory=list)
    outcomes: dict[tuple[Case, Sequence[str]], Outcome] = field(default_factory=dict)

    def wants(self, case: Case) -> bool:
        return not self.rows or case.workload in self.rows or case.name in self.rows

    @contextlib.contextmanager
    def attempt(self, what: str) -> Iterator[None]:
        """Notes a failure and goes on, so that one broken row does not hide the rest."""
        try:
            yield
        except Failure as failure:
            print(f"error: {what}: {failure}", file=sys.stderr, flush=True)
            self.failures.append(what)

    def outcome(self, case: Case, plan: tuple[str, ...] = ()) -> Outcome:
        """Checks the figures in a run of its own, since a dump takes memory. Timed runs must then give its hash."""
        if (case, plan) not in self.outcomes:
            command: Command = [self.builder.player(case, plan), "--ticks", str(case.ticks), "--dump", "--hash"]
            dump, _, state_hash = run(command, self.timeout)[0].rstrip().rpartition("\n")
            outcome = Outcome(json.loads(dump)["vars"], state_hash)
            case.check(outcome.variables)
            self.outcomes[case, plan] = outcome
        return self.outcomes[case, plan]

    def player(self, case: Case, at_baseline: bool = False) -> Entry:
        return Entry([self.builder.player(case), "--ticks", str(case.ticks), "--time", "--hash"],
                     self.outcome(case).check, {"ASTERISM_BASELINE": "1"} if at_baseline else {})

    def host(self, case: Case, like_player: bool = False, snapshots: int = 0) -> Entry:
        return Entry([self.builder.host(case, like_player), str(case.ticks), str(snapshots)], self.outcome(case).check)

    def entry(self, contender: str, case: Case) -> Entry | None:
        """None if the contender is not wanted, is not installed, or has no such workload."""
        if contender not in self.contenders:
            return None
        if contender not in PEERS:
            return self.player(case) if contender == "asterism" else self.host(case)
        source = self.builder.peer_source(contender, case)
        if not source or not self.builder.can_build(contender):
            return None
        program = self.builder.peer(contender, source)
        return Entry([program, case.workload, str(case.size or 0), str(case.ticks), "1"], case.check)

    def sample(self, entry: Entry) -> dict[str, float]:
        # A process inherits the peak of the one that it was forked from. GNU time is small, and Python is not.
        output, errors = run(["time", "--format=%M", *entry.command], self.timeout, entry.variables)
        words = read_words(output)
        entry.check(words)
        times = {name: float(value) for name, value in words.items() if name.startswith("ns_per_")}
        return {**times, "peak_kib": float(errors.split()[-1])}

    def race(self, title: str, makers: Mapping[str, Callable[[], Entry | None]]) -> Results:
        """Each round runs every contender once, so that a slow spell of the machine falls on all of them."""
        if sys.stderr.isatty():
            print(f"  {title}", file=sys.stderr, flush=True)
        entries: dict[str, Entry] = {}
        for name, make in makers.items():
            with self.attempt(f"{title}, {name}"):
                if entry := make():
                    entries[name] = entry
        samples: dict[str, list[dict[str, float]]] = {name: [] for name in entries}
        for finished in range(self.rounds):
            for name in [name for name in entries if len(samples[name]) == finished]:
                with self.attempt(f"{title}, {name}"):
                    samples[name].append(self.sample(entries[name]))
        return {name: summarise(taken) for name, taken in samples.items() if len(taken) == self.rounds}

    def race_cases(self, title: str, pairs: Mapping[str, tuple[str, Case]]) -> Results:
        return self.race(title, {name: functools.partial(self.entry, *pair) for name, pair in pairs.items()})


def summarise(samples: Sequence[Mapping[str, float]]) -> dict[str, float]:
    return {name: (max if name == "peak_kib" else min)(sample[name] for sample in samples) for name in samples[0]}


def column(results: Results, measure: str = "ns_per_tick") -> dict[str, float]:
    return {name: measures[measure] for name, measures in results.items()}
