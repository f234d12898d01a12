"""A document as one HTML file, with its map and typefaces inside it."""

from collections.abc import Iterable
from html import escape
from string import Template

from msgspec.structs import asdict

from hexjourney.bundled import bundled
from hexjourney.render.export.output import data_address, font_faces, jpeg_bytes
from hexjourney.render.summary import document as parts
from hexjourney.render.summary.inks import COLOUR, SAVING
from hexjourney.render.summary.route_map import route_picture
from hexjourney.render.summary.tokens import die_shape
from hexjourney.rules.cards import FACEDOWN, card_name, is_joker, is_red, rank, suit
from hexjourney.rules.log import CardRow, Die

_MAP_SIZE = 760, 480


def as_html(document: parts.Document, *, ink_saving: bool = False) -> str:
    sheet = Template(bundled("resources", "summary.css").read_text(encoding="utf-8"))
    lines = [
        '<!DOCTYPE html>\n<html lang="en">\n<head>\n<meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        _text("title", document.title),
        f"<style>\n{sheet.substitute(asdict(SAVING if ink_saving else COLOUR))}{font_faces()}\n</style>",
        "</head>\n<body>\n<main>\n<header>",
        _text("p", document.edition, "edition"),
        _text("h1", document.title),
        *(_text("p", subtitle) for subtitle in document.subtitles),
        "</header>",
        *(_block(block, ink_saving) for block in document.blocks),
        "</main>\n</body>\n</html>\n",
    ]
    return "\n".join(lines)


def _block(block: parts.Block, ink_saving: bool) -> str:
    match block:
        case parts.Heading():
            return _text("h2", block.text)
        case parts.Paragraph():
            return _text("p", block.text, "caution" * block.caution)
        case parts.RouteMap():
            picture = jpeg_bytes(route_picture(block, *_MAP_SIZE, ink_saving=ink_saving))
            image = f'<img alt="The route on the map" src="{data_address("image/jpeg", picture)}">'
            return _tag("figure", [image, _text("figcaption", block.caption)])
        case parts.Figures():
            return _tag("table", (_row((e.label, e.value, e.explanation)) for e in block.figures), "figures")
        case parts.Roster():
            members = (_tag("li", [_text("b", name), _text("small", about)]) for name, about in block.members)
            return _tag("ul", members, "roster")
        case parts.Table():
            header = _tag("thead", [_tag("tr", (_text("th", title) for title in block.columns))])
            return _tag("table", [header, *map(_row, block.rows)])
        case parts.Timeline():
            key = _text("p", parts.SECRET_KEY, "key") * any(moment.secret for moment in block.moments)
            return key + _tag("section", map(_moment, block.moments), "timeline")
        case CardRow():
            captions = (*block.captions, *[""] * len(block.cards))
            cards = zip(block.cards, captions, strict=False)
            items = (_tag("li", [_card(card), _text("small", caption)]) for card, caption in cards)
            return _text("h4", block.label) + _tag("ul", items, "cards")
        case parts.Notes():
            return ""


def _moment(moment: parts.Moment) -> str:
    entry, new_day = moment.entry, ""
    tone = {True: "good", False: "bad", None: ""}[entry.good]
    margin = [*map(_die, entry.dice), *map(_card, entry.cards)]
    if moment.is_heading:
        margin = [_text("b", moment.day), _text("small", moment.date)]
        body = [_text("h3", entry.text), _text("small", moment.where)]
        body += [_text("span", str(moment.number or ""), "node")]
    elif entry.kind == "roll":
        reckoning, verdict = moment.verdict
        body = [_tag("p", [escape(reckoning), _text("b", verdict, tone)])]
    else:
        lead = _text("b", f"{moment.lead} ", "lead") if moment.lead else moment.sign
        body = [_tag("p", [lead, escape(entry.text)], tone if entry.kind == "effect" else "")]
    if moment.day and not moment.is_heading:
        day = [_tag("aside", [_text("b", moment.day)]), _tag("div", [_text("small", moment.date)])]
        new_day = _tag("div", day, "day")
    kind = entry.kind + " secret" * moment.secret
    return f"\n{new_day}{_tag('div', [_tag('aside', margin), _tag('div', body)], kind)}"


def _die(die: Die) -> str:
    corners = " ".join(f"{x:.1f},{y:.1f}" for x, y in die_shape(die))
    return (
        f'<svg class="die{" wild" * die.wild}" viewBox="-12 -13 24 25" role="img" '
        f'aria-label="{die.face} on d{die.sides}">'
        f'<polygon points="{corners}"/><text y="3.4">{die.face}</text></svg>'
    )


def _card(card: int) -> str:
    if card == FACEDOWN:
        return '<span class="card back" title="Facedown"></span>'
    face = "JK<br>★" if is_joker(card) else f"{rank(card)}<br>{suit(card)}"
    return f'<span class="card{" red" * is_red(card)}" title="{card_name(card)}">{face}</span>'


def _row(cells: tuple[str, ...]) -> str:
    return _tag("tr", [_text("th", cells[0]), *(_text("td", cell) for cell in cells[1:])]) + "\n"


def _text(name: str, text: str, kind: str = "") -> str:
    return _tag(name, [escape(text)], kind)


def _tag(name: str, inside: Iterable[str], kind: str = "") -> str:
    opening = f'<{name} class="{kind}">' if kind else f"<{name}>"
    return f"{opening}{''.join(inside)}</{name}>"
