"""The options of the `import` command. The command line reads them before anything slow is loaded."""

CODE_PAGES = ("cp1252", "cp1250", "cp1254", "cp1257", "cp1253", "cp1251", "mac-roman")

# The import dialog's questions: the answers that each takes, and its help.
ANSWERS: dict[str, tuple[tuple[str, ...] | str, str]] = {
    "header": ("ROW", "the number of the row that holds the headers; 0 if there is none"),
    "club": ("NAME", "your club, as the sheet spells it"),
    "dates": (("dmy", "mdy"), "whether 03/04 puts the day or the month first"),
    "decimal": (("point", "comma"), "the decimal mark in a number such as 1.250"),
    "year": ("YEAR", "the year of the first date, where dates give none"),
    "merge": (("yes", "no"), "whether names such as Eastby Utd and Eastby United are one"),
    "conflicts": (("keep", "sheet"), "what stands where both the club file and the sheet have changed"),
    "place": (
        ("home", "away", "neutral", "ground", "capitals", "fixtures"),
        "where a log's matches are, if no column says H or A",
    ),
    "scores": (("ours", "home", "away"), "whose goals come first in a score"),
    "marks": (("5", "10", "20", "100"), "what players' marks are out of"),
    "wages": (("week", "month", "year"), "what a wage is for"),
    "pool": (("squad", "scouted"), "who the players of a one-club list are"),
    "squad": ("NAME", "which club in a list of many is your squad"),
    "others": (("scout", "leave"), "what to do with the other clubs' players"),
    "missing": (("left", "stay"), "whether players missing from a new squad list have left"),
    "numbers": (
        ("minutes", "played", "shirts", "goals", "assists", "rating"),
        "what the numbers in a grid of players and matches are",
    ),
    "newcomers": (("add", "leave"), "whether players who are only in the record join the squad"),
    "season": ("SEASON", "which season players' totals are for, such as 2025-26"),
    "entity": ("NAME", "whose books to take from a sheet that has several"),
    "scale": (("0.01", "1", "1000", "1000000"), "what the books' figures are multiplied by"),
    "period": ("PERIOD", "what a column of accounts covers, such as “Jul 2026 to Dec 2026” or 2026/27"),
    "budget_period": ("PERIOD", "likewise, for a column of budget"),
    "last_month": ("MONTH", "the last month of a year to date, such as “Dec 2026”"),
    "year_starts": (tuple(map(str, range(1, 13))), "the first month of the financial year"),
    "accounts": (("trading", "standing"), "whether accounts show income and costs, or balances"),
    "held": (("keep", "add", "replace"), "has no effect: transactions are never added to the accounts"),
    "repeats": (("same", "other"), "whether a statement is of a known bank account, or of another"),
    "replaces": (("yes", "no"), "whether a sheet is a new version of one that was imported before"),
    "same_money": (("once", "both"), "whether a side sheet's money is in the accounts or the bank too"),
    "deleted": (("keep", "restore"), "whether rows that you deleted from the club file stay deleted"),
    "figures": (("actual", "budget"), "what the figures of a sheet called a budget are"),
    "unreadable": (("skip",), "go on without unknown moods, negative counts and unsaved formulas"),
    "signs": (("written", "reversed", "in", "out", "names"), "which of a statement's amounts are money in"),
    "fees": (("added", "included"), "whether a statement's fees come on top of its amounts"),
    "currency": ("CODE", "which currency to take from a statement that has several"),
    "summary": (("payment", "summary", "balances"), "what a row that may be a balance or a total is"),
    "disagrees": (("accept",), "store a sheet that does not agree with its own balance or totals"),
    "finished": (("leave", "keep"), "what to do with a finished season's table while yours is under way"),
    "far_dates": (("leave", "keep"), "what to do with rows dated a decade or more from the rest"),
    "future": (("drop", "keep"), "what to do with scores, or months of accounts, dated after today"),
    "mood": ("COLUMN", "the letter of the column that gives the mood, where several could, or none"),
    "closed": ("DATE", "the day on which a survey closed, where its replies have no dates"),
    "second_poll": (("add", "same"), "whether votes for a day that has some are further ones"),
    "voters": (("10", "25", "50", "100", "250", "500", "1000"), "how many fans a set of shares stands for"),
}


def option_of(key: str) -> str:
    """The option that answers the question with that key. A colon and its subject may end the key."""
    return "--" + key.partition(":")[0].replace("_", "-")
