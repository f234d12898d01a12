"""Text Mapper's text, and that of its Obsidian port in a Markdown note. An include is never followed."""

import re
from collections.abc import Iterator
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from hexjourney import limits
from hexjourney.errors import UserError
from hexjourney.formats.importers import vocabulary
from hexjourney.formats.importers.files import SourceFile, brief
from hexjourney.formats.importers.source import SourceMap, SourceTerrain
from hexjourney.grid.hexes import Hex
from hexjourney.grid.layout import Grid, Orientation, Parity
from hexjourney.grid.numbering import Numbering
from hexjourney.work import Progress
from hexjourney.world.features import Note, Place, Region

_BLOCK = 2**18
_LONGEST_LINE = 2_000  # of a hex's words and labels
_STRAY_NULS = 8  # with any more, the file is not text
_UNITS = 100  # Text Mapper's pixels in a map unit
_GAP = r"[^\S\n]"
# Column, row and level: run together, or dotted for numbers of any length.
_POINT = r"(?:(-?\d\d)(-?\d\d)(\d\d)?(?![\d.])|(-?\d{2,9})\.(-?\d{2,9})(?:\.(\d{2,9}))?)"
_BARE_POINT = re.sub(r"\((?!\?)", "(?:", _POINT)
_HEX = re.compile(rf"^{_GAP}*+{_POINT}(?:{_GAP}++(.*))?$", re.MULTILINE | re.ASCII)
_PATH = re.compile(rf"^{_GAP}*+({_BARE_POINT}(?:-{_BARE_POINT})++){_GAP}++(\S+)(.*)", re.MULTILINE | re.ASCII)
_WAYPOINT = re.compile(rf"{_POINT}(?:-|$)")
_STATEMENT = re.compile(
    r"(?i)\s*(?:[#<]|(?:include|option|text|glow|label|license|other|url)\s|\S+\s+(?:attributes|path|lib|xml)\s)"
)
_FENCE = re.compile(rf"(?im)^[> \t]*+(?:```|~~~)[`~]*+{_GAP}*+text-mapper\b.*\n")
_LABEL = re.compile(r'(?:\b([A-Za-z]+)=)?["“„]([^"“”]*)["”“]\s*(\d{0,4})((?:\s*[a-z]+\([^()]*\))*)')
_EDGE_MARK = re.compile(r"(?:cliff|arrow)\d")
# The order in which Text Mapper tries a hex's neighbours: clockwise from the north-west.
_TRIES = {"flat": (3, 2, 1, 0, 5, 4), "pointy": (2, 1, 0, 5, 4, 3)}


def recognises(file: SourceFile) -> bool:
    """With no header to go by, most of the opening lines must be Text Mapper's."""
    if (
        file.head.count("\0") > _STRAY_NULS
        or file.head.startswith(("{", "[{"))
        or file.root_tag.startswith("<svg")
    ):
        return False
    if _FENCE.search(file.text if file.path.suffix.lower() == ".md" else file.head):
        return True
    lines = [line for line in _spaced(file.head).splitlines() if line.strip()]
    fitting = sum(bool(_HEX.match(line) or _PATH.match(line) or _STATEMENT.match(line)) for line in lines)
    return 2 * fitting >= len(lines) > 0 and bool(_HEX.search(_spaced(file.text)))


def read(file: SourceFile) -> SourceMap:
    text, further_maps = _first_map(_spaced(file.text))
    lines, descriptions = _hex_lines(text, file.progress)
    level = int(lines[:, 2].min())
    on_level = lines[lines[:, 2] == level]
    source = _blank_map(file.path.stem, text, on_level)
    _read_hexes(source, on_level, descriptions)
    for path in _PATH.finditer(text):
        file.progress(0.9)
        _read_path(source, level, *path.groups())
    source.leave_out("{} on other levels of the map.", "hex", "hexes", len(lines) - len(on_level))
    source.leave_out("{} in the same note. Only the first is read.", "further map", count=further_maps)
    _report_the_rest(source, text)
    return source


def _spaced(text: str) -> str:
    return text.replace("\xa0", " ").replace("\0", "").replace("&#45;", "-")


def _first_map(text: str) -> tuple[str, int]:
    if not ("```" in text or "~~~" in text) or not (fences := list(_FENCE.finditer(text))):
        return text, 0
    # In a callout, every line starts with >.
    block = re.sub(r"(?m)^[> \t]+", "", text[fences[0].end() :])
    return re.split(r"(?m)^(?:```|~~~)", block, maxsplit=1)[0], len(fences) - 1


