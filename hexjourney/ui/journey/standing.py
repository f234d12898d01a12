"""How the party stands, and where and when: descriptions set as escaped rich text."""

from collections.abc import Iterable
from html import escape

from hexjourney.campaign.calendar import short_date
from hexjourney.campaign.story import Calendar
from hexjourney.rules.log import Figure, Status
from hexjourney.ui.theme import colours


def when(calendar: Calendar, date: int, day: int) -> str:
    """Such as "3 Scorch · day 2 on the way"."""
    today = short_date(calendar, date)
    return today if today == f"Day {day}" else f"{today} · day {day} on the way"


def figures_line(figures: Iterable[Figure]) -> str:
    muted = colours().muted
    return "&nbsp; · &nbsp;".join(
        f'<span style="color:{muted}">{escape(each.label)}</span>&nbsp;<b>{escape(each.value)}</b>'
        for each in figures
    )


def figures_list(figures: Iterable[Figure]) -> str:
    muted = colours().muted
    return "".join(
        f'<p style="margin:2px 0"><b>{escape(each.label)}</b>&nbsp; {escape(each.value)}&nbsp; '
        f'<span style="color:{muted}">{escape(each.explanation)}</span></p>'
        for each in figures
    )


def party_table(status: Status) -> str:
    if not status.rows:
        return ""
    theme = colours()
    heads = "".join(f'<td style="color:{theme.muted}">{escape(name)}</td>' for name in status.columns)
    rows = "".join(
        f'<tr style="background:{theme.sunken if number % 2 else "transparent"}">'
        f"<td><b>{escape(name)}</b></td>{''.join(f'<td>{escape(cell)}</td>' for cell in cells)}</tr>"
        for number, (name, *cells) in enumerate(status.rows, 1)
    )
    return f'<table width="100%" cellspacing="0" cellpadding="2"><tr>{heads}</tr>{rows}</table>'
