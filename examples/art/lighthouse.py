"""Draws and composes the assets of examples/lighthouse."""
import math
import random
from pathlib import Path

from pixels import Picture, box, oval, save_sheet
from synth import Samples, bell, flute, hiss, looped, mixed, played, pluck, save_sound

ASSETS = Path(__file__).resolve().parent.parent / "lighthouse" / "assets"
WIDTH, HEIGHT, HORIZON = 320, 64, 44
NIGHT = [0x0b1020, 0x111a30, 0x182542, 0x213355]
DUSK = [0x1b1f3d, 0x3a2f58, 0x6b4265, 0xb0626a]
DAWN = [0x5f8fc0, 0x9ab4cf, 0xe6c3b0, 0xffdf9e]
ROCK, GREEN, GLOW = 0x0a0d14, 0x7dffb8, 0xffe9a8


def cropped(picture: Picture) -> Picture:
    return {(x, y): color for (x, y), color in picture.items() if 0 <= x < WIDTH and 0 <= y < HEIGHT}


def blended(under: int, over: int, amount: float) -> int:
    return sum(round((under >> shift & 255) * (1 - amount) + (over >> shift & 255) * amount) << shift
               for shift in (0, 8, 16))


def tinted(picture: Picture, shape: Picture, amount: float) -> Picture:
    return picture | {at: blended(picture[at], color, amount) for at, color in shape.items() if at in picture}