def _blocks(text: str) -> Iterator[tuple[int, int]]:
    start = 0
    while start < len(text):
        end = text.find("\n", start + _BLOCK) + 1 or len(text)
        yield start, end
        start = end


def _hex_lines(text: str, progress: Progress) -> tuple[NDArray[np.int32], list[str]]:
    """Rows of column, row, level and description, the last as an index into the list."""
    descriptions: dict[str, int] = {}
    parts: list[NDArray[np.int32]] = []
    corners = np.empty((0, 2), dtype=np.int32)
    for start, end in _blocks(text):
        progress(0.8 * start / len(text))
        rows = [
            (
                int(x or far_x),
                int(y or far_y),
                int(z or far_z or 0),
                descriptions.setdefault(rest, len(descriptions)),
            )
            for x, y, z, far_x, far_y, far_z, rest in _HEX.findall(text, start, end)
        ]
        if rows:
            parts.append(np.array(rows, dtype=np.int32))
            seen = np.vstack([corners, parts[-1][:, :2]])
            corners = np.array([seen.min(axis=0), seen.max(axis=0)])
            limits.check_map_size(*(corners[1] - corners[0] + 1).tolist())
    if not parts:
        raise UserError("Its Text Mapper block has no hexes. Each needs a line such as “0101 forest”.")
    return np.concatenate(parts), list(descriptions)


def _blank_map(name: str, text: str, lines: NDArray[np.int32]) -> SourceMap:
    """Offsets are the printed numbers, so even columns are the lower ones."""
    found = re.findall(rf"(?im)^{_GAP}*+option{_GAP}+(\S+)(.*)", text) if "option" in text.lower() else []
    options = {key.casefold(): value.strip() for key, value in found}
    (left, top), (right, bottom) = lines[:, :2].min(axis=0).tolist(), lines[:, :2].max(axis=0).tolist()
    orientation: Orientation = "pointy" if "horizontal" in options else "flat"
    parity: Parity = "odd" if "swap-even-odd" in options else "even"
    grid = Grid(right - left + 1, bottom - top + 1, orientation, parity, left, top)
    numbering = Numbering(0, 0, separator="." if max(right, bottom) > 99 else "")
    if shown := re.search(r"(?i)\{([XY])\}(.{0,3})\{[XY]\}", options.get("coordinates-format", "")):
        numbering = Numbering(0, 0, "column-row" if shown[1] in "Xx" else "row-column", 2, shown[2])
    return SourceMap("Text Mapper", name, grid, numbering)


def _read_hexes(source: SourceMap, lines: NDArray[np.int32], descriptions: list[str]) -> None:
    grid = source.grid
    cells = (lines[:, 1] - grid.top) * grid.columns + lines[:, 0] - grid.left
    # A further line for a hex draws on top of the first, so it reads as more of the same line.
    repeated = np.bincount(cells)[cells] > 1
    stacked: dict[int, str] = {}
    for cell, index in zip(cells[repeated].tolist(), lines[repeated, 3].tolist(), strict=True):
        stacked[cell] = f"{stacked.get(cell, '')} {descriptions[index]}"[:_LONGEST_LINE]
    groups: dict[str, list[int]] = {}
    for cell, description in stacked.items():
        groups.setdefault(description, []).append(cell)
    cells, indices = cells[~repeated], lines[~repeated, 3]
    order = np.argsort(indices, kind="stable")
    used, starts = np.unique(indices[order], return_index=True)
    for index, group in zip(used.tolist(), np.split(cells[order], starts[1:]), strict=False):
        _describe(source, descriptions[index][:_LONGEST_LINE], group)
    for description, stacked_cells in groups.items():
        _describe(source, description, np.array(stacked_cells))


