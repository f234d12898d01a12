"""A document as Markdown. It keeps to what both Obsidian and Discord show: no tables or pictures."""

import re
from collections.abc import Iterator

from hexjourney.render.summary import document as parts
from hexjourney.rules.cards import FACEDOWN, card_name
from hexjourney.rules.log import CardRow

# Signs that are markup anywhere, signs that are when doubled, and those that are at the start of a line.
_MARKUP = re.compile(r"[\\`*_~|<>\[\]#&$^]|(?<=[%=])[%=]|[%=](?=[%=])|^[-+=]")
_LIST_NUMBER = re.compile(r"^(\d+)([.)])(?= |$)")


def as_markdown(document: parts.Document) -> str:
    paragraphs = [
        f"# {_plain(document.title)}",
        _joined([f"*{_plain(document.edition)}*", *map(_plain, document.subtitles)]),
        *(paragraph for block in document.blocks for paragraph in _paragraphs(block)),
    ]
    return "\n\n".join(paragraphs) + "\n"


def _paragraphs(block: parts.Block) -> Iterator[str]:
    match block:
        case parts.Heading():
            yield f"## {_plain(block.text)}"
        case parts.Paragraph():
            yield "**Caution:** " * block.caution + _plain(block.text)
        case parts.Figures():
            yield "\n".join(_item(each.label, each.value, each.explanation) for each in block.figures)
        case parts.Roster():
            yield "\n".join(_item(name, about) for name, about in block.members)
        case parts.Table():
            yield "\n".join(_row(block.columns, row) for row in block.rows)
        case parts.Timeline():
            if any(moment.secret for moment in block.moments):
                yield f"*◆ {parts.SECRET_KEY}*"
            for moment in block.moments:
                yield from _moment(moment)
        case CardRow():
            names = ("facedown" if card == FACEDOWN else card_name(card) for card in block.cards)
            captions = (*block.captions, *[""] * len(block.cards))
            pairs = (f"{caption} {name}".strip() for caption, name in zip(captions, names, strict=False))
            yield f"**{_plain(block.label)}:** {_plain(', '.join(pairs))}"


def _moment(moment: parts.Moment) -> Iterator[str]:
    entry, mark = moment.entry, " ◆" * moment.secret
    if moment.is_heading:
        yield f"### {'› ' * bool(moment.number)}{_plain(entry.text)}{mark}\n*{_plain(moment.dateline)}*"
        return
    if moment.day:
        yield f"*{_plain(moment.dateline)}*"
    lines = [_plain(line) for line in entry.text.splitlines() if line.strip()]
    if entry.kind == "narration":
        yield _joined([f"> {line}" for line in lines]) + mark
    elif entry.kind == "roll":
        yield f"{'🎲 ' if entry.dice else '🃏 ' if entry.cards else ''}{_joined(lines)}{mark}"
    else:
        yield (f"**{moment.lead}:** " if moment.lead else moment.sign) + _joined(lines) + mark


def _item(name: str, *details: str) -> str:
    return " — ".join([f"- **{_plain(name) or '?'}**", *map(_plain, filter(None, details))])


def _row(columns: tuple[str, ...], row: tuple[str, ...]) -> str:
    cells = (f"{title}: {cell}" for title, cell in zip(columns[1:], row[1:], strict=False) if cell)
    return _item(row[0].replace("\n", ", "), " · ".join(cells))


def _joined(lines: list[str]) -> str:
    """Two spaces keep a line's end."""
    return "  \n".join(lines)


def _plain(text: str) -> str:
    return _LIST_NUMBER.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", " ".join(text.split())))