def seascape(sky: list[int], phase: int) -> Picture:
    """Dithered bands of sky over a sea whose glints drift with the phase."""
    dice = random.Random(4)
    picture = {(x, y): sky[min((y + (x + y) % 2 * 3) // 12, 3)] for y in range(HORIZON) for x in range(WIDTH)}
    if sky is not DAWN:
        picture |= {(dice.randrange(WIDTH), dice.randrange(20)): 0x8fa0c8 for _ in range(36)}
    picture |= box(0, HORIZON, WIDTH, HEIGHT - HORIZON, blended(sky[0], 0x0c2238, 0.6))
    for _ in range(70):
        x, y = dice.randrange(WIDTH), dice.randrange(HORIZON + 1, HEIGHT)
        picture |= box(x + round(2 * math.sin(phase * math.pi / 2 + x)), y, 2 + (y - HORIZON) // 3, 1,
                       blended(sky[3], sky[0], 0.45))
    return picture


def tower(sky: list[int], phase: int, is_lit: bool) -> Picture:
    picture = seascape(sky, phase)
    if is_lit:
        for spread in (0.09, 0.05):
            beam = {(x, y): GLOW for x in range(WIDTH) for y in range(40) if abs(y - 11) <= 1 + abs(x - 232) * spread}
            picture = tinted(picture, beam, 0.2 + 0.03 * (phase % 2))
    white, red = blended(sky[3], 0xffffff, 0.35), blended(sky[1], 0xc03a3a, 0.55)
    for y in range(16, 50):
        half = 4 + (y - 16) // 10
        color = red if (y - 16) // 7 % 2 else white
        picture |= box(232 - half, y, 2 * half + 1, 1, color) | box(234, y, half - 1, 1, blended(color, ROCK, 0.35))
    picture |= oval(232, 7, 4, 3, ROCK) | box(228, 8, 9, 7, ROCK) | box(226, 15, 13, 2, ROCK)
    picture |= box(229, 9, 7, 5, GLOW if is_lit else sky[2])
    picture |= oval(250, 43, 9, 3, ROCK) | box(241, 43, 19, 7, blended(white, ROCK, 0.5)) | box(251, 45, 3, 3, GLOW)
    return picture | oval(238, 58, 44, 10, ROCK) | oval(196, 61, 20, 5, ROCK) | oval(70, 52, 16, 2, ROCK)


def shore(phase: int) -> Picture:
    picture = seascape(NIGHT, phase) | oval(60, 14, 6, 6, 0xdfe6f0) | oval(20, 66, 70, 14, ROCK)
    for step, x in enumerate(range(100, 230, 18)):
        picture |= oval(x, 60 - step, 6 - step // 2, 1, ROCK)
    picture |= oval(256, 52, 26, 3, ROCK) | box(34, 50, 14, 4, 0xc9a23c) | oval(41, 49, 3, 1, 0x566070)
    for rib, x in enumerate(range(242, 272, 6)):
        picture |= {(x + (50 - y) ** 2 // 60 + i, y): ROCK for y in range(34 + 2 * rib, 51) for i in (0, 1)}
    return tinted(picture, oval(296, 54, 9, 2, GREEN) | oval(296, 54, 3, 1, 0xffffff), (0.7, 0.7, 0.1, 0.4)[phase])


def ship(phase: int) -> Picture:
    shape: Picture = {}
    for y in range(42, 52):
        shape |= box(112 + 2 * (y - 42), y, 96 - 3 * (y - 42), 1, GREEN)
    for x, top in ((138, 12), (162, 4), (186, 14)):
        shape |= box(x, top - 2, 1, 44 - top, GREEN)
        for y in range(top, 38):
            if (y - top) % 12 < 10:
                half = 6 + (y - top) // 7
                shape |= box(x - half - round(2 * math.sin((y - top) % 12 / 3)), y, 2 * half, 1, GREEN)
    shape |= {(112 - i, 42 - i // 3): GREEN for i in range(16)}
    return tinted(seascape(NIGHT, phase), {(x, y + phase // 2): GREEN for x, y in shape}, 0.4 + 0.06 * (phase % 2))


def stonework(stone: int, mortar: int) -> Picture:
    picture = {(x, y): mortar if y % 9 == 8 or (x + y // 9 * 11) % 22 == 0 else stone
               for x in range(WIDTH) for y in range(HEIGHT)}
    return picture | box(0, 58, WIDTH, 6, 0x1c1618)


def kitchen(phase: int) -> Picture:
    wood, iron = 0x8a5a36, 0x15151c
    picture = stonework(0x3a3238, 0x2c262e)
    for radius in (70, 46):
        picture = tinted(picture, oval(62, 46, radius + phase % 2 * 2, radius // 2, 0xff9c40), 0.12)
    picture |= box(46, 34, 32, 25, iron) | box(58, 0, 7, 34, iron) | box(53, 42, 18, 9, 0xd8542a)
    for x in range(54, 70, 3):
        picture |= box(x, 45 + (x + phase) % 3, 2, 6 - (x + phase) % 3, 0xffcf6b)
    picture |= box(130, 40, 62, 3, wood) | box(134, 43, 3, 16, wood) | box(185, 43, 3, 16, wood)
    picture |= box(144, 35, 5, 5, 0xe6e1d3) | box(156, 39, 12, 1, 0xe6e1d3) | box(173, 37, 14, 3, 0x7a2e34)
    picture |= box(222, 30, 2, 29, wood) | box(208, 46, 14, 2, wood) | box(208, 48, 2, 11, wood)
    picture |= oval(160, 15, 8, 8, wood) | oval(160, 15, 6, 6, 0xe6e1d3) | box(160, 10, 1, 6, iron)
    picture |= box(157, 15, 3, 1, iron) | box(254, 10, 30, 28, wood) | box(256, 12, 26, 24, NIGHT[2])
    picture |= box(268, 12, 2, 24, wood) | box(256, 23, 26, 2, wood)
    return picture | box(276, 31, 1, 1, (GREEN, ROCK)[phase // 3])


def cellar() -> Picture:
    picture = tinted(stonework(0x262c36, 0x1b2028), oval(90, 30, 80, 40, 0xffcf6b), 0.08)
    for step in range(8):
        picture |= box(0, 10 + 6 * step, 12 + 9 * step, 6, 0x3d4450)
        picture |= box(0, 10 + 6 * step, 12 + 9 * step, 1, 0x59616e)
    picture |= box(176, 8, 92, 50, 0x0d1016)
    for x in range(176, 269, 13):
        picture |= box(x, 8, 2, 50, 0x59616e)
    picture |= box(176, 8, 93, 2, 0x59616e) | box(176, 30, 93, 2, 0x59616e)
    return picture | oval(183, 31, 2, 3, 0xc8ccd4) | box(179, 32, 9, 7, 0xe0b048) | box(183, 34, 1, 3, ROCK)


def wind() -> Samples:
    melody = "E4 - - G4 F#4 - - - | B3 - - - - - . . | E4 - - G4 A4 - B4 - | F#4 - - - - - . ."
    bass = "E2 - B2 - G3 - B2 - | B2 - F#3 - D3 - F#3 - | C3 - G3 - E3 - G3 - | B2 - F#3 - D#3 - F#3 -"
    gust = hiss(4, 0.03, 2)
    return looped(mixed(played(melody, flute, 0.5, 0.35), played(bass, pluck, 0.5), (gust[::-1] + gust) * 2), 16)


def morning() -> Samples:
    melody = "B4 - E5 - G#5 - F#5 E5 | C#5 - - - B4 - - . | A4 - C#5 - F#5 - E5 D#5 | E5 - - - - - . ."
    bass = "E3 B3 E4 B3 E3 B3 E4 B3 | A2 E3 A3 E3 E3 B3 E4 B3 | F#3 A3 C#4 A3 B2 F#3 B3 F#3 | E3 B3 E4 B3 E3 - - -"
    return looped(mixed(played(melody, flute, 0.36, 0.5), played(bass, pluck, 0.36)), 32 * 0.36)


def main() -> None:
    ASSETS.mkdir(exist_ok=True)
    phases = range(4)
    scenes = {
        "dusk": [tower(DUSK, phase, False) for phase in phases], "lit": [tower(NIGHT, phase, True) for phase in phases],
        "dawn": [tower(DAWN, phase, False) for phase in phases], "shore": [shore(phase) for phase in phases],
        "ship": [ship(phase) for phase in phases], "kitchen": [kitchen(phase) for phase in phases],
        "night": [tower(NIGHT, phase, False) | box(70, 48, 2, 2, (GREEN, ROCK)[phase // 3]) for phase in phases],
        "cellar": [cellar()],
    }
    save_sheet(ASSETS / "art.json", (WIDTH, HEIGHT),
               {name: (400, [cropped(frame) for frame in frames]) for name, frames in scenes.items()})
    save_sound(ASSETS / "bell.wav", played("E4 - - -", bell, 0.2), 0.25)
    save_sound(ASSETS / "flame.wav", hiss(0.2, 0.08, 1)[::-1] + hiss(0.6, 0.08, 1), 0.3)
    save_sound(ASSETS / "wind.ogg", wind(), 0.2)
    save_sound(ASSETS / "morning.ogg", morning(), 0.22)


if __name__ == "__main__":
    main()
