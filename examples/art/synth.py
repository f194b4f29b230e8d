"""A small synthesiser. Saving an Ogg file needs `oggenc`, from vorbis-tools."""
import math
import random
import struct
import subprocess
import wave
from collections.abc import Callable
from itertools import zip_longest
from pathlib import Path

Samples = list[float]
Instrument = Callable[[float, float], Samples]  # From hertz and seconds.
RATE = 22050


def tone(seconds: float, hertz: Callable[[float], float], loudness: Callable[[float, int], float]) -> Samples:
    """Adds up eight harmonics. Both functions take the time from 0 to 1, and `loudness` also the harmonic's number."""
    count = int(seconds * RATE)
    samples = []
    phase = 0.0
    for i in range(count):
        time = i / count
        pitch = hertz(time)
        phase += math.tau * pitch / RATE
        fade = min(1, i / 60, (count - i) / 300)  # A sudden start or stop would click.
        samples.append(fade * sum(loudness(time, n) * math.sin(n * phase) for n in range(1, 9) if n * pitch < RATE / 2))
    return samples


def hiss(seconds: float, brightness: float, volume: float) -> Samples:
    """Noise that dies away. A `brightness` near 0 thuds, and one near 1 rustles."""
    dice = random.Random(1)
    count = int(seconds * RATE)
    samples = []
    level = 0.0
    for i in range(count):
        level += brightness * (dice.uniform(-1, 1) - level)
        samples.append(volume * level * (1 - i / count) ** 3)
    return samples


def flute(hertz: float, seconds: float) -> Samples:
    return tone(seconds * 0.92, lambda t: hertz * (1 + 0.005 * t * math.sin(t * seconds * 35)),
                lambda t, n: (1 - 0.5 * t) * (n % 2) / n ** 2)


def pluck(hertz: float, seconds: float) -> Samples:
    return tone(seconds, lambda t: hertz, lambda t, n: 0.7 * math.exp(-t * (1.5 + n)) / n)


def bell(hertz: float, seconds: float) -> Samples:
    return tone(seconds + 0.2, lambda t: hertz, lambda t, n: {1: 1, 4: 0.3}.get(n, 0) * math.exp(-t * (3 + 2 * n)))


def mixed(*parts: Samples) -> Samples:
    return [sum(column) for column in zip_longest(*parts, fillvalue=0.0)]


def played(score: str, instrument: Instrument, step: float, volume: float = 1) -> Samples:
    """Each word of the score lasts `step` seconds: a note such as `F#4`, a `-` that holds it, or a `.` of silence."""
    words = score.replace("|", " ").split()
    samples = [0.0] * round(len(words) * step * RATE)
    for index, word in enumerate(words):
        if word in "-.":
            continue
        steps = next(n for n, later in enumerate(words[index + 1:] + ["."], 1) if later != "-")
        semitone = "C D EF G A B".index(word[0]) + ("#" in word) + 12 * int(word[-1])
        note = instrument(440 * 2 ** ((semitone - 57) / 12), steps * step)
        start = round(index * step * RATE)
        samples[start:start + len(note)] = mixed(samples[start:start + len(note)], [volume * s for s in note])
    return samples


def looped(samples: Samples, seconds: float) -> Samples:
    """What rings on past the end is heard over the beginning, so that the loop has no seam."""
    count = round(seconds * RATE)
    return mixed(samples[:count], samples[count:])


def save_sound(path: Path, samples: Samples, peak: float) -> None:
    """Writes WAV or Ogg, by the path's suffix. A `peak` well under 1 leaves room for other sounds."""
    gain = 32767 * peak / max(abs(sample) for sample in samples)
    data = struct.pack(f"<{len(samples)}h", *(round(gain * sample) for sample in samples))
    if path.suffix == ".ogg":
        subprocess.run(["oggenc", "--quiet", "--raw", "--raw-chan=1", f"--raw-rate={RATE}", "--quality=1",
                        "--serial=1", f"--output={path}", "-"], input=data, check=True)
        return
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, RATE, len(samples), "NONE", ""))
        file.writeframes(data)
