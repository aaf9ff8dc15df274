"""One invented statement in each of the banks' own formats."""

import pytest

from manager_desk.errors import DeskError

OFX = """OFXHEADER:100
DATA:OFXSGML
ENCODING:USASCII
CHARSET:NONE

<OFX><BANKMSGSRSV1><STMTTRNRS><STMTRS><CURDEF>GBP
<BANKACCTFROM><BANKID>001122<ACCTID>40556677<ACCTTYPE>CHECKING</BANKACCTFROM>
<BANKTRANLIST><DTSTART>20250301<DTEND>20250331
<STMTTRN><TRNTYPE>CREDIT<DTPOSTED>20250315000000[+10:EST]<TRNAMT>2500.00<NAME>Müller &amp; Co<MEMO></STMTTRN>
<STMTTRN><TRNTYPE>DEBIT<DTPOSTED>20250302<TRNAMT>-312.50<FITID>1<NAME><MEMO>Floodlights</STMTTRN>
</BANKTRANLIST>
<LEDGERBAL><BALAMT>3187.50<DTASOF>20250331</LEDGERBAL></STMTRS></STMTTRNRS></BANKMSGSRSV1></OFX>
"""
OFX_2 = """<?xml version="1.0" encoding="UTF-8"?><?OFX OFXHEADER="200" VERSION="211"?>
<OFX><CREDITCARDMSGSRSV1><CCSTMTTRNRS><CCSTMTRS><CURDEF>GBP</CURDEF>
<CCACCTFROM><ACCTID>40556677</ACCTID></CCACCTFROM><BANKTRANLIST>
<STMTTRN><DTPOSTED>20250302</DTPOSTED><TRNAMT>-312.50</TRNAMT><FITID>1</FITID>
<NAME>Floodlights</NAME></STMTTRN>
<STMTTRN><DTPOSTED>20250315</DTPOSTED><TRNAMT>2500</TRNAMT><NAME>Müller &amp; Co</NAME><MEMO/></STMTTRN>
</BANKTRANLIST>
<LEDGERBAL><BALAMT>3187.50</BALAMT></LEDGERBAL></CCSTMTRS></CCSTMTTRNRS></CREDITCARDMSGSRSV1></OFX>
"""
QIF = """!Account
N40556677
TBank
^
!Type:Bank
D01/03/2025
T1,000.00
POpening Balance
^
D02/03/2025
T-312,50
PFloodlights
^
D15/ 3'25
T2,500.00
PMüller & Co
^
"""
MT940 = """:20:STARTUMS
:25:40556677
:28C:1/1
:60F:C250301GBP1000,00
:61:2503020302D312,50NTRFNONREF
:86:Floodlights
:62F:C250302GBP687,50
-
:20:STARTUMS
:25:40556677
:28C:2/1
:60F:C250302GBP687,50
:61:2503150315C2500,00NTRFNONREF
:86:166?00GUTSCHRIFT?20SVWZ+Bande?31DE02120300000000202051?32Müller & Co
:62F:C250315GBP3187,50
-
"""
CAMT = """<?xml version="1.0" encoding="UTF-8"?>
<Document xmlns="urn:iso:std:iso:20022:tech:xsd:camt.053.001.02"><BkToCstmrStmt><Stmt>
<Acct><Id><Othr><Id>40556677</Id></Othr></Id></Acct>
<Bal><Tp><CdOrPrtry><Cd>PRCD</Cd></CdOrPrtry></Tp><Amt Ccy="GBP">1000.00</Amt><CdtDbtInd>CRDT</CdtDbtInd>
<Dt><Dt>2025-03-01</Dt></Dt></Bal>
<Bal><Tp><CdOrPrtry><Cd>CLBD</Cd></CdOrPrtry></Tp><Amt Ccy="GBP">3187.50</Amt><CdtDbtInd>CRDT</CdtDbtInd>
<Dt><Dt>2025-03-31</Dt></Dt></Bal>
<Ntry><Amt Ccy="GBP">312.50</Amt><CdtDbtInd>DBIT</CdtDbtInd><Sts>BOOK</Sts>
<BookgDt><Dt>2025-03-02</Dt></BookgDt>
<NtryDtls><TxDtls><Refs><EndToEndId>1</EndToEndId></Refs></TxDtls><TxDtls/></NtryDtls>
<AddtlNtryInf>Floodlights</AddtlNtryInf></Ntry>
<Ntry><Amt Ccy="GBP">2500.00</Amt><CdtDbtInd>CRDT</CdtDbtInd><Sts>BOOK</Sts>
<BookgDt><Dt>2025-03-15</Dt></BookgDt>
<NtryDtls><TxDtls><AmtDtls><InstdAmt><Amt Ccy="EUR">2900.00</Amt></InstdAmt></AmtDtls>
<RltdPties><Dbtr><Nm>Müller &amp; Co</Nm></Dbtr></RltdPties></TxDtls></NtryDtls></Ntry>
<Ntry><Amt Ccy="GBP">9.00</Amt><CdtDbtInd>DBIT</CdtDbtInd><Sts>PDNG</Sts>
<ValDt><Dt>2025-03-31</Dt></ValDt></Ntry>
</Stmt></BkToCstmrStmt></Document>
"""
FILES = {"ofx": OFX, "ofx2": OFX_2, "qif": QIF, "mt940": MT940, "camt": CAMT}


