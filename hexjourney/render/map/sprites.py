"""Small pictures that are kept for reuse."""

from collections import OrderedDict
from collections.abc import Callable, Hashable

import numpy as np
from PySide6.QtCore import QPoint, QRect
from PySide6.QtGui import QImage


def trimmed(image: QImage) -> QImage:
    """Without its clear margins. Its offset is from the old middle to the new corner."""
    pixels = np.frombuffer(image.constBits(), np.uint32).reshape(image.height(), -1)
    columns, rows = (np.flatnonzero(pixels.any(axis=axis)).tolist() or [0] for axis in (0, 1))
    corner = QPoint(columns[0], rows[0])
    result = image.copy(QRect(corner, QPoint(columns[-1], rows[-1])))
    result.setOffset(corner - QPoint(image.width() // 2, image.height() // 2))
    return result


class Sprites:
    """Past its size, it forgets those that have gone longest unused."""

    def __init__(self, megabytes: int) -> None:
        self._images: OrderedDict[Hashable, QImage] = OrderedDict()
        self._room = megabytes * 2**20

    def find(self, key: Hashable) -> QImage | None:
        if (image := self._images.get(key)) is not None:
            self._images.move_to_end(key)
        return image

    def get(self, key: Hashable, make: Callable[[], QImage]) -> QImage:
        if (image := self.find(key)) is not None:
            return image
        image = self._images[key] = make()
        self._room -= image.sizeInBytes()
        while self._room < 0:
            self._room += self._images.popitem(last=False)[1].sizeInBytes()
        return image
