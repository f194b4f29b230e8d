"""Plays pages in Chromium, given GALLERY and FOLDER. MATCH=WORDS keeps only the cases whose names hold the words."""

import base64
import contextlib
import copy
import functools
import json
import os
import re
import shutil
import sys
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import Any

from browser import Browser, Tab
from playing import ROOT, Game, Playing, run

HERE = Path(__file__).resolve().parent
GALLERY, FOLDER = map(Path, sys.argv[1:])
EXAMPLES = [folder.name for folder in sorted((ROOT / "examples").iterdir()) if (folder / f"{folder.name}.ast").exists()]
TITLE = '</title></script><b>"Tom" & {{parts}} 猫'
CASES: dict[str, Callable[[], None]] = {}
tabs: list[Tab] = []
browser = Browser(FOLDER)


def case(function: Callable[[], None]) -> Callable[[], None]:
    CASES[function.__name__] = function
    return function


@functools.cache
def example(name: str) -> Game:
    return Game(ROOT / f"examples/{name}/{name}.ast", FOLDER, page=GALLERY / f"{name}.html")


@functools.cache
def probe() -> Game:
    run(os.environ["ASTERISMC"], "build", "--web", HERE / "probe.ast", "--title", TITLE, "-o", FOLDER / "probe.html")
    return Game(HERE / "probe.ast", FOLDER, page=FOLDER / "probe.html")


def written(name: str, source: str, *flags: str | Path) -> Game:
    (FOLDER / f"{name}.ast").write_text(source, encoding="utf-8")
    return Game(FOLDER / f"{name}.ast", FOLDER, *flags)


def play(game: Game, is_copied: bool = True, **options: Any) -> Playing:
    """A copy of a page has no saves yet."""
    if is_copied:
        game = copy.copy(game)
        game.page = Path(shutil.copy(game.page, FOLDER / f"copy {browser.count} é.html"))
    tab = Playing(browser, game, **options)
    tabs.append(tab)
    return tab


def expect(actual: object, expected: object) -> None:
    assert actual == expected, f"got {actual!r}, not {expected!r}"


# Input


@case
def keys_play_pong() -> None:
    tab = play(example("pong"))
    tab.key("KeyW", True)
    tab.key("ArrowDown", True)
    tab.let_ticks_pass()
    tab.tap_key("Space")
    expect(tab.settled("phase"), "playing")
    entities = tab.state()["entities"]
    assert entities["left"]["pos"][1] < 100 < entities["right"]["pos"][1] and entities["ball"]["vel"][0] < 0


@case
def every_key_has_its_name() -> None:
    codes = [*(f"Key{chr(letter)}" for letter in range(65, 91)), *(f"F{number}" for number in [*range(1, 11), 12]),
             *(f"{kind}{digit}" for kind in ("Digit", "Numpad") for digit in range(10)),
             *(key + side for key in ("Shift", "Control", "Alt", "Bracket", "Arrow") for side in ("Left", "Right")),
             *(f"Numpad{key}" for key in ("Enter", "Add", "Subtract", "Multiply", "Divide", "Decimal")),
             *"ArrowUp ArrowDown Space Escape Tab Backspace Insert Delete Home End Minus Equal Backslash Semicolon "
              "Quote Backquote Comma Period Slash Enter PageUp PageDown CapsLock Pause".split()]
    bindings = (ROOT / "runtime/core/asterism_bindings.def").read_text(encoding="utf-8")
    expect(set(play(probe()).evaluate(f"{json.dumps(codes)}.map(keyName)")),
           set(re.findall(r'"(key\.\w+)", BUTTON, KEY,', bindings)))


@case
def taps_count_but_shortcuts_and_the_menu_do_not() -> None:
    tab = play(probe())
    tab.tap_key("KeyW")
    tab.tap_key("ShiftRight")
    tab.tap_key("KeyW", modifiers=2)
    expect(tab.settled("shots"), 2)
    tab.key("KeyD", True)
    expect(tab.settled("steering"), 1)
    tab.tap_key("Escape")
    paused = tab.state()["tick"]
    tab.tap_key("KeyW")
    expect(tab.state()["tick"], paused)
    tab.tap_key("Escape")
    expect([tab.settled("shots"), tab.settled("steering")], [2, 0])


