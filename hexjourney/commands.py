"""What the command line's commands do."""

import json
import random
from argparse import Namespace
from collections.abc import Iterable, Sequence
from pathlib import Path

from hexjourney.campaign.alternatives import candidates, ranked
from hexjourney.campaign.itinerary import plan_route
from hexjourney.campaign.players import PublicJourney, public_campaign, public_journey, public_world
from hexjourney.campaign.story import Calendar, Campaign, Story
from hexjourney.campaign.travel import looker, uncovered
from hexjourney.errors import UsageError, UserError
from hexjourney.formats.campaign_file import SUFFIX, load, save
from hexjourney.formats.opening import FIRST_MAP, bundled_maps, is_campaign_file
from hexjourney.formats.party_file import read_party, sample_party
from hexjourney.phrases import counted, folded, listed
from hexjourney.routing.places import hex_named
from hexjourney.routing.route import Route
from hexjourney.routing.router import Router
from hexjourney.routing.surveyor import survey_listed
from hexjourney.rules.fields import Values
from hexjourney.rules.forecast import Forecast, as_share
from hexjourney.rules.playthrough import Playthrough, nothing_in_sight
from hexjourney.rules.system import Setup
from hexjourney.rules.systems import DEFAULT_SYSTEM, SYSTEM_NAMES, system
from hexjourney.work import finish
from hexjourney.world.edits import apply
from hexjourney.world.terrain import GRADE_NAMES
lazy from hexjourney.formats.importers import import_map
lazy from hexjourney.render.export import export_map
lazy from hexjourney.render.export.tileset import export_tmx
lazy from hexjourney.render.summary import write_summary

PICTURES = (".png", ".jpg", ".jpeg", ".svg", ".pdf")
SUMMARIES = (".pdf", ".html", ".md")


def info(options: Namespace) -> None:
    campaign, left_out = _open(options.file)
    world = campaign.world
    grid, details, counts = world.grid, world.details, world.terrain_counts()
    data = {
        "name": details.name,
        "orientation": grid.orientation,
        "columns": grid.columns,
        "rows": grid.rows,
        "miles_per_hex": details.miles_per_hex,
        "hexes": sum(counts.values()),
        "terrain": {terrain.id: count for terrain, count in counts.items()},
        "places": [{"name": p.name, "hex": world.number(p.hex), "kind": p.kind} for p in details.places],
        "left_out": left_out,
    }
    lines = [
        f"{details.name}: {grid.columns} by {grid.rows} {grid.orientation} hexes, "
        f"{counted(details.miles_per_hex, 'mile')} a hex",
        "",
        f"{counted(sum(counts.values()), 'hex', 'hexes')} painted",
        *(f"{count:>9,}  {terrain.name}" for terrain, count in counts.items()),
        "",
        counted(len(details.places), "place"),
        *(f"{world.number(place.hex):>9}  {place.name} ({place.kind})" for place in details.places),
        *left_out,
    ]
    _print(options, data, lines)


def convert(options: Namespace) -> None:
    out: Path = options.out
    kind = out.suffix.lower()
    if kind not in (SUFFIX, ".tmx", *PICTURES):
        raise UsageError(f"OUT must end in {listed((SUFFIX, *PICTURES, '.tmx'), 'or')}.")
    if options.width and kind not in PICTURES:
        raise UsageError(f"--width is for pictures, and means nothing to a {kind} file.")
    _check_not_a_source(out, options.file)
    campaign, left_out = _open(options.file)
    if kind == SUFFIX:
        save(public_campaign(campaign) if options.player else campaign, out)
    elif kind == ".tmx":
        export_tmx(public_world(campaign.world) if options.player else campaign.world, out)
    else:
        export_map(campaign.world, out, width=options.width, players=options.player)
    _print(options, {"wrote": str(out), "left_out": left_out}, [f"Wrote {out}", *left_out])


def run(options: Namespace) -> None:
    if options.summary:
        if options.summary.suffix.lower() not in SUMMARIES:
            raise UsageError(f"--summary must end in {listed(SUMMARIES, 'or')}.")
        _check_not_a_source(options.summary, options.file)
    campaign, setup = _set_up(options)
    seed = _seed(options)
    playthrough = Playthrough.begin(setup, looker(campaign.world) if campaign else nothing_in_sight)
    playthrough.play_on(random.Random(seed).random)
    journey = playthrough.journey
    if campaign:
        apply(campaign.world, [uncovered(campaign.world, journey)])
    if options.summary:
        plain: Calendar = "tyr" if setup.system == DEFAULT_SYSTEM else "plain"
        world, calendar = (campaign.world, campaign.story.calendar) if campaign else (None, plain)
        write_summary(journey, options.summary, world=world, calendar=calendar, players=options.player)
    shown = public_journey(journey) if options.player else journey
    log = [
        {"text": entry.text, "kind": entry.kind, "day": entry.day, "step": entry.step} for entry in shown.log
    ]
    lines = [
        shown.title if isinstance(shown, PublicJourney) else setup.survey.title,
        *(f"\nDay {e.day}: {e.text}" if e.kind in ("stage", "event") else f"  {e.text}" for e in shown.log),
        "",
        *(f"{figure.label}: {figure.value}" for figure in shown.status.carried),
        f"Seed {seed}",
    ]
    _print(options, {"seed": seed, "finished": journey.finished, "days": journey.day, "log": log}, lines)


