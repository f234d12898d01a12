"""The events in which the party meets someone: rows 1, 4, 5, 11 and 12 of the table."""

from hexjourney.phrases import listed, signed
from hexjourney.rules.darksun.checks import (
    DISASTER,
    FAILURE,
    SUCCESS,
    TRIUMPH,
    Attempt,
    check,
    check_together,
    role_check,
    roller,
    successes,
)
from hexjourney.rules.darksun.choices import (
    ENEMY_SURPRISES,
    NO_SURPRISE,
    PARTY_SURPRISES,
    choose_test,
    choose_traveller,
    decide,
    fight,
    heal_one_score,
)
from hexjourney.rules.darksun.omen import AUSPICIOUS, BLESSINGS, DARK_SIGNS, HUNGER
from hexjourney.rules.darksun.roles import best_at
from hexjourney.rules.darksun.trek import Trek
from hexjourney.rules.prompts import Play

AID_SKILLS = (
    "animal-handling",
    "fast-talk",
    "healing",
    "herbalism",
    "local-knowledge",
    "observation",
    "survival",
    "water-find",
)
_AID_CHECKS = 3
_ALL_OF_IT = 99
_TRAVELLERS = {"talk": "Talk to them", "avoid": "Slip past unseen"}
_AMBUSH = {"sneak": "Sneak past", "fight": "Ambush them"}
_SNEAK = {"sneak": "Try to slip away", "fight": "Stand and fight"}


def chance_encounter(trek: Trek) -> Play[bool]:
    """Returns whether the party spoke with the travellers."""
    trek.say("event.1")
    if (
        yield from decide("Meet them?", "The party", _TRAVELLERS, trek.tables["order.travellers"])
    ) == "avoid":
        scout = roller(trek, "scout", "navigation")
        if (yield from role_check(trek, scout, "scout", "navigation", "To lead the party past unseen.")) > 0:
            trek.say("event.1.avoided", scout.name)
            return False
        trek.say("event.1.seen", scout.name)
    _recall_reputation(trek)
    talker = yield from choose_traveller(trek, "Who does the talking?", trek.living, "fast-talk")
    friendly = (yield from check(trek, talker, "fast-talk", "To learn of the way ahead.")) > 0
    trek.say("event.1.success" if friendly else "event.1.failure", talker.name)
    trek.advice = trek.tables["event.advice"] * (1 if friendly else -1)
    if trek.log is not None:
        trek.write("effect", f"{signed(trek.advice)} to the next event’s first roll.", "all", good=friendly)
    return True


def in_need_of_help(trek: Trek) -> Play[None]:
    trek.say("event.4")
    attempts = _best_helpers(trek)
    helpers = (
        "" if trek.log is None else listed(f"{t.name} ({t.knacks[s].name.lower()})" for t, s in attempts)
    )
    options = {"help": f"Help: {helpers}", "pick": "Help, with checks that the GM picks", "refuse": "Pass by"}
    choice = yield from decide("Help them?", "The party", options, trek.tables["order.needy"], "revealed")
    if choice == "refuse":
        trek.say("event.4.refused")
        trek.spread_word(trek.living, good=False)
        return
    if choice == "pick":
        attempts = yield from _picked_helpers(trek)
    passed = successes((yield from check_together(trek, attempts, "To aid those in need.")))
    trek.say(("event.4.none", "event.4.one", "event.4.most", "event.4.all")[passed])
    if passed == _AID_CHECKS:
        trek.spread_word(trek.living, good=True)
    elif passed == _AID_CHECKS - 1:
        hero = yield from choose_traveller(trek, "Whose name is remembered?", trek.living, "fast-talk")
        trek.spread_word([hero], good=True)
    trek.sway_arrival(1 if passed else -1)


def unwelcome_encounter(trek: Trek) -> Play[None]:
    look_out = roller(trek, "look-out", "observation")
    trek.say("event.5", look_out.name)
    echo = trek.omen.echo(HUNGER, BLESSINGS)
    if (yield from role_check(trek, look_out, "look-out", "observation", "To see them first.", echo)) > 0:
        trek.say("event.5.success", look_out.name)
        yield from _sneak_or_ambush(trek, "event.5.passed")
    else:
        trek.say("event.5.failure", look_out.name)
        trek.remind("Make this a small to moderate challenge.")
        yield from fight(trek, ENEMY_SURPRISES)


def monstrous_abominations(trek: Trek) -> Play[None]:
    trek.say("event.11")
    trek.remind("If it comes to blows, make it a real challenge that does not fill the evening.")
    if trek.omen.row in (HUNGER, BLESSINGS):
        look_out = roller(trek, "look-out", "observation")
        alert = (yield from role_check(trek, look_out, "look-out", "observation", "To read their march.")) > 0
        if trek.omen.row == BLESSINGS and alert:
            trek.say("event.11.path", look_out.name)
            yield from _sneak_or_ambush(trek, "event.11.passed")
        elif trek.omen.row == BLESSINGS or alert:
            trek.say("event.11.ready", look_out.name)
            yield from fight(trek, PARTY_SURPRISES)
        else:
            trek.say("event.11.unready")
            yield from fight(trek, NO_SURPRISE)
    elif (yield from decide("Avoid them?", "The party", _SNEAK, trek.tables["order.enemies"])) == "fight":
        yield from fight(trek, NO_SURPRISE)
    elif FAILURE in (yield from _slip_away(trek)):
        trek.say("event.11.spotted")
        yield from fight(trek, NO_SURPRISE)
    else:
        trek.say("event.11.passed")


