"""`yaadmap evaluate`: score a profile on labelled articles."""

import json

import click

from geoparser import Profile
from geoparser.evaluation.figures import MEANINGS, Figure
from webapp.cli.profiles import profile_option
from webapp.cli.tables import print_table


@click.command()
@click.argument("files", nargs=-1, required=True, type=click.Path(exists=True, dir_okay=False))
@profile_option
@click.option("--errors", is_flag=True, help="List every mistake.")
@click.option("--json", "as_json", is_flag=True, help="Print the figures alone, as JSON.")
def command(files: tuple[str, ...], profile: Profile, errors: bool, as_json: bool) -> None:
    """Score a profile on labelled JSON Lines.

    Prints precision, recall and F, what each heuristic contributes, and the statistics of Wright and
    Mansingh's Table 1.
    """
    from geoparser.evaluation import report
    from geoparser.evaluation.corpus import read_labelled
    from webapp.gazetteer.stored import current_gazetteer

    articles, gazetteer = read_labelled(files), current_gazetteer()
    figures = report.evaluate(articles, profile, gazetteer)
    if as_json:
        fields = ("value", "precision", "recall", "wanted")
        click.echo(
            json.dumps({name: {key: getattr(it, key) for key in fields} for name, it in figures.items()})
        )
        return
    print_figures(f"Profile {profile.name} on {len(articles):,} articles", figures)
    print_table(
        "Each heuristic: its mean points, and `mentions` without it",
        ("code", "on places", "on others", "F without", "heuristic"),
        (
            (it.code, f"{it.on_places:+.1f}", f"{it.on_others:+.1f}", _number(it.f_without), it.heading)
            for it in report.contributions(articles, profile, gazetteer)
        ),
    )
    print_table(
        "The labels, as in the paper's Table 1",
        ("statistic", "value"),
        report.table_one(articles, gazetteer).items(),
    )
    if errors:
        for name, figure in figures.items():
            for mistake in figure.mistakes if name not in ("listed", "located") else ():
                click.echo(f"{name} {mistake}")


def print_figures(title: str, figures: dict[str, Figure]) -> None:
    rows = []
    for name, it in figures.items():
        parts = (it.precision, it.recall) if MEANINGS[name].endswith("(F)") else (None, None)
        rows.append((name, *map(_number, (*parts, it.value)), str(it.wanted), MEANINGS[name]))
    print_table(title, ("figure", "precision", "recall", "F or share", "of", "meaning"), rows)


def _number(value: float | None) -> str:
    return "-" if value is None else f"{value:.3f}"
