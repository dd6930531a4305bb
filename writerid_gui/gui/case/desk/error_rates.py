"""Validates the collection while the examiner concludes, so that the report need not wait."""

from functools import partial

from writerid_gui.evidence.validation import Validation
from writerid_gui.gui.case.desk.examination import Examination
from writerid_gui.gui.widgets.loader import Loader
from writerid_gui.workflows.cases.material import bases_to_validate, validation_of

_STEPS = ("conclude", "report")
"""Any earlier, it would slow the searches."""


class ErrorRatesAhead:
    """The collection's cache keeps the outcome. A failure is met again, and told, by the report."""

    def __init__(self, exam: Examination) -> None:
        self._exam = exam
        self._loader: Loader[Validation | str] = Loader(
            exam.model.session.jobs, "error rates", lambda: None
        )

    def advance(self) -> None:
        """Once begun, it goes on in any step."""
        model = self._exam.model
        if (reader := model.reader) and self._exam.view.step in _STEPS:
            self._loader.want(
                {
                    (basis.method, basis.revision): partial(validation_of, reader, basis=basis)
                    for basis in bases_to_validate(model.case)
                }
            )

    def forget(self) -> None:
        self._loader.forget()
