"""Keeps an unexpected error from turning into a crash.

If Qt first calls a widget's Python method while another's exception is pending, PySide 6.12 gives up a
reference to that method which it never held. The method is freed, and its next use ends the program.
"""

from types import FunctionType

from shiboken6 import Object

_SPARE_REFERENCES = 64
_held: list[list[FunctionType]] = []


def hold_overrides() -> None:
    """Those of every class that is derived from one of Qt's from now on."""
    setattr(Object, "__init_subclass__", classmethod(_hold))  # noqa: B010  # mypy forbids assigning a method


def _hold(kind: type[Object]) -> None:
    super(Object, kind).__init_subclass__()
    public = (each for name, each in vars(kind).items() if not name.startswith("_"))
    _held.append([each for each in public if isinstance(each, FunctionType)] * _SPARE_REFERENCES)
