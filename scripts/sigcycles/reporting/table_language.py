"""The data files that describe a table: ours in tables/, or a user's. See docs/reporting.md."""

import functools
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec

from sigcycles.errors import Error, unknown
from sigcycles.files import PACKAGE, read_toml
from sigcycles.sources.layers import merge
from sigcycles.sources.variants import VARIANTS

SIZES = {"public_key": "public_key", "secret_key": "secret_key", "signature": "output"}
_FOLDER = PACKAGE / "reporting" / "tables"

Fields = dict[str, Any]


class Query(msgspec.Struct, forbid_unknown_fields=True):
    """What stands in one cell: the table's, the row's and the column's fields, merged."""

    primitive: str | list[str] = []  # several give the arithmetic mean over them
    operation: str | None = None  # None: the cell has only the paper's figure
    parameter: str | None = None  # in place of an operation: one of the set's params
    computed: Literal["chain", "chain-length", "binary-chain-length"] | None = None
    of: Annotated[int, msgspec.Meta(ge=1, le=1023)] = 1  # the number that the chain reaches
    variant: str | None = None  # None: the fastest of ours
    anyone: bool = False  # implementations other than ours count too
    peer: str | None = None  # in place of ours: the implementation of this name
    message_bytes: int | None = None  # None: the first length of the run
    # None: as `bench` compares
    statistic: Literal["median", "mean", "q1", "q3", "deviation"] | None = None
    items: float = 1  # the cell covers this many keys, hashes, ...
    unit: Literal["ticks", "cycles", "us", "ms"] | None = None  # None: the counter's own
    scale: Annotated[float, msgspec.Meta(gt=0)] = 1  # the figure is divided by this
    digits: Annotated[int, msgspec.Meta(ge=0, le=12)] | None = None
    # The cell is a ratio, and these fields make its denominator; a list makes a sum.
    over: Fields | list[Fields] | None = None
    saving: bool = False  # the ratio is shown as the percentage by which it falls short of 1

    @property
    def is_measured(self) -> bool:
        return bool(self.primitives) and self.operation not in (None, *SIZES)

    @property
    def primitives(self) -> list[str]:
        return [self.primitive] if isinstance(self.primitive, str) else self.primitive


class Column(msgspec.Struct, forbid_unknown_fields=True):
    head: str
    query: Fields = {}
    lengthy: bool = False  # `reproduce` leaves it out unless asked


class Row(msgspec.Struct, forbid_unknown_fields=True):
    label: list[str]
    paper: list[float | int | str] = []  # without it, only our figures are shown
    query: Fields = {}
    cells: dict[str, Fields] = {}  # further fields for single cells, by column head
    fill: dict[str, int | str] = {}  # values for {names} in a primitive or an operation
    slow: bool = False  # `table --measure` leaves it out unless asked


class Caveat(msgspec.Struct, forbid_unknown_fields=True):
    """A note that holds only where a count is not zero."""

    query: Query
    note: str


class Paper(msgspec.Struct, forbid_unknown_fields=True):
    citation: str
    machine: str
    notes: list[str] = []
    name: str = ""  # what the report calls it
    # What `reproduce` expects to take from a cold cache on two cores, without and with --slow.
    minutes: tuple[float, float] = (0, 0)


class Table(msgspec.Struct, forbid_unknown_fields=True):
    title: str
    labels: list[str]
    columns: list[Column]
    rows: list[Row]
    query: Fields = {}
    machine: str | None = None  # where it differs from the paper's
    notes: list[str] = []
    caveats: list[Caveat] = []

    def cell_query(self, row: Row, column: Column) -> Query:
        fields = merge(self.query, row.query, column.query, row.cells.get(column.head, {}))
        for key in ("primitive", "operation"):
            if isinstance(fields.get(key), str):
                fields[key] = fields[key].format_map(row.fill)
        return as_query(fields)


def as_query(fields: Fields) -> Query:
    query = msgspec.convert(fields, Query)
    if query.variant not in (None, *VARIANTS):
        raise ValueError(f"there is no variant {query.variant!r}")
    query.operation = "open" if query.operation == "verify" else query.operation
    return query


def denominator(query: Query) -> list[Query]:
    """The terms of its sum."""
    terms = [query.over] if isinstance(query.over, dict) else query.over or []
    return [as_query(msgspec.structs.asdict(query) | term | {"over": None}) for term in terms]


def table_files() -> dict[str, Path]:
    """tables/PAPER/NUMBER.toml is the table PAPER-NUMBER."""

    def natural(path: Path) -> tuple[str, list[str]]:
        return path.parent.name, [part.zfill(8) for part in path.stem.split(".")]

    paths = sorted(_FOLDER.glob("*/*.toml"), key=natural)
    return {f"{path.parent.name}-{path.stem}": path for path in paths if path.stem != "paper"}


def all_papers() -> dict[str, Paper]:
    paths = sorted(_FOLDER.glob("*/paper.toml"))
    return {path.parent.name: read_toml(path, Paper) for path in paths}


def tables_of(paper: str) -> list[str]:
    return [name for name, path in table_files().items() if path.parent.name == paper]


def is_a_file(identifier: str) -> bool:
    return identifier.lower().endswith(".toml")


@functools.cache
def load(identifier: str) -> tuple[Paper, Table]:
    """By one of our IDs, or by the path of a file. A paper.toml beside it names the paper."""
    path = Path(identifier) if is_a_file(identifier) else table_files().get(identifier.lower())
    if path is None:
        raise unknown("table", identifier, table_files())
    table = read_toml(path, Table)
    for row in table.rows:
        where = f"{path}: the row {' '.join(row.label)}"
        if len(row.paper) not in (0, len(table.columns)) or len(row.label) != len(table.labels):
            raise Error(f"{where} does not fit the columns")
        try:
            for column in table.columns:
                denominator(table.cell_query(row, column))
        except KeyError as error:
            raise Error(f"{where} has no fill for {error}") from error
        except (msgspec.ValidationError, ValueError, LookupError, AttributeError) as error:
            raise Error(f"{where}: {error}") from error
    beside = path.with_name("paper.toml")
    has_paper = beside.exists() and beside != path
    return read_toml(beside, Paper) if has_paper else Paper("", ""), table
