"""`yaadmap gazetteer discover` and `yaadmap gazetteer wikipedia`"""

from collections import Counter
from collections.abc import Iterable
from contextlib import ExitStack
from pathlib import Path
from typing import IO, TYPE_CHECKING

import click

from webapp.cli.progress import articles, progress

if TYPE_CHECKING:
    from webapp.archive.database import Archive
    from webapp.archive.proposals import Proposal
    from webapp.discovery.sources import Finding


@click.command()
@click.option("--category", "categories", multiple=True, metavar="NAME", help="Look in this category.")
@click.option("--news", is_flag=True, help="Look up the names in your archive that the gazetteer lacks.")
@click.option(
    "--dump", type=click.File("rb"), help="Read this pages-articles dump, and ask Wikipedia nothing."
)
@click.option("--waiting", is_flag=True, help="Look nowhere: take the proposals that earlier runs left.")
@click.option(
    "--limit", type=click.IntRange(1), default=200, show_default=True, help="How many of the news's names."
)
@click.option("--contact", default="", help="Your email or web address, which Wikipedia requires.")
@click.option("--explain", is_flag=True, help="Give the reasons for each proposal and each refusal.")
@click.option("--yes", "-y", is_flag=True, help="Accept the proposals, as one addition that can be removed.")
def discover(
    categories: tuple[str, ...],
    news: bool,
    dump: IO[bytes] | None,
    waiting: bool,
    limit: int,
    contact: str,
    explain: bool,
    yes: bool,
) -> None:
    """Propose communities from Wikipedia, by default from its categories of Jamaican places.

    Proposals wait on the gazetteer page until an editor accepts or dismisses them.
    """
    from webapp.archive import proposals
    from webapp.archive.database import Archive
    from webapp.discovery import sources
    from webapp.discovery.api import Wikipedia
    from webapp.discovery.proposing import Proposer

    if sum(map(bool, (categories, news, dump, waiting))) > 1:
        raise click.UsageError("Choose one of --category, --news, --dump and --waiting.")
    with ExitStack() as stack:
        api = None if dump or waiting else stack.enter_context(Wikipedia(contact))
        archive = stack.enter_context(Archive.open(create=not (news or waiting)))
        with archive.read() as connection:
            proposer, chosen = Proposer(connection), proposals.waiting(connection)
        if dump:
            chosen = _follow(archive, sources.from_dump(dump, dump.name, proposer), explain)
        elif api and news:
            chosen = _follow(archive, sources.from_news(api, proposer, archive, limit), explain)
        elif api:
            findings = sources.from_categories(api, proposer, categories or sources.CATEGORIES)
            chosen = _follow(archive, findings, explain)
        for proposal in chosen:
            _show(proposal, explain)
        _conclude(archive, chosen, yes)


def _follow(archive: "Archive", findings: "Iterable[Finding | None]", explain: bool) -> "list[Proposal]":
    from geoparser.errors import InputError
    from webapp.discovery.runs import Run

    run = Run()
    try:
        with progress(0) as show:
            run.follow(
                archive, findings, lambda: show(0, f"{articles(run.articles)}, {len(run.found):,} proposed")
            )
    except InputError as error:
        if not run.found:
            raise
        kept = f"What was proposed from the first {articles(run.articles)} is kept: see --waiting."
        raise InputError(f"{error} {kept}") from error
    click.echo(f"Looked at {articles(run.articles)}.")
    if run.passed_over:
        click.echo("Passed over:")
    if explain:
        for title, reason in sorted(run.passed_over.values()):
            click.echo(f"  {title}: {reason}")
    else:
        for reason, count in Counter(it.reason for it in run.passed_over.values()).most_common():
            click.echo(f"{count:>7,}  {reason}")
    return run.waiting(archive)


def _show(proposal: "Proposal", explain: bool) -> None:
    aliases = f" (also {', '.join(proposal.aliases)})" if proposal.aliases else ""
    point = f"{proposal.lat}, {proposal.lon}{' (coarse)' * proposal.coarse}"
    click.echo(f"\n{proposal.name}, {proposal.parish}{aliases}")
    click.echo(f"    {proposal.effect} | {point} | {proposal.url}\n    {proposal.sentence}")
    for _, points, reason in proposal.heuristics if explain else ():
        click.echo(f"    {points:>+4}  {reason}")


def _conclude(archive: "Archive", chosen: "list[Proposal]", yes: bool) -> None:
    from webapp.cli.gazetteer import report, reread
    from webapp.discovery.accepting import accept_all

    if not chosen:
        click.echo("There is nothing to propose.")
    elif yes:
        click.echo()
        report("Stored", accept_all(archive, chosen, reread))
    else:
        click.echo(
            f"\nProposals waiting: {len(chosen):,}. Review them on the gazetteer page, "
            "or accept all with `yaadmap gazetteer discover --waiting --yes`."
        )


@click.command()
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--sweep", is_flag=True, help="Also print every threshold's figures.")
def wikipedia(folder: Path, sweep: bool) -> None:
    """Repeat Buscaldi and Rosso's experiments on the labelled Wikipedia articles in FOLDER.

    FOLDER holds NAME_train.jsonl and NAME_test.jsonl, gzipped or not, whose lines have `text` and `is_place`,
    and may have `title`, `categories` and `wikitext`.
    """
    from geoparser.gazetteer.wikipedia import tables, wordnet
    from geoparser.gazetteer.wikipedia.similarity import Keywords
    from geoparser.nltk_data import require
    from webapp.cli.tables import print_table

    sets = tables.read_sets(folder)
    require(*wordnet.PACKAGES, download=True)
    keywords = wordnet.geographic_keywords()
    commonest = ", ".join(word for word, _ in keywords.most_common(10))
    click.echo(click.wrap_text(f"{tables.CAVEAT} The cosine is the standard one.", 110))
    click.echo(f"\nWordNet gives {len(keywords):,} keywords, most often: {commonest}.\n")
    for table in tables.tables(sets, Keywords(keywords), sweep):
        print_table(*table)
