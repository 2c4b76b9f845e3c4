"""Reads the encyclopedia's pages, for its tests."""

import json
import posixpath
import re
from urllib.parse import urlsplit

from lxml import html

LEAKS = re.compile(
    r"\bNone\b|\bTrue\b|\bFalse\b|\bnan\b|Markup\(|Fraction\(| object at 0x|[\[{(]'\w+'[,:\])]|&\w+;|</?[a-z]+>"
)


def text_of(body, select="main"):
    """What a player reads in part of a page."""
    page = html.fromstring(body.decode())
    for fold in page.findall("body/main/details"):
        fold.drop_tree()
    return " ".join(" ".join(text for part in page.xpath(f"//{select}") for text in part.itertext()).split())


def section(body, heading):
    return text_of(body, f"section[h2='{heading}']").removeprefix(heading).strip()


def broken_links(files):
    trees = {path: html.fromstring(body.decode()) for path, body in files.items() if path.endswith(".html")}
    anchors = {path: set(tree.xpath("//@id")) for path, tree in trees.items()}
    for path, tree in trees.items():
        for link in set(tree.xpath("//@href | //@src | //@data-compare")):
            address = urlsplit(link)
            target = posixpath.normpath(posixpath.join(posixpath.dirname(path), address.path)) if address.path else path
            if address.scheme or target not in files or (address.fragment and address.fragment not in anchors[target]):
                yield path, link


def script_data(script, name):
    text = re.search(rf"lootsmith\.{name} = JSON\.parse\('(.*)'\);", script.decode())[1]
    return json.loads(re.sub(r"\\(.)", r"\1", text))
