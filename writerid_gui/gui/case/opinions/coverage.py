"""The choice of which items an opinion covers."""

from writerid_gui.casework import describing
from writerid_gui.casework.case import Case
from writerid_gui.casework.exhibits import exhibit_of
from writerid_gui.casework.opinions import Opinion
from writerid_gui.casework.series import groups, members
from writerid_gui.casework.spans import items_named, spanned
from writerid_gui.gui.case.model import CaseModel
from writerid_gui.gui.widgets.dialogs import ask_text
from writerid_gui.gui.widgets.fields import Choice

_ADVICE = "Write them as: Q1 to Q7, Q9. Any item that you leave out no longer has this opinion."


class Coverage(Choice):
    def __init__(self, model: CaseModel) -> None:
        super().__init__()
        self.setAccessibleName("Covers")
        self.setToolTip("The items that this opinion covers")
        self.setSizeAdjustPolicy(Choice.SizeAdjustPolicy.AdjustToContents)
        self._model, self._opinion = model, Opinion("", "")
        self._offered: list[tuple[str, ...]] = []
        self.activated.connect(self._chosen)

    def show_opinion(self, opinion: Opinion, item_id: str) -> None:
        case = self._model.case
        covered = tuple(describing.would_cover(case, opinion))
        choices = _choices(case, opinion, item_id)
        choices.setdefault(covered, "")
        self._opinion, self._offered = opinion, list(choices)
        texts = [spanned(ids) + (what and f"  ({what})") for ids, what in choices.items()]
        self.offer([*texts, "Other items…"])
        self.setCurrentIndex(self._offered.index(covered))
        self.setEnabled(self._model.editable)

    def _chosen(self, place: int) -> None:
        opinion, model = self._opinion, self._model
        covered = describing.would_cover(model.case, opinion)
        self.setCurrentIndex(self._offered.index(tuple(covered)))  # until the edit is made
        if place < len(self._offered):
            model.apply(describing.cover, opinion, self._offered[place])
            return
        ask_text(
            self,
            "Which items does this opinion cover?",
            _ADVICE,
            "Items",
            lambda text: model.apply(_cover_named, opinion, text),
            verb="Cover them",
            text=spanned(covered),
        )


def _cover_named(case: Case, opinion: Opinion, text: str) -> Case:
    return describing.cover(case, opinion, items_named(case, text))


def _choices(case: Case, opinion: Opinion, item_id: str) -> dict[tuple[str, ...], str]:
    """The likely sets of items, each with what it is."""
    own = opinion.item_id if opinion.subject_id == item_id else item_id
    exhibit, choices = exhibit_of(case, own), dict[tuple[str, ...], str]()
    for what, ids in (
        ("", [own]),
        ("the exhibit", [item.id for item in exhibit.writings]),
        ("this part", exhibit.part_with(own)),
        *(("its group", group) for group in groups(case) if own in group),
        ("every item", [item.id for item in members(case)]),
    ):
        if own in ids and opinion.subject_id not in ids:
            choices.setdefault(tuple(ids), what)
    return dict(sorted(choices.items(), key=lambda choice: len(choice[0])))
