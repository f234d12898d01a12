"""Arrays into Qt's paths and images, with no loop in Python."""

import random
import struct
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QByteArray, QDataStream
from PySide6.QtGui import QImage, QPainter, QPainterPath, QPen

from hexjourney.work import Work

Points = NDArray[np.complex128]  # x + yj
Flags = NDArray[np.bool_]
_ELEMENT = np.dtype([("joined", ">i4"), ("point", ">c16")])


def path_through(points: Points, starts: Flags) -> QPainterPath:
    """Straight lines from point to point, beginning afresh at each start. It fills by winding."""
    path = QPainterPath()
    if len(points):
        elements = np.empty(len(points), _ELEMENT)
        elements["joined"], elements["point"] = ~starts, points
        data = QByteArray(struct.pack(">i", len(points)) + elements.tobytes() + struct.pack(">ii", 0, 1))
        QDataStream(data) >> path
    return path


def path_of_rows(rows: Points) -> QPainterPath:
    """One run of lines for each row."""
    starts = np.zeros(rows.shape, dtype=bool)
    starts[:, 0] = True
    return path_through(rows.ravel(), starts.ravel())


def stroking_rows(painter: QPainter, rows: Points, pen: QPen, at_once: int) -> Work[None]:
    for first in range(0, len(rows), at_once):
        painter.strokePath(path_of_rows(rows[first : first + at_once]), pen)
        yield


def image_of(pixels: NDArray[Any]) -> QImage:
    """From rows of premultiplied 0xAARRGGBB."""
    rows = np.ascontiguousarray(pixels, dtype=np.uint32)
    height, width = rows.shape
    return QImage(rows.data, width, height, 4 * width, QImage.Format.Format_ARGB32_Premultiplied).copy()


_CHANCES = np.frombuffer(random.Random(7).randbytes(2**17), "<u2").astype(np.float32) / 2**16


def chance(a: NDArray[Any], b: NDArray[Any], salt: int = 0) -> NDArray[np.float32]:
    """A number from 0 to 1 that looks random, and is always the same for the same whole numbers."""
    found: NDArray[np.float32] = _CHANCES.take((a * 263 + b * 25_931 + salt * 7_919) & 0xFFFF)
    return found
