"""Rows of figures, a column for each map, judged against their targets."""

from dataclasses import dataclass

from tests.benchmarks.maps import MAPS

HEADING = (
    "| Measure | Target | " + " | ".join(f"{name}²" if name.isdigit() else name.title() for name in MAPS)
) + f" | Met |\n|---|---|{'--:|' * len(MAPS)}---|"


@dataclass(frozen=True)
class Cell:
    text: str
    met: bool | None = None  # None where there is no target


def figure(value):
    return f"{value:.1f}" if value < 20 else f"{value:,.0f}"


def at_most(value, limit):
    return Cell(figure(value), None if limit is None else value <= limit)


def beside(ours, theirs, factor=None):
    """Ours, Tiled's, and how many times less ours is."""
    text = f"{figure(ours)} / {figure(theirs)} ({theirs / ours:.1f}×)"
    return Cell(text, None if factor is None else ours * factor <= theirs)


def row(measure, target, cells):
    """`cells` are by map. A miss is in bold."""
    shown = [cells.get(name, Cell("")) for name in MAPS]
    verdicts = {cell.met for cell in shown}
    verdict = "**no**" if False in verdicts else "yes" if True in verdicts else ""
    texts = (f"**{cell.text}**" if cell.met is False else cell.text for cell in shown)
    return f"| {' | '.join((measure, target, *texts, verdict))} |"


def limited(measure, limit, values):
    cells = {name: at_most(value, limit) for name, value in values.items()}
    return row(measure, "" if limit is None else f"{limit:,}", cells)
