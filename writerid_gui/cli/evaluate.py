"""writerid evaluate"""

from argparse import Namespace

from writerid_gui.cli.messages import say, say_json, tell
from writerid_gui.cli.progress import shown_job
from writerid_gui.cli.results import basis_text, plain
from writerid_gui.engine.methods import DEFAULT_METHOD
from writerid_gui.evidence.headline import criteria, headline
from writerid_gui.evidence.validation import Validation
from writerid_gui.store.collection import Collection
from writerid_gui.workflows.custody.export import validation_rows, write_csv
from writerid_gui.workflows.validate import validate

_TOPS = range(1, 11)


def run(arguments: Namespace) -> int:
    with Collection.open(arguments.collection) as collection, shown_job() as job:
        validation = validate(
            collection,
            method=arguments.method or DEFAULT_METHOD,
            protocol=arguments.protocol,
            seed=arguments.seed,
            job=job,
        )
    if arguments.json:
        fields = plain(validation)
        say_json(fields | {name: fields["errors"][name] for name in ("eer", "eer_threshold")})
    else:
        _say(validation)
    if arguments.csv:
        write_csv(arguments.csv, validation_rows([validation]))
        tell(f"Wrote {arguments.csv}")
    if arguments.pdf:
        from writerid_gui.workflows.cases.reports import write_validation

        write_validation(validation, arguments.pdf)
        tell(f"Wrote {arguments.pdf}")
    return 0


def _say(validation: Validation) -> None:
    say(basis_text(validation.basis))
    say(f"Protocol: {validation.protocol}, {validation.queries:,} pages scored. In percent:")
    say()
    rows = {name.replace("Retrieval", "Retrv"): row for name, row in criteria(validation).items()}
    table = {"": [f"Top {top}" for top in _TOPS]} | {
        name: [f"{rates[top - 1]:.2f}" if top <= len(rates) else "/" for top in _TOPS]
        for name, rates in rows.items()
    }
    for name, cells in table.items():  # narrow enough for 80 columns
        say(f"{name:5}" + "".join(f"{cell:>7}" for cell in cells))
    say()
    for measure, result, interval in headline(validation):
        say(f"{measure}: {result}" + (f" (95% interval {interval})" if interval else ""))
    for page in validation.doubtful_pages:
        say(
            f"Possibly mislabelled: {page.file} (page id {page.page_id}) is filed under "
            f"{page.writer} and is more like {page.resembles}."
        )
    for pair in validation.doubtful_pairs:
        say(f"Possibly one person: {pair.writer} and {pair.other}.")
    say()
    for note in validation.notes:
        say(note)
