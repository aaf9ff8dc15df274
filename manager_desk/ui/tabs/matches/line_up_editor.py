"""Who played and what they did, beside the rest of the squad, from which a click brings a player in."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import count

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QGridLayout, QWidget

from manager_desk.charts.squad.names import shortened
from manager_desk.controllers.overview.after_match import ALTERED_NOTE, SOURCE_NOTES, MatchEntry
from manager_desk.engine.squad.availability import LONGEST_BAN
from manager_desk.engine.squad.match_record import MatchRole, Part
from manager_desk.errors import BadValue
from manager_desk.formats import counted
from manager_desk.queries.squad.match_record import LineUpSource
from manager_desk.ui.parts.basics import (
    STRETCH,
    Card,
    button,
    clear,
    column,
    holder,
    label,
    row,
    scrolling,
    set_tone,
    tab_through,
)
from manager_desk.ui.parts.fields import Entry, Tick
from manager_desk.ui.parts.messages import Message
from manager_desk.ui.session import Session
from manager_desk.ui.tabs.matches.part_row import HEADINGS, MINUTE, Counter, PartRow, small_entry

LENGTH = replace(MINUTE, name="length", required=True, low=10)
BAN = replace(MINUTE, name="ban", required=True, high=LONGEST_BAN)
REST_WIDTH = 196
REST_NAME_ROOM = 17  # letters


class LineUpEditor(QWidget):
    """It alters `record` as the user clicks. Text that cannot be read stays in its field."""

    changed = Signal()

    def __init__(self, session: Session, entry: MatchEntry) -> None:
        super().__init__()
        draft = entry.draft
        self._out = entry.out
        self._session = session
        self.record = draft.record
        self.is_touched = False
        self._is_from_a_sheet = draft.source is LineUpSource.SAVED_SHEET
        self._going_off: Part | None = None
        self._rows: dict[Part, PartRow] = {}
        self._dismissals: dict[Part, tuple[QWidget, dict[str, Entry]]] = {}
        self.message = Message()
        self._confirmed = Tick("This is who played")
        self._confirmed.setToolTip("Without this tick, only the scorers are saved")
        self._confirmed.set_value(draft.source is not LineUpSource.EXPECTED)
        self._confirmed.edited.connect(self._decide)
        self._is_decided = False  # whether the user has set that tick
        self._length = small_entry(session, LENGTH, "Minutes in the match", self.record.length)
        self._length.textChanged.connect(self._touch)
        self._own_goals = Counter(session, "Own goal by the opponents", "ball")
        self._own_goals.stepped.connect(self._count_own_goal)
        self._grid = QGridLayout()
        self._red_cards = column(gap=4)
        self._warnings = label()
        set_tone(self._warnings, "warning")
        self._rest = column(gap=0)
        self._source = label(SOURCE_NOTES[draft.source], "muted", wrap=False)
        self._lay_out()
        self._arrange()

    @property
    def has_news(self) -> bool:
        """Whether there is anything to store."""
        return self.is_touched or self._is_from_a_sheet

    @property
    def is_confirmed(self) -> bool:
        return self._confirmed.value()

    def is_sound(self) -> bool:
        """Read every field. If one is refused, mark it and say why."""
        for _, _, entry in self._entries():
            set_tone(entry, "plain")
        try:
            for owner, name, entry in self._entries():
                at_fault: Entry | None = entry
                _read(owner, name, entry)
            at_fault = None
            if self.has_news and self.is_confirmed:
                self.record.check_line_up()
        except BadValue as error:
            named = (
                each for owner, name, each in self._entries() if (owner, name) == (error.row, error.column)
            )
            if at_fault := at_fault or next(named, None):
                set_tone(at_fault, "bad")
                at_fault.setFocus()
            self.message.say(str(error), "bad")
            return False
        self.message.hide()
        return True

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter moves on from a mark or a minute. Left to the dialog, it would save a match half entered."""
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.focusNextChild()
        else:
            super().keyPressEvent(event)

    def _lay_out(self) -> None:
        self._grid.setHorizontalSpacing(6)
        self._grid.setVerticalSpacing(3)
        self._grid.setColumnStretch(1, 1)
        self._grid.setColumnMinimumWidth(HEADINGS.index("Substitution"), 166)
        for number, title in enumerate(HEADINGS):
            self._grid.addWidget(label(title, "muted", wrap=False), 0, number)
        heading = row(
            label("Who played", "heading", wrap=False),
            self._source,
            STRETCH,
            self._confirmed,
        )
        footer = row(
            label("Own goals by them", "muted", wrap=False),
            self._own_goals,
            STRETCH,
            label("Minutes in the match", "muted", wrap=False),
            self._length,
            gap=6,
        )
        players = scrolling(holder(column(self._grid, self._red_cards, self._warnings, STRETCH, gap=8)))
        rest = Card(label("The rest", "heading"), (scrolling(holder(column(self._rest, STRETCH))), 1))
        rest.setFixedWidth(REST_WIDTH)
        self.setLayout(row((Card(heading, (players, 1), self.message, footer), 1), rest))

    def _arrange(self) -> None:
        """Put each player on the right side. A row that stays keeps what is typed in it."""
        playing = self.record.players
        for part in [each for each in self._rows if each not in playing]:
            for cell in self._rows.pop(part).cells:
                self._grid.removeWidget(cell)
                cell.hide()
                cell.deleteLater()
        for line, part in zip(count(1), playing):
            for number, cell in enumerate(self._row_of(part).cells):
                self._grid.removeWidget(cell)
                self._grid.addWidget(cell, line, number)
        clear(self._rest)
        for part in self.record.with_role(MatchRole.BENCH, MatchRole.OUT):
            self._rest.addWidget(self._rest_button(part))
            if why := self._why_out(part):
                note = label(why, "muted")
                note.setContentsMargins(26, 0, 0, 4)  # under the name
                self._rest.addWidget(note)
        tab_through(
            *(self._rows[part].entries["rating"] for part in playing)
        )  # marks are typed down the column
        self._show()

    def _row_of(self, part: Part) -> PartRow:
        if part not in self._rows:
            made = self._rows[part] = PartRow(self, self._session, part)
            made.changed.connect(self._touch)
            made.going_off.connect(partial(self._ask_who_came_on, part))
            made.taken_out.connect(partial(self._take_out, part))
            for entry in made.entries.values():
                entry.textChanged.connect(self._touch)
        return self._rows[part]

    def _rest_button(self, part: Part) -> QWidget:
        name = shortened([part.name], REST_NAME_ROOM)[part.name]
        name = name if part.shirt is None else f"{part.shirt}  {name}"
        made = button(name, partial(self._bring_in, part), "link")
        made.setAccessibleName(f"Bring in {part.name}")
        made.setStyleSheet(
            "text-align: left; padding: 4px 6px" + ("; font-weight: bold" * (part.role is MatchRole.BENCH))
        )
        return made

    def _show(self) -> None:
        for part, each in self._rows.items():
            each.show_part(self.record, is_going_off=part is self._going_off)
        self._own_goals.show_count(self.record.own_goals)
        sent_off = [part for part in self.record.players if part.red]
        for part in [each for each in self._dismissals if each not in sent_off]:
            line, _ = self._dismissals.pop(part)
            line.hide()
            line.deleteLater()
        for part in sent_off:
            if part not in self._dismissals:
                self._add_dismissal(part)
        self._warnings.setText("\n".join(self._warning_lines()))

    def _why_out(self, part: Part) -> str | None:
        return None if part.player_id is None else self._out.get(part.player_id)

    def _warning_lines(self) -> Iterator[str]:
        for part in self.record.players:
            if why := self._why_out(part):
                yield f"{part.name} was down as out of this match. {why}."
            if matches := part.matches_for_booking:
                yield f"{part.name}'s bookings now bring a ban of {counted(matches, 'match')}."

    def _add_dismissal(self, part: Part) -> None:
        session = self._session
        entries = {
            "sent_off_in": small_entry(
                session, MINUTE, f"Minute when {part.name} was sent off", part.sent_off_in
            )
        }
        items: list[QWidget] = [
            label(f"{part.name} was sent off in minute", wrap=False),
            entries["sent_off_in"],
        ]
        if part.ban is not None:
            entries["ban"] = small_entry(session, BAN, f"The ban for {part.name}", part.ban)
            items += [label("Matches to miss", wrap=False), entries["ban"]]
        for entry in entries.values():
            entry.textChanged.connect(self._touch)
        line = holder(row(*items, STRETCH, gap=8))
        self._red_cards.addWidget(line)
        self._dismissals[part] = line, entries
        if self.is_touched:
            entries["sent_off_in"].setFocus()

    def _entries(self) -> Iterator[tuple[object, str, Entry]]:
        """Each field, after the object and the attribute that it sets."""
        yield self.record, LENGTH.name, self._length
        for part, each in self._rows.items():
            dismissal = self._dismissals[part][1] if part in self._dismissals else {}
            yield from ((part, name, entry) for name, entry in (each.entries | dismissal).items())

    def _touch(self) -> None:
        """Whoever alters the expected eleven has taken it up, unless they say otherwise."""
        self.is_touched = True
        self._source.setText(ALTERED_NOTE)
        if not self._is_decided:
            self._confirmed.set_value(True)
        for owner, name, entry in self._entries():
            with suppress(BadValue):  # half typed; saving refuses it
                _read(owner, name, entry)
        self._show()
        self.changed.emit()

    def _decide(self) -> None:
        self._is_decided = True
        self._touch()

    def _count_own_goal(self, step: int) -> None:
        self.record.own_goals = max(self.record.own_goals + step, 0)
        self._touch()

    def _ask_who_came_on(self, part: Part) -> None:
        self._going_off = None if part is self._going_off else part
        self.message.say(
            f"Who came on for {part.name}? Click a name on the right." if self._going_off else ""
        )
        self._show()

    def _bring_in(self, part: Part) -> None:
        if self._going_off:
            self._bring_on(part)
            return
        try:
            self.record.start(part)
        except BadValue as error:
            remedy = "Take a starter out with ×, or click the arrows of the player who went off."
            self.message.say(
                f"{error} {remedy}", "bad", {"Came on as a substitute": partial(self._bring_on, part)}
            )
        else:
            self._rearrange()

    def _bring_on(self, part: Part) -> None:
        self.record.bring_on(part, self._going_off)
        self._rearrange()
        minute = self._rows[part].entries["came_on"]
        minute.setFocus()
        minute.selectAll()

    def _take_out(self, part: Part) -> None:
        self.record.take_out(part)
        self._rearrange()

    def _rearrange(self) -> None:
        self._going_off = None
        self.message.hide()
        self._arrange()
        for part, each in self._rows.items():
            if part.given_minutes is None and each.entries["given_minutes"].text().isdigit():
                with QSignalBlocker(each.entries["given_minutes"]):  # a substitution has superseded them
                    each.entries["given_minutes"].clear()
        self._touch()


def _read(owner: object, name: str, entry: Entry) -> None:
    value = entry.value()
    setattr(owner, name, value if value is None or name == "rating" else int(value))
