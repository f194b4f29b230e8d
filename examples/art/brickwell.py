#!/usr/bin/env python3
"""Makes the sounds in ../brickwell/assets."""
from pathlib import Path

from synth import bell, flute, hiss, mixed, played, pluck, save_sound

ASSETS = Path(__file__).resolve().parent.parent / "brickwell" / "assets"


def main() -> None:
    ASSETS.mkdir(exist_ok=True)
    save_sound(ASSETS / "bat.wav", pluck(196, 0.12), 0.35)
    save_sound(ASSETS / "brick.wav", mixed(pluck(587, 0.07), hiss(0.07, 0.5, 0.6)), 0.15)
    save_sound(ASSETS / "gold.wav", played("G5 D6", bell, 0.05), 0.2)
    save_sound(ASSETS / "miss.wav", played("D4 A#3 G3 -", flute, 0.09), 0.3)


if __name__ == "__main__":
    main()
