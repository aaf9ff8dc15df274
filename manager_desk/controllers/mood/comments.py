"""What the fans write about, in their own words."""

from dataclasses import dataclass

import pandas as pd

from manager_desk.charts.mood.scale import first_line
from manager_desk.controllers.answers import Headline, Notice
from manager_desk.controllers.mood.answers import CHANGE, change_text
from manager_desk.controllers.sections import TitledTable
from manager_desk.engine.columns import Column, Kind, Table
from manager_desk.formats import Formats, counted, listed
from manager_desk.queries.mood.comments import Comments, comments_before, comments_in, rising_topics
from manager_desk.queries.mood.surveys import Survey
from manager_desk.records.club import Club
from manager_desk.records.surveys import TopicWords

EVERY_TOPIC = "Everything"
MOST_NAMED = 3
MOST_QUOTED = 2
LONGEST_QUOTATION = 160
WRITERS = {1: "Happy", 0: "In between", -1: "Unhappy"}
TOPICS = Table(
    "topics",
    (
        Column("topic"),
        Column("writers", Kind.INTEGER, "Fans", "How many wrote about it"),
        Column("unhappy", Kind.SHARE, help="Of the unhappy fans who wrote anything, those who mention it"),
        Column("happy", Kind.SHARE, help="Likewise, of the happy fans"),
        CHANGE,
    ),
)
QUOTED_TOPICS = Table("topics", (*TOPICS.columns, Column("quotation", label="For example")))
COMMENTS = Table(
    "comments",
    (
        Column("date", Kind.DATE),
        Column("writer", help="From the writer's own answer, never from the words"),
        Column("text", label="Comment"),
    ),
    "comment",
)


@dataclass(frozen=True)
class SurveyComments:
    headline: Headline
    topics: TitledTable  # by topic, with EVERY_TOPIC first
    topic: str
    comments: TitledTable  # also with each one's `question`
    own_words: dict[str, str]


def survey_comments(club: Club, survey: Survey, topic: str | None = None, search: str = "") -> SurveyComments:
    comments = comments_in(club, survey.id)
    before = comments_before(club, survey)
    wanted = comments.holding(search)
    if topic in comments.topics and comments.topics[topic].writers.some:
        wanted &= comments.mentioned[topic].to_numpy()
    else:
        topic = EVERY_TOPIC
    rows = comments.rows[wanted].reset_index(drop=True)
    everything = pd.DataFrame({"topic": EVERY_TOPIC, "writers": comments.rows.index.nunique()}, [EVERY_TOPIC])
    table = TOPICS if before else TOPICS.only(*TOPICS.names[:-1])
    topics = table.conform(pd.concat([everything, _topic_rows(comments, before, club.formats)]))
    return SurveyComments(
        Headline(_sentence(comments, before), notices=tuple(_findings(comments, before, club.formats))),
        TitledTable("Topics", table, topics),
        str(topic),
        TitledTable(counted(len(rows), "comment"), COMMENTS, rows.assign(writer=rows.side.map(WRITERS))),
        club.document(TopicWords).words,
    )


def topics_sheet(club: Club, survey: Survey, most: int) -> TitledTable:
    """The most mentioned, each with a quotation."""
    rows = _topic_rows(comments_in(club, survey.id), comments_before(club, survey), club.formats)
    return TitledTable("What the fans wrote about", QUOTED_TOPICS, rows.head(most))


def _topic_rows(comments: Comments, before: Comments | None, formats: Formats) -> pd.DataFrame:
    rows = {
        topic: (
            topic,
            count.writers.some,
            count.unhappy.value,
            count.happy.value,
            before and change_text(count.writers, before.topics[topic].writers, formats),
            _quoted(comments, topic),
        )
        for topic, count in comments.topics.items()
        if count.writers.some
    }
    return pd.DataFrame(list(rows.values()), list(rows), QUOTED_TOPICS.names)


def _sentence(comments: Comments, before: Comments | None) -> str:
    if comments.rows.empty:
        return "Nobody wrote a comment in this survey."
    mentioned = [topic for topic, count in comments.topics.items() if count.writers.some]
    grievances = _grievances(comments)
    if grievances:
        sentence = f"The unhappy write more than the happy about {_named(grievances)}."
    elif mentioned:
        sentence = f"The fans write most about {_named(mentioned)}."
    else:
        sentence = "None of the comments is on a known topic."
    rising = rising_topics(comments, before)
    return f"{sentence} Rising since the last survey: {_named(rising)}." if rising else sentence


def _findings(comments: Comments, before: Comments | None, formats: Formats) -> list[Notice]:
    """The chief grievance, then what is rising, then the other grievances, each with a quotation."""
    grievances = _grievances(comments)
    rising = rising_topics(comments, before)
    notices = []
    for topic in list(dict.fromkeys([*grievances[:1], *rising, *grievances]))[:MOST_QUOTED]:
        now, happy, unhappy = (formats.percent(share.value) for share in comments.topics[topic])
        if before and topic in rising and topic not in grievances[:1]:
            finding = f"up from {formats.percent(before.topics[topic].writers.value)} of writers to {now}"
        else:
            finding = f"{unhappy} of unhappy writers, against {happy} of happy ones"
        notices.append(Notice(f"{topic}: {finding}. {_quoted(comments, topic)}"))
    return notices


def _grievances(comments: Comments) -> list[str]:
    """The widest gap first."""
    gaps = {t: n.unhappy.value - n.happy.value for t, n in comments.topics.items() if n.is_grievance}
    return sorted(gaps, key=gaps.__getitem__, reverse=True)


def _named(topics: list[str]) -> str:
    return listed([topic[:1].lower() + topic[1:] for topic in topics[:MOST_NAMED]])


def _quoted(comments: Comments, topic: str) -> str:
    return f"“{first_line(comments.quotations[topic], LONGEST_QUOTATION)}”"
