"""The sample club's two surveys, a summer apart. In between, the gate price went up."""

import numpy as np
import pandas as pd

from manager_desk.records.surveys import QUESTIONS, REPLIES, SURVEYS, encode_answers
from manager_desk.storage.change import Change

ASKED = {
    "How do you feel about the club right now?": "mood",
    "How would you rate the match-day experience? (1 to 5)": "rating",
    "How likely are you to recommend us to a friend? (0 to 10)": "recommend",
    "Will you renew your season ticket?": "renew",
    "Where do you usually watch from?": "choice",
    "Is there anything else that you would like to tell us?": "comment",
}
HELD = (  # its name, its first day, the replies, the fans' spirits, and how much more they mind the prices
    ("End of season survey", "2026-05-04", 214, 0.35, 1),
    ("Autumn survey", "2026-11-02", 187, -0.05, 5),
)
FEELINGS = ("Very unhappy", "Unhappy", "Neither happy nor unhappy", "Happy", "Very happy")
STEPS = (-1.3, -0.5, 0.2, 1.2)  # where one fan's answer changes, on a five-point scale
PLACES = {"The main stand": 0.4, "The covered terrace": 0.35, "Behind the goal": 0.18, "The clubhouse": 0.07}
PRICES = (
    "Another two quid on the gate is a lot at this level.",
    "It is getting too expensive to bring everyone along.",
    "Could there be a cheaper price for midweek games?",
    "I pick my games now, because I can't afford them all.",
    "No concession until 67 seems mean.",
)
GRUMBLES = (
    "The manager waits far too long to make his subs.",
    "Same tactics every week, and every other side has worked them out.",
    "We have needed a striker since the last one was sold.",
    "I missed the start of the second half in the queue for a pint.",
    "The toilets behind the goal are a disgrace when it rains.",
    "Nobody can make out a word from the tannoy.",
    "The car park is full an hour before kick-off.",
    "We hear nothing from the board about where the money goes.",
    "The pies had run out by half past three again.",
    "Postponements reach the website hours after everyone knows.",
)
PRAISE = (
    "The kids were mascots last month and still talk about it.",
    "The volunteers on the gate know everyone by name.",
    "Good to see local lads getting a game.",
    "The guest ale in the clubhouse is a lovely touch.",
    "The drum has really lifted the atmosphere.",
    "Can't wait for the new stand.",
    "The players always come over at the end, win or lose.",
    "Best chips in the league.",
    "Keep doing what you are doing.",
)


def invent(change: Change, random: np.random.Generator) -> None:
    for name, first_day, count, spirits, minding_prices in HELD:
        (survey_id,) = change.add(SURVEYS, [{"name": name}])
        change.add(QUESTIONS, [{"survey_id": survey_id, "text": t, "kind": k} for t, k in ASKED.items()])
        days = np.sort(random.exponential(2, count).astype(int).clip(max=9))
        replies = [_reply(random.normal(spirits), minding_prices, random) for _ in days]
        dates = pd.Timestamp(first_day) + pd.to_timedelta(days, "D")
        change.add(
            REPLIES, pd.DataFrame({"survey_id": survey_id, "date": dates, "answers": encode_answers(replies)})
        )


def _reply(feeling: float, minding_prices: float, random: np.random.Generator) -> tuple[str | None, ...]:
    loyalty = 0.6 * feeling + random.normal(0.75, 0.7)
    return (
        FEELINGS[np.digitize(feeling, STEPS)],
        str(1 + np.digitize(0.5 * feeling + random.normal(0.35, 0.75), STEPS)),
        str(int(np.clip(round(7 + 1.7 * loyalty), 0, 10))),
        ("No", "Not sure", "Yes")[np.digitize(loyalty, (-0.45, 0.2))],
        str(random.choice(list(PLACES), p=list(PLACES.values()))),
        _comment(feeling, minding_prices, random) if random.random() < 0.65 else None,
    )


def _comment(feeling: float, minding_prices: float, random: np.random.Generator) -> str:
    weights = np.r_[
        np.full(len(PRICES), 0.4 * minding_prices * np.exp(-feeling)),
        np.full(len(GRUMBLES), np.exp(-0.7 * feeling)),
        np.full(len(PRAISE), np.exp(1.2 * feeling)),
    ]
    remarks = (*PRICES, *GRUMBLES, *PRAISE)
    return " ".join(random.choice(remarks, random.integers(1, 3), replace=False, p=weights / weights.sum()))