def plan(options: Namespace) -> None:
    _, setup = _set_up(options)
    survey, figures = setup.survey, system(setup.system).plan(setup)
    names = {step.terrain: step.name for step in survey.steps}
    data = {
        "hexes": survey.hexes,
        "miles": survey.miles,
        "terrain": dict(survey.terrain_counts().most_common()),
        "grade": survey.grade,
        "days": figures.days,
        **figures.data,
        "path": [step.number for step in (survey.start, *survey.steps) if step.hex is not None],
        "warnings": [caution.text for caution in figures.cautions],
    }
    lines = [
        survey.title,
        survey.distance(figures.days),
        *(f"{count:>6}  {names[terrain]}" for terrain, count in survey.terrain_counts().most_common()),
        f"Terrain: {GRADE_NAMES[survey.grade]}",
        *(f"{each.label}: {each.value}. {each.explanation}".strip() for each in figures.figures),
        *(f"Warning: {caution.text}" for caution in figures.cautions),
    ]
    _print(options, data, lines)


def odds(options: Namespace) -> None:
    _, setup = _set_up(options)
    seed = _seed(options)
    forecast = Forecast(setup, seed)
    finish(forecast.run_to(options.trials))
    data: dict[str, object] = {"trials": forecast.trials, "seed": seed, "margin": forecast.share_margin}
    lines = [setup.survey.title, forecast.sentence(), forecast.accuracy(), ""]
    for measure in forecast.measures:
        if measure.kind == "spread":
            shares = forecast.shares(measure)
            data[measure.key] = {str(row): share for row, share in shares.items()}
            rows = zip(measure.rows, shares.values(), strict=True)
            lines += ["", measure.label, *(f"{as_share(share):>6}  {name}" for name, share in rows)]
        else:
            data[measure.key] = forecast.mean(measure)
            lines.append(f"{measure.label}: {forecast.shown(measure)}")
    _print(options, data, lines)


def _print(options: Namespace, data: object, lines: Iterable[str]) -> None:
    print(json.dumps(data, ensure_ascii=False, indent=2) if options.json else "\n".join(lines))


def _open(path: Path | None) -> tuple[Campaign, Sequence[str]]:
    """Any map that the app opens, and what an import had to leave out."""
    if path is None:
        return load(bundled_maps()[FIRST_MAP]), ()
    if is_campaign_file(path):
        return load(path), ()
    imported = import_map(path)
    return imported.campaign, imported.left_out


def _check_not_a_source(out: Path, source: Path | None) -> None:
    if source and source.exists() and out.exists() and out.samefile(source):
        raise UserError(f"{out.name} is the file being read. Choose another name to write to.")


def _seed(options: Namespace) -> int:
    return random.randrange(10**6) if options.seed is None else int(options.seed)


def _set_up(options: Namespace) -> tuple[Campaign | None, Setup]:
    """The campaign whose map was used, if one was, and the journey that the options describe."""
    if options.hexes is not None:
        if options.file or options.start or options.goal or options.via or options.prefer:
            raise UsageError("--hexes takes the place of FILE, --from, --to, --via and --prefer.")
        return None, _story(options, Story()).setup(survey_listed(options.hexes))
    if options.start is None or options.goal is None:
        raise UsageError("Give a route: --from and --to, or --hexes.")
    campaign, _ = _open(options.file)
    world, story = campaign.world, _story(options, campaign.story)
    stops = [hex_named(world, name) for name in (options.start, *options.via, options.goal)]
    route = Route.through(*stops, prefer="shortest" if options.prefer == "shortest" else "fastest")
    router = Router(world, story.mobility())
    if options.prefer == "safest":
        alternatives = finish(ranked(finish(candidates(router, story, route))))
        route = next(each for each in alternatives if "safest" in each.names).itinerary.route
    return Campaign(world, story), finish(plan_route(router, story, route)).setup


def _story(options: Namespace, stored: Story) -> Story:
    """A campaign lends its house rules and calendar. All else is as the command line says."""
    if options.rules not in SYSTEM_NAMES:
        raise UsageError(f"--rules cannot be “{options.rules}”. Choose {listed(SYSTEM_NAMES, 'or')}.")
    story = Story(
        system=options.rules, house_rules=stored.house_rules, calendar=stored.calendar, override=options.grade
    )
    party = read_party(options.party) if options.party else sample_party(options.rules)
    return story.with_new_party(party).with_options(_journey_options(options))


def _journey_options(options: Namespace) -> Values:
    fields = {folded(field.key): field for field in system(options.rules).book.options}
    given = [text.partition("=")[::2] for text in options.option]
    if options.means is not None:
        given.append(("means", options.means))
    # Warm is the default, and means no weather at all, so every system can honour it.
    if options.heat is not None and folded(options.heat) != "warm":
        given.append(("heat", options.heat))
    values = {}
    for key, text in given:
        if (field := fields.get(folded(key))) is None:
            known = listed(each.key for each in fields.values())
            raise UsageError(f"{SYSTEM_NAMES[options.rules]} has no option “{key}”. It has {known}.")
        try:
            values[field.key] = field.checked(text)
        except UserError as error:
            raise UsageError(str(error)) from error
    return values
