"""The tables that a club keeps: their columns, units and valid ranges."""

from manager_desk.engine.columns import Column, Kind, Table

MOODS = ("great", "good", "worry", "sad", "bad", "terrible")

POSITIONS = (
    *("GK", "CB", "LB", "RB", "LWB", "RWB", "CDM", "CM", "LM", "RM", "CAM", "LW", "RW", "CF", "ST"),
    *("LCB", "RCB", "LDM", "RDM", "LCM", "RCM", "LAM", "RAM", "LF", "RF", "LS", "RS"),
    *("DF", "MF", "FW"),
)
PLAYER_STATUSES = ("contract", "non-contract", "loan", "youth")
DETAILED_MARKS = (
    *("crossing", "finishing", "heading_accuracy", "short_passing", "volleys", "dribbling", "curve"),
    *("fk_accuracy", "long_passing", "ball_control", "acceleration", "sprint_speed", "agility"),
    *("reactions", "balance", "shot_power", "jumping", "stamina", "strength", "long_shots", "aggression"),
    *("interceptions", "positioning", "vision", "penalties", "composure", "marking", "standing_tackle"),
    *("sliding_tackle", "gk_diving", "gk_handling", "gk_kicking", "gk_positioning", "gk_reflexes"),
)
SUMMARY_MARKS = ("pace", "shooting", "passing", "dribbling_face", "defending", "physical")
MARKS = DETAILED_MARKS + SUMMARY_MARKS

_MARK_LABELS = {
    "heading_accuracy": "Heading",
    "fk_accuracy": "Free kicks",
    "positioning": "Attacking positioning",
    "dribbling_face": "On the ball",
    **{mark: f"Keeper {mark[3:]}" for mark in MARKS if mark.startswith("gk_")},
}
LARGEST_CROWD = 250_000  # the record for a football match is about 200,000


def _count(name: str, help: str, high: float, label: str = "") -> Column:
    return Column(name, Kind.INTEGER, label, help, low=0, high=high)


def _choice(name: str, help: str, *choices: str, label: str = "") -> Column:
    return Column(name, Kind.CHOICE, label, help, choices=choices)


def _odds(name: str, label: str) -> Column:
    return Column(name, Kind.NUMBER, label, "Decimal odds, such as 2.50", low=1, high=10_000, decimals=2)


def _mark(name: str, help: str = "A mark from 0 to 100") -> Column:
    return Column(name, Kind.NUMBER, _MARK_LABELS.get(name, ""), help, low=0, high=100)


MATCHES = Table(
    "matches",
    (
        Column("date", Kind.DATE, help="The day of the match", required=True),
        Column("home", Kind.CLUB, help="The home side", required=True),
        Column("away", Kind.CLUB, help="The visitors", required=True),
        _count("home_goals", "Blank until the match is played; without shoot-out kicks", 199),
        _count("away_goals", "Blank until the match is played; without shoot-out kicks", 199),
        Column("kickoff", Kind.TIME, "Kick-off", "Local time, such as 15:00"),
        Column("season", help="Such as 2025-26; guessed from the fixtures if blank"),
        Column("competition", help="The name of the league or cup"),
        _choice("kind", "Guessed if blank", "league", "cup", "friendly", "play-off"),
        Column("round", help="The match day or cup round"),
        Column("tier", Kind.INTEGER, help="The level of the division; 1 is the top", low=1, high=30),
        _choice("status", "Blank for an ordinary match", "postponed", "abandoned", "awarded"),
        Column("advanced", Kind.CLUB, "Went through", "Who went through a cup tie, or was awarded the match"),
        _choice(
            "decided", "Blank if ninety minutes settled it", "extra time", "penalties", label="Decided by"
        ),
        _count("home_kicks", "The kicks that they scored in a penalty shoot-out", 99, "Home shoot-out"),
        _count("away_kicks", "The kicks that they scored in a penalty shoot-out", 99, "Away shoot-out"),
        _count("attendance", "Blank if unknown; 0 behind closed doors", LARGEST_CROWD, "Crowd"),
        _count("paying", "How many paid at the gate", LARGEST_CROWD),
        _choice(
            "special", "Why this crowd is no guide to others", "free entry", "restricted", "closed doors"
        ),
        Column("venue", Kind.VENUE, "Ground", "Where it is played"),
        _count("capacity", "How many the ground held that day", LARGEST_CROWD),
        _odds("odds_home", "Home odds"),
        _odds("odds_draw", "Draw odds"),
        _odds("odds_away", "Away odds"),
        _count("bets_home", "How many fans tipped the home side", 1e9, "Home bets"),
        _count("bets_away", "How many fans tipped the visitors", 1e9, "Away bets"),
        Column("revenue", Kind.MONEY, "Takings", "What the match brought in", low=0),
        Column("expenses", Kind.MONEY, "Costs", "What the match cost to stage", low=0),
    ),
    "match",
)

