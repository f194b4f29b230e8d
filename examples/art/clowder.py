#!/usr/bin/env python3
"""Makes the pictures and sounds in ../clowder/assets."""
import math
import random
from pathlib import Path

from pixels import INK, Picture, box, drawn, moved, outlined, oval, save_image, save_sheet
from synth import Samples, bell, flute, hiss, looped, mixed, played, pluck, save_sound, tone

ASSETS = Path(__file__).resolve().parent.parent / "clowder" / "assets"

# f is fur, s its stripes, d the far legs, w the bib and socks, and e the eyes.
COATS = {
    "ginger": {"f": 0xf5a04a, "s": 0xcf6a2e, "d": 0xcf6a2e, "w": 0xfff1d6, "e": INK},
    "tabby": {"f": 0xa9b0c4, "s": 0x6f7591, "d": 0x6f7591, "w": 0xf2f4fa, "e": INK},
    "black": {"f": 0x504a66, "s": 0x504a66, "d": 0x3c364f, "w": 0xf2f4fa, "e": 0xffe066},
    "white": {"f": 0xfff8ec, "s": 0xe8b878, "d": 0xcfc3bb, "w": 0xffffff, "e": 0x3577c4},
}
COLLIE = {"f": 0x8a5232, "d": 0x5e3626, "w": 0xfff8ec, "e": INK, "p": 0xff7d92, "r": 0xe8404a}

# The legs of a trot, which cat and dog share.
STRIDES = ["ff.dd..dd.ff f...d..d...f w...w..w...w", ".ffd....dff. .f.d....df.. .w.......w..",
           "dd.ff..ff.dd d...f..f...d w...w..w...w", ".dff....ffd. ..f.d...f.d. ..w.....w..."]
STANDING = ".ff.d...d.ff .f..d...d..f .w..w...w..w"


