from manager_desk.cli import main


def test_an_unfamiliar_balance_sheet_gives_its_bank_balance(tmp_path, capsys):
    sheet = tmp_path / "sheet.csv"
    sheet.write_text("Item,Oct 2025\nClubhouse,50000\nBank,7410\nOwed to brewery,2900\n", encoding="utf-8")
    club = str(tmp_path / "home.club")
    assert main(["import", club, str(sheet), "--club", "Home Town", "--accounts", "standing"]) == 0
    capsys.readouterr()
    main(["export", club, "balances"])
    assert "2025-10-31,7410" in capsys.readouterr().out