@case
def the_mouse_points_and_clicks() -> None:
    tab = play(probe(), size=(1000, 600))
    tab.click(100 + 4 * 30 + 3, 4 * 20)
    tab.click(100 + 4 * 30 + 3, 4 * 20, "right")
    expect([tab.settled(name) for name in ("pointed", "clicks", "other_clicks")], [[30, 20], 1, 1])
    expect(tab.evaluate("document.querySelectorAll('.control').length"), 0)


@case
def fingers_point_and_hold_controls() -> None:
    tab = play(probe(), size=(400, 800), is_phone=True)
    tab.touch("Start", tab.middle_of("#picture"))
    tab.touch("End")
    expect([tab.settled("pointed"), tab.settled("clicks")], [[100, 75], 1])
    left, right, fire = map(tab.middle_of, (".control.left", ".control.right", ".buttons .control"))
    tab.touch("Start", left)
    tab.touch("Start", left, fire)
    expect([tab.settled(name) for name in ("steering", "shots", "clicks")], [-1, 1, 1])
    tab.touch("Move", right, fire)
    expect(tab.settled("steering"), 1)
    tab.touch("End")
    expect(tab.settled("steering"), 0)


@case
def a_phone_plays_pong() -> None:
    tab = play(example("pong"), size=(780, 360), is_phone=True)
    for control in (".control.down", ".buttons .control"):
        tab.touch("Start", tab.middle_of(control))
        tab.touch("End")
    expect(tab.settled("phase"), "playing")
    assert tab.state()["entities"]["left"]["pos"][1] > 100


@case
def a_gamepad_steers_and_shakes() -> None:
    tab = play(probe(), prelude="var plugged = [null, null], shaken; navigator.getGamepads = () => plugged")
    tab.evaluate("""plugged[1] = {index: 1, axes: [-0.6, 0], buttons: [{pressed: true, value: 1}],
                                  vibrationActuator: {playEffect: async (kind, effect) => (shaken = effect)}}""")
    expect([round(tab.settled("steering"), 3), tab.settled("shots")], [-0.5, 1])
    tab.key("KeyB", True)
    expect(tab.wait_for("shaken"), {"duration": 100, "strongMagnitude": 0.5, "weakMagnitude": 0.5})
    tab.evaluate("plugged[1] = null")
    expect(tab.settled("steering"), 0)


# Time, sound and the picture


@case
def any_display_gets_sixty_ticks_a_second() -> None:
    tab = play(probe(), prelude="var next, clock = 0; requestAnimationFrame = (callback) => (next = callback)")
    for rate in (30, 60, 144):
        ticks = tab.evaluate(f"""(() => {{
          const before = game.ticks();
          for (let frame = 0; frame < 2 * {rate}; frame++) next(clock += 1000 / {rate});
          return game.ticks() - before;
        }})()""")
        assert 119 <= ticks <= 121, f"{ticks} ticks in two seconds at {rate} Hz"


LISTENER = """
var isHeard = () => false;
AudioContext = class extends AudioContext {
  constructor() {
    super();
    this.ear = new GainNode(this, {channelCount: 2, channelCountMode: "explicit"});
    const apart = this.ear.connect(new ChannelSplitterNode(this));
    const sides = [0, 1].map((side) => apart.connect(new AnalyserNode(this, {fftSize: 32768}), side));
    const samples = new Float32Array(32768);
    isHeard = (side) => (sides[side].getFloatTimeDomainData(samples), samples.some((sample) => sample > 0.01));
  }
  get destination() { return this.ear; }
}"""


@case
def sounds_are_panned_and_music_goes_on_after_a_reload() -> None:
    tab = play(probe(), prelude=LISTENER)
    tab.key("KeyB", True)
    tab.wait_for("isHeard(0)")
    assert not tab.evaluate("isHeard(1)")
    tab.tap_key("KeyM")
    tab.wait_for("isHeard(1)")
    tab.reload()
    tab.tap_key("KeyW")
    tab.wait_for("isHeard(1)")


@case
def titles_and_texts_stay_text_and_look_as_they_do_natively() -> None:
    tab = play(probe())
    expect(tab.evaluate("[document.title, document.querySelector('dialog h1').textContent]"), [TITLE, TITLE])
    probe().run("--ticks", "1", "--screenshot", FOLDER / "probe.png")
    tab.expect_picture(FOLDER / "probe.png", scale=3)


