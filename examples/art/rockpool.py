"""Draws and composes the assets of examples/rockpool."""
import math
import random
from pathlib import Path

from pixels import Picture, box, moved, outlined, oval, save_image, save_sheet
from synth import Samples, bell, flute, hiss, looped, mixed, played, pluck, save_sound, tone

ASSETS = Path(__file__).resolve().parent.parent / "rockpool" / "assets"
SCREEN = (320, 208)
DARK, WHITE = 0x0c1e28, 0xffffff


def rayed(rays: int, inner: float, outer: float, color: int, turn: float = 0) -> Picture:
    """A star around the middle of the cell, with one ray upward."""
    def reach(x: int, y: int) -> float:
        across = abs((math.atan2(x, -y) * rays / math.tau + turn + 0.5) % 1 - 0.5) * 2
        return 1 / (across / inner + (1 - across) / outer)

    return {(11 + x, 12 + y): color for x in range(-10, 11) for y in range(-10, 11) if math.hypot(x, y) <= reach(x, y)}


def crab(phase: int) -> Picture:
    red, shade = 0xf0564a, 0xb8342f
    half = box(3, 16, 4, 1, shade) | box(3, 17, 1, 2, shade) | box(6, 18, 1, 3, shade) | box(4, 9, 2, 5, shade)
    half |= moved(oval(4, 7, 2, 3, red) | box(4, 4, 1, 3, DARK), 0, -phase)
    half |= oval(11, 14, 6, 4, red) | box(7, 17, 5, 1, shade) | box(8, 8, 2, 3, WHITE) | box(9, 9, 1, 2, DARK)
    half = {(x, y): color for (x, y), color in half.items() if x <= 11}
    return half | {(22 - x, y): color for (x, y), color in half.items()} | box(10, 14, 3, 1, DARK)


def star() -> Picture:
    spots = dict.fromkeys([(11, 7), (7, 11), (15, 11), (8, 16), (14, 16), (11, 12)], 0xe0852a)
    return moved(rayed(5, 4.6, 11.5, 0xe0a030), 0, 1) | rayed(5, 4.6, 11.5, 0xffcf4a) | spots


def weed(phase: int) -> Picture:
    picture: Picture = {}
    for lean, top, color in ((-0.42, 6, 0x3aa050), (0.42, 6, 0x3aa050), (0, 2, 0x6fe078)):
        for y in range(top, 21):
            x = 10 + round(lean * (20 - y) + math.sin(y / 2 + phase) * (20 - y) / 12)
            picture |= box(x, y, 2 if y == top else 4, 1, color)
    return picture


def fish(phase: int) -> Picture:
    picture = box(8, 5, 6, 2, 0x2a70c0)
    for i in range(5):
        picture |= box(16 + i, 11 - i + phase * (i > 2), 1, 2 + 2 * i, 0x2a70c0)
    picture |= oval(9, 12, 7, 5, 0x4aa8f0) | oval(9, 15, 4, 1, 0xb8e4ff) | box(12, 9, 1, 5, 0x2a70c0)
    return picture | box(5, 10, 2, 2, WHITE) | box(5, 11, 1, 1, DARK)


def shell() -> Picture:
    fan = {(x, y): 0xe8b8b0 if round(math.atan2(x - 11, 21 - y) * 7) % 2 else 0xfff0e0
           for x, y in oval(11, 11, 9, 8, 0) if abs(x - 11) <= (20 - y) * 1.3}
    return box(7, 17, 9, 4, 0xd8a098) | fan


def urchin(phase: int) -> Picture:
    return rayed(12, 5, 12, 0x8a4ad0, phase / 2) | oval(11, 12, 5, 5, 0xb070f0) | oval(9, 10, 1, 1, 0xe4c8ff)


def pool() -> Picture:
    dice = random.Random(3)
    width, height = SCREEN
    picture = {(x, y): 0x2f8a96 if abs(math.sin(x / 13 + math.sin(y / 9)) + math.sin(y / 11 + math.sin(x / 17))) < 0.12
               else 0x267886 for x in range(width) for y in range(height)}
    rim = [(x, y) for x in range(0, width + 1, 20) for y in (0, height)]
    for x, y in rim + [(x, y) for y in range(0, height, 16) for x in (0, width)]:
        across, down = dice.randrange(9, 16), dice.randrange(6, 12)
        picture |= outlined(oval(x, y, across, down, 0x4d5866) | oval(x - 1, y - 2, across - 2, down - 2, 0x66727f),
                            0x27414c)
    return picture


def tide() -> Samples:
    melody = """G4 . B4 D5 . B4 E5 - | D5 - . B4 A4 - G4 . | E4 . G4 A4 . B4 A4 G4 | A4 - - - . . . . |
                G4 . B4 D5 . E5 G5 - | E5 - . D5 B4 - A4 . | G4 . E4 D4 . E4 A4 - | G4 - - - . . . ."""
    bars = {"G": "G2 . . D3 . . B3 . ", "C": "C3 . . G3 . . E3 . ", "D": "D3 . . A3 . . F#3 . ",
            "e": "E2 . . B2 . . G3 . "}
    bass = "".join(bars[chord] for chord in "GeCDGeCG")
    return looped(mixed(played(melody, bell, 0.24, 0.5), played(bass, pluck, 0.24)), 64 * 0.24)


def main() -> None:
    ASSETS.mkdir(exist_ok=True)
    creatures = {"crab": (700, [crab(0), crab(1)]), "star": (1000, [star()]), "weed": (450, list(map(weed, range(6)))),
                 "fish": (550, [fish(0), fish(1)]), "shell": (1000, [shell()]), "urchin": (900, [urchin(0), urchin(1)])}
    save_sheet(ASSETS / "art.json", (23, 25), {name: (time, [outlined(frame, DARK) for frame in frames])
                                               for name, (time, frames) in creatures.items()})
    save_image(ASSETS / "pool.png", pool(), SCREEN)
    for number, notes in enumerate(("G4 B4", "B4 D5", "D5 G5", "G5 B5 D6"), 1):
        save_sound(ASSETS / f"chime{number}.wav", played(notes, bell, 0.06), 0.3)
    save_sound(ASSETS / "swish.wav", hiss(0.06, 0.3, 1)[::-1] + hiss(0.1, 0.3, 1), 0.15)
    save_sound(ASSETS / "plop.wav", tone(0.14, lambda t: 320 - 190 * t, lambda t, n: (1 - t) / n ** 3), 0.3)
    save_sound(ASSETS / "won.ogg", played("G4 B4 D5 G5 - E5 G5 - - -", flute, 0.1), 0.35)
    save_sound(ASSETS / "tide.ogg", tide(), 0.18)


if __name__ == "__main__":
    main()
