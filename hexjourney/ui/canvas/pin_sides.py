"""A pin hangs below its hex where that hides less of the map's names."""

from hexjourney.grid.hexes import Hex
from hexjourney.render.tag import tag_box
from hexjourney.render.view import View
from hexjourney.ui.canvas.map_view import MapView


class PinSides:
    def __init__(self, canvas: MapView) -> None:
        self._canvas = canvas
        self._hanging: dict[tuple[Hex, str], bool] = {}
        self._chosen_among: object = None

    def hangs(self, view: View, at: Hex, text: str) -> bool:
        canvas = self._canvas
        if view.fleeting:  # in the midst of a zoom they do not flap about
            return self._hanging.get((at, text), False)
        if canvas.naming != self._chosen_among:
            self._hanging, self._chosen_among = {}, canvas.naming
        if (at, text) not in self._hanging:
            above = canvas.names_under(tag_box(view.centre(at), text))
            below = above and canvas.names_under(tag_box(view.centre(at), text, hanging=True))
            self._hanging[at, text] = below < above
        return self._hanging[at, text]
