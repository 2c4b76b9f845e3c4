"""A game may rely on each name in public.txt, so none may go, and a new one is a promise."""

import re

from support import ROOT, assert_golden

TYPESCRIPT = ROOT / "kits/typescript"
MEMBER = re.compile(r"^  (?!private |protected )(?:readonly |get |override )*(\w+)\??[(:< ]", re.MULTILINE)
INTERNAL = re.compile(r"/\*\* @internal.*?\*/\n.*?\n", re.DOTALL)


def in_typescript():
    """Each export, and the members of those that are classes or interfaces."""
    for names, module in re.findall(r'\{ (.+) \} from "(.+)\.js"', (TYPESCRIPT / "index.ts").read_text("utf-8")):
        source = INTERNAL.sub("", (TYPESCRIPT / f"{module}.ts").read_text("utf-8"))
        for name in names.replace("type ", "").split(", "):
            body = re.search(rf"^export (?:class|interface) {name}\b.*?^\}}", source, re.MULTILINE | re.DOTALL)
            yield " ".join(["typescript", name, *sorted(set(MEMBER.findall(body[0] if body else "")))])


def in_csharp():
    for path in sorted((ROOT / "kits/csharp").glob("*.cs")):
        for declaration in re.findall(r"^ +public (.+?)(?: =>| \{|$)", path.read_text("utf-8"), re.MULTILINE):
            yield f"csharp {path.stem}: {declaration}"


def test_the_public_names_are_those_promised():
    assert_golden("".join(f"{line}\n" for line in [*in_typescript(), *in_csharp()]), ROOT / "tests/kits/public.txt")
