import pytest

PLAYER = "name positions age wage finishing short_passing stamina"
TWO_PLAYERS = ["Ana Ruiz|GK|24|300|20|60|70", "Bo Lind|RB,CB|19|150|50|80|90"]

SQUADS = {
    "out of ten": """
        Player,Position,Age,Weekly wage,Finishing,Short passing,Stamina
        Ana Ruiz,Goalkeeper,24,£300,2,6,7
        Bo Lind,Right back / centre-half,19,£150,5,8,9
    """,
    "scale in the header": """
        Name,Pos,Age,Pay (£/month),Finishing (1-20),Passing (1-20),Stamina /20
        Ana Ruiz,GK,24,1300,4,12,14
        Bo Lind,RB CB,19,650,10,16,18
    """,
    "scale in the cells": """
        Name,Position,Age,Salary,Finishing,Short Passing,Stamina
        Ana Ruiz,Keeper,24,"£15,600 p/a",2/10,6/10,7/10
        Bo Lind,"RB, CB",19,£650 pcm,5/10,8/10,9/10
    """,
    "annual salary": """
        Name,Surname,Position,Age,Annual salary,Finishing,Short passing,Stamina
        Ana,Ruiz,GK,24,"15,600",20,60,70
        Bo,Lind,RB-CB,19,7.8k,50,80,90
    """,
    "spanish": """
        Plantilla (notas sobre 10)
        Nombre;Apellidos;Posición;Edad;Salario mensual;Definición;Pase corto;Resistencia
        Ana;Ruiz;Portero;24;1.300 €;2;6;7
        Bo;Lind;Lateral derecho, central;19;650 €;5;8;9
    """,
    "portuguese": """
        Jogador;Posição;Idade;Salário semanal;Finalização;Passe curto;Fôlego
        Ana Ruiz;Goleiro;24;R$ 300,00;20;60;70
        Bo Lind;Lateral-direito/Zagueiro;19;R$ 150,00;50;80;90
    """,
    "german": """
        Name;Vorname;Position;Alter;Monatsgehalt;Abschluss;Kurzpass;Ausdauer
        Ruiz;Ana;TW;24;1.300,00;2,0;6,0;7,0
        Lind;Bo;RV/IV;19;650,00;5,0;8,0;9,0
    """,
    "french": """
        Nom;Poste;Âge;Salaire annuel;Finition;Passes courtes;Endurance
        Ana Ruiz;Gardien;24 ans;15 600 €;4;12;14
        Bo Lind;Arrière droit, défenseur central;19 ans;7 800 €;10;16;18
    """,
    "italian": """
        Giocatore;Ruolo;Età;Stipendio settimanale;Finalizzazione;Passaggi corti;Resistenza
        Ana Ruiz;Portiere;24;300;20;60;70
        Bo Lind;TD/DC;19;150;50;80;90
    """,
    "dutch": """
        Naam;Positie;Leeftijd;Weekloon;Afwerking;Korte pass;Conditie
        Ana Ruiz;Doelman;24;€ 300,-;2;6;7
        Bo Lind;Rechtsback, centrale verdediger;19;€ 150,-;5;8;9
    """,
    "swedish": """
        Namn;Position;Ålder;Månadslön;Avslut;Korta passningar;Uthållighet
        Ana Ruiz;Målvakt;24;1 300 kr;2;6;7
        Bo Lind;Högerback/mittback;19;650 kr;5;8;9
    """,
    "football manager text": """
        | Inf | Name     | Position | Age | Wage       | Fin | Pas  | Sta |
        | -------------------------------------------------------------- |
        |     | Ana Ruiz | GK       | 24  | £300 p/w   | 4   | 12   | 14  |
        | -------------------------------------------------------------- |
        | Inj | Bo Lind  | D (RC)   | 19  | £7,800 p/a | 10  | 14-18| 18  |
        | -------------------------------------------------------------- |
    """,
    "web page with spans": """<html><body><h2>Squad</h2><table>
        <tr><th rowspan=2>Name<th rowspan=2>Position<th rowspan=2>Age<th rowspan=2>Wage<th colspan=3>Marks
        <tr><th>Finishing<th>Short<br>passing<th>Stamina
        <tr><td><a href=x>Ana</a> Ruiz<td>GK<td>24<td>€300<td>20+2<td>60<td>70
        <tr><td>Bo&nbsp;Lind<td>RB, CB<td>19<td>€150<td>50<td>80-1<td>90</table>""",
}


