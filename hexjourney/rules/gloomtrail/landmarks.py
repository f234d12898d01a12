"""The twelve landmarks and their questions, for an encounter or for the map."""

from collections.abc import Callable

from hexjourney.rules.fields import Checked, fill_in
from hexjourney.rules.gloomtrail.names import LANDMARKS
from hexjourney.rules.prompts import Play, Random, Roll

_LANDMARK = Roll(
    "Landmark",
    "",
    (len(LANDMARKS),),
    outcomes=tuple(LANDMARKS.values()),
    group="landmark",
    why="What the party comes upon.",
)
_KEYS = tuple(LANDMARKS)
_ANSWERS = 4
_PLACE_KINDS = {
    "mine": "mine",
    "graveyard": "ruin",
    "wreck": "ruin",
    "chapel": "landmark",
    "shrine": "landmark",
    "tower": "landmark",
}


def find_landmark(tables: Checked, roll_on: Callable[[Roll], Play[int]]) -> Play[tuple[str, str]]:
    """A landmark's key, and its question with the answer."""
    key = _KEYS[(yield from roll_on(_LANDMARK))]
    question = tables[f"landmark.{key}.question"]
    answers = [tables[f"landmark.{key}.{face}"].rstrip(".") for face in range(1, _ANSWERS + 1)]
    rows = [fill_in(answer, who="(roll again)") for answer in answers]
    roll = Roll(LANDMARKS[key], "", (_ANSWERS,), outcomes=rows, group="landmark", why=question)
    row = yield from roll_on(roll)
    answer = answers[row]
    if key == "campsite":
        while row == _ANSWERS - 1:
            row = yield from roll_on(roll)
        answer = fill_in(answer, who=answers[row][:1].lower() + answers[row][1:])
    return key, f"{question} {answer}."


def random_landmark(tables: Checked, random: Random) -> tuple[str, str, str]:
    """A place for the map, as name, kind and GM's note."""

    def roll_on(table: Roll) -> Play[int]:
        (face,) = yield table
        return int(face) - 1

    play = find_landmark(tables, roll_on)
    prompt = next(play)
    try:
        while True:
            prompt = play.send(prompt.automatic(random))
    except StopIteration as done:
        key, note = done.value
    return LANDMARKS[key], _PLACE_KINDS.get(key, "site"), note
