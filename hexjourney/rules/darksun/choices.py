"""What the players and the GM decide, with the standing orders as each default."""

from collections.abc import Mapping, Sequence

from hexjourney.phrases import listed
from hexjourney.rules.darksun.names import ABILITIES, ROLES
from hexjourney.rules.darksun.roles import best_at, lead_of, refilled, rolling_order
from hexjourney.rules.darksun.traveller import Traveller
from hexjourney.rules.darksun.trek import Trek
from hexjourney.rules.fields import Field
from hexjourney.rules.log import Audience
from hexjourney.rules.prompts import Ask, Choose, Play

PARTY_SURPRISES = "The party has a round of surprise."
ENEMY_SURPRISES = "The enemy has a round of surprise."
NO_SURPRISE = "Neither side has surprise."


def decide(
    title: str, who: str, options: Mapping[str, str], default: str, audience: Audience = "all", why: str = ""
) -> Play[str]:
    """The key of the option that is taken."""
    keys = list(options)
    taken: int = yield Choose(title, who, list(options.values()), keys.index(default), (), audience, why)
    return keys[taken]


def choose_traveller(trek: Trek, title: str, among: Sequence[Traveller], test: str) -> Play[Traveller]:
    if len(among) == 1:
        return among[0]
    options = [] if trek.log is None else [f"{each.name} ({_standing(each, test)})" for each in among]
    taken: int = yield Choose(title, "The party", options, among.index(best_at(among, test)), (), "revealed")
    return among[taken]


def choose_test(trek: Trek, title: str, who: Traveller, tests: Sequence[str], default: str) -> Play[str]:
    options = [] if trek.log is None else [_standing(who, test) for test in tests]
    why = "The figures are before the journey’s modifiers, which Strength mostly escapes." * ("str" in tests)
    taken: int = yield Choose(title, who.name, options, tests.index(default), (), "revealed", why)
    return tests[taken]


def heal_one_score(trek: Trek, points: int) -> Play[None]:
    """Each character regains points in one score of their choice."""
    for each in trek.living:
        if damaged := each.damaged():
            first = trek.tables["order.heal"]
            ability = first if first in damaged else max(damaged, key=each.lost)
            if len(damaged) > 1:
                options = {key: f"{ABILITIES[key]} ({each.lost(key)} lost)" for key in damaged}
                ability = yield from decide("Which score heals?", each.name, options, ability, "revealed")
            trek.mend_ability(each, ability, points)
        else:
            each.heal("con", points)  # players may reckon on a point that Fine Weather spared


def fight(trek: Trek, surprise: str) -> Play[None]:
    """The table plays it out. A forecast only counts it."""
    trek.fights += 1
    trek.write("effect", f"A fight. {surprise}", "all")
    fields = []
    if trek.log is not None:
        fields.append(Field("What happened", "", "note", help="For your own record."))
        for each in trek.living:
            fields.append(Field(f"{each.name}: Constitution lost", 0, f"con.{each.index}", low=0, high=25))
            fields.append(Field(f"{each.name} was killed", False, f"killed.{each.index}"))
    why = f"{surprise} Play it out at the table, then record what lasts."
    answer = yield Ask("A fight", "GM", fields, "The fight is over", why=why)
    if not answer:
        return
    if answer.get("note"):
        trek.write("note", answer["note"])
    for each in trek.living:
        if points := answer.get(f"con.{each.index}"):
            trek.hurt([each], points)
        if answer.get(f"killed.{each.index}"):
            each.dead = trek.dying = True


def settle_deaths(trek: Trek) -> Play[None]:
    """At 0 Constitution a character dies, unless the GM overrules it. Then the roles are refilled."""
    trek.dying = False
    for each in trek.living:
        if not each.dead and not each.scores["con"]:
            options = {"dies": f"{each.name} dies", "lives": f"{each.name} clings to life, at Constitution 1"}
            title = f"{each.name} has no Constitution left"
            each.dead = (yield from decide(title, "GM", options, trek.tables["order.death"], "gm")) == "dies"
            if not each.dead:
                each.heal("con", 1)
                trek.say("death.spared", each.name)
        if each.dead:
            trek.say("death.one", each.name)
    vacated = any(each.dead and each.role != "none" for each in trek.living)
    trek.living = [each for each in trek.living if not each.dead]
    if not trek.living:
        trek.say("death.all")
    elif vacated:
        yield from _refill_roles(trek)


def _refill_roles(trek: Trek) -> Play[None]:
    roles = refilled(trek.living)
    fields = [Field(each.name, role, f"role.{each.index}", choices=ROLES) for each, role in roles.items()]
    why = "There is one Guide. An unfilled role rolls twice and keeps the worse."
    answer = yield Ask("Who takes which role now?", "The party", fields, why=why)
    for each, role in roles.items():
        if (taken := answer.get(f"role.{each.index}", role)) != each.role:
            each.role, each.lead = taken, False
    trek.living = rolling_order(trek.living)
    if trek.log is not None:
        leads = {name: lead_of(trek.living, role) for role, name in ROLES.items() if role != "none"}
        held = listed(f"{lead.name if lead else 'nobody'} as {name}" for name, lead in leads.items())
        trek.write("effect", f"The party goes on with {held}.", "all")


def _standing(who: Traveller, test: str) -> str:
    return f"{who.knacks[test].name} {who.target(test)}".replace("-", "−")
