"""The folder of data sets, and the collections enrolled from it, which all parts share."""

from contextlib import ExitStack

from tests.benchmarks.accuracy import by_writer, enrolled, read_trial


class Data:
    def __init__(self, folder, most_writers=None):
        self.folder, self.most_writers = folder, most_writers
        self._collections, self._open = {}, ExitStack()

    def trial(self, name, most_writers=None):
        """The known and questioned pages of a set, or of the file `set/name.csv`."""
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

    def close(self):
        self._open.close()