GROUNDS = Table(
    "grounds",
    (
        Column("club", Kind.CLUB, help="Whose ground it is", required=True),
        Column("venue", Kind.VENUE, "Ground", "The name of the ground"),
        _count("capacity", "How many it holds", LARGEST_CROWD),
        Column("since", Kind.DATE, help="When the club moved in or the capacity changed; blank for always"),
        Column("latitude", Kind.NUMBER, help="Degrees north", low=-90, high=90),
        Column("longitude", Kind.NUMBER, help="Degrees east", low=-180, high=180),
        Column("distance", Kind.NUMBER, "Distance (km)", "From your own ground", low=0, high=20_100),
    ),
    "ground",
)

PLAYERS = Table(
    "players",
    (
        Column("name", help="Two players may share a name", required=True),
        Column("source_id", label="ID", help="The player's number in the list that was imported"),
        Column("positions", Kind.CHOICES, help="The best position first, such as ST,LW", choices=POSITIONS),
        Column("born", Kind.DATE, help="The date of birth"),
        Column("age", Kind.INTEGER, help="In years, if the date of birth is unknown", low=4, high=99),
        Column("age_on", Kind.DATE, help="The day on which that age was true"),
        Column("club", Kind.CLUB, help="The player's club"),
        _choice("pool", "Squad if blank", "squad", "scouted"),
        Column("joined", Kind.DATE, help="When the player joined"),
        Column("left", Kind.DATE, help="When the player left; blank until then"),
        Column("wage", Kind.MONEY, "Weekly wage", "What the player is paid a week", low=0),
        Column("shirt", Kind.INTEGER, help="The number on the player's shirt", low=0, high=999),
        _choice("foot", "The stronger foot", "right", "left", "both"),
        _choice("status", "The terms on which the player is here", *PLAYER_STATUSES),
        _count("weeks_paid", "How many weeks of the year the wage is paid", 53),
        Column("appearance_money", Kind.MONEY, help="Paid for each match played", low=0),
        Column("goal_money", Kind.MONEY, help="Paid for each goal", low=0),
        Column(
            "value",
            Kind.MONEY,
            help="What the player is worth; for a scouted one, the asking fee",
            low=0,
            decimals=0,
        ),
        Column("contract_ends", Kind.DATE, help="The last day of the contract or loan"),
        Column("notes", help="Anything worth remembering"),
        Column("marked_on", Kind.DATE, help="When these marks were given"),
        _mark("overall", "One mark for the whole player, from 0 to 100"),
        *map(_mark, MARKS),
    ),
    "player",
)

APPEARANCES = Table(
    "appearances",
    (
        Column("date", Kind.DATE, help="The day of the match", required=True),
        Column("player", help="The player's name", required=True),
        Column("club", Kind.CLUB, help="The player's side; yours if blank"),
        Column("opponent", Kind.CLUB, help="The other side"),
        _choice("position", "Where the player played", *POSITIONS),
        _count("started", "1 for a starter and 0 for a substitute; blank if unknown", 1),
        _count("minutes", "How long the player was on the pitch", 150),
        _count("goals", "Without shoot-out kicks", 199),
        _count("assists", "How many goals the player set up", 199),
        _count("yellow", "How many times the player was booked", 2, "Yellow cards"),
        _count("red", "1 if the player was sent off", 1, "Red cards"),
        Column("rating", Kind.NUMBER, help="A mark out of ten", low=0, high=10),
    ),
    "appearance",
)

