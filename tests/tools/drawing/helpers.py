"""Reading pictures and workings back, as their reader would."""

import csv
import re
from itertools import combinations
from pathlib import Path
from unicodedata import combining, east_asian_width
from xml.etree import ElementTree

NASTY = '<b>&amp; "q" \\N\x1b[31m\x00\n\u202e\ud800\uffff'
CATS_FILE = Path(__file__).parents[2] / "data/cats.csv"
_ANIMALS = list(csv.DictReader(CATS_FILE.read_text().splitlines()))
CATS = [{key: row[key] for key in ("ear_shape", "face_shape", "whiskers")} for row in _ANIMALS]
IS_CAT = [int(row["cat"]) for row in _ANIMALS]
WEIGHT = [float(row["weight"]) for row in _ANIMALS]


def elements(svg, name):
    """Each element of that name, with the shift that its groups give it."""
    waiting, found = [(ElementTree.fromstring(svg), 0.0, 0.0)], []
    for element, x, y in waiting:
        if shift := re.match(r"translate\((\S+) (\S+)\)", element.get("transform", "")):
            x, y = x + float(shift[1]), y + float(shift[2])
        waiting += [(child, x, y) for child in element]
        if element.tag.endswith("}" + name):
            found.append((element, x, y))
    return found


def texts(svg):
    """Each line of text, with the box (left, top, right, bottom) that 12-pixel Menlo gives it."""
    found = []
    for element, dx, dy in elements(svg, "text"):
        words, x, y = element.text or "", float(element.get("x")), float(element.get("y"))
        length = 7.23 * sum(1 + (east_asian_width(c) in "WF") for c in words if not combining(c))
        x -= length * {"start": 0, "middle": 0.5, "end": 1}[element.get("text-anchor")]
        box = (x, y - 10, x + length, y + 3)
        if element.get("transform"):
            box = (box[1], -box[2], box[3], -box[0])
        found.append((words, (box[0] + dx, box[1] + dy, box[2] + dx, box[3] + dy)))
    return found


def words(svg):
    return [line for line, _ in texts(svg)]


def overlap(a, b):
    return a[0] < b[2] and b[0] < a[2] and a[1] < b[3] and b[1] < a[3]


def check_legible(svg):
    """Well-formed, with finite coordinates, and all its text on the card and clear of the rest."""
    root, found = ElementTree.fromstring(svg), [pair for pair in texts(svg) if pair[0]]
    values = " ".join(value for element in root.iter() for value in element.attrib.values())
    assert found and not re.search(r"\b(nan|inf)\b", values)
    for line, (left, top, right, bottom) in found:
        assert 0 <= left <= right <= float(root.get("width")), line
        assert 0 <= top <= bottom <= float(root.get("height")), line
    assert [(a, b) for (a, p), (b, q) in combinations(found, 2) if overlap(p, q)] == []


def cells(text, start):
    """The cells of each line of a table that begins with `start`."""
    lines = (line.strip() for line in text.splitlines())
    return [re.split(r"\s{2,}", line) for line in lines if line.startswith(start)]


def numbers_after(text, header, n):
    """The `n` lines of numbers under the first header that matches."""
    lines = text.splitlines()
    at = next(i for i, line in enumerate(lines) if re.search(header, line))
    return [[float(cell) for cell in line.split()] for line in lines[at + 1 : at + 1 + n]]
