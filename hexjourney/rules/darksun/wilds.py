"""The events that the land itself brings: rows 2, 3 and 6 to 10 of the table."""

from hexjourney.rules.darksun.checks import (
    DISASTER,
    FAILURE,
    SUCCESS,
    TRIUMPH,
    Attempt,
    check_together,
    role_check,
    roller,
    successes,
)
from hexjourney.rules.darksun.choices import choose_test, decide, fight, heal_one_score
from hexjourney.rules.darksun.names import ABILITIES
from hexjourney.rules.darksun.omen import (
    FEASTS,
    FINE_WEATHER,
    HARSH_WEATHER,
    MEAGRE_SUPPLIES,
    SWIFT_PATHS,
    TOIL,
)
from hexjourney.rules.darksun.roles import best_at
from hexjourney.rules.darksun.traveller import Traveller
from hexjourney.rules.darksun.trek import Trek
from hexjourney.rules.prompts import Play

_MEAL = {"con": "1 point of Constitution", "hit-points": "2d4 hit points"}
_LABOURS = ("survival", "engineering", "str")
_ENDINGS = {TRIUMPH: "triumph", SUCCESS: "success", FAILURE: "failure", DISASTER: "disaster"}
_GM_SETS_SURPRISE = "Roll for surprise as usual."


def feasts_beneath_the_moons(trek: Trek) -> Play[None]:
    hunter = roller(trek, "hunter", "survival")
    trek.say("event.2", hunter.name)
    echo = trek.omen.echo(MEAGRE_SUPPLIES, FEASTS)
    if (yield from role_check(trek, hunter, "hunter", "survival", "To gather a meal.", echo)) < 0:
        trek.say("event.2.failure", hunter.name)
        trek.sway_arrival(-1)
        return
    trek.say("event.2.success", hunter.name)
    trek.remind("The meal heals each character 2d4 hit points or 1 point of Constitution.", "all")
    order = trek.tables["order.meal"]
    for each in trek.living:
        if not each.lost("con"):
            each.heal("con", int(order == "con"))  # players may reckon on a point that Fine Weather spared
        elif (yield from decide("What does the meal restore?", each.name, _MEAL, order, "revealed")) == "con":
            trek.mend_ability(each, "con", 1)
        else:
            trek.remind(f"{each.name} takes the hit points.", "revealed")


def obstacle(trek: Trek) -> Play[None]:
    guide = roller(trek, "guide", "survival")
    trek.say("event.3", guide.name)
    others = [each for each in trek.living if each is not guide]
    handler = best_at(others, "animal-handling") if trek.course.mounted and others else None
    attempts: list[Attempt] = []
    for each in others:
        if each is handler:
            attempts.append((each, "animal-handling"))
        else:
            labour = yield from choose_test(
                trek, "How do you help?", each, _LABOURS, _best_labour(trek, each)
            )
            attempts.append((each, labour))
    why, echo = "To clear the way.", trek.omen.echo(TOIL, SWIFT_PATHS)
    first = yield from role_check(trek, guide, "guide", "survival", why, echo, trek.event)
    results = [first, *(yield from check_together(trek, attempts, why, echo))]
    passed = successes(results)
    if passed == len(results):
        trek.say("event.3.all")
        trek.sway_arrival(1)
    elif 2 * passed >= len(results):
        trek.say("event.3.most")
    else:
        trek.say("event.3.few" if passed else "event.3.none")
        trek.hurt(trek.living, 1)
        if not passed:
            trek.sway_arrival(-1)


def stark_wonder(trek: Trek) -> Play[None]:
    trek.say("event.6")
    attempts = [(each, "wis") for each in trek.living]
    echo = trek.omen.echo(HARSH_WEATHER, FINE_WEATHER)
    results = yield from check_together(trek, attempts, "To see the beauty in it.", echo)
    lifted, daunted = _those(trek.living, results, SUCCESS), _those(trek.living, results, FAILURE)
    trek.say("event.6.some" if lifted and daunted else "event.6.all" if lifted else "event.6.none")
    trek.mend(lifted)
    trek.hurt(daunted, 1)
    if not (lifted and daunted):
        trek.sway_arrival(1 if lifted else -1)