def cat(coat: dict[str, int]) -> dict[str, tuple[int, list[Picture]]]:
    def part(rows: str, left: int, top: int) -> Picture:
        return drawn(rows, coat | {"p": 0xff9aa8, "k": INK, "z": 0x5c7fd0}, left, top)

    def head(left: int, top: int, eyes: str = "ffefffef") -> Picture:
        return outlined(part(f"f......f ff....ff fpfssfpf ffffffff {eyes} fffwpwff .ffwwwf.", left, top))

    def moving(legs: str, tail: Picture, lift: int, nod: int) -> Picture:
        body = part(".fsfsfsffff. ffsfsfsfffff ffffffffffff fffffffffffw .fffwwwwffw.", 5, 11)
        return moved(outlined(body | tail | part(legs, 5, 16)) | head(13, 6 + nod), 0, -lift)

    def sitting(tail: str, eyes: str = "ffefffef") -> Picture:
        body = part("...fffff. ..sffwwwf .fffffwwf sssfffwff ffffdfdff sffffdfdf .fwwdw.dw", 8, 12)
        return outlined(body | part(tail, 3, 12)) | head(10, 5, eyes)

    def sleeping(breath: int) -> Picture:
        back = "...fsfsf... " * breath + ".ffsfsfsff. fffffffffff fffffffffff sffffffffff .sfsfsfww.."
        snore = part("zzzz ..z. .z.. zzzz", 17 + 2 * breath, 5 - 3 * breath)
        return outlined(part(back, 4, 14 - breath)) | head(12, 12, "fkkffkkf") | snore

    upright = [part("ww.. .f.. .s.. .f.. .fs. ..ff", 2, 6), part("..ww ..f. .s.. .f.. .fs. ..ff", 2, 6)]
    streaming = part("wf... .sfs. ...ff", 1, 10)
    leaps = ["fff......fff w..........w", STRIDES[1], "..ffd..dff.. ...ff..ff... ....w..w....", STRIDES[3]]
    raised, lowered = ".w... .f... .s... .f... .fs.. ..ffs", "..... ..... ..... w.... fs... .ffs. ...ff"
    return {
        "sit": (350, [sitting(raised), sitting(lowered), sitting(raised), sitting(lowered, "ffsfffsf")]),
        "walk": (150, [moving(legs, upright[i // 2], 0, i % 2) for i, legs in enumerate(STRIDES)]),
        "run": (70, [moving(legs, streaming, lift, 1) for legs, lift in zip(leaps, (3, 1, 0, 1))]),
        "sleep": (700, [sleeping(0), sleeping(1)]),
    }


def dog(legs: str, wag: int, nod: int, barks: bool = False) -> Picture:
    jaw = ".fffwwe.... ..ffwepp... ...wwwwww.." if barks else ".fffwwwwww. ..ffwwwpp.. .......p..."
    head = drawn(f".dd..dd.... dddffwf.... dddffwff... ddffewwe... .dffwwwwwee {jaw}", COLLIE, 12, 3 + nod)
    body = drawn("..........rrr .ffffffffwwrr ffffffffwwwww ffffffffwwwww fffffffffwwww .fffddddffww.", COLLIE, 5, 10)
    tail = drawn(["ww... wwf.. .ff.. .fff. ..fff", "..... ..... ww... wwff. .ffff"][wag], COLLIE, 1, 8)
    return outlined(body | tail | drawn(legs, COLLIE, 5, 16)) | outlined(head)


def rails(left: int, top: int, width: int) -> Picture:
    """A fence that runs across, with its feet 12 below `top`."""
    fence = box(left, top + 3, width, 2, 0xc98f56) | box(left, top + 7, width, 2, 0xc98f56)
    for x in range(left, left + width - 3, 12):
        fence |= box(x, top, 4, 12, 0xe6b877) | box(x + 3, top, 1, 12, 0xa86c42) | box(x, top, 4, 1, 0xfbe0a8)
    return outlined(fence, 0x5e3626)


def posts(left: int, top: int, height: int) -> Picture:
    """A fence that runs down."""
    fence = outlined(box(left + 1, top + 4, 2, height, 0xc98f56), 0x5e3626)
    for y in range(top, top + height + 1, 16):
        fence |= rails(left, y, 4)
    return fence


def bush(x: int, y: int) -> Picture:
    return outlined(oval(x, y, 10, 8, 0x2f7048), 0x1f4a3a) | oval(x - 1, y - 2, 8, 5, 0x3f8c4f) | oval(
        x - 3, y - 4, 3, 1, 0x5cab58)


def garden() -> Picture:
    """Carrots to one side of the pen, and a pond to the other."""
    picture = box(190, 35, 50, 18, 0x8a5a3a)
    for x in range(192, 238, 8):
        for y in (33, 43):
            picture |= drawn("g.g.g .ggg. ..g.. .ooo. dooOd .ddd.",
                             {"g": 0x4c944a, "o": 0xf58a3a, "O": 0xcf6a2e, "d": 0x6b4028}, x, y + 1)
    picture |= oval(215, 164, 25, 13, 0x63a850) | outlined(oval(215, 164, 22, 10, 0x62b4e6), 0x3577c4)
    picture |= box(202, 160, 7, 1, 0xc8e9f2) | box(220, 169, 6, 1, 0xc8e9f2) | oval(206, 167, 3, 1, 0x4c944a)
    return picture | outlined(drawn("..yy... ooey... ..yy..y .yyyyyy ..yyyy.",
                                    {"y": 0xffe066, "o": 0xf58a3a, "e": INK}, 219, 159), 0x3577c4)


def meadow() -> Picture:
    dice = random.Random(4)
    picture = box(0, 0, 256, 192, 0x7cbf5a)
    for _ in range(26):
        picture |= oval(dice.randrange(256), dice.randrange(192), dice.randint(10, 26), dice.randint(4, 9), 0x86c860)
    for _ in range(110):
        picture |= drawn("g...g .g.g. .g.g.", {"g": 0x63a850}, dice.randrange(256), dice.randrange(192))
    for _ in range(30):
        colors = {"p": dice.choice([0xffffff, 0xffc2d4, 0xc9d8ff]), "y": 0xffd24a, "g": 0x4c944a}
        picture |= drawn(".p. pyp .p. .g.", colors, dice.randrange(256), dice.randrange(192))
    picture |= oval(180, 104, 24, 17, 0xa9c46a) | oval(184, 104, 19, 13, 0xd9bd7c) | box(182, 66, 64, 76, 0xe9cf86)
    for _ in range(70):
        straw = dice.choice(["ss.. ..ss", "..ss ss..", "sss"])
        picture |= drawn(straw, {"s": dice.choice([0xd2ac60, 0xf8e7ac])}, dice.randint(184, 240), dice.randint(68, 138))
    picture |= garden() | rails(180, 56, 64) | posts(180, 24, 48) | posts(240, 56, 64)
    picture |= posts(180, 116, 64) | rails(180, 132, 64)
    edge = [(x, y) for x in range(0, 270, 14) for y in (10, 20, 192)]
    edge += [(x, y) for x in (-2, 256) for y in range(30, 190, 11)]
    for x, y in sorted(edge, key=lambda place: place[1]):
        picture |= bush(x + dice.randint(-1, 1), y + dice.randint(-2, 1))
    return picture | box(0, 0, 256, 16, 0x1f3a33)


def meow() -> Samples:
    """The pitch rises and falls while the mouth opens and closes, which moves the loudest harmonic."""
    def loudness(time: float, harmonic: int) -> float:
        loudest = 1 + 2.2 * math.sin(math.pi * time ** 0.7)
        return math.sqrt(math.sin(math.pi * time)) / (1 + (harmonic - loudest) ** 2)

    return tone(0.42, lambda t: 620 + 260 * math.sin(math.pi * t ** 0.6) - 90 * t, loudness)


def woof() -> Samples:
    voice = tone(0.13, lambda t: 250 + 190 * math.sin(math.pi * t ** 0.5), lambda t, n: (1 - t) / (1 + abs(n - 2.5)))
    return mixed(voice, hiss(0.13, 0.3, 2.5))


def tune() -> Samples:
    """A jig in G."""
    melody = """G4 - B4 D5 - B4 | C5 - E5 D5 - - | B4 - G4 A4 B4 C5 | A4 - F#4 D4 - . |
                G4 - B4 D5 - G5 | E5 - C5 D5 - B4 | C5 B4 A4 D5 - F#4 | G4 - - - . . |
                E5 - E5 E5 F#5 G5 | D5 - B4 G4 - . | C5 - C5 C5 D5 E5 | A4 - B4 A4 - . |
                B4 C5 D5 G5 - D5 | E5 - G5 D5 - B4 | A4 B4 C5 B4 - A4 | G4 - - - . ."""
    bars = {"G": "G2 - B3 D3 - B3 ", "C": "C3 - E4 G2 - E4 ", "D": "D3 - F#3 A2 - F#3 ", "a": "A2 - C4 E3 - C4 "}
    bass = "".join(bars[chord] for chord in "GCGDGCDGCGaDGCDG")
    return looped(mixed(played(melody, flute, 0.18), played(bass, pluck, 0.18, 0.9)), 96 * 0.18)


def main() -> None:
    ASSETS.mkdir(exist_ok=True)
    save_sheet(ASSETS / "cats.json", (24, 20),
               {f"{name}_{pose}": frames for name, coat in COATS.items() for pose, frames in cat(coat).items()})
    save_sheet(ASSETS / "dog.json", (24, 20), {
        "stand": (180, [dog(STANDING, wag, 0) for wag in (0, 1)]),
        "run": (90, [dog(legs, i // 2, i % 2) for i, legs in enumerate(STRIDES)]),
        "bark": (120, [dog(STRIDES[0], 0, -2, barks=True), dog(STANDING, 0, -1, barks=True)]),
    })
    save_image(ASSETS / "meadow.png", meadow(), (256, 192))
    save_sound(ASSETS / "meow.wav", meow(), 0.25)
    save_sound(ASSETS / "woof.wav", woof(), 0.4)
    save_sound(ASSETS / "penned.wav", played("D5 G5 B5", bell, 0.07), 0.3)
    save_sound(ASSETS / "won.ogg", mixed(played("G4 B4 D5 G5 - E5 F#5 - G5 - - - -", flute, 0.12),
                                         played("G2 - - C3 - - D3 - G2 - - - -", pluck, 0.12)), 0.4)
    save_sound(ASSETS / "lost.ogg", played("B4 - A4 - G4 F#4 E4 - - -", flute, 0.16), 0.3)
    save_sound(ASSETS / "jig.ogg", tune(), 0.25)


if __name__ == "__main__":
    main()
