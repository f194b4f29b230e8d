#!/usr/bin/env python3
"""Makes the pictures and sounds in ../lamplighter/assets."""
import math
import random
from pathlib import Path

from pixels import INK, Picture, box, drawn, moved, outlined, oval, save_image, save_sheet
from synth import Samples, bell, flute, hiss, looped, mixed, played, pluck, save_sound, tone

ASSETS = Path(__file__).resolve().parent.parent / "lamplighter" / "assets"
COLORS = {"r": 0xe8524a, "R": 0xa83248, "s": 0xffd9b0, "k": INK, "y": 0xffd24a, "Y": 0xfff6c8, "o": 0xf09a38,
          "d": 0x5a4668, "w": 0xffffff, "b": 0xb98a56, "B": 0x7d5440, "g": 0x7cc864, "G": 0x46905a, "p": 0x8f6fe0,
          "P": 0x5c48a8, "i": 0x8a93b8, "I": 0x4d5478, "c": 0xf0e2cc, "C": 0xc4a898}

HEAD = "...rrrr... .rrrrrrrr. rrrRRRRRrr RrRsssssRr R.Rssksks. ..Rssksks. ...Rssss.."
COAT = "..yyyyyy.. ..rrrrrr.. .Rrrrrrrr. .RRrrrrrr."
LANTERN = ".d. oYo yYy .o."
LEGS = {"together": "...d..d... ...dd.dd..", "apart": ".dd....d.. .d.....dd.", "passing": "....dd.... ....ddd...",
        "tucked": "..dd..dd.. ..d.......", "kicking": "..d...dd.. .dd......."}


def lamplighter(legs: str, bob: int = 0, swing: int = 0) -> Picture:
    body = drawn(HEAD, COLORS, 4, 6 + bob) | drawn(COAT, COLORS, 4, 13 + bob)
    return outlined(drawn(LEGS[legs], COLORS, 4, 17) | body | drawn(LANTERN, COLORS, 14, 13 + bob + swing))


def puff(age: int) -> Picture:
    picture: Picture = {}
    for step in range(8):
        across, down = math.cos(step * math.tau / 8), math.sin(step * math.tau / 8)
        radius = 1 if age < 2 else 0
        color = COLORS["Yyor"[age]]
        picture |= oval(9 + round(across * (3 + age)), 11 + round(down * (3 + age)), radius, radius, color)
    return picture


def beetle(step: int) -> Picture:
    shell = "...ppppp..... .pppwwpppp... ppppppppppP.c pPppPppPpPddc PPPPPPPPPPdwd .PPPPPPPP.ddd"
    legs = ["k..k..k.. k..k..k..", ".k..k..k. ..k..k..k"][step]
    return outlined(drawn(shell, COLORS, 2, 11)) | drawn(legs, COLORS, 3, 18)


def urchin(step: int) -> Picture:
    picture: Picture = {}
    for spine in range(7):
        angle = math.pi * (spine + 0.3 * step - 0.15) / 6
        picture |= {(9 + round(math.cos(angle) * reach), 15 - round(math.sin(angle) * reach)): COLORS["c"]
                    for reach in range(4, 8)}
    return outlined(picture | oval(9, 15, 4, 3, COLORS["R"]) | drawn("w.w k.k", COLORS, 10, 14))


def moth(step: int) -> Picture:
    wings = ["cc.......cc cCc.....cCc cccc.d.cccc .cccyByccc. ...cBBBc... .....B.....",
             "........... ........... .....d..... cCccyByccCc ccccBBBcccc .cc..B..cc.",
             "........... ........... .....d..... ...cyByc... .cccBBBccc. cCcc.B.ccCc cc.......cc"]
    return outlined(drawn(wings[step], COLORS, 4, 10))


def spark(step: int) -> Picture:
    reach = [3, 4, 5, 4][step]
    rays = box(9 - reach, 11, 2 * reach + 1, 1, COLORS["o"]) | box(9, 11 - reach, 1, 2 * reach + 1, COLORS["o"])
    return rays | oval(9, 11, 2, 2, COLORS["y"]) | drawn(".Y. YwY .Y.", COLORS, 8, 10)


def lamp(flame: str) -> Picture:
    post = box(23, 30, 2, 16, COLORS["I"]) | box(21, 45, 6, 2, COLORS["I"]) | box(23, 30, 1, 15, COLORS["i"])
    return outlined(post | drawn(f"...II... .IIIIII. IIIIIIII {flame} ..IIII..", COLORS, 20, 21))


