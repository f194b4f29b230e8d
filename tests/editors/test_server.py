"""The language server, through the protocol. `‸` marks the cursor."""
from __future__ import annotations

import os
import random
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path
from urllib.parse import unquote, urlparse

from client import Client, Json, Refusal, edited, index_of, text_in

ROOT = Path(__file__).resolve().parents[2]
ASTERISMC = os.environ["ASTERISMC"]
PROJECT = Path(__file__).parent / "project"
MAIN, RULES, LOGIC = "jardín.ast", "parts/rules.ast", "thirst.ast"


def path_of(uri: str) -> Path:
    return Path(unquote(urlparse(uri).path))


class Session(unittest.TestCase):
    def setUp(self) -> None:
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name).resolve() / "мой сад #1 100%"
        shutil.copytree(PROJECT, self.folder)
        (self.folder / "garden.ast").rename(self.folder / MAIN)
        self.client = Client([ASTERISMC, "lsp", "--stdio", "-I", str(self.folder)], self.folder)

    def tearDown(self) -> None:
        self.assertEqual(self.client.finish(), 0)

    def saved(self, name: str) -> str:
        return (self.folder / name).read_text()

    def type(self, name: str, old: str, new: str) -> tuple[Path, int]:
        self.assertIn(old, self.saved(name))
        text = self.saved(name).replace(old, new, 1)
        self.client.type(self.folder / name, text.replace("‸", ""))
        return self.folder / name, text.find("‸")

    def point(self, name: str, marked: str) -> tuple[Path, int]:
        return self.type(name, marked.replace("‸", ""), marked)

    def problems(self, name: str, old: str, new: str) -> list[tuple[str, str]]:
        path, _ = self.type(name, old, new)
        text = self.client.texts[path]
        return [(text_in(text, each["range"]), each["message"]) for each in self.client.problems(path)]

    def lines_at(self, locations: Json) -> list[str]:
        paths = [path_of(location["uri"]) for location in locations]
        texts = [self.client.texts.get(path) or path.read_text() for path in paths]
        return [f"{path.name}: {text[index_of(text, location['range']['start']):].splitlines()[0]}"
                for path, text, location in zip(paths, texts, locations)]


class Problems(Session):
    def test_sound_files_have_none(self) -> None:
        for name in MAIN, RULES, LOGIC:
            self.assertEqual(self.problems(name, "", ""), [])

    def test_an_included_file_is_checked_unsaved_through_its_game(self) -> None:
        [(place, message)] = self.problems(RULES, "{größe}", "{größer}")
        self.assertEqual(place, "größer")
        self.assertIn("did you mean `größe`?", message)
        self.assertEqual(self.problems(RULES, "", ""), [])

    def test_a_change_reaches_files_that_are_not_open_and_closing_clears_them(self) -> None:
        [(_, message)] = self.problems(MAIN, "var größe", "var size")[:1]
        self.assertRegex(message, r"rules.ast:\d+: .*größe")
        rules = (self.folder / RULES).as_uri()
        self.assertTrue(self.client.published[rules]["diagnostics"])
        self.client.close(self.folder / MAIN)
        while self.client.published[rules]["diagnostics"]:
            self.client.receive()

    def test_notes_come_along(self) -> None:
        path, _ = self.type(MAIN, "  var größe", "  const RAIN = 1\n  var größe")
        [twice] = [each for each in self.client.problems(path) if each["severity"] == 1]
        self.assertEqual(self.lines_at([twice["relatedInformation"][0]["location"]]), [f"{MAIN}: RAIN = 2"])

    def test_a_part_of_the_library_is_checked_through_its_logic(self) -> None:
        path = ROOT / "engines/logics/aabb/sweep.ast"
        self.client.type(path, path.read_text() + "private fn odd(c: Collider): float { return c.wieght }\n")
        self.assertIn("did you mean `weight`?", self.client.problems(path)[0]["message"])

    def test_files_that_were_never_saved(self) -> None:
        game, part = self.folder / "new.ast", self.folder / "new part.ast"
        self.client.type(part, "rule tick_on { n += true }\n")
        self.assertIn("only the syntax", self.client.problems(part)[0]["message"])
        self.client.type(game, 'game new {\n  var n: int\n  include "new part.ast"\n}\n')
        self.assertEqual(self.client.problems(game), [])
        self.assertIn("`bool`", self.client.problems(part)[0]["message"])

    def test_line_ends_a_mark_and_a_nul(self) -> None:
        path = self.folder / "odd.ast"
        self.client.type(path, "\ufeffgame odd { const A = nope\r\n  // \0\r\n  const B = nada\r\n}")
        places = [text_in(self.client.texts[path], each["range"])
                  for each in self.client.problems(path) if each["severity"] == 1]
        self.assertEqual(places, ["nope", "nada"])