@pytest.mark.parametrize("text", SQUADS.values(), ids=SQUADS)
def test_the_same_two_players_in_many_forms(read, text):
    assert read(text).lines(PLAYER) == TWO_PLAYERS


def test_namesakes_are_two_players_and_a_repeat_is_one(read):
    sheet = read(
        "Name,Position,Age\nJ. Williams,ST,22\nJ. Williams,CB,30\nJ. Williams,CB,30\nTotal (2 players),,26"
    )
    assert sheet.lines("positions") == ["ST", "CB"]


def test_headings_give_positions_and_a_slip_does_not_change_the_scale(read):
    rows = [f"Player {n},{12 + n % 8},{11 + n % 9}" for n in range(30)]
    sheet = read("\n".join(["Name,Pace,Shooting", "Defenders", *rows, "Strikers", "Last Man,150,10"]))
    assert sheet.lines("positions pace shooting")[::30] == ["DF|60|55", "FW||50"]
    assert "more than 100" in sheet.doubts[-1].reason


@pytest.mark.parametrize("overall", ["Rating /10", "Rating"])
def test_marks_that_never_pass_ten_are_out_of_ten(read, overall):
    sheet = read(f"Name,Pos,{overall},Pace,Passing,Shooting,Physical\nAna Ruiz,ST,8.5,9,6,8,4")
    assert sheet.lines("overall pace shooting") == ["85|90|80"]


def test_match_statistics_are_not_marks(read):
    sheet = read("Player,Pos,Age,90s,Cmp,Att,Int\nAna Ruiz,MF,24-113,3.0,88,95,4")
    assert sheet.rows.dropna(axis="columns").columns.tolist() == ["name", "positions", "age", "pool"]


def test_one_of_many_clubs_is_the_squad(read):
    text = "Name,Club,Overall\nAna,Home Town,70\nBo,Eastby,71"
    assert read(text).lines("pool") == ["squad", "scouted"]
    assert read(text, squad="Eastby", others="leave").lines("name pool") == ["Bo|squad"]


def test_birthdays_lie_in_the_past(read):
    sheet = read("Name,Pos,DoB\nAna,GK,23/1/87 (38 years old)\nBo,ST,4/2/08 (17 years old)")
    assert sheet.lines("born") == ["1987-01-23", "2008-02-04"]


def test_pay_is_known_by_its_period(read):
    assert read("Player,Pos,£ per month\nAna,FWMF,1300").lines("positions wage") == ["FW,MF|300"]


@pytest.mark.parametrize(
    "text",
    [
        'Name,Alternative positions,Position\nAna,"LW, CAM",ST\nBo,,GK',
        "Name,Position 1,Position 2,Position 3\nAna,ST,LW,CAM\nBo,GK,-,",
        "Name;Position;Nebenposition\nAna;ST;LW/CAM/ST\nBo;TW;",
        "Name,Age,Also plays\nStriker\nAna,20,LW or CAM\nGoalkeepers\nBo,21,",
    ],
)
def test_other_positions_follow_the_main_one(read, text):
    assert read(text).lines("positions") == ["ST,LW,CAM", "GK"]


@pytest.mark.parametrize(
    ("written", "name"),
    [
        ("Ana Ruiz (c)", "Ana Ruiz"),
        ("Ana Ruiz ©", "Ana Ruiz"),
        ("7. Ana Ruiz (VC) (GK)", "Ana Ruiz"),
        ("Ana Ruiz* (on loan from Eastby)", "Ana Ruiz"),
        ("Ana Ruiz (Jr)", "Ana Ruiz (Jr)"),
    ],
)
def test_a_remark_is_no_part_of_a_name(read, written, name):
    assert read(f"Name,Position\n{written},GK\nBo Lind,CB").lines("name")[0] == name


