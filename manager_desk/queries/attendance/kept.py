"""Forecasts as they were made, so that the track record owes nothing to hindsight."""

import pandas as pd

from manager_desk.errors import NeedsData
from manager_desk.queries.attendance.forecasts import coming, forecaster
from manager_desk.records.attendance import _FIGURES, KEPT_FORECASTS, CrowdSettings, own_figures
from manager_desk.records.club import Club, remembered
from manager_desk.records.edits import Edit
from manager_desk.storage.change import Change


@remembered
def kept_forecasts(club: Club) -> pd.DataFrame:
    """By match id, the last forecast made by the day of the match, with the manager's `own` figure."""
    kept = club.stored(KEPT_FORECASTS).astype({"match_id": "int64"}).sort_values("made_on")
    in_time = kept.made_on <= club.matches.date.clip(upper=club.today).reindex(kept.match_id).to_numpy()
    latest = kept[in_time].drop_duplicates("match_id", keep="last").set_index("match_id")
    return latest.join(own_figures(club))


def kept_forecast(club: Club, match_id: int) -> pd.Series | None:
    """That match's made_on, method, forecast, low, high, own and reason, if a forecast was kept."""
    kept = kept_forecasts(club)
    return kept.loc[match_id] if match_id in kept.index else None


def keep_forecasts(club: Club) -> Edit | None:
    """Keeps those of today's forecasts that have changed. None if none has, or if today is only pretended."""
    try:
        ahead, today = coming(club), club.today
    except NeedsData:
        return None
    now = ahead.modelled.frame(ahead.fixtures.index)[ahead.fixtures.attendance.isna()]
    changed = now[now.ne(kept_forecasts(club)[_FIGURES].reindex(now.index)).any(axis="columns")]
    if changed.empty or club.desk.as_of:
        return None
    method = club.document(CrowdSettings).method if forecaster(club).alternative else "default"

    def keep(change: Change) -> None:
        kept = change.read(KEPT_FORECASTS)
        change.delete(KEPT_FORECASTS, kept.index[(kept.made_on == today) & kept.match_id.isin(changed.index)])
        change.add(KEPT_FORECASTS, changed.assign(match_id=changed.index, made_on=today, method=method))

    return Edit("Keep forecasts", keep, undoable=False)