class Navigation(Session):
    def hover(self, name: str, marked: str) -> str:
        answer = self.client.ask("hover", *self.point(name, marked))
        return str(answer["contents"]["value"]) if answer else ""

    def test_hover(self) -> None:
        for marked, wanted in [
            ("bed.w‸ater", ["water: Amount = 5", "`int`", "ident `Plant`", "What is left to drink."]),
            ("{grö‸ße}", ["var größe: int", "How much has grown."]),
            ("when wil‸ted", ["event wilted(plant: Plant)", "A plant has run dry."]),
            ("pour(b‸ed, amount", ["bed: Bed"]),
            ("amo‸unt: RAIN", ["amount: Amount = 1", "reaction `pour`"]),
            (".su‸mmer", ["Season.summer"]),
            ("cla‸mp(", ["clamp(x, lo, hi)"]),
            ("bed.pos.‸x", ["x: float"]),
            ("in Be‸d", ["synthesis Bed {\n  is thirst.Plant, Wall"]),
        ]:
            for part in wanted:
                self.assertIn(part, self.hover(RULES, marked))
        self.assertEqual(self.hover(RULES, "// An ‸int"), "")

    def test_definitions(self) -> None:
        for name, marked, wanted in [
            (RULES, "{größe‸}", [f"{MAIN}: größe: int"]),
            (RULES, "rule thirst.dr‸ink", ["thirst.ast: drink when plant in Plant where plant.water > 0 {"]),
            (MAIN, "use thi‸rst", ["thirst.ast: thirst(Amount: type = int, rate: int = 1) {"]),
            (MAIN, "ra‸te: 2", ["thirst.ast: rate: int = 1) {"]),
            (MAIN, "ta‸nk.water: 9", [f"{MAIN}: tank: thirst.Plant"]),
            (MAIN, "tank.wa‸ter: 9", ["thirst.ast: water: Amount = 5"]),
            (MAIN, '"parts/ru‸les', ["rules.ast: rule rain when bed in Bed where season == .summer {"]),
        ]:
            self.assertEqual(self.lines_at(self.client.ask("definition", *self.point(name, marked))), wanted)
        [location] = self.client.ask("definition", *self.point(RULES, "when pre‸ssed"))
        self.assertEqual(path_of(location["uri"]), ROOT / "engines/logics/control.ast")

    def test_a_broken_line_elsewhere_is_no_obstacle(self) -> None:
        for broken in "rule x when bed in {\n  bed.water = 1\n}", "rule x {\n  pour(", 'const T = "open', "use nothing":
            path, index = self.type(RULES, "rule rain when bed in Bed", f"{broken}\nrule rain when bed in B‸ed")
            self.assertIn("synthesis Bed", self.client.ask("hover", path, index)["contents"]["value"], broken)

    def test_references_cross_files(self) -> None:
        path, index = self.point(LOGIC, "reaction po‸ur")
        found = self.client.ask("references", path, index, context={"includeDeclaration": False})
        self.assertEqual(self.lines_at(found), ["desert.ast: pour(cactus) }", "rules.ast: pour(bed, amount: RAIN)"])

    def test_symbols(self) -> None:
        for new in "", "  rule half when {\n":
            [game] = self.client.ask("documentSymbol", self.type(MAIN, "  entity bat", new + "  entity bat")[0])
            children = {child["name"]: child for child in game["children"]}
            self.assertEqual([value["name"] for value in children["Season"]["children"]], ["spring", "summer"])
            text = self.client.texts[self.folder / MAIN]
            self.assertEqual(text_in(text, children["größe"]["range"]), "var größe: int")

    def test_formatting(self) -> None:
        for old, new in ("  rule", "\trule"), ("}\n}\n", "}}"), ("/// ", "\n\n/// "), ("}\n}\n", "}\n}\n\n\n"):
            path, _ = self.type(LOGIC, old, new)
            self.assertEqual(edited(self.client.texts[path], self.client.ask("formatting", path)), self.saved(LOGIC))
        self.assertEqual(self.client.ask("formatting", self.type(LOGIC, "", "")[0]), [])
        self.assertIsNone(self.client.ask("formatting", self.type(LOGIC, "{", "(")[0]))


