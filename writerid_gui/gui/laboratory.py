"""The laboratory's letterhead, scales and standing text, set once for every report."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QPixmap
from PySide6.QtWidgets import QCheckBox, QLineEdit, QTabWidget, QWidget

from writerid_gui.casework.scale import SWGDOC_SCALE
from writerid_gui.casework.statement import BLANKS, SECTIONS, STANDING
from writerid_gui.errors import WriterIdError
from writerid_gui.evidence.verbal_scale import USUAL_SCALE
from writerid_gui.gui.shell.jobs import Jobs, describe
from writerid_gui.gui.widgets.dialogs import SCANS, Dialog, ask_file
from writerid_gui.gui.widgets.fields import Choice, Paragraphs
from writerid_gui.gui.widgets.layout import button, column, form, frame, row
from writerid_gui.gui.widgets.text import Label
from writerid_gui.phrases import listed
from writerid_gui.store.user import Laboratory, logo_from

_ADVICE = "This goes into every report."
_STANDING = (
    "A report has these sections as worded here, until the examiner writes their own. "
    f"{listed([f'{{{blank}}}' for blank in BLANKS])} stand for the case’s details."
)
_SCALES = (
    "The verbal scale gives the least likelihood ratio for each word of "
    "strength, and applies to comparisons from now on. The conclusions are one to a line, as "
    "“term = meaning”; a case keeps its own once it has a conclusion."
)


class LaboratoryDialog(Dialog):
    def __init__(
        self,
        parent: QWidget,
        jobs: Jobs,
        laboratory: Laboratory,
        saved: Callable[[Laboratory], object],
    ) -> None:
        self.name, self.address = QLineEdit(laboratory.name), Paragraphs()
        self.address.setText(laboratory.address)
        self.paper = Choice(["A4", "Letter"])
        self.paper.setCurrentText(laboratory.paper)
        self.scale = QLineEdit(laboratory.verbal_scale, placeholderText=USUAL_SCALE)
        self.scale.setCursorPosition(0)
        self.conclusions = Paragraphs(6)
        self.conclusions.setPlaceholderText("Leave this empty for the nine SWGDOC terms.")
        self.conclusions.setText(laboratory.conclusion_scale)
        self.examine_first = QCheckBox("Hold back scores until the examiner has recorded a view")
        self.examine_first.setChecked(laboratory.examine_first)
        self.picture = Label(role="muted", wrap=True)
        choose = button("Choose…", lambda: ask_file(self, "Choose a logo", self._read_logo, SCANS))
        self.remove = button("Remove", lambda: self._show_logo(b""))
        logo = frame(row(self.picture, choose, self.remove, grow=self.picture))
        fields = form(
            {
                "Name": self.name,
                "Address": self.address,
                "Logo": logo,
                "Paper": self.paper,
                "Verbal scale": self.scale,
                "Conclusions": self.conclusions,
                "New cases": self.examine_first,
            }
        )
        self.standing = {name: Paragraphs(4) for name in STANDING}
        for name, field in self.standing.items():
            field.setPlaceholderText(SECTIONS[name].prompt)
            field.setText(laboratory.standing_text.get(name, ""))
        self.qualified = QLineEdit(laboratory.qualifications_of)
        self.qualified.setPlaceholderText("Only this examiner’s reports get the qualifications")
        titled = {name.capitalize(): field for name, field in self.standing.items()}
        sections = form(titled | {"Whose qualifications": self.qualified})
        tabs = QTabWidget()
        for title, page, advice in (
            ("Letterhead and scales", fields, _SCALES),
            ("Standing text", sections, _STANDING),
        ):
            hint = Label(advice, "muted", wrap=True)
            tabs.addTab(frame(column(page, hint, None, margins=(0, 12), gap=10)), title)
        super().__init__(
            parent,
            "Laboratory profile",
            _ADVICE,
            tabs,
            verb="Save",
            then=self._save,
        )
        self._jobs, self._saved = jobs, saved
        self.setMinimumWidth(760)
        self.finished.connect(lambda: jobs.drop("logo"))
        self._show_logo(laboratory.logo)
        for one in (self.scale, self.conclusions, self.qualified, self.standing["qualifications"]):
            one.textChanged.connect(self._check)
        self.name.setFocus()

    def _check(self) -> None:
        fault = ""
        try:
            self._entered().check()
        except WriterIdError as error:
            fault = str(error)
        self.advice.setText(fault or _ADVICE)
        self.go.setEnabled(not fault)

    def _read_logo(self, path: Path) -> None:
        self._jobs.start(
            "logo",
            lambda job: logo_from(path),
            self._show_logo,
            failed=lambda error: self.picture.setText(describe(error)),
        )

    def _show_logo(self, logo: bytes) -> None:
        self._logo = logo
        self.remove.setEnabled(bool(logo))
        if logo:
            keep, smooth = (
                Qt.AspectRatioMode.KeepAspectRatio,
                Qt.TransformationMode.SmoothTransformation,
            )
            picture = QPixmap.fromImage(QImage.fromData(logo).scaled(360, 112, keep, smooth))
            picture.setDevicePixelRatio(2)
            self.picture.setPixmap(picture)
        else:
            self.picture.setText("None")

    def _entered(self) -> Laboratory:
        return Laboratory(
            name=self.name.text().strip(),
            address=self.address.text().strip(),
            logo=self._logo,
            paper="Letter" if self.paper.currentIndex() else "A4",
            verbal_scale=self.scale.text() or USUAL_SCALE,
            conclusion_scale=self.conclusions.text().strip() or SWGDOC_SCALE,
            standing_text={name: field.text().strip() for name, field in self.standing.items()},
            examine_first=self.examine_first.isChecked(),
            qualifications_of=self.qualified.text().strip(),
        )

    def _save(self) -> None:
        laboratory = self._entered()
        self._jobs.write(laboratory.save)
        self._saved(laboratory)
