import pytest


@pytest.mark.parametrize(
    ("description", "line"),
    [
        ("WEMBLE COACHES INV7635", "WEMBLE COACHES"),
        ("Wages March 2025", "Wages"),
        ("SERVICE CHARGES REF : 373519212", "SERVICE CHARGES"),
        ("TESCO STORES 3021 ON 13 MAR BCC", "TESCO STORES"),
        ("CARD PAYMENT TO FUELWAY,40.00 GBP, RATE 1.00/GBP ON 15-03-2025", "FUELWAY"),
        ("DIRECT DEBIT PAYMENT TO NORTHGRID REF AB-XY, MANDATE NO 0012", "NORTHGRID"),
        ("FASTER PAYMENTS RECEIPT REF.SUBS FROM J SMITH", "J SMITH"),
        ("FP REFEREES", "REFEREES"),
        ("BACS STAFF", "STAFF"),
        ("PRLV SEPA EDF 2231", "EDF"),
        ("3G pitch hire wk 12", "3G pitch hire"),
        ("Match ref fees", "Match ref fees"),
        ("DIRECT DEBIT 4471", "DIRECT DEBIT"),
        ("Transfer to savings", "Transfer to savings"),
        ("TO 30-94-57 12345678", "TO 30-94-57 12345678"),
        ("100 CLUB", "100 CLUB"),
        ("BGC 200 Club 4471", "200 Club"),
        ("49 CLUB", "49 CLUB"),
        ("CLUB 100 MARCH", "CLUB 100"),
        ("50/50 draw wk 12", "50/50 draw"),
        ("Pitch hire 5-a-side 13/03", "Pitch hire 5-a-side"),
        ("4432 CLUB SHOP", "CLUB SHOP"),
        ("100 REFEREE", "REFEREE"),
        ("TFR TO 40118822 13/03", "TFR TO 40118822"),
        ("000123", "000123"),
    ],
)
def test_a_line_is_the_payee_without_what_changes(read, description, line):
    assert (
        read(f'Date,Description,Amount\n13/03/2025,Gate,5\n14/03/2025,"{description}",-5').lines("line")[1]
        == line
    )


def test_rules_come_first_and_a_refund_stays_on_its_lines_side(read):
    text = """
        Date,Description,Amount
        15/07/2025,SumUp payout 88,40
        16/07/2025,SUMUP LTD,-2
        17/07/2025,Council pitch,-30
        18/07/2025,COUNCIL PITCH,10
    """
    assert read(text, rules={"sumup": "Bar"}).lines("line side") == 2 * ["Bar|income"] + 2 * [
        "Council pitch|cost"
    ]


def test_transactions_without_a_description_keep_their_own_sides(read):
    sheet = read("Date,Details,Amount\n2025-07-13,,40\n2025-07-14,,-30\n2025-07-16,Bar,5")
    assert sheet.lines("line side") == ["Other|income", "Other|cost", "Bar|income"]
