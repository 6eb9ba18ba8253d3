"""The command line."""

import os
import sys

import click

from sigcycles.commands.audit import audit
from sigcycles.commands.bench import bench
from sigcycles.commands.check import check
from sigcycles.commands.compare import compare
from sigcycles.commands.diff import diff
from sigcycles.commands.export import export
from sigcycles.commands.importing import importing
from sigcycles.commands.kat import kat
from sigcycles.commands.lib import lib
from sigcycles.commands.listing import listing
from sigcycles.commands.report import report
from sigcycles.commands.table import table
from sigcycles.errors import Error
from sigcycles.reporting.render import printable


@click.group(context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(package_name="sigcycles")
def cli() -> None:
    """Check, time and compare post-quantum signatures.

    A PATTERN is a family, a primitive or a glob.
    """


for command in (
    listing,
    export,
    check,
    kat,
    bench,
    importing,
    table,
    compare,
    diff,
    report,
    audit,
    lib,
):
    cli.add_command(command)


def main() -> None:
    try:
        cli(prog_name="sigcycles")
    except Error as error:
        cause = str(error)
    except OSError as error:
        cause = f"{error.filename}: {error.strerror}" if error.filename else str(error)
    click.echo(f"sigcycles: {printable(cause)}", err=True)
    sys.stdout.flush()
    os._exit(1)  # not waiting for builds and checks that are still under way