@pytest.mark.parametrize(
    ("headers", "first", "second", "names"),
    [
        ("Full name,Name", "Ana Ruiz Gil,A. Ruiz", "Bo Erik Lind,B. Lind", ["A. Ruiz", "B. Lind"]),
        ("Player,Known as", "Ana Ruiz Gil,Anita", "Bo Erik Lind,Bo Lind", ["Ana Ruiz Gil", "Bo Lind"]),
        ("Known as,Surname", "Anita,Ruiz", "Bo,Lind", ["Anita Ruiz", "Bo Lind"]),
        ("Name,Nickname", "Ana Ruiz,Anita", ",Bosse", ["Ana Ruiz", "Bosse"]),
        ("Name,Full name", "Ana,Ana Ruiz", "Bo,Bo Lind", ["Ana Ruiz", "Bo Lind"]),
    ],
)
def test_a_short_name_is_preferred_to_a_long_one(read, headers, first, second, names):
    assert read(f"{headers},Age\n{first},24\n{second},19").lines("name") == names


def test_wyscouts_codes_and_one_unknown_among_them(read):
    sheet = read('Player,Position\nA,"CF, RWF, AMF"\nB,"LCB, RCB3"\nC,"DMF, RCMF3, XYZ"')
    assert sheet.lines("positions") == ["CF,RW,CAM", "CB", "CDM,CM"]
    assert [doubt.row for doubt in sheet.doubts] == [4]


def test_one_club_in_two_spellings_is_one_squad(read):
    sheet = read("Player,Team,Age\nAna Ruiz,Home Town,24\nBo Lind,HOME TOWN,19")
    assert sheet.lines("club pool") == ["Home Town|squad"] * 2


def test_a_wage_bill_proves_the_wages(read):
    sheet = read("Player,Weekly wage\nAna Ruiz,300\nBo Lind,150\nTOTAL,450")
    assert (len(sheet.rows), [proof.agrees for proof in sheet.proofs]) == (2, [True])


@pytest.mark.parametrize("header", ["Fee", "Fee (£)", "Price", "Transfer fee"])
def test_a_scouted_players_fee_is_the_asking_value(read, header):
    sheet = read(f'Name,Pos,{header}\nAna,GK,"£1,500"\nBo,ST,0', pool="scouted")
    assert sheet.rows.value.tolist() == [1500, 0]


def test_a_bare_fee_is_not_the_value_of_the_clubs_own_players(read):
    sheet = read("Name,Pos,Fee,Contract start\nAna,GK,5,1 Jul 2025\nBo,ST,5,1 Aug 2025", pool="squad")
    assert sheet.rows.value.isna().all()
    assert sheet.lines("joined") == ["2025-07-01", "2025-08-01"]


@pytest.mark.parametrize("header", ["Fee", "Transfer fee"])
def test_a_free_transfer_has_a_fee_of_nothing(read, header):
    sheet = read(f"Name,Pos,{header}\nAna,GK,£3k\nBo,ST,Free\nCy,CB,500\nDi,CB,250", pool="scouted")
    assert sheet.rows.value.tolist() == [3000, 0, 500, 250]


@pytest.mark.parametrize(
    ("header", "weekly", "is_asked"),
    [("£ per week", 520, False), ("Wage p/w", 520, False), ("Monthly wage", 120, False), ("Wage", 520, True)],
)
def test_a_wages_period_is_asked_for_only_if_its_header_does_not_give_it(read, header, weekly, is_asked):
    sheet = read(f"Player,Position,{header}\nAna Ruiz,GK,520\nBo Lind,CB,260")
    assert sheet.lines("wage")[0] == str(weekly)
    assert ("wages" in sheet.questions) == is_asked


@pytest.mark.parametrize(
    ("header", "expected"),
    [
        ("Coach rating /10", "75"),
        ("Our rating (1-10)", "75"),
        ("Manager's overall out of 10", "75"),
        ("Coach", ""),
        ("Coach's fitness rating", ""),
    ],
)
def test_an_overall_mark_may_say_whose_it_is(read, header, expected):
    sheet = read(f"Name,Pos,Age,{header}\nAna Ruiz,ST,24,7.5")
    assert sheet.lines("overall") == [expected]


def test_a_contract_may_simply_end(read):
    sheet = read("Player,Type,Weekly wage,Start,End\nAna Ruiz,Contract,£20,2025-07-01,2026-05-31")
    assert sheet.rows.contract_ends.dt.month.tolist() == [5]
