"""Proficiency and ability checks: a d20 at or under a target."""

from collections.abc import Sequence
from functools import cache

from hexjourney.phrases import counted
from hexjourney.rules.darksun.names import SKILLS
from hexjourney.rules.darksun.omen import Modifiers, labelled
from hexjourney.rules.darksun.outset import UNFILLED
from hexjourney.rules.darksun.roles import best_at, lead_of
from hexjourney.rules.darksun.traveller import Traveller
from hexjourney.rules.darksun.trek import Trek
from hexjourney.rules.prompts import Modifier, Play, Roll

# Successes are above zero.
TRIUMPH, SUCCESS, FAILURE, DISASTER = 2, 1, -1, -2
PASS_OR_FAIL = ("Success", "Failure")
_PLAIN = (SUCCESS, FAILURE)
_GRADED = (TRIUMPH, SUCCESS, FAILURE, DISASTER)
_ALWAYS_FAILS = 20

Attempt = tuple[Traveller, str]


def own_modifiers(who: Traveller, test: str) -> list[Modifier]:
    knack = who.knacks[test]
    modifiers = [(knack.name, who.scores[knack.ability] + knack.edge)]
    if knack.untrained:
        modifiers.append(("Untrained (stand-in)", knack.untrained))
    if who.social and test == "fast-talk":
        modifiers.append(("High spirits" if who.social > 0 else "Foul mood", who.social))
    return modifiers


def highest_pass(roll: Roll) -> int:
    return min(roll.bonus, _ALWAYS_FAILS - 1)


def result_of(roll: Roll, answer: Sequence[int] | int, margin: int = 0) -> int:
    """Without a margin, a check only succeeds or fails."""
    if isinstance(answer, int):
        return (_GRADED if margin else _PLAIN)[answer]
    face = answer[0] if len(answer) == 1 else max(answer)
    spare = -face
    for _, value in roll.modifiers:
        spare += value
    if spare >= 0 and face != _ALWAYS_FAILS:
        return TRIUMPH if 0 < margin <= spare else SUCCESS
    return DISASTER if 0 < margin <= -spare else FAILURE


def check(
    trek: Trek,
    who: Traveller,
    test: str,
    why: str,
    extra: Modifiers = (),
    group: str = "",
    graded: bool = False,
    twice: bool = False,
) -> Play[int]:
    modifiers = own_modifiers(who, test)
    if test in SKILLS:
        modifiers += trek.omen.proficiency + trek.opening + trek.gloom + extra
    else:
        modifiers += trek.opening_ability + trek.gloom + extra
    margin = trek.tables["check.margin"] if graded else 0
    roll = Roll(
        modifiers[0][0] + " check",
        who.name,
        (20, 20) if twice else (20,),
        modifiers,
        "under",
        0,
        _graded_outcomes(margin) if graded else PASS_OR_FAIL,
        "high" if twice else "sum",
        group,
        "revealed",
        True,
        why=why + UNFILLED if twice else why,
    )
    answer = yield roll
    result = result_of(roll, answer, margin)
    if trek.log is not None:
        verdict = roll.outcomes[(_GRADED if graded else _PLAIN).index(result)]
        trek.write_roll(roll, answer, verdict, result > 0)
    if not group:  # those who roll together share the event's first roll
        trek.opening = trek.opening_ability = ()
    if trek.gloom and result > 0:
        trek.gloom = ()
        trek.write("effect", "The foreboding lifts.", "revealed", good=True)
    if who.social and test == "fast-talk" and (who.social < 0) == (result > 0):
        who.social = 0
        trek.write("effect", f"{who.name}’s mood from the last journey has passed.", "all")
    return result


def roller(trek: Trek, role: str, skill: str) -> Traveller:
    """The role's lead or, if it is unfilled, the best placed."""
    return lead_of(trek.living, role) or best_at(trek.living, skill)


def role_check(
    trek: Trek,
    who: Traveller,
    role: str,
    skill: str,
    why: str,
    extra: Modifiers = (),
    group: str = "",
    graded: bool = False,
) -> Play[int]:
    for each in trek.living:
        if each.role == role and each is not who and each.knacks[skill].slots:
            extra += labelled(f"Help from {each.name}", trek.tables["check.helper"])
            break
    return check(trek, who, skill, why, extra, group, graded, twice=who.role != role)


def check_together(
    trek: Trek, attempts: Sequence[Attempt], why: str, extra: Modifiers = (), graded: bool = False
) -> Play[list[int]]:
    results = []
    for who, test in attempts:
        results.append((yield from check(trek, who, test, why, extra, trek.event, graded)))
    return results


def successes(results: list[int]) -> int:
    return results.count(SUCCESS) + results.count(TRIUMPH)


def damage_roll(who: Traveller, title: str, sides: int, group: str, why: str) -> Roll:
    return Roll(title, who.name, (sides,), outcomes=_points(sides), group=group, audience="all", why=why)


def points_of(answer: Sequence[int] | int) -> int:
    return answer + 1 if isinstance(answer, int) else answer[0]


@cache
def _graded_outcomes(margin: int) -> tuple[str, ...]:
    return (f"Success by {margin} or more", *PASS_OR_FAIL, f"Failure by {margin} or more")


@cache
def _points(sides: int) -> tuple[str, ...]:
    return tuple(counted(face, "point") for face in range(1, sides + 1))
