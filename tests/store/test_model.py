"""Random histories, against a model that is a list of dictionaries."""

import tempfile
from contextlib import suppress

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from tests.store.making import VERSION, add, every_byte, original, vector
from writerid_gui.errors import StoreError
from writerid_gui.store.collection import Collection
from writerid_gui.store.erasure import erase_writer
from writerid_gui.workflows.custody import editing
from writerid_gui.workflows.custody.integrity import verify_collection

NAMES = st.sampled_from(["007", "7", "Writer 01", "writer 01", "كاتب", "=1+1", "'; --"])
CHOICE = st.integers(0, 99)
has_pages = precondition(lambda self: self.pages)


class History(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder = tempfile.TemporaryDirectory()
        self.collection = Collection.create(self.folder.name)
        self.pages = {}  # id: (writer, withdrawn, document)
        self.enrolled = 0
        self.past = {}  # revision: pages
        self.undos = []

    def teardown(self):
        self.collection.close()
        assert verify_collection(self.collection.path).problems == []
        self.folder.cleanup()

    def pick(self, choice):
        page_id = sorted(self.pages)[choice % len(self.pages)]
        return page_id, self.pages[page_id][0], self.collection.page(page_id).writer_id

    def edited(self, edit, change):
        self.undos.append((edit, self.pages))
        self.pages = {page_id: change(page_id, *page) for page_id, page in self.pages.items()}

    @rule(name=NAMES)
    def enrol(self, name):
        self.enrolled += 1
        assert add(self.collection, name, self.enrolled) == [self.enrolled]
        self.pages = self.pages | {self.enrolled: (name, False, "")}
        self.undos.clear()

    @has_pages
    @rule(choice=CHOICE, name=NAMES)
    def enrol_again(self, choice, name):
        page_id, _, _ = self.pick(choice)
        if not self.pages[page_id][1]:
            assert add(self.collection, name, page_id)[0].id == page_id

    @has_pages
    @rule(choice=CHOICE, name=NAMES)
    def rename(self, choice, name):
        _, old, writer_id = self.pick(choice)
        is_taken = name != old and any(page[0] == name for page in self.pages.values())
        with suppress(*[StoreError] * is_taken):
            edit = editing.rename_writer(self.collection, writer_id, name)
            assert not is_taken
            self.edited(edit, lambda _, writer, *rest: (name if writer == old else writer, *rest))

    @has_pages
    @rule(one=CHOICE, other=CHOICE)
    def merge(self, one, other):
        (_, old, old_id), (_, new, new_id) = self.pick(one), self.pick(other)
        edit = editing.merge_writers(self.collection, [old_id], into=new_id)
        self.edited(edit, lambda _, writer, *rest: (new if writer == old else writer, *rest))

    @has_pages
    @rule(choice=CHOICE, name=NAMES)
    def reassign(self, choice, name):
        chosen, _, _ = self.pick(choice)
        edit = editing.reassign_pages(self.collection, [chosen], name)
        self.edited(edit, lambda one, writer, *rest: (name if one == chosen else writer, *rest))

    @has_pages
    @rule(choice=CHOICE, withdrawn=st.booleans())
    def withdraw(self, choice, withdrawn):
        chosen, _, _ = self.pick(choice)
        edit = editing.withdraw_pages(self.collection, [chosen], withdrawn)
        self.edited(edit, lambda one, w, out, text: (w, withdrawn if one == chosen else out, text))

    @has_pages
    @rule(choice=CHOICE, document=NAMES)
    def describe(self, choice, document):
        chosen, _, _ = self.pick(choice)
        edit = editing.describe_pages(self.collection, [chosen], document=document)
        self.edited(edit, lambda one, w, out, text: (w, out, document if one == chosen else text))

    @precondition(lambda self: self.undos)
    @rule()
    def undo(self):
        edit, self.pages = self.undos.pop()
        editing.undo(self.collection, edit)

    @has_pages
    @rule(choice=CHOICE)
    def erase(self, choice):
        _, name, writer_id = self.pick(choice)
        erase_writer(self.collection, writer_id)
        gone = [one for one, page in self.pages.items() if page[0] == name]
        assert not any(original(one) in every_byte(self.collection.path) for one in gone)
        assert all(map(self.collection.erased_since, self.past))
        self.pages = {one: page for one, page in self.pages.items() if one not in gone}
        self.past, self.undos = {}, []

    @rule()
    def reopen(self):
        self.collection.close()
        self.collection = Collection.open(self.folder.name)

    @invariant()
    def agrees_now_and_at_every_revision(self):
        collection = self.collection
        listed = collection.pages(withdrawn=None)
        assert {p.id: (p.writer, p.withdrawn, p.document) for p in listed} == self.pages
        names = sorted(writer.name for writer in collection.writers())
        assert names == sorted({page[0] for page in self.pages.values()})
        rows = dict(zip(*collection.descriptors(VERSION), strict=True))
        assert all((rows[one] == vector(one)).all() for one in self.pages)
        assert self.past.setdefault(collection.revision, self.pages) == self.pages
        for revision, pages in self.past.items():
            page_ids, writer_ids = collection.membership(revision)
            searched = zip(page_ids, collection.writer_names(writer_ids, revision), strict=True)
            assert list(searched) == sorted((one, p[0]) for one, p in pages.items() if not p[1])
            documents = {one: text for one, (text, _) in collection.page_records(revision).items()}
            assert documents == {one: p[2] for one, p in pages.items() if p[2] and not p[1]}


TestHistory = History.TestCase
TestHistory.settings = settings(max_examples=30, stateful_step_count=25)
