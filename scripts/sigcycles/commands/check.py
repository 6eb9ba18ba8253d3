from collections import Counter
from typing import Any

import click

from sigcycles.commands import common
from sigcycles.measuring.check import check_all
from sigcycles.sources import catalog


@click.command(short_help="Check that implementations give the right bytes.")
@common.selection_options
@click.option("--quick", is_flag=True, help="Only the small checksum: an eighth of the work.")
def check(quick: bool, **chosen: Any) -> None:
    """Run SUPERCOP's checksums and behavioural checks on each variant.

    Without a PATTERN or --impl it takes the whole collection, which needs hours.

    \b
    Example:
      sigcycles check ML-DSA --quick --cc clang
    """
    selection = common.Selection(**chosen, second_builds=False)
    verdicts: Counter[str] = Counter()
    for outcome in check_all(
        selection.implementations(catalog.select([])),
        selection.compilers(),
        ["small"] if quick else ["small", "big"],
        timeout=selection.timeout,
    ):
        click.echo(common.verdict_line(outcome))
        verdicts[outcome.verdict] += 1
    unknown = f", {verdicts['unknown']} with no checksum to compare" if verdicts["unknown"] else ""
    counts = "{ok} passed, {fails} failed, {skipped} skipped".format_map(verdicts)
    click.echo(counts + unknown)
    if verdicts["fails"] or verdicts["skipped"] == verdicts.total():
        raise SystemExit(1)