def what_lurks(trek: Trek) -> Play[None]:
    trek.remind("The stranger is one of the mighty. However it goes, consider awarding Experience Points.")
    result = yield from _who_it_is(trek)
    if result == SUCCESS:
        if not (yield from chance_encounter(trek)):
            return
        sage = yield from choose_traveller(trek, "Who studies the stranger?", trek.living, "wis")
        why = "To see who this is. A show of true and good purpose also succeeds."
        if (yield from check(trek, sage, "wis", why)) < 0:
            trek.say("event.12.unknown")
            return
    if result > 0:
        trek.say("event.12.friend")
        trek.write("effect", "Everyone may restore one ability score in full.", "all", good=True)
        yield from heal_one_score(trek, _ALL_OF_IT)
        trek.sway_arrival(1)
        return
    trek.say("event.12.foe")
    if result == FAILURE:
        if (yield from decide("Avoid it?", "The party", _SNEAK, trek.tables["order.enemies"])) == "fight":
            yield from fight(trek, NO_SURPRISE)
            return
        results = yield from _slip_away(trek)
        if 2 * results.count(FAILURE) <= len(results):
            trek.say("event.12.escaped")
            return
    trek.say("event.12.caught" if result == DISASTER else "event.12.fled")
    trek.hurt(trek.living, 2 if result == DISASTER else 1)
    trek.sway_arrival(-1)


def _who_it_is(trek: Trek) -> Play[int]:
    if trek.omen.row in (DARK_SIGNS, AUSPICIOUS):
        options = {
            "friend": "A great and kindly figure",
            "foe": "A deadly foe",
            "check": "Let the Look-out roll",
        }
        fated = "foe" if trek.omen.row == DARK_SIGNS else "friend"
        why = "The Embarkation result settles it, unless you rule otherwise."
        ruling = yield from decide("Who is the stranger?", "GM", options, fated, "gm", why)
        if ruling != "check":
            return TRIUMPH if ruling == "friend" else FAILURE
    look_out = roller(trek, "look-out", "observation")
    why = "To make out who is on the road ahead."
    return (yield from role_check(trek, look_out, "look-out", "observation", why, graded=True))


def _sneak_or_ambush(trek: Trek, passed: str) -> Play[None]:
    if (yield from decide("What now?", "The party", _AMBUSH, trek.tables["order.enemies"])) == "sneak":
        trek.say(passed)
    else:
        yield from fight(trek, PARTY_SURPRISES)


def _slip_away(trek: Trek) -> Play[list[int]]:
    attempts = [(each, "dex") for each in trek.living]
    if trek.course.mounted:
        attempts.append((best_at(trek.living, "animal-handling"), "animal-handling"))
    return check_together(trek, attempts, "To slip away unnoticed.")


def _best_helpers(trek: Trek) -> list[Attempt]:
    """The three best placed, each at their best. In a small party, a second turn takes another skill."""
    attempts: list[Attempt] = []
    unused = {each: list(AID_SKILLS) for each in trek.living}
    while wanted := _AID_CHECKS - len(attempts):
        offers = [(each, max(skills, key=each.target)) for each, skills in unused.items()]
        best = sorted(offers, key=lambda offer: -offer[0].target(offer[1]))[:wanted]
        for each, skill in offers:
            if (each, skill) in best:
                attempts.append((each, skill))
                unused[each].remove(skill)
    return attempts


def _picked_helpers(trek: Trek) -> Play[list[Attempt]]:
    attempts: list[Attempt] = []
    waiting = list(trek.living)
    for _ in range(_AID_CHECKS):
        waiting = waiting or list(trek.living)
        names = {str(place): each.name for place, each in enumerate(waiting)}
        place = (yield from decide("Who helps?", "GM", names, "0", "gm")) if len(waiting) > 1 else "0"
        who = waiting.pop(int(place))
        skills = [skill for skill in AID_SKILLS if (who, skill) not in attempts]
        skill = yield from choose_test(trek, "Which check?", who, skills, max(skills, key=who.target))
        attempts.append((who, skill))
    return sorted(attempts, key=lambda attempt: trek.living.index(attempt[0]))


def _recall_reputation(trek: Trek) -> None:
    if trek.log is None or (here := trek.course.survey.after(trek.step).hex) is None:
        return
    for zone in (*trek.setup.party.zones, *trek.zones):
        if zone.hex is not None and zone.until > trek.date and zone.hex.distance(here) <= zone.radius:
            trek.remind(f"Word has spread here: {zone.text}.")
