"""Invent the sample club and save it as resources/sample.club."""

from sample_club import build

from manager_desk.records.opening import SAMPLE_CLUB

if __name__ == "__main__":
    SAMPLE_CLUB.unlink(missing_ok=True)
    build(SAMPLE_CLUB)
