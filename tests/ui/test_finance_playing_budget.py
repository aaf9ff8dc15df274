from manager_desk.queries.finance.playing_budget import playing_budget, spending_room
from manager_desk.records.club import Club


def test_a_larger_overdraft_or_risk_leaves_more_to_spend(manager):
    manager.visit("Finance", "Budget")
    manager.click("Playing budget")
    weekly = []
    for name, text in (
        ("Overdraft limit", "60000"),
        ("Overdraft limit", "90000"),
        ("Risk of passing it (%)", "25"),
    ):
        manager.fill(name, text)
        weekly.append(spending_room(Club(manager.session.desk)).weekly)
    assert 0 < weekly[0] < weekly[1] < weekly[2]
    assert f"can add £{weekly[2]:,.0f} a week" in manager.words


def test_a_month_counts_once_from_the_books_or_else_from_the_contracts(manager):
    page = manager.visit("Finance", "Budget")
    manager.click("Playing budget")
    manager.pick("Show the pay", "Against the books")
    rows = page.playing.table.grid.rows.shown
    assert rows.committed.tolist()[:12] == [*rows.booked.iloc[:6], *rows.contracts.iloc[6:12]]
    assert round(rows.committed.iloc[-1]) == playing_budget(Club(manager.session.desk)).committed
