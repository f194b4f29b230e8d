"""Runs other programs."""

import contextlib
import os
import shlex
import signal
import subprocess
import threading
from collections.abc import Mapping, Sequence
from pathlib import Path

Command = Sequence[str | Path]

# They would make a default build something else.
IGNORED_VARIABLES = ("CFLAGS", "LDFLAGS", "ASTERISM_BASELINE")


class Failure(Exception):
    """A program did not build, did not run, or gave a wrong answer."""


def stop(process: "subprocess.Popen[str]") -> None:
    """Stops its children too, since a timed program is the child of `time`."""
    with contextlib.suppress(ProcessLookupError):
        os.killpg(process.pid, signal.SIGKILL)


def run(command: Command, timeout: float = 600, variables: Mapping[str, str] | None = None) -> tuple[str, str]:
    """Returns the standard output and error of a command that succeeded."""
    words = [str(word) for word in command]
    environment = {name: value for name, value in os.environ.items() if name not in IGNORED_VARIABLES}
    try:
        process = subprocess.Popen(words, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.PIPE,
                                   encoding="utf-8", errors="replace", env={**environment, **(variables or {})},
                                   start_new_session=True)
    except OSError as error:
        raise Failure(f"cannot run {words[0]}: {error.strerror}") from error
    # `communicate` could keep the time limit, but it would poll, and so add to the time of a short command.
    alarm = threading.Timer(timeout, stop, [process])
    alarm.start()
    try:
        output, errors = process.communicate()
    finally:
        alarm.cancel()
        if process.returncode is None:
            stop(process)
    if process.returncode == -signal.SIGKILL:
        raise Failure(f"killed, for want of memory or after {timeout:g} s: {shlex.join(words)}")
    if process.returncode != 0:
        raise Failure(f"status {process.returncode} from {shlex.join(words)}\n{errors.strip()}")
    return output, errors