def _describe(source: SourceMap, description: str, cells: np.ndarray) -> None:
    labels = [label for label in _LABEL.finditer(description) if label[2].strip()]
    drawn, _, unclosed = re.sub("[“”„]", '"', _LABEL.sub(" ", description)).partition('"')
    every_word = drawn.partition(" #")[0].casefold().split()
    words = " ".join(dict.fromkeys(word for word in every_word if not _EDGE_MARK.fullmatch(word)))
    if any(map(_EDGE_MARK.fullmatch, every_word)):
        source.leave_out("The cliffs and arrows on the edges of {}.", "hex", "hexes", len(cells))
    source.world.layers["terrain"][cells] = source.value_of(SourceTerrain(words or "empty"))
    names = [label for label in labels if (label[1] or "").casefold() == "name"]
    names += [label for label in labels if not label[1] and not label[4]]
    name = _shown(names[0][2]) if names else unclosed.strip('" ')
    kind = vocabulary.place_kind(words)
    for at in source.grid.hexes(cells) if name or kind or labels else ():
        if name or kind:
            source.add(Place(name, at, kind or "site", water=kind == "oasis"))
        for label in labels:
            if label not in names[:1]:
                _add_text(source, at, *label.groups())


def _shown(label: str) -> str:
    """The port writes a link as link|label. With spaces around it, the bar is the GM's own."""
    return re.sub(r"^[^|]*[^|\s]\|(?=\S)", "", label).strip()


def _add_text(source: SourceMap, at: Hex, key: str | None, text: str, size: str, transform: str) -> None:
    if key:
        source.add(Note(at, f"{key}: {text}"))
        return
    (x, y), figure = source.grid.centre(at), r"\s*(-?\d{1,6}(?:\.\d{1,9})?)"
    if moved := re.search(rf"translate\({figure}(?:[\s,]+{figure})?", transform):
        x, y = x + float(moved[1]) / _UNITS, y + float(moved[2] or 0) / _UNITS
    turned = re.search(rf"rotate\({figure}", transform)
    source.add_label(
        _shown(text), (x, y), max(int(size or 0), 40) / _UNITS, float(turned[1]) if turned else 0
    )


def _read_path(source: SourceMap, level: int, points: str, kind: str, rest: str) -> None:
    found = _WAYPOINT.findall(points)
    if any(int(z or far_z or 0) != level for _, _, z, _, _, far_z in found):
        source.leave_out("{} on other levels of the map.", "line")
        return
    stops = [
        source.grid.hex_at_offset(int(x or far_x), int(y or far_y)) for x, y, _, far_x, far_y, _ in found
    ]
    source.spend_steps(sum(start.distance(end) for start, end in pairwise(stops)))
    path = stops[:1]
    for stop in stops:
        while path[-1] != stop:
            path.append(_step(source.grid, path[-1], stop))
    label = _LABEL.search(rest[:_LONGEST_LINE])
    name = _shown(label[2]) if label else ""
    if way := vocabulary.way_of(kind) or ("trail" if kind.casefold() == "path" else None):
        source.add_way(way, path, secret=vocabulary.is_secret(kind))
    elif name and len(path) > 3 and path[0] == path[-1]:
        source.add(Region(name, (tuple(map(source.grid.centre, path)),), vocabulary.is_secret(kind)))
        return
    else:
        source.leave_out(f"{{}} of the kind “{brief(kind)}”.", "line")
    shown = [at for at in path if at in source.grid] or path
    source.add_label(name, source.grid.centre(shown[len(shown) // 2]), 0.4, secret=vocabulary.is_secret(kind))


def _step(grid: Grid, start: Hex, goal: Hex) -> Hex:
    """Text Mapper measures by column and row numbers, so its paths are not always straight."""
    column, row = grid.to_offset(*goal)

    def gap(at: Hex) -> int:
        x, y = grid.to_offset(*at)
        return (column - x) ** 2 + (row - y) ** 2

    return min(map(start.neighbour, _TRIES[grid.orientation]), key=gap)


def _report_the_rest(source: SourceMap, text: str) -> None:
    rest = re.findall(rf"(?m)^{_GAP}*+(?!{_BARE_POINT}(?:\s|\Z))(\S.*)", text)
    for name in dict.fromkeys(line[8:] for line in rest[:1_000] if line.casefold().startswith("include ")):
        source.leave_out(f"Whatever is in “{brief(name)}”. Included files are never fetched.")
    source.leave_out(
        "{} made with “other”.", "drawing", count=sum(line.startswith("other ") for line in rest)
    )
    if strange := [line for line in rest if not _PATH.match(line) and not _STATEMENT.match(line)]:
        source.leave_out(
            f"{{}} that could not be read, such as “{brief(strange[0])}”.", "line", count=len(strange)
        )