IN_A_BLOCK = [
    ("‸", "bed größe RAIN pour thirst abs if emit", "water rule expect drink"),
    ("bed.‸", "water pos color tank", "größe secret if"),
    ("bed.wa‸", "water", ""),
    ("bed.tank.‸", "water", "pos"),
    ("bed.pos.‸", "x y", "z"),
    ("bed.color.‸", "r a", "x"),
    ("thirst.‸", "pour Plant", "größe"),
    ("season = .‸", "spring summer", "größe"),
    ("let s = Season.‸", "spring", ""),
    ("if season == .‸", "summer", ""),
    ("if season == .‸ { größe = 1 }", "summer", ""),
    ("match season { .‸", "summer", ""),
    ("if größe > 0 { pour(bed, ‸", "amount: RAIN", "water:"),
    ("pour(amount: 1, ‸)", "plant:", "amount:"),
    ("pour(\n    bed,\n    am‸\n  )", "amount:", ""),
    ("größe = clamp(bed.‸", "water", ""),
    ("größe = clamp(min(bed.‸", "water", ""),
    ("if is_down(.‸", "player", "sow"),
    ("größe = größe > 0 ? bed.‸", "water", ""),
    ("größe = count(other in ‸", "Bed Ball", ""),
    ("größe = sum(other.‸ for other in Bed)", "water", ""),
    ("spawn ‸", "Bed Ball", "Plant pour int"),
    ("spawn Bed(pos: (0, 0), ‸", "water: color: tank.", "pos:"),
    ("spawn Bed(tank.‸", "water:", "pos:"),
    ("emit ‸", "wilted", "pour abs"),
    ("if is_down(.player, .‸", "sow", "player"),
    ('let t = "🌻 {bed.‸', "water", ""),
    ('let t = "🌻 {bed.‸} left"', "water", ""),
    ("let t: ‸", "int Season Bed", "größe"),
]
AMONG_DECLARATIONS = [
    ("‸", "rule entity", "if bed"),
    ("rule more when ‸", "wilted contact first", "pour"),
    ("rule more when wilted(plant: ‸", "Bed Plant", ""),
    ("rule more when pressed(bat, .‸", "sow", ""),
    ("rule more when b in Bed where b.‸ {\n  größe = 1\n}", "water", ""),
    ("rule more when b in Bed wh‸", "where", ""),
    ("rule more after ‸", "thirst physics", ""),
    ("override show ‸", "balls", "rain"),
    ("entity more = ‸", "Bed Wall", ""),
    ("input second { up: [key.‸", "space w", "key.w left_stick"),
    ("input second { up: [‸", "key.w pad.a", ""),
    ("input second { up: [axis(pad.‸", "left", "w"),
    ("synthesis More { is ‸", "Plant Body", ""),
    ("synthesis More {\n  is Plant\n  ‸\n}", "water has", "rule"),
    ('test "more" { hold ‸', "player", ""),
    ('test "more" { hold player.‸', "sow", ""),
    ('test "more" {\n  ‸\n}', "expect tick rose", ""),
    ("use ‸", "thirst physics", "paddles logics"),
    ("use more = thirst(‸", "rate: Amount:", ""),
]


class Completion(Session):
    def offered(self, name: str, old: str, new: str) -> dict[str, Json]:
        return {item["label"]: item for item in self.client.ask("completion", *self.type(name, old, new))}

    def expect(self, old: str, cases: list[tuple[str, str, str]]) -> None:
        for typed, wanted, unwanted in cases:
            with self.subTest(typed):
                labels = set(self.offered(RULES, old, f"{old[:len(old) - len(old.lstrip())]}{typed}\n{old}"))
                self.assertEqual(set(wanted.split()) - labels, set())
                self.assertEqual(set(unwanted.split()) & labels, set())

    def test_in_a_block(self) -> None:
        self.expect("  pour(bed, amount", IN_A_BLOCK)

    def test_among_declarations(self) -> None:
        self.expect("rule mourn", AMONG_DECLARATIONS)

    def test_engines(self) -> None:
        offered = self.offered(MAIN, "paddles", "‸")
        self.assertTrue("paddles" in offered and "physics" not in offered)

    def test_nothing_in_comments_texts_and_new_names(self) -> None:
        for typed in "// bed.‸", 'const T = "bed.‸"', "rule ‸", 'const T = """\n  bed.‸\n  """':
            self.assertEqual(self.offered(RULES, "rule mourn", f"{typed}\nrule mourn"), {})

    def test_an_item_says_what_it_is_though_other_lines_are_broken(self) -> None:
        self.type(MAIN, "  entity bat", "  const = 3\n  entity bat")
        item = self.offered(RULES, "  pour(bed, amount: RAIN)", "  let = 1\n  bed.‸")["water"]
        self.assertEqual(item["detail"], "water: Amount = 5")
        self.assertEqual(item["documentation"]["value"], "What is left to drink.")