@case
def pixels_are_whole_on_a_dense_display() -> None:
    tab = play(probe())
    tab.evaluate("document.getElementById('open-menu').hidden = true")
    tab.resize(500, 330, density=1.5)
    tab.wait_for_width(400)
    probe().run("--ticks", "1", "--screenshot", FOLDER / "probe.png")
    expect(run("convert", tab.screenshot(FOLDER / "dense.png"), "-trim", "-alpha", "off", "-format", "%#", "info:"),
           run("convert", FOLDER / "probe.png", "-sample", "300%", "-alpha", "off", "-format", "%#", "info:"))


@case
def a_fault_is_shown_with_its_replay_and_is_not_saved() -> None:
    tab = play(probe())
    tab.tap_key("KeyF")
    tab.wait_for("!document.getElementById('fault').hidden")
    assert re.search(r"probe.ast:\d+.*zero", tab.text_of("fault-text")), tab.text_of("fault-text")
    replay = shutil.copy(tab.download("fault-replay", is_in_menu=False), FOLDER / "fault.replay")
    tab.reload()
    expect(tab.settled("shots"), 0)
    tab.open_file(replay)
    tab.notice("The replay ended")
    assert "zero" in tab.text_of("fault-text")


@case
def watching_a_fault_does_not_lose_the_progress_before_it() -> None:
    tab = play(probe())
    tab.tap_key("KeyW")
    expect(tab.settled("shots"), 1)
    tab.evaluate("keepProgress()")
    tab.tap_key("KeyF")
    tab.wait_for("!document.getElementById('fault').hidden")
    tab.open_file(shutil.copy(tab.download("fault-replay", is_in_menu=False), FOLDER / "watched.replay"))
    tab.notice("The replay ended")
    tab.press("#notice-button")
    expect(tab.settled("shots"), 1)


@case
def a_host_defines_externs() -> None:
    (FOLDER / "host.c").write_text("""#include "hosted.h"
        #include <stdio.h>
        #include <stdlib.h>
        #include <time.h>
        int32_t hosted_roll(void *context, int32_t sides)
        {
            printf("%d sides\\n", sides);
            return time(NULL) > 0 && !getenv("X") && !fopen("x", "r") ? sides - 1 : 0;
        }""", encoding="utf-8")
    source = "game hosted {\n extern fn roll(sides: int): int\n var luck: int\n start { luck = roll(6) }\n}\n"
    tab = play(written("hosted", source, FOLDER / "host.c"))
    expect(tab.console(), ["6 sides"])
    expect(tab.settled("luck"), 5)


# Saves


@case
def progress_and_the_quick_save_last_across_a_reload() -> None:
    tab = play(probe())
    for key in ("KeyW", "F5", "KeyW"):
        tab.tap_key(key)
        tab.let_ticks_pass()
    tab.reload()
    tab.notice("where you left off")
    left_at = tab.state()["tick"]
    tab.evaluate("(async () => { for (let i = 0; i < 5; i++) await new Promise(requestAnimationFrame); })()")
    expect(tab.state()["tick"], left_at)
    expect(tab.settled("shots"), 2)
    expect(play(probe()).settled("shots"), 0)
    tab.call("Page.bringToFront")
    tab.choose("afresh")
    tab.reload()
    expect(tab.settled("shots"), 0)
    tab.tap_key("F9")
    expect(tab.settled("shots"), 1)


@case
def a_second_tab_hands_its_progress_to_the_first() -> None:
    first = play(probe())
    second = play(first.game, is_copied=False)
    second.tap_key("KeyW")
    expect(second.settled("shots"), 1)
    second.evaluate("keepProgress()")
    first.wait_for("readSlot('progress') !== progress")
    first.call("Page.bringToFront")
    first.notice("where you left off")
    expect(first.settled("shots"), 1)


@case
def a_new_build_loads_by_name_and_another_game_does_not() -> None:
    source = "game {} {{\n {}\n var steps: int\n rule walk if ticks() < 3 {{ steps += {} }}\n}}\n"
    tab = play(written("changing", source.format("walker", "", 1)), is_copied=False)
    expect(tab.settled("steps"), 3)
    tab.game = written("changing", source.format("walker", "var added: float = 2.5", 10))
    tab.reload()
    expect([tab.settled("steps"), tab.settled("added")], [3, 2.5])
    tab.game = written("changing", source.format("stranger", "", 100))
    tab.reload()
    expect([tab.settled("steps"), tab.text_of("notice-text")], [300, ""])


