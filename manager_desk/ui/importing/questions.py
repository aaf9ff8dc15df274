"""The import's questions, each with a list of its answers."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLabel, QWidget

from manager_desk.engine.columns import Column
from manager_desk.sheets.sheet import Question
from manager_desk.ui.parts.basics import column, holder, label, set_tone
from manager_desk.ui.parts.fields import Entry, Picker
from manager_desk.ui.session import Session


class Questions(QWidget):
    """A question keeps its field from one preview to the next, so the keyboard stays where it was."""

    answered = Signal(str, str)

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._shown: dict[str, tuple[QWidget, QLabel, Picker | Entry]] = {}
        self._column = column()
        self.setLayout(self._column)

    @property
    def fields(self) -> list[Picker | Entry]:
        """Those in view, from the top."""
        shown = sorted(self._shown.values(), key=lambda each: self._column.indexOf(each[0]))
        return [field for whole, _, field in shown if not whole.isHidden()]

    def show_questions(self, questions: Sequence[Question]) -> None:
        for key in self._shown.keys() - {question.key for question in questions}:
            self._shown[key][0].hide()
        for question in questions:
            whole, text, field = self._shown.get(question.key) or self._add(question)
            text.setText(question.text)
            field.setAccessibleName(question.text)
            if isinstance(field, Picker):
                field.set_choices(
                    {**({None: "Choose…"} if question.answer is None else {}), **question.choices}
                )
            field.set_value(question.answer)
            set_tone(text, "warning" if question.answer is None else "plain")
            whole.show()
        self.setVisible(bool(questions))

    def _add(self, question: Question) -> tuple[QWidget, QLabel, Picker | Entry]:
        field = Picker(question.text) if question.choices else Entry(self._session, Column("name"))
        field.edited.connect(partial(self._report, question.key))
        text = label()
        self._shown[question.key] = holder(column(text, field, gap=4)), text, field
        # What has to be answered goes first.
        self._column.insertWidget(0 if question.answer is None else -1, self._shown[question.key][0])
        return self._shown[question.key]

    def _report(self, key: str) -> None:
        if (answer := self._shown[key][2].value()) is not None:
            self.answered.emit(key, answer)