@pytest.fixture
def saved(tmp_path):
    def save(text, encoding="utf-8"):
        path = tmp_path / "statement.txt"
        path.write_text(text, encoding, newline="\r\n")
        return path

    return save


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1252"])
@pytest.mark.parametrize("text", FILES.values(), ids=FILES)
def test_each_format_gives_the_same_transactions(read, saved, text, encoding):
    sheet = read(saved(text, encoding))
    assert sheet.lines("date value account line balance") == [
        "2025-03-02|-312.5|40556677|Floodlights|687.5",
        "2025-03-15|2500|40556677|Müller & Co|3187.5",
    ]


@pytest.mark.parametrize("text", [MT940, CAMT], ids=["mt940", "camt"])
def test_opening_and_closing_balances_prove_the_reading(read, saved, text):
    (proof,) = read(saved(text)).proofs
    assert proof.text == "2 transactions take the balance from £1,000.00 to £3,187.50, as the statement says."


def test_a_reversed_credit_is_money_out(read, saved):
    assert read(saved(MT940.replace("0302D312", "0302RC312"))).lines("value") == ["-312.5", "2500"]


def test_a_balance_from_after_the_period_does_not_close_it(read, saved):
    assert read(saved(OFX.replace("<DTASOF>20250331", "<DTASOF>20250620"))).lines("balance") == ["", ""]


def test_qif_dates_that_read_both_ways_are_asked_about(read, saved):
    assert "dates" in read(saved("!Type:Bank\nD02/03/2025\nT-5\nPBus\n^\nD02/04/2025\nT7\nPGate\n^")).asks


def test_a_split_qif_transaction_goes_to_its_categories(read, saved):
    text = "!Type:Bank\nD13/03/2025\nT70\nPEastby\nSGate\n$50\nSBar\n$20\n^"
    assert read(saved(text)).lines("line value") == ["Gate|50", "Bar|20"]


def test_qif_splits_that_do_not_add_up_leave_the_payment_whole(read, saved):
    text = "!Type:Bank\nD13/03/2025\nT1.070,00\nPEastby\nLGate/First team\nSGate\n$50\nSBar\n$20\n^"
    assert read(saved(text)).lines("line value") == ["Gate|1070"]


def test_qif_lists_of_categories_and_shares_are_passed_over(read, saved):
    others = "!Option:AutoSwitch\n!Type:Cat\nNBar\nDDrinks\n^\n!Type:Invst\nD14/03/2025\nNBuy\nT900\n^\n"
    assert read(saved(others + QIF)).lines("value") == ["-312.5", "2500"]


def test_a_qif_download_that_stops_within_a_transaction_is_refused(read, saved):
    with pytest.raises(DeskError, match="lacks its date or its amount"):
        read(saved(QIF[: QIF.index("T2,500")]))


@pytest.mark.parametrize("text", [CAMT, OFX_2], ids=["camt", "ofx2"])
def test_entities_are_not_resolved(read, saved, tmp_path, text):
    private = tmp_path / "private.txt"
    private.write_text("PRIVATE")
    declared = f'?><!DOCTYPE Document [<!ENTITY file SYSTEM "{private.as_uri()}">]>'
    sheet = read(saved(text.replace("?>", declared, 1).replace("Floodlights", "Floodlights &file;")))
    assert "PRIVATE" not in "".join(sheet.lines("description"))


@pytest.mark.parametrize("text", [OFX, OFX_2, MT940, CAMT], ids=["ofx", "ofx2", "mt940", "camt"])
def test_a_download_that_was_cut_short_is_refused(read, saved, text):
    with pytest.raises(DeskError, match=r"statement\.txt is damaged"):
        read(saved(text[: text.index("Müller")]))
