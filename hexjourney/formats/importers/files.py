"""Another program's file as text or XML, within the limits on size and nesting."""

import gzip
import io
import re
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from xml.etree.ElementTree import Element, ParseError, TreeBuilder

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import DefusedXMLParser

from hexjourney import limits
from hexjourney.errors import UserError
from hexjourney.formats.records import Damage
from hexjourney.work import Progress, unwatched

Inspector = Callable[[str, dict[str, str]], None]  # hears each tag as it opens, and may refuse the file

_BLOCK = 2**18
_HEAD = 2**14
_LARGEST_NUMBER = 1e9
# XML 1.1, which Worldographer writes, may refer to control characters. Python's parser knows only 1.0.
_CONTROL = re.compile(r"&#0*(?:[1-8]|1[124-9]|2\d|3[01]|x0*(?:[1-8bcef]|1[\da-f]));", re.IGNORECASE)


def number(text: str | None, default: float = 0) -> float:
    if text is None or not text.strip():
        return default
    try:
        value = float(text)
    except ValueError:
        value = float("nan")
    if not abs(value) <= _LARGEST_NUMBER:
        raise Damage(f"it has “{brief(text)}” where a number should be")
    return value


def brief(text: str) -> str:
    """A file's own words, fit for a one-line message."""
    return " ".join(text[:60].split())


def check_unpacked(size: int, most: int = limits.UNPACKED_BYTES) -> None:
    if size > most:
        raise UserError(f"It holds more than {most // 2**20} MB, which is the most for a map of its kind.")


class SourceFile:
    """Only ever read. It may be packed with gzip."""

    def __init__(self, path: Path, progress: Progress = unwatched) -> None:
        if not path.is_file():
            raise UserError(
                "It is not a file." if path.exists() else "It has been moved, renamed or deleted."
            )
        check_unpacked(path.stat().st_size, limits.FILE_BYTES)
        self.path, self.progress = path, progress
        with path.open("rb") as file:
            self._packed = file.read(2) == b"\x1f\x8b"
        with self._opened() as file:
            self.start = file.read(_HEAD)
        self._encoding = "utf-16" if self.start.startswith((b"\xfe\xff", b"\xff\xfe")) else "utf-8-sig"
        self.head = self.start.decode(self._encoding, "replace").lstrip()

    @cached_property
    def root_tag(self) -> str:
        """The first XML tag with its attributes, or nothing if this is not XML."""
        head = re.sub(r"(?s)<!--.*?(?:-->|\Z)", "", self.head)
        found = re.search(r"<[A-Za-z][^>]*", head) if head.startswith("<") else None
        return found[0] if found else ""

    @cached_property
    def text(self) -> str:
        self._measure(limits.IMPORT_BYTES)
        with self._as_text() as file:
            return file.read()

    def xml(self, inspect: Inspector | None = None) -> Element:
        size, tags = self._measure(limits.UNPACKED_BYTES)
        if tags > limits.IMPORT_TAGS:
            raise UserError(
                f"It has more than {limits.IMPORT_TAGS:,} parts. In Tiled, set its layer format to CSV."
            )
        parser, held = DefusedXMLParser(target=_Builder(inspect)), ""
        try:
            with self._as_text() as file:
                while block := file.read(_BLOCK):
                    # A reference that is cut in two waits for its other half.
                    text = held + block
                    cut = text.rfind("&", -12)
                    text, held = (text, "") if cut < 0 else (text[:cut], text[cut:])
                    parser.feed(_CONTROL.sub("", text))
                    self.progress(0.6 * file.buffer.tell() / size)
            parser.feed(held)
            root: Element = parser.close()
        except ParseError as error:
            raise Damage(f"it is cut short or garbled at line {error.position[0]:,}") from error
        except DefusedXmlException as error:
            raise Damage("it has definitions that no map editor writes") from error
        return root

    def _measure(self, most: int) -> tuple[int, int]:
        """Its unpacked size and XML tags. Nothing is kept, so a file that is too large costs no memory."""
        with self.path.open("rb") as raw:
            check_unpacked(raw.seek(0, io.SEEK_END), most)
        size = tags = 0
        with self._opened() as file:
            while block := file.read(_BLOCK):
                size += len(block)
                tags += block.count(b"<") if b"<" in block else 0
                check_unpacked(size, most)
                self.progress(0)
        return size, tags

    @contextmanager
    def _opened(self) -> Iterator[gzip.GzipFile | io.BufferedReader]:
        try:
            with gzip.GzipFile(self.path) if self._packed else self.path.open("rb") as file:
                yield file
        except (gzip.BadGzipFile, zlib.error, EOFError) as error:
            raise Damage("it is cut short or garbled, and cannot be unpacked") from error

    @contextmanager
    def _as_text(self) -> Iterator[io.TextIOWrapper[gzip.GzipFile | io.BufferedReader]]:
        try:
            with self._opened() as file:
                yield io.TextIOWrapper(file, self._encoding)
        except UnicodeError as error:
            raise UserError("It is not UTF-8 text. Save it again as UTF-8.") from error


class _Builder:
    def __init__(self, inspect: Inspector | None) -> None:
        self._tree, self._inspect, self._depth = TreeBuilder(), inspect, 0
        self.data, self.close = self._tree.data, self._tree.close

    def start(self, tag: str, attributes: dict[str, str]) -> Element:
        self._depth += 1
        if self._depth > limits.NESTING:
            raise Damage(f"it is nested more than {limits.NESTING} levels deep")
        if self._inspect:
            self._inspect(tag, attributes)
        return self._tree.start(tag, attributes)

    def end(self, tag: str) -> Element:
        self._depth -= 1
        return self._tree.end(tag)
