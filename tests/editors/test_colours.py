"""The TextMate grammar and the Vim syntax colour one sample alike, and know every keyword of the parser."""
from __future__ import annotations

import json
import re
import subprocess
import tempfile
import unittest
from pathlib import Path
from typing import Any, Callable, Iterator

HERE = Path(__file__).resolve().parent
GRAMMAR = HERE.parents[1] / "grammar"
Rule = dict[str, Any]

SCOPES = {"comment.line.documentation": "d", "comment": "/", "string": "s", "constant.character": "e", "invalid": "x",
          "punctuation": "e", "constant.numeric": "n", "constant": "c", "variable.other.constant": "c",
          "keyword.operator": " ", "keyword": "k", "support.type": "t", "entity.name.type": "t",
          "entity.name.function": "f", "meta.embedded": " "}
GROUPS = {"Doc": "d", "Comment": "/", "Text": "s", "Escape": "e", "BadEscape": "x", "Number": "n", "Constant": "c",
          "Keyword": "k", "Type": "t", "Function": "f", "Value": " ", "": " "}


def letter_of(rule: Rule) -> str:
    return next(letter for scope, letter in SCOPES.items() if rule["name"].startswith(scope)) if "name" in rule else " "


def rules_in(holder: Rule, grammar: Rule) -> Iterator[Rule]:
    for rule in holder.get("patterns", []):
        yield from rules_in(grammar["repository"][rule["include"][1:]], grammar) if "include" in rule else [rule]


def textmate_colours(lines: list[str]) -> list[str]:
    """The earliest match wins, and of equals the region's end, and then the first rule."""
    folder = GRAMMAR / "vscode"
    contributes = json.loads((folder / "package.json").read_text())["contributes"]
    json.loads((folder / contributes["languages"][0]["configuration"]).read_text())
    grammar = json.loads((folder / contributes["grammars"][0]["path"]).read_text())
    assert grammar["scopeName"] == contributes["grammars"][0]["scopeName"]
    regions, coloured = [{"patterns": grammar["patterns"]}], []
    for line in lines:
        letters = ""
        while True:
            region = regions[-1]
            ways = [(region, "end")] * ("end" in region)
            ways += [(rule, "begin" if "begin" in rule else "match") for rule in rules_in(region, grammar)]
            found = [(match, rule, key) for rule, key in ways
                     if (match := re.compile(rule[key]).search(line, len(letters)))]
            if not found:
                break
            match, rule, key = min(found, key=lambda each: each[0].start())
            letters = letters.ljust(match.start(), letter_of(region))
            letters += letter_of(rule.get("captures", {}).get("0", rule)) * len(match[0])
            regions = {"begin": regions + [rule], "end": regions[:-1], "match": regions}[key]
        coloured.append(letters.ljust(len(line), letter_of(regions[-1])))
    return coloured


def in_vim(program: str, lines: list[str], command: str) -> list[str]:
    """What the buffer holds after the command."""
    with tempfile.TemporaryDirectory() as folder:
        sample = Path(folder) / "sample.ast"
        sample.write_text("\n".join(lines) + "\n")
        subprocess.run([program, "-es", "-N", "-u", "NONE", "-i", "NONE", "--cmd", "set encoding=utf-8",
                        "--cmd", "let &runtimepath = getcwd() . '/vim,' . &runtimepath",
                        "--cmd", "filetype plugin indent on | syntax on", "-c", command, "-c", "wq", sample],
                       cwd=GRAMMAR, stdin=subprocess.DEVNULL, check=True)
        return sample.read_text().splitlines()


def vim_colours(program: str) -> Callable[[list[str]], list[str]]:
    name = "synIDattr(synID(row + 1, byteidx(text, at) + 1, 1), 'name')[8:]"
    names = f"join(map(range(strchars(text)), {{at -> {name}}}), ',')"
    command = f"call setline(1, map(getline(1, '$'), {{row, text -> {names}}}))"
    return lambda lines: ["".join(GROUPS[group] for group in row.split(",")) for row in in_vim(program, lines, command)]


EDITORS = {"TextMate": textmate_colours, "Vim": vim_colours("vim"), "Neovim": vim_colours("nvim")}


class Colours(unittest.TestCase):
    def test_the_sample(self) -> None:
        rows = (HERE / "colours.txt").read_text().splitlines()
        for editor, colours in EDITORS.items():
            for line, wanted, given in zip(rows[::2], rows[1::2], colours(rows[::2]), strict=True):
                with self.subTest(editor):
                    self.assertTrue(given.rstrip() == wanted, f"\n{line}\n{wanted}\n{given}")

    def test_every_keyword(self) -> None:
        words = re.findall(r'\b[A-Z_]+ "([a-z ]+)"', (GRAMMAR / "parser.y").read_text().split("%%")[0])
        self.assertGreater(len(words), 60)
        lines = [f"a {word} {'{' if word == 'start' else 'b'}" for word in words]
        for editor, colours in EDITORS.items():
            self.assertEqual([word for word, row in zip(words, colours(lines)) if row[2] not in "kc"], [], editor)

    def test_vim_indents_as_it_is_typed(self) -> None:
        typed = in_vim("vim", [""], r'execute "normal igame g {\nrule r { // why\nf(\n1\n)\n}\n}"')
        self.assertEqual(typed, ["game g {", "  rule r { // why", "    f(", "      1", "    )", "  }", "}"])


if __name__ == "__main__":
    unittest.main()