@case
def a_damaged_save_is_kept_aside() -> None:
    tab = play(probe())
    damaged = bytearray(tab.download("download-save").read_bytes())
    damaged[len(damaged) // 2] ^= 1
    tab.evaluate(f"mayKeep = false, writeSlot('progress', '{base64.b64encode(damaged).decode()}')")
    tab.reload()
    tab.notice("did not load")
    tab.tap_key("KeyW")
    tab.let_ticks_pass()
    tab.reload()
    expect(tab.settled("shots"), 1)
    expect(tab.download("download-refused").read_bytes(), damaged)


@case
def a_page_plays_on_without_storage() -> None:
    tab = play(probe(), prelude="Object.defineProperty(window, 'localStorage', {get() { throw new Error('no'); }})")
    tab.tap_key("KeyW")
    tab.tap_key("F5")
    tab.notice("will not keep")
    expect(tab.settled("shots"), 1)


@case
def native_files_open_and_leave_the_game_as_it_was() -> None:
    save, replay = FOLDER / "native.save", FOLDER / "native.replay"
    state_hash = probe().run("--ticks", "5000", "--save", save, "--record", replay, "--hash")
    tab = play(probe())
    tab.tap_key("KeyW")
    tab.let_ticks_pass()
    tab.open_file(HERE / "probe.ast")
    tab.notice("probe.ast did not load")
    assert f"tick 5000 with the hash {state_hash}" in tab.watch(replay)
    tab.press("#notice-button")
    assert tab.settled("shots") == 1 and tab.state()["tick"] < 5000
    tab.open_file(save)
    tab.notice("Loaded")
    assert tab.settled("shots") == 0 and tab.state()["tick"] > 5000


# The examples

MASH = """(() => {
  isRunning = false;
  game.start(7n);
  const names = [...bound].filter((name) => !/position|_[xy]$/.test(name));
  let seed = 1;
  const below = (limit) => (seed = (seed * 48271) % 2147483647) % limit;
  for (let turn = 0; turn < 200; turn++) {
    game.point(400, 300, below(400), below(300));
    move(names[below(names.length)], below(2));
    game.step(1 + below(8));
  }
  return hashText();
})()"""


def an_examples_replay_gives_the_native_hash_and_picture(name: str) -> None:
    tab = play(example(name))
    played = tab.evaluate(MASH)
    replay, picture = tab.download("download-replay"), FOLDER / f"{name}.png"
    expect(example(name).run("--replay", replay, "--hash", "--screenshot", picture), played)
    assert tab.watch(replay).strip().endswith(f"with the hash {played}."), tab.text_of("notice-text")
    tab.expect_picture(picture)


for each in EXAMPLES:
    CASES[f"example {each}"] = functools.partial(an_examples_replay_gives_the_native_hash_and_picture, each)


@case
def the_gallery_shows_a_game_beside_its_source() -> None:
    tab = Tab(browser)
    tabs.append(tab)
    tab.folders.append(GALLERY)
    tab.resize(1600, 800)
    tab.open(GALLERY / "index.html")
    expect(tab.evaluate("[...document.querySelectorAll('nav img')].filter((image) => image.naturalWidth).length"),
           len(EXAMPLES))
    tab.click(*tab.middle_of("nav a[href='#pong']"))
    tab.wait_for("document.activeElement.src?.endsWith('/pong.html')")
    expect(tab.evaluate("document.querySelector('article:not([hidden]) pre').textContent"),
           (ROOT / "examples/pong/pong.ast").read_text(encoding="utf-8"))


def passes(name: str) -> bool:
    try:
        CASES[name]()
        expect([complaint for tab in tabs for complaint in tab.complaints()], [])
        return True
    except (AssertionError, RuntimeError):
        print(f"FAIL {name}\n{traceback.format_exc()}", *(tab.complaints() for tab in tabs), flush=True)
        return False
    finally:
        while tabs:
            tabs.pop().close()
        browser.events.clear()


with contextlib.closing(browser):
    results = [passes(name) for name in CASES if os.environ.get("MATCH", "") in name]
print(f"{sum(results)} passed, {len(results) - sum(results)} failed")
sys.exit(not all(results))
