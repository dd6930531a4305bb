"""Beside the bench: the ratio and its working, and the examiner's findings feature by feature."""

from functools import partial

from PySide6.QtWidgets import QGridLayout, QLineEdit, QWidget

from writerid_gui.casework.examine_first import why_held
from writerid_gui.gui.widgets.fields import Choice
from writerid_gui.gui.widgets.layout import button, column, frame, row, scrolling, set_role
from writerid_gui.gui.widgets.text import RIGHT, Label
from writerid_gui.studies.signatures import wording
from writerid_gui.studies.signatures.bench import SignatureBench
from writerid_gui.studies.signatures.lifting import NO_SIGNATURE
from writerid_gui.studies.signatures.study import GENUINE
from writerid_gui.studies.signatures.worksheet import FEATURES, FINDINGS, observe, observed


class FindingsPane(QWidget):
    def __init__(self, bench: SignatureBench) -> None:
        super().__init__()
        self._bench = bench
        self.title, self.text = Label(role="heading", wrap=True), Label(wrap=True)
        self.warnings = Label(role="warning", wrap=True)
        self._finding = frame(column(self.title, self.text, margins=(12, 10), gap=4), "plain")
        self._factors = {term: Label() for term in wording.TERM_NAMES}
        self._bounds = Label(role="muted", wrap=True)
        terms = [row(Label(wording.TERM_NAMES[t]), None, one) for t, one in self._factors.items()]
        self._working = frame(column(Label("The working", "heading"), *terms, self._bounds, gap=3))
        self._fields = {name: (Choice(("", *FINDINGS)), QLineEdit()) for name in FEATURES}
        grid = QGridLayout()
        grid.setVerticalSpacing(4)
        grid.setColumnStretch(0, 1)
        for place, (name, (finding, remark)) in enumerate(self._fields.items()):
            finding.setAccessibleName(name)
            finding.setMinimumContentsLength(12)
            finding.activated.connect(partial(self._enter, name))
            remark.setAccessibleName(f"Remark on {name.lower()}")
            remark.setPlaceholderText("What you observed")
            remark.textEdited.connect(partial(self._enter, name))
            grid.addWidget(Label(name), 2 * place, 0)
            grid.addWidget(finding, 2 * place, 1, RIGHT)
            grid.addWidget(remark, 2 * place + 1, 0, 1, 2)
        self._features = frame(column(Label("Your findings, feature by feature", "heading"), grid))
        self._conclude = button("Conclude…", self._go_to_opinions, "primary")
        rest = column(self.warnings, self._working, self._features, None, margins=12, gap=12)
        area = scrolling(frame(column(self._finding, rest, gap=0, grow=rest), "panel"))
        foot = frame(row(None, self._conclude, margins=(12, 6)), "panel")
        self.setLayout(column(area, foot, gap=0, grow=area))

    def refresh(self) -> None:
        bench, run = self._bench, self._bench.run
        title, text, role = self._words()
        self.title.setText(title)
        self.text.setText(text)
        set_role(self._finding, role)
        warnings = run.result.warnings if run else bench.laid.known.warnings if bench.laid else ()
        self.warnings.say("\n".join(f"⚠ {one}" for one in warnings if not one.kind.routine))
        self._working.setVisible(run is not None and run.result.log10_lr is not None)
        if run:
            self._bounds.setText(wording.bounded(run.result.log10_lr_bounds))
            for term, value in run.result.working.items():
                self._factors[term].setText(wording.factor(value))
        item, suspect = bench.item, bench.suspect
        self._features.setVisible(suspect is not None)
        self._features.setEnabled(bench.model.editable)
        self._conclude.setEnabled(suspect is not None)
        for name, (finding, remark) in self._fields.items() if item and suspect else ():
            assert item and suspect
            found, remarked = observed(bench.model.case, item.id, suspect.id, name)
            finding.setCurrentText(found)
            remark.setVisible(bool(found or remarked) or remark.hasFocus())
            if remark.text() != remarked:
                remark.setText(remarked)

    def _words(self) -> tuple[str, str, str]:
        bench, case = self._bench, self._bench.model.case
        if run := bench.run:
            role = "caution" if run.result.log10_lr is None else "info"
            return run.result.headline, run.result.finding, role
        if case.blind_copy_of:
            return "Blind review", "The software’s findings are withheld.", "plain"
        if bench.laid and not bench.laid.questioned:
            return "Nothing to weigh", NO_SIGNATURE, "caution"
        if not (bench.item and bench.suspect and bench.suspect.exemplars):
            how = "Add contracts, cheques or a sheet of specimens that the person really signed."
            return "No known signatures", how, "plain"
        if not bench.scored:
            return "Examine first", why_held(case, bench.item.id), "info"
        if bench.problem or not bench.model.rearrangeable:
            return "Not weighed", bench.problem, "caution"
        return "Weighing…", "", "plain"

    def _enter(self, name: str, _: object) -> None:
        bench, (finding, remark) = self._bench, self._fields[name]
        if bench.item and bench.suspect:
            ids = bench.item.id, bench.suspect.id
            bench.model.apply(observe, *ids, name, finding.currentText(), remark.text())

    def _go_to_opinions(self) -> None:
        if suspect := self._bench.suspect:
            self._bench.exam.show_suspect(suspect.id, mode="opinions", topic=GENUINE.name)
