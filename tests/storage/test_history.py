"""Random edits, undos and reopenings, against a plain model."""

import copy
import sqlite3
import tempfile
from contextlib import closing
from datetime import date, timedelta
from pathlib import Path

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from manager_desk.controllers.details import set_details
from manager_desk.records import opening
from manager_desk.records.club import Club
from manager_desk.records.edits import Edit
from manager_desk.records.ledger import LEDGER
from manager_desk.records.matches import MATCHES
from manager_desk.records.players import PLAYERS
from manager_desk.records.profile import Profile
from manager_desk.storage.identities import CLUB_NAMES

CLUBS = ["Eastby", "Westby", "Norby", "Suby"]
pennies = st.integers(-(10**11), 10**11)


class Model(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder = tempfile.TemporaryDirectory()
        self.path = Path(self.folder.name) / "club.club"
        self.desk = opening.start_club(self.path, set_details({"name": "Us"}))
        self.state = {
            "matches": {},
            "players": {},
            "ledger": {},
            "names": {name: name for name in CLUBS},
            "currency": "GBP",
        }
        self.done, self.undone, self.days = [], [], 0

    def step(self, label, action):
        """Apply the edit. The caller then brings the model into line."""
        self.done.append((label, copy.deepcopy(self.state)))
        self.undone.clear()
        return self.desk.apply(Edit(label, action))

    def new_day(self):
        self.days += 1
        return date(2000, 1, 1) + timedelta(self.days)

    @rule(visitors=st.lists(st.sampled_from(CLUBS), min_size=1, max_size=3), wage=st.integers(0, 999))
    def import_a_workbook(self, visitors, wage):
        matches = [{"date": self.new_day(), "home": "Us", "away": name, "attendance": 1} for name in visitors]
        player = {"name": "Kit", "wage": wage}
        ids, (kit,) = self.step("Import", lambda c: (c.add(MATCHES, matches), c.add(PLAYERS, [player])))
        self.state["matches"] |= {row: (name, 1) for row, name in zip(ids, visitors, strict=True)}
        self.state["players"][kit] = wage

    @rule(line=st.sampled_from(["Bar", "Gate"]), amount=pennies)
    def add_an_amount(self, line, amount):
        entry = {"period": self.new_day(), "indicator": line, "value": amount / 100}
        (row,) = self.step("Add amount", lambda change: change.add(LEDGER, [entry]))
        self.state["ledger"][row] = (line, amount / 100)

    @precondition(lambda self: self.state["matches"])
    @rule(data=st.data())
    def correct_a_crowd(self, data):
        row = data.draw(st.sampled_from(sorted(self.state["matches"])))
        name, crowd = self.state["matches"][row]
        self.step("Edit match", lambda change: change.update(MATCHES, {row: {"attendance": crowd + 1}}))
        self.state["matches"][row] = (name, crowd + 1)

    @rule(table=st.sampled_from([MATCHES, PLAYERS, LEDGER]), data=st.data())
    def delete(self, table, data):
        if self.state[table.name]:
            row = data.draw(st.sampled_from(sorted(self.state[table.name])))
            self.step("Delete", lambda change: change.delete(table, [row]))
            del self.state[table.name][row]

    @rule(keep=st.sampled_from(CLUBS), drop=st.sampled_from(CLUBS))
    def merge(self, keep, drop):
        names = self.state["names"]
        if names[keep] != names[drop]:
            self.step("Merge", lambda change: change.merge(CLUB_NAMES, (keep,), (drop,)))
            self.state["names"] = {k: names[keep] if v == names[drop] else v for k, v in names.items()}

    @rule()
    def change_a_setting(self):
        currency = "EUR" if self.state["currency"] == "GBP" else "GBP"
        self.step("Currency", lambda change: change.amend(Profile, currency=currency))
        self.state["currency"] = currency

    @rule(times=st.integers(1, 3), back=st.booleans())
    def undo_or_redo(self, times, back):
        source, target = (self.done, self.undone) if back else (self.undone, self.done)
        for _ in range(times):
            self.desk.file.undo() if back else self.desk.file.redo()
            if source:
                label, state = source.pop()
                target.append((label, self.state))
                self.state = state

    @rule()
    def reopen(self):
        self.desk.file.close()
        self.desk = opening.open_club(self.path)
        self.done, self.undone = [], []

    @invariant()
    def the_version_in_memory_is_the_file(self):
        with closing(self.desk.file._version.opened()) as ours, closing(sqlite3.connect(self.path)) as saved:
            assert list(ours.iterdump()) == list(saved.iterdump())

    @invariant()
    def the_club_matches_the_model(self):
        club, names = Club(self.desk), self.state["names"]
        assert {m.Index: (m.away, m.attendance) for m in club.table(MATCHES).itertuples()} == {
            row: (names[name], crowd) for row, (name, crowd) in self.state["matches"].items()
        }
        assert club.squad.wage.to_dict() == self.state["players"]
        assert {a.Index: (a.indicator, a.value) for a in club.ledger.itertuples()} == self.state["ledger"]
        assert club.profile.currency == self.state["currency"]
        assert self.desk.file.undo_label == (self.done[-1][0] if self.done else None)
        assert self.desk.file.redo_label == (self.undone[-1][0] if self.undone else None)

    def teardown(self):
        self.desk.file.close()
        self.folder.cleanup()


TestHistory = Model.TestCase
TestHistory.settings = settings(max_examples=15, stateful_step_count=30)
