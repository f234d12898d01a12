"""How good Safest is: against brute force on small maps, and against the other two on the Tablelands.

Run as `python -m tests.benchmarks.safest`.
"""

import random
import statistics
import time
from collections import Counter

from hexjourney.campaign.alternatives import candidates, ranked
from hexjourney.campaign.story import Story
from hexjourney.errors import UserError
from hexjourney.formats.opening import open_bundled
from hexjourney.formats.party_file import sample_party
from hexjourney.grid.hexes import joined
from hexjourney.routing.route import Route
from hexjourney.routing.router import Router
from hexjourney.routing.surveyor import survey_path
from hexjourney.rules.forecast import Forecast
from hexjourney.work import finish
from hexjourney.world.edits import apply, link
from tests.builders import plain_world

GROUND = ("verdant-belt", "stony-barrens", "sandy-wastes", "rocky-badlands", "mountains", "dead-lands")
JUDGING_TRIALS = 10_000


def ways(router, story, start, goal):
    found = finish(ranked(finish(candidates(router, story, Route.through(start, goal)))))
    return {name: each for each in found for name in each.names}


def paths_without_loops(grid, path, goal):
    """Every path that never comes back beside a hex it has left. Any other could be cut shorter."""
    if path[-1] == goal:
        yield path
        return
    for at in map(path[-1].neighbour, range(6)):
        if at in grid and all(at.distance(earlier) > 1 for earlier in path[:-1]):
            yield from paths_without_loops(grid, (*path, at), goal)


def against_brute_force(seed, maps=100):
    """In warm weather on foot, a Dark Sun forecast depends only on the grade and the length band."""
    dice, story = random.Random(seed), Story().with_new_party(sample_party("darksun"))
    risks, tally = {}, Counter()

    def judged(survey):
        setup = story.setup(survey)
        plan = story.rules.plan(setup)
        kind = (survey.grade, plan.data["length"])
        if kind not in risks:
            risks[kind] = Forecast(setup).run(JUDGING_TRIALS).risk()[:2]
        return risks[kind], plan.days

    for _ in range(maps):
        world = plain_world(6, 5)
        world.layers["terrain"][:] = [
            world.terrain_value(dice.choice(GROUND)) for _ in range(world.grid.size)
        ]
        apply(world, [link(world, "road", joined([world.grid.hex_of(dice.randrange(30)) for _ in range(2)]))])
        start, goal = (world.grid.hex_at_offset(column, dice.randrange(5)) for column in (0, 5))
        best = min(
            judged(survey_path(world, path)) for path in paths_without_loops(world.grid, (start,), goal)
        )
        found = judged(
            ways(Router(world, story.mobility()), story, start, goal)["safest"].itinerary.setup.survey
        )
        tally["as safe"] += found[0] <= best[0]
        tally["as safe and as quick"] += found <= best
    print(f"Of {maps} random 6×5 maps, Safest against every path without loops: {dict(tally)}")


def on_the_tablelands(seed, pairs=100):
    dice, campaign = random.Random(seed), open_bundled("tablelands")
    router, tally, seconds = Router(campaign.world, campaign.story.mobility()), Counter(), []
    while len(seconds) < pairs:
        start, goal = (place.hex for place in dice.sample(campaign.world.details.places, 2))
        began = time.perf_counter()
        try:
            found = ways(router, campaign.story, start, goal)
        except UserError:
            continue
        seconds.append(time.perf_counter() - began)
        shown = {name: each.forecast.risk() for name, each in found.items()}
        tally["worse than either"] += shown["safest"] > min(shown["fastest"], shown["shortest"])
        tally["better than both"] += shown["safest"] < min(shown["fastest"], shown["shortest"])
        for other in ("fastest", "shortest"):
            tally[f"less risk than {other}"] += shown["safest"][:2] < shown[other][:2]
        fresh = {name: Forecast(each.itinerary.setup, seed + 1).run(3_000) for name, each in found.items()}
        beaten = (fresh[other].clearly_safer_than(fresh["safest"]) for other in ("fastest", "shortest"))
        tally["clearly beaten on fresh dice"] += any(beaten)
    print(f"Of {pairs} random pairs of Tablelands places, Safest was: {dict(tally)}")
    print(f"Ranking took {statistics.median(seconds):.2f} s at the median and {max(seconds):.2f} s at most.")


if __name__ == "__main__":
    fresh_seed = random.randrange(10**6)
    print("Seed", fresh_seed)
    against_brute_force(fresh_seed)
    on_the_tablelands(fresh_seed)
