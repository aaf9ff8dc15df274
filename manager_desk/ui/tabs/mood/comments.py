"""A survey's comments, to read by topic and to search."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QLineEdit, QWidget

from manager_desk.controllers.mood.answers import CHANGE_NOTE
from manager_desk.controllers.mood.comments import COMMENTS, EVERY_TOPIC, TOPICS, SurveyComments
from manager_desk.engine.columns import Column
from manager_desk.records.surveys import set_topic_words
from manager_desk.ui.parts.basics import label, row, scrolling
from manager_desk.ui.parts.form import FormDialog
from manager_desk.ui.parts.table_view import TableView
from manager_desk.ui.session import Session

TOPIC_WORDS = (
    Column("topic", help="One of those listed, or a new one", required=True),
    Column("words", label="Your words", help="Between commas. A * stands for any ending, as in volunteer*"),
)
READER_HEIGHT = 58


class CommentsView(QWidget):
    """The search runs with the page's question, off the main thread."""

    topic_chosen = Signal(str)

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._shown: SurveyComments | None = None
        self.topics = TableView(session, "Topics", TOPICS, filtered=False)
        self.topics.add_action("Add words…", self._add_words, as_button=True)
        self.topics.grid.row_changed.connect(self._choose_topic)
        self._note = label(CHANGE_NOTE, "muted")
        self.topics.body.addWidget(self._note)
        self.search = QLineEdit(placeholderText="Search", clearButtonEnabled=True)
        self.search.setAccessibleName("Search the comments")
        self.search.setFixedWidth(200)
        self.comments = TableView(session, "Comments", COMMENTS, filtered=False)
        self.comments.tools.add(self.search)
        self.comments.grid.row_changed.connect(self._read)
        self.reader = label(role="muted")
        self.reader.setAlignment(Qt.AlignmentFlag.AlignTop)
        pane = scrolling(self.reader)
        pane.setFixedHeight(READER_HEIGHT)
        self.comments.body.addWidget(pane)
        self.setLayout(row((self.topics, 2), (self.comments, 3)))

    def present(self, comments: SurveyComments) -> None:
        self._shown = None  # showing rows moves the selection, which is no choice of the user's
        self.topics.show_rows(comments.topics.rows, comments.topics.table)
        self._note.setVisible("change" in comments.topics.table.names)
        self.topics.select(comments.topic)
        self.comments.title.setText(comments.comments.title)
        self.comments.show_rows(comments.comments.rows)
        self._shown = comments
        self._read()

    def _choose_topic(self) -> None:
        topic = self.topics.grid.current_id
        if self._shown and topic:
            self.topic_chosen.emit(topic)

    def _read(self) -> None:
        chosen = self.comments.grid.current_id
        if self._shown is None or chosen is None:
            self.reader.setText("Choose a comment to read it in full.")
        else:
            comment = self._shown.comments.rows.loc[chosen]
            self.reader.setText(f"{comment.question} “{comment.text}”")

    def _add_words(self) -> None:
        if self._shown is None:
            return
        own = self._shown.own_words
        topic = None if self._shown.topic == EVERY_TOPIC else self._shown.topic
        FormDialog(
            self,
            self._session,
            "Words for a topic",
            TOPIC_WORDS,
            lambda typed: set_topic_words(typed["topic"], typed["words"]),
            values={"topic": topic, "words": own.get(topic or "")},
            introduction="Comments that hold one of your words, such as the manager's name, join the topic.",
        ).open()