def hunt(trek: Trek) -> Play[None]:
    hunter = roller(trek, "hunter", "hunting")
    trek.say("event.7", hunter.name)
    echo = trek.omen.echo(MEAGRE_SUPPLIES, FEASTS)
    result = yield from role_check(trek, hunter, "hunter", "hunting", "To bring it down.", echo, graded=True)
    trek.say("event.7." + _ENDINGS[result], hunter.name)
    if result > 0:
        trek.mend(trek.living)
    else:
        trek.hurt(trek.living, 1)
    if result in (TRIUMPH, DISASTER):
        trek.sway_arrival(1 if result == TRIUMPH else -1)


def scattered_oases(trek: Trek) -> Play[None]:
    scout = roller(trek, "scout", "observation")
    trek.say("event.8", scout.name)
    result = yield from role_check(trek, scout, "scout", "observation", "To judge the camp.", graded=True)
    trek.say("event.8." + _ENDINGS[result], scout.name)
    if result > 0:
        trek.mend(trek.living)
    if result == TRIUMPH:
        trek.remind("Wounds heal as with full bed rest, healing and herbalism.", "all")
        trek.sway_arrival(1)
    elif result == FAILURE:
        trek.hurt(trek.living, 1)
    elif result == DISASTER:
        if trek.log is not None:
            ground = trek.course.survey.after(trek.step).name.lower()
            trek.remind(f"Roll on your own encounter table for this terrain ({ground}).")
        yield from fight(trek, _GM_SETS_SURPRISE)
        trek.sway_arrival(-1)


def lingering_memory(trek: Trek) -> Play[None]:
    trek.say("event.9")
    party, save = trek.living, trek.tables["event.memory-save"]
    results = yield from check_together(trek, [(t, "wis") for t in party], "To find hope in it.", graded=True)
    hopeful = 2 * successes(results) >= len(results)
    trek.say("event.9.hope" if hopeful else "event.9.doom")
    trek.sway_saves(_those(party, results, SUCCESS, TRIUMPH), save)
    trek.mend(_those(party, results, TRIUMPH))
    trek.sway_saves(_those(party, results, FAILURE, DISASTER), -save)
    trek.hurt(_those(party, results, DISASTER), 1)
    trek.sway_arrival(1 if hopeful else -1)


def bleak_place(trek: Trek) -> Play[None]:
    trek.saw_bleak_place = True
    scout = roller(trek, "scout", "observation")
    trek.say("event.10", scout.name)
    result = yield from role_check(trek, scout, "scout", "observation", "To sense it in time.", graded=True)
    if result > 0:
        trek.say("event.10." + _ENDINGS[result], scout.name)
        if result == TRIUMPH:
            trek.write("effect", "Everyone may remove 1 point of damage to any score.", "all", good=True)
            yield from heal_one_score(trek, 1)
            trek.sway_saves(trek.living, trek.tables["event.bleak-save"])
        trek.sway_arrival(1)
        return
    trek.say("event.10.failure")
    results = yield from check_together(trek, [(each, "wis") for each in trek.living], "To shut it out.")
    for each in _those(trek.living, results, FAILURE):
        ability = yield from decide("Which score suffers?", each.name, ABILITIES, trek.tables["order.damage"])
        trek.hurt([each], 1, ability)
    if result == DISASTER:
        trek.say("event.10.disaster")
        yield from fight(trek, _GM_SETS_SURPRISE)


def _those(travellers: list[Traveller], results: list[int], *wanted: int) -> list[Traveller]:
    return [travellers[place] for place, result in enumerate(results) if result in wanted]


def _best_labour(trek: Trek, who: Traveller) -> str:
    """Whichever has the highest final target. Strength escapes what bears only on proficiencies."""
    handicap = 0
    for _, value in trek.omen.proficiency + trek.opening:
        handicap += value
    for _, value in trek.opening_ability:
        handicap -= value
    skill = "survival" if who.target("survival") >= who.target("engineering") else "engineering"
    return skill if who.target(skill) + handicap >= who.target("str") else "str"