SCORERS = Table(
    "scorers",
    (
        APPEARANCES["date"],
        Column("player", help="The scorer's name; blank for the opponents' own goals"),
        APPEARANCES["club"],
        Column("goals", Kind.INTEGER, help="Without shoot-out kicks", required=True, low=1, high=199),
    ),
    "scorer",
)

SEASON_TOTALS = Table(
    "season_totals",
    (
        Column("season", help="Such as 2025-26", required=True),
        *APPEARANCES.only("player", "club").columns,
        Column("competition", help="Blank for all competitions together"),
        _count("played", "Matches, as a starter or a substitute", 999),
        _count("starts", "Matches started", 999),
        _count("minutes", "How long the player was on the pitch", 99_999),
        _count("goals", "Without shoot-out kicks", 999),
        _count("assists", "How many goals the player set up", 999),
        _count("yellow", "How many times the player was booked", 999, "Yellow cards"),
        _count("red", "How many times the player was sent off", 999, "Red cards"),
    ),
    "season's totals",
)

TRAINING = Table(
    "training",
    (
        Column("date", Kind.DATE, help="The day of the session", required=True),
        *APPEARANCES.only("player", "club").columns,
        Column("attended", Kind.FLAG, help="Yes if the player was there"),
        Column("reason", help="Why not, such as Work or Injured"),
    ),
    "line of the register",
)

LEDGER = Table(
    "ledger",
    (
        Column("period", Kind.DATE, help="The first day of the month, quarter or year", required=True),
        Column("indicator", label="Line", help="Such as Gate receipts, Wages or Members", required=True),
        Column("value", Kind.MONEY, "Amount", "Blank where there is only a budget"),
        Column("months", Kind.INTEGER, help="1, 3 or 12; worked out if blank", low=1, high=12),
        _choice("side", "Other is for counts and balances", "income", "cost", "other"),
        Column("group", help="The headings above the line, such as Ticketing > Season tickets"),
        Column("unit", help="What a line counts, such as members; blank for money"),
        Column("is_total", Kind.FLAG, "Is a total", "Yes if the line adds up other lines"),
        Column("budget", Kind.MONEY, help="What was planned for the period"),
    ),
    "amount",
)
GROUP_SEPARATOR = " > "

TRANSACTIONS = Table(
    "transactions",
    (
        Column("date", Kind.DATE, help="The day on which the money moved", required=True),
        Column("value", Kind.MONEY, "Amount", "Money in is positive, and money out negative", required=True),
        Column("account", Kind.ACCOUNT, help="The name or number of the bank account"),
        Column("description", help="As on the statement"),
        Column("balance", Kind.MONEY, help="What the account held afterwards"),
        Column("line", help="The line of the books that it counts towards"),
        *LEDGER.only("side", "group").columns,
    ),
    "transaction",
)

BALANCES = Table(
    "balances",
    (
        Column("date", Kind.DATE, "At the end of", "The day of the balance", required=True),
        Column("balance", Kind.MONEY, "Bank balance", "Negative if overdrawn", required=True),
        Column("account", Kind.ACCOUNT, help="Blank for all accounts together"),
    ),
    "balance",
)

VOTES = Table(
    "votes",
    (
        Column("date", Kind.DATE, help="The day of the vote", required=True),
        Column("mood", Kind.CHOICE, help="How the fans said they felt", required=True, choices=MOODS),
        Column("votes", Kind.NUMBER, help="How many said so", required=True, low=0, high=1e9),
        Column("club", Kind.CLUB, help="Whose fans voted; yours if blank"),
    ),
    "vote",
)

TABLES = {table.name: table for table in (MATCHES, GROUNDS, PLAYERS, LEDGER, VOTES)}
