"""The paper's network and ANFIS, fitted to the club's crowds whichever method is in use."""

from manager_desk.engine.attendance.alternatives import FEWEST_CROWDS
from manager_desk.engine.attendance.features import MatchFeatures
from manager_desk.engine.attendance.paper import PaperAnfis, PaperNetwork, fit_anfis, fit_network
from manager_desk.errors import NeedsData
from manager_desk.queries.attendance.forecasts import forecaster
from manager_desk.records.attendance import PaperModels
from manager_desk.records.club import Club, remembered


def training_crowds(club: Club) -> MatchFeatures:
    past = forecaster(club).model.past
    if len(past) < FEWEST_CROWDS:
        raise NeedsData(f"The paper's models need at least {FEWEST_CROWDS} home crowds.", "matches")
    return past


@remembered
def paper_network(club: Club) -> PaperNetwork:
    return fit_network(training_crowds(club), club.document(PaperModels).settings)


@remembered
def paper_anfis(club: Club) -> PaperAnfis:
    return fit_anfis(training_crowds(club), club.document(PaperModels).settings)