class Renaming(Session):
    def rename(self, path: Path, index: int, name: str) -> list[str]:
        changes = self.client.ask("rename", path, index, newName=name)["changes"]
        for uri, edits in changes.items():
            path_of(uri).write_text(edited(path_of(uri).read_text(), edits))
        return sorted(path_of(uri).name for uri in changes)

    def test_a_field_in_every_game_that_uses_its_logic(self) -> None:
        files = self.rename(*self.point(RULES, "bed.wat‸er"), "水")
        self.assertEqual(files, ["desert.ast", MAIN, "rules.ast", LOGIC])
        self.assertIn("tank.水: 9", self.saved(MAIN))
        self.assertIn("// An int of water", self.saved(RULES))
        subprocess.run([ASTERISMC, "check", MAIN, "dry/desert.ast", "-I."], cwd=self.folder, check=True)

    def test_refusals(self) -> None:
        for marked, name, reason in [
            ("when pre‸ssed", "hit", "library"),
            ("bed.p‸os", "at", "library"),
            ("cla‸mp(", "limit_to", "no name here"),
            ("{grö‸ße}", "RAIN", "declared twice"),
            ("{grö‸ße}", "for", "cannot be a name"),
            ("{grö‸ße}", "a b", "cannot be a name"),
            ("let gro‸wth", "RAIN", "would hide"),
            ("bed.wat‸er", "pos", "would break"),
            ("rule thi‸rst.drink", "drought", "no logic named `drought`"),
        ]:
            with self.assertRaisesRegex(Refusal, reason):
                self.client.ask("rename", *self.point(RULES, marked), newName=name)
        self.type(MAIN, "  entity bat", "  const = größe\n  entity bat")
        with self.assertRaisesRegex(Refusal, f"might be missed: {MAIN}"):
            self.client.ask("rename", *self.point(RULES, "{grö‸ße}"), newName="size")

    def test_every_name_that_a_program_declares(self) -> None:
        """The server checks its own result, so a use that it does not know of shows as a refusal."""
        programs = sorted((ROOT / "tests/language").glob("*.ast"))
        chosen = programs if os.environ.get("EXHAUSTIVE") else random.Random(1).sample(programs, 12)
        shutil.copytree(ROOT / "tests/language", self.folder / "language", ignore=shutil.ignore_patterns("*.ast"))
        renamed = 0
        for program in chosen:
            path, text = self.folder / "language" / program.name, program.read_text()
            if re.search(r"^ *(include|use lantern)", text, re.M):
                continue
            self.client.type(path, text)
            seen: set[int] = set()
            for word in re.finditer(r"[^\W\d]\w*", text):
                if word.start() in seen:
                    continue
                try:
                    [edits] = self.client.ask("rename", path, word.start(), newName="renamed_x")["changes"].values()
                except Refusal as refusal:
                    self.assertRegex(str(refusal), "no name here|library", f"{program.name}: {word[0]}")
                    continue
                seen.update(index_of(text, edit["range"]["start"]) for edit in edits)
                renamed += 1
            self.client.close(path)
        self.assertGreater(renamed, 50)


class Endurance(Session):
    def kilobytes_when_idle(self, closed: Path) -> int:
        while "version" in self.client.published[closed.as_uri()]:
            self.client.receive()
        status = ""
        while "sleeping" not in status:
            status = Path(f"/proc/{self.client.process.pid}/status").read_text()
        return int(status.split("RssAnon:")[1].split()[0])

    def test_any_question_about_damaged_text_is_answered_and_memory_stays_level(self) -> None:
        chance = random.Random(2)
        sizes = []
        for turn in range(600 if os.environ.get("EXHAUSTIVE") else 60):
            name = chance.choice([MAIN, RULES, LOGIC])
            text = self.saved(name)
            at = chance.randrange(len(text))
            damage = chance.choice([*'{}()[]".,:\n', "", "🌻", '"""'])
            text = text[:at] + damage + text[at + chance.choice([0, 1, 9, 999]):]
            self.client.type(self.folder / name, text)
            self.client.problems(self.folder / name)
            for method in "hover", "definition", "completion", "references", "documentSymbol", "formatting":
                self.client.ask(method, self.folder / name, at)
            self.client.close(self.folder / name)
            sizes.append(self.kilobytes_when_idle(self.folder / name))
        if not os.environ.get("ASAN_OPTIONS"):
            self.assertLess(min(sizes[-10:]), min(sizes[10:20]) + 200)

    def test_mistakes_of_the_client(self) -> None:
        for body, code in (b"{", -32700), (b"[]", -32600), (b'{"id": "x", "method": "textDocument/hover"}', -32602):
            self.client.send(body)
            with self.assertRaises(Refusal) as caught:
                self.client.response()
            self.assertEqual(caught.exception.code, code)
        path, _ = self.type(MAIN, "", "")
        for position in {"line": 9999, "character": -1}, {"line": 0, "character": 1e30}, None:
            self.assertIsNone(self.client.ask("hover", path, position=position))


if __name__ == "__main__":
    unittest.main()
