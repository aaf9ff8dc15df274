"""The club's own details: its name, ground, country, currency, colours and crest."""

from collections.abc import Mapping
from typing import Any

import pandas as pd
from babel import Locale
from babel.core import get_global
from babel.numbers import get_territory_currencies

from manager_desk.engine.columns import Column, Kind
from manager_desk.records.club import Club
from manager_desk.records.edits import Edit
from manager_desk.records.matches import GROUNDS
from manager_desk.records.profile import Profile
from manager_desk.storage.change import Change
from manager_desk.storage.identities import CLUB_NAMES, label_key

NAME = Column("name", Kind.CLUB, "Club", "As your spreadsheets spell it", required=True)
GROUND = GROUNDS.only("venue", "capacity").columns
_ENGLISH = Locale("en")


def countries() -> dict[str, str]:
    """Names by ISO code, in alphabetical order."""
    named = {code: name for code, name in _ENGLISH.territories.items() if currency_of(code)}
    return dict(sorted(named.items(), key=lambda item: item[1]))


def currencies() -> dict[str, str]:
    codes = sorted({currency_of(country) for country in get_global("territory_currencies")} - {""})
    return {code: f"{code} – {_ENGLISH.currencies.get(code, code)}" for code in codes}


def currency_of(country: str) -> str:
    return next(iter(get_territory_currencies(country)), "") if country not in ("EU", "ZZ") else ""


def details(club: Club) -> dict[str, Any]:
    profile = club.profile
    ground = _present_ground(club.grounds, club.name)
    return {
        **{field: getattr(profile, field) for field in ("country", "currency", "colour", "trim", "crest")},
        **{column.name: ground[column.name].iloc[0] for column in GROUND if len(ground)},
        "name": club.name,
    }


def set_details(values: Mapping[str, Any]) -> Edit:
    """A name that the file already knows says which club is yours; a new one renames it."""
    name = values["name"]

    def save(change: Change) -> None:
        known = change.known_names(CLUB_NAMES)
        mine, named = (known.get(label_key((each,))) for each in (change.document(Profile).name, name))
        change.rename(CLUB_NAMES, named or mine or (name,), (name,))
        change.amend(
            Profile, **{field: values[field] for field in Profile.__struct_fields__ if field in values}
        )
        ground = {column.name: values.get(column.name) for column in GROUND}
        present = _present_ground(change.read(GROUNDS), name)
        if len(present):
            change.update(GROUNDS, {present.index[0]: ground})
        elif any(value is not None for value in ground.values()):
            change.add(GROUNDS, [{"club": name, **ground}])

    return Edit("Change club details", save)


def _present_ground(grounds: pd.DataFrame, club: str) -> pd.DataFrame:
    return grounds[grounds.club == club].sort_values("since", na_position="first").tail(1)
