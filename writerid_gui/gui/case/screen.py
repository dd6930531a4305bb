"""The case screen: an invitation to drop a page, and then the workspace."""

from functools import partial

from PySide6.QtWidgets import QWidget

from writerid_gui.casework.examine_first import held_back, set_examine_first, why_held
from writerid_gui.casework.items import set_line_up
from writerid_gui.gui.case.desk.desk import Desk
from writerid_gui.gui.case.items.filing import FilingCommands
from writerid_gui.gui.case.panel import Panel
from writerid_gui.gui.case.report.reporting import Reporting
from writerid_gui.gui.case.review.blind import BlindReview
from writerid_gui.gui.case.sidebar.candidates import Candidates
from writerid_gui.gui.case.workspace import Workspace
from writerid_gui.gui.shell.job_table import JOBS, SEARCH
from writerid_gui.gui.widgets.layout import Deck, button, column, frame, row
from writerid_gui.gui.widgets.notices import Prompt
from writerid_gui.gui.widgets.text import CENTRE, Label
from writerid_gui.phrases import counted
from writerid_gui.workflows.cases.table import gaps_in
from writerid_gui.workflows.enrolment.demo import Example, examples


class CaseScreen(Panel):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.filing = FilingCommands(desk, self)
        desk.dropped.connect(self.filing.add_to)
        for commands in (Candidates, Reporting, BlindReview):
            commands(desk, self)
        self.deck = Deck(empty=self._invitation, workspace=partial(Workspace, desk))
        self.deck.show_card("empty")
        self.setLayout(column(self.deck))
        self.session.revised.connect(self.refresh_if_seen)
        self._bind()

    def refresh(self) -> None:
        case, collection, census = self.model.case, self.model.collection, self.session.census
        filled = case.items or (case.suspects and self.exam.mode == "items")
        name = "workspace" if filled else "empty"
        if not self.deck.shows(name):
            self.deck.show_card(name)
            self.setFocusProxy(self.deck.card(name))
            self.setFocus()
        self.examples.setVisible(collection is not None and collection.synthetic)
        self._line_up.setVisible(collection is not None)
        job = next((one for one in JOBS if one.mode == self.model.view().get("job")), SEARCH)
        if job.then:
            then = job.then
        elif collection is None:
            then = "Then add each suspect's exemplars. No collection is needed."
        elif census.pages:
            then = f"It will be searched against {counted(census.writers, 'writer')}."
        else:
            then = "The collection is still empty: enrol known writing under Collection first."
        self.prompt.say(
            job.invitation or "Drop a questioned page here",
            f"A scan, a photograph or a PDF. You can paste one too.\n{then}",
        )

    def _bind(self) -> None:
        model, bind = self.model, self.commands.bind

        def line_up_open() -> object:
            untouched = not (model.case.items or model.case.runs())
            return self.isVisible() and model.collection and model.editable and untouched

        def fillable() -> object:
            idle = self.isVisible() and model.rearrangeable and not self.desk.scoring.filling
            return idle and self.exam.item and not self.exam.blind

        bind("line_up", self._toggle_line_up, line_up_open, lambda: model.case.line_up)
        bind(
            "examine_first",
            lambda: model.record(set_examine_first(model.case, not model.case.examine_first)),
            lambda: self.isVisible() and model.rearrangeable,
            lambda: model.case.examine_first,
        )
        bind("fill", self._fill, fillable)
        for name, by in (("next_item", 1), ("previous_item", -1)):
            bind(
                name,
                partial(self.exam.step_item, by),
                lambda: self.isVisible() and model.case.items[1:],
            )

    def _fill(self) -> None:
        if gaps_in(self.model.collection, self.model.case):
            self.desk.scoring.fill()
        elif any((held := held_back(self.model.case)).values()):
            waiting = next(item_id for item_id, subjects in held.items() if subjects)
            self.session.warned.emit(why_held(self.model.case, waiting), "caution")
        else:
            self.session.said.emit("Every result is up to date.")

    def _toggle_line_up(self) -> None:
        self.model.undo.clear()
        self.model.record(set_line_up(self.model.case, not self.model.case.line_up))

    def _try(self, example: Example) -> None:
        self.filing.add_items(example.paths, "" if example.job == "search" else example.job)
        if example.known:
            self.filing.add_suspect(example.known_paths, example.signer)

    def _invitation(self) -> QWidget:
        blind = "Line-up mode: hide names and scores until I have recorded a view"
        self._line_up = self.commands.checkbox("line_up", blind)
        heading = Label("Or try a synthetic example", "muted")
        heading.setAlignment(CENTRE)
        offered = (button(one.description, partial(self._try, one)) for one in examples())
        self.examples = frame(column(heading, *offered, margins=(0, 14)))
        choose = self.commands.button("add_item", "primary", "Choose a file…")
        self.prompt = Prompt("", "", choose, self._line_up, self.examples, role="drop")
        return frame(row(self.prompt, margins=24))