def door() -> Picture:
    arch = oval(24, 28, 10, 10, COLORS["i"]) | box(14, 28, 21, 19, COLORS["i"])
    joints = {(x, y): COLORS["I"] for x, y in arch if y % 6 == 0}
    return outlined(arch | joints) | oval(24, 29, 6, 7, INK) | box(18, 29, 13, 19, INK)


def beacon(glass: int) -> Picture:
    tower = box(15, 26, 19, 21, COLORS["c"]) | box(15, 32, 19, 7, COLORS["r"]) | box(30, 26, 4, 6, COLORS["C"])
    cage = box(17, 11, 15, 13, glass) | {(x, y): COLORS["I"] for x in (17, 22, 26, 31) for y in range(11, 24)}
    roof = {(24 + x, 10 - y): COLORS["R"] for y in range(7) for x in range(-10 + y * 3 // 2, 11 - y * 3 // 2)}
    return outlined(tower | cage | roof | box(12, 24, 25, 2, COLORS["I"])) | box(21, 39, 7, 9, INK)


def tree() -> Picture:
    dice = random.Random(2)
    picture = box(22, 28, 5, 20, 0x5e4048) | box(20, 46, 9, 2, 0x5e4048)
    for color, lift, shrink in ((0x2f6258, 0, 0), (0x3f7d5c, 2, 2)):
        for x, y, radius in ((13, 23, 9), (35, 23, 9), (24, 14, 12), (24, 25, 8)):
            picture |= oval(x, y - lift, radius - shrink, radius - shrink - 1, color)
    for _ in range(7):
        picture |= box(dice.randint(10, 37), dice.randint(12, 27), 2, 2, 0xd8785a)
    return picture


def ground(sides: int, fill: int, speck: int, crust: tuple[int, int], bricks: bool) -> Picture:
    """`sides` has a bit for each side on which the ground ends, clockwise from the top."""
    dice = random.Random(sides)
    picture = box(0, 0, 16, 16, fill)
    if bricks:
        picture |= {(x, y): speck for x in range(16) for y in range(16) if y % 8 == 7 or (x + y // 8 * 8) % 16 == 3}
    for _ in range(3):
        picture |= box(dice.randrange(1, 13), dice.randrange(1, 14), dice.randint(1, 3), 1, speck)
    if sides & 1:
        for x in range(16):
            picture |= box(x, 0, 1, 5 + (0 if bricks else dice.randint(-1, 1)), crust[1]) | box(x, 0, 1, 3, crust[0])
    for bit, edge in ((1, (0, 0, 16, 1)), (2, (15, 0, 1, 16)), (4, (0, 15, 16, 1)), (8, (0, 0, 1, 16))):
        if sides & bit:
            picture |= box(*edge, INK)
    meetings = {9: (0, 0), 3: (15, 0), 6: (15, 15), 12: (0, 15)}
    corners = [corner for both, corner in meetings.items() if sides & both == both]
    return {place: color for place, color in picture.items() if place not in corners}


def save_ground(name: str, fill: int, speck: int, crust: tuple[int, int], bricks: bool = False) -> None:
    strip: Picture = {}
    for sides in range(16):
        strip |= moved(ground(sides, fill, speck, crust, bricks), 16 * sides, 0)
    save_image(ASSETS / f"{name}.png", strip, (256, 16))


def plank(width: int) -> Picture:
    return box(0, 0, width, 6, INK) | box(0, 1, width, 4, COLORS["B"]) | box(0, 1, width - 1, 2, COLORS["b"])


def ridge(color: int, level: int, waves: dict[int, int], hangs: bool = False) -> Picture:
    """`waves` gives the height of the wave that repeats each number of times, so the picture has no seam."""
    picture: Picture = {}
    for x in range(256):
        y = level + round(sum(size * math.sin(times * (x * math.tau / 256 + 1)) for times, size in waves.items()))
        picture |= box(x, 0, 1, y, color) if hangs else box(x, y, 1, 192 - y, color)
    return picture


def stars(count: int, lowest: int, colors: list[int]) -> Picture:
    dice = random.Random(count)
    return {(dice.randrange(256), dice.randrange(lowest)): dice.choice(colors) for _ in range(count)}


def bands(top: int, colors: list[int]) -> Picture:
    """A sky that changes colour downward, with a chequered line between its bands."""
    picture: Picture = {}
    for index, color in enumerate(colors):
        y = top + 22 * index
        picture |= box(0, y, 256, 192 - y, color) | {(x, y - 1 - x % 2): color for x in range(256)}
    return picture


def save_scenery() -> None:
    dusk = bands(30, [0x54407e, 0x7a4c86, 0xae6084, 0xe08878]) | stars(18, 50, [0xc8b8f0])
    props: Picture = {}
    for x in (30, 158):
        props |= box(x, 0, 6, 192, 0x2e2638) | box(x + 64, 0, 6, 192, 0x2e2638) | box(x - 6, 44, 82, 6, 0x2e2638)
    sea = box(0, 150, 256, 42, 0x1c3462) | {(x + i, 152 + y): 0x4a6ea8 for x, y in stars(40, 38, [0]) for i in range(4)}
    clouds: Picture = {}
    for x, y in ((50, 70), (180, 112)):
        clouds |= oval(x, y, 34, 4, 0x2a3868) | oval(x - 8, y - 5, 16, 5, 0x2a3868)
    for name, picture in {
        "dusk": dusk | ridge(0x6a4a80, 118, {1: 10, 3: 8, 7: 2}),
        "hills": ridge(0x3e3c68, 142, {2: 9, 5: 4, 23: 1}),
        "cavern": stars(40, 192, [0x3c6078, 0x58a0a8]) | ridge(0x201c30, 140, {2: 12, 9: 10, 17: 5})
        | ridge(0x201c30, 40, {3: 10, 11: 12, 19: 6}, hangs=True),
        "props": props,
        "sea": bands(84, [0x182048, 0x202c58, 0x2c3c6c]) | stars(70, 130, [0xffffff, 0x8a93b8, 0x8a93b8]) | sea,
        "clouds": clouds,
    }.items():
        save_image(ASSETS / f"{name}.png", picture, (256, 192))


def save_pictures() -> None:
    save_sheet(ASSETS / "small.json", (18, 20), {
        "stand": (500, [lamplighter("together"), lamplighter("together", swing=-1)]),
        "run": (90, [lamplighter("apart"), lamplighter("passing", -1), lamplighter("kicking", 0, -1),
                     lamplighter("passing", -1)]),
        "rise": (100, [lamplighter("tucked", -1, 1)]),
        "fall": (100, [lamplighter("apart", -1, -3)]),
        "puff": (170, [puff(age) for age in range(4)]),
        "beetle": (160, [beetle(0), beetle(1)]),
        "urchin": (200, [urchin(0), urchin(1)]),
        "moth": (80, [moth(step) for step in (0, 1, 2, 1)]),
        "spark": (130, [spark(step) for step in range(4)]),
        "sign": (100, [outlined(box(8, 13, 2, 6, COLORS["B"]) | box(3, 6, 12, 8, COLORS["b"]))
                       | drawn("BBB.BBBB ........ BBBBB.BB", COLORS, 5, 8)]),
    })
    save_sheet(ASSETS / "large.json", (48, 48), {
        "lamp": (100, [lamp(".IddddI. " * 5)]),
        "lit_lamp": (140, [lamp(".IoyyoI. .IyYyyI. .IyYYyI. .IyYYyI. .IoyyoI."),
                           lamp(".IoyyoI. .IyyYyI. .IyYYyI. .IYYYYI. .IyyyyI.")]),
        "door": (100, [door()]),
        "beacon": (100, [beacon(COLORS["d"])]),
        "lit_beacon": (200, [beacon(COLORS["Y"]), beacon(COLORS["y"])]),
        "tree": (100, [tree()]),
    })
    thorn = drawn("..w.. ..i.. .wiI. .iiI. wiiII iiiII", COLORS, 0, 10)
    cap = outlined(oval(8, 5, 6, 4, COLORS["r"]) | box(5, 8, 7, 7, COLORS["c"]) | box(2, 7, 13, 2, COLORS["R"]))
    save_sheet(ASSETS / "tiles.json", (16, 16), {
        "plank": (100, [plank(16)]),
        "spikes": (100, [thorn | moved(thorn, 5, 0) | moved(thorn, 11, 0)]),
        "toadstool": (100, [cap | drawn("ww....w ww..... ....ww.", COLORS, 5, 3)]),
        "flowers": (400, [drawn(f"{tips} .g.....G....g. .G..g..G..g.G. .G..G..G..G.G.", COLORS, 1, 12)
                          for tips in (".w.....y....w.", "..w.....y....w")]),
        "icon": (100, [moved(spark(0), -1, -3)]),
    })
    save_image(ASSETS / "raft.png", plank(32) | box(4, 0, 3, 8, COLORS["i"]) | box(25, 0, 3, 8, COLORS["i"]), (32, 8))
    save_ground("earth", 0x6e4a48, 0x5a3c44, (COLORS["g"], COLORS["G"]))
    save_ground("rock", 0x4a4260, 0x3a344e, (0x8a80a8, 0x665e84))
    save_ground("masonry", 0x6a7498, 0x4d5478, (0xb8c0dc, 0x8a93b8), bricks=True)
    save_scenery()


def tune(melody: str, chords: str, step: float) -> Samples:
    bars = {"D": "D3 A3 F#4 A3 ", "G": "G2 D3 B3 D3 ", "A": "A2 E3 C#4 E3 ", "b": "B2 F#3 D4 F#3 ", "e": "E3 B3 G4 B3 ",
            "f": "F#2 C#3 A3 C#3 "}
    bass = "".join(2 * bars[chord] for chord in chords)
    return looped(mixed(played(melody, flute, step), played(bass, pluck, step, 0.8)), 8 * len(chords) * step)


def save_sounds() -> None:
    def glide(seconds: float, start: float, end: float, wobble: float = 0) -> Samples:
        return tone(seconds, lambda t: start + (end - start) * t + wobble * math.sin(40 * t),
                    lambda t, n: (1 - t) * (n % 2) / math.pow(n, 1.5))

    save_sound(ASSETS / "jump.wav", glide(0.12, 280, 620), 0.2)
    save_sound(ASSETS / "land.wav", hiss(0.07, 0.08, 1), 0.2)
    save_sound(ASSETS / "spring.wav", glide(0.3, 140, 700, 50), 0.3)
    save_sound(ASSETS / "squash.wav", mixed(glide(0.12, 400, 110), hiss(0.1, 0.3, 1)), 0.35)
    save_sound(ASSETS / "snuffed.wav", mixed(glide(0.4, 620, 120, 20), hiss(0.4, 0.6, 0.6)), 0.3)
    save_sound(ASSETS / "spark.wav", played("A5 D6", bell, 0.05), 0.22)
    save_sound(ASSETS / "lamp.ogg", played("D5 F#5 A5 D6 - -", bell, 0.08), 0.3)
    save_sound(ASSETS / "door.ogg", played("A4 D5 F#5 E5 - A5 - - -", flute, 0.09), 0.3)
    save_sound(ASSETS / "orchard.ogg", tune(
        """F#4 - A4 D5 - - C#5 D5 | B4 - G4 B4 - - A4 G4 | F#4 A4 D5 F#5 - E5 D5 - | E5 - - C#5 A4 - - . |
           B4 - D5 F#5 - - E5 D5 | G5 - D5 B4 - - C#5 D5 | E5 - A4 C#5 E5 - C#5 - | D5 - - - - - . .""",
        "DGDAbGAD", 0.19), 0.22)
    save_sound(ASSETS / "mine.ogg", tune(
        """B3 - - D4 F#4 - - . | G4 - F#4 E4 - - . . | D4 - - F#4 B4 - A4 - | F#4 - - - - - . . |
           G4 - - B4 D5 - - . | E5 - D5 B4 - - G4 - | A4 - F#4 - C#4 - - - | B3 - - - - - . .""",
        "bebfGefb", 0.24), 0.2)
    save_sound(ASSETS / "cliffs.ogg", tune(
        """B4 - F#5 - E5 D5 C#5 D5 | B4 - G5 - F#5 E5 D5 E5 | F#5 - A5 - F#5 - D5 - | E5 - - C#5 - - A4 - |
           G4 B4 E5 - G5 - F#5 E5 | D5 - B4 D5 G5 - - - | A5 - G5 F#5 E5 - C#5 - | F#5 - - - C#5 - - .""",
        "bGDAeGAf", 0.16), 0.22)


def main() -> None:
    ASSETS.mkdir(exist_ok=True)
    save_pictures()
    save_sounds()


if __name__ == "__main__":
    main()
