"""One invented survey, as each of three tools would export it."""

import csv

import numpy as np
import pandas as pd

MOOD = "How do you feel about the club right now?"
CATERING = "How would you rate the catering? (1-5)"
RECOMMEND = "How likely are you to recommend us to a friend?"
RENEW = "Will you renew your season ticket?"
FOLLOW = "How do you follow us?"
COMMENT = "Any other comments?"
FEELINGS = ["Very happy", "Happy", "Neutral", "Unhappy", "Very unhappy"]
CHANNELS = ["Website", "Radio", "Local paper"]
REMARKS = [
    "Tickets are too expensive",
    "Great pies, awful queue",
    "The manager has to go",
    "Love the new roof",
]


def replies(count=40, start="2025-09-13", days=4, seed=0):
    random = np.random.default_rng(seed)
    seconds = np.sort(random.integers(8 * 3600, days * 86_400, count))
    remarks = [f"{remark}, as I said {n} times" for n, remark in enumerate(random.choice(REMARKS, count))]
    return pd.DataFrame(
        {
            "when": pd.Timestamp(start) + pd.to_timedelta(seconds, "s"),
            "name": [f"Zebedee Quill{chr(97 + n % 26)}{chr(97 + n // 26 % 26)}" for n in range(count)],
            "email": [f"zebedee{n}@example.org" for n in range(count)],
            CATERING: random.integers(1, 6, count).astype(str),
            MOOD: random.choice(FEELINGS, count),
            RECOMMEND: random.integers(0, 11, count).astype(str),
            RENEW: random.choice(["Yes", "Not sure", "No"], count),
            FOLLOW: [[c for c in CHANNELS if random.random() < 0.5] or CHANNELS[:1] for _ in range(count)],
            COMMENT: np.where(random.random(count) < 0.8, remarks, ""),
        }
    )


def google_forms(rows):
    questions = rows.columns[3:]
    answers = rows[questions].assign(**{FOLLOW: rows[FOLLOW].map(", ".join)})
    stamps = rows.when.dt.strftime("%Y/%m/%d %I:%M:%S %p GMT+1")
    body = zip(stamps, rows.email, rows.name, *(answers[each] for each in questions), strict=True)
    return [["Timestamp", "Email Address", "What should we call you?", *questions], *map(list, body)]


def microsoft_forms(rows):
    questions = rows.columns[3:]
    answers = rows[questions].assign(**{FOLLOW: rows[FOLLOW].map(lambda ticked: ";".join(ticked) + ";")})
    stamps = ((rows.when - pd.Timedelta(minutes=wait)).dt.strftime("%m/%d/%y %H:%M:%S") for wait in (3, 0))
    body = zip(rows.index + 1, *stamps, rows.email, rows.name, *(answers[q] for q in questions), strict=True)
    return [["ID", "Start time", "Completion time", "Email", "Name", *questions], *map(list, body)]


def survey_monkey(rows):
    """The newest reply comes first, and a second header row has each option or says what kind of answer."""
    about = ["Respondent ID", "Collector ID", "Start Date", "End Date", "IP Address", "Email Address"]
    about += ["First Name", "Last Name", "Custom Data 1"]
    closed = [CATERING, MOOD, RECOMMEND, RENEW]
    lines = [
        [*about, *closed, FOLLOW, "", "", COMMENT],
        [*[""] * len(about), *["Response"] * len(closed), *CHANNELS, "Open-Ended Response"],
    ]
    for number, row in rows[::-1].iterrows():
        stamp = f"{row.when:%m/%d/%Y %I:%M:%S %p}"
        who = [114_000_000 + number, 430_000_001, stamp, stamp, f"192.0.2.{number % 250}", row.email]
        ticked = [each * (each in row[FOLLOW]) for each in CHANNELS]
        lines.append([*who, *row["name"].split(), "", *row[closed], *ticked, row[COMMENT]])
    return lines


LAYOUTS = (google_forms, microsoft_forms, survey_monkey)


def saved(lines, path):
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows(lines)
    return path
