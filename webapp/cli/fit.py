"""`yaadmap fit`: weights for places and incidents, from labelled articles."""

from pathlib import Path

import click


@click.command()
@click.argument("files", nargs=-1, required=True, type=click.Path(exists=True, dir_okay=False))
@click.option(
    "-o",
    "--output",
    default="fitted-profile",
    show_default=True,
    type=click.Path(file_okay=False, path_type=Path),
    help="The folder to write the weights to.",
)
@click.option(
    "--folds",
    type=click.IntRange(2, 20),
    help="Write nothing, but cross-validate by story on the first file, always fitting on the others too.",
)
def command(files: tuple[str, ...], output: Path, folds: int | None) -> None:
    """Fit profile `news` to labelled JSON Lines.

    The same files in the same order always give the same weights.
    """
    from geoparser.evaluation.corpus import read_labelled
    from geoparser.evaluation.fitting import cross_validate, fit
    from webapp.cli.evaluate import print_figures

    if folds:
        first, others = read_labelled(files[:1]), read_labelled(files[1:]) if files[1:] else []
        print_figures(f"{files[0]}, in {folds} folds by story", cross_validate(first, others, folds))
        return
    articles = read_labelled(files)
    fit(articles).save(output)
    click.echo(f"Fitted on {len(articles):,} articles. Try it with: yaadmap evaluate --profile {output} FILE")
