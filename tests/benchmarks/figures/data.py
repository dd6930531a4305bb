"""The folder of data sets, and the collections enrolled from it, which all parts share."""

import runpy
from contextlib import ExitStack

from tests.benchmarks.accuracy import by_writer, enrolled, read_trial
from tests.benchmarks.conditions import TRAINING
from writerid_gui.engine import index, model
from writerid_gui.resources import RESOURCES

family_of = runpy.run_path(str(TRAINING / "data_sets.py"))["family_of"]


class Data:
    def __init__(self, folder, most_writers=None, work=None):
        self.folder, self.most_writers, self.work = folder, most_writers, work
        self._collections, self._open = {}, ExitStack()

    def trial(self, name, most_writers=None):
        """The known and questioned pages of a set, or of the file `set/name.csv`."""
        if self.work:
            self._leave_out(family_of(name))
        table = self.folder / (name if name.endswith(".csv") else f"{name}/trial.csv")
        known, questioned = read_trial(table)
        # Those who have questioned pages first, so that a few writers still make a trial.
        kept = set(list(by_writer(questioned + known))[:most_writers][: self.most_writers])
        return [[page for page in pages if page[1] in kept] for pages in (known, questioned)]

    def writers(self, name, most_writers=None):
        """{writer: files}, the known ones first."""
        known, questioned = self.trial(name, most_writers)
        return by_writer(known + questioned)

    def collection(self, pages):
        if (key := frozenset(pages)) not in self._collections:
            self._collections[key] = self._open.enter_context(enrolled(pages))
        return self._collections[key]

    def _leave_out(self, family):
        """From now on, use the model that was fitted without this family, if any saw it."""
        folder = self.work / f"without-{family}"
        model.RESOURCES = folder if folder.exists() else RESOURCES
        model.shipped_model.cache_clear()
        index.built_in_index.cache_clear()

    def close(self):
        self._open.close()
