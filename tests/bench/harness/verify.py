"""Checks answers and times nothing, for `make test`."""

from .cases import CASES, TIMED_SCALES, Case
from .process import Failure, run
from .session import PEERS, Session, read_words


def verify_game(session: Session, case: Case) -> None:
    planned = session.outcome(case)
    # The plain plan scans, which only a tiny case can afford.
    if case.scale == "tiny" and session.outcome(case, ("-O0",)).hash != planned.hash:
        raise Failure("the default plan and -O0 give different hashes")


def verify(session: Session) -> None:
    cases = [case for case in CASES.values() if case.scale not in TIMED_SCALES and session.wants(case)]
    if not cases:
        raise Failure("these rows have no tiny or medium case")
    for case in cases:
        for peer in PEERS:
            with session.attempt(f"{case.name}, {peer}"):
                if entry := session.entry(peer, case):
                    entry.check(read_words(run(entry.command, session.timeout)[0]))
        if "asterism" in session.contenders:
            with session.attempt(f"{case.name}, asterism"):
                verify_game(session, case)
