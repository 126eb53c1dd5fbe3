"""From each system's download to the files that it imports. All names and ids are made up."""

import json
import re
import zipfile
from datetime import datetime

import nbformat
import pytest

from fourcells import files
from fourcells.errors import Refusal
from fourcells.lms import archive
from fourcells.lms.gradebook import read_gradebook
from fourcells.lms.importing import Options
from fourcells.lms.intake import take_in
from fourcells.model.loading import load_assignment
from fourcells.model.origin import System
from fourcells.results.lateness import in_utc, read_time
from tests.helpers import (
    blank,
    configure,
    fourcells,
    give_mark,
    grade_download,
    grades,
    invoke,
    read_csv,
    solved,
    zipped,
)

WRONG = "def minutes_lost(a, b, c, d): return 0"


@pytest.fixture(scope="module")
def work(built):
    """Notebooks worth 10 and 8 with nothing to mark, and one that awaits a marker."""
    versions = {
        10: {"compare_written": ""},
        8: {"compare_written": "", "minutes_answer": WRONG},
        "unmarked": {},
    }
    return {key: json.dumps(solved(built, "lab3", **changes)) for key, changes in versions.items()}


def grade(course, contents, *options):
    return grade_download(course, "lab3", contents, *options)


def export(course, text, *options, code=0):
    (course.root / "lms.csv").write_bytes(text.encode())
    return invoke(
        course, "export", "lab3", "--gradebook", course.root / "lms.csv", *options, code=code
    )


def uploaded(course):
    return (course.results("lab3") / "upload-grades.csv").read_text()


def returned(course):
    with zipfile.ZipFile(course.results("lab3") / "upload-feedback.zip") as file:
        return {name: file.read(name) for name in file.namelist()}


def scores(course):
    return {student: row["score"] for student, row in grades(course, "lab3").items()}


CANVAS_CSV = """Student,ID,SIS User ID,Section,Lab 30 (1),Lab 3 (5507)
,,,,,Manual Posting
    Points Possible,,,,5.00,13.00
"Quill, Ada",4021,00077,A,4.5,
"Núñez, José",4022,00078,A,EX,
"=1+1, Eve",4023,00079,A,,
"Pine, Max",4024,00080,A,,7
"Reed, Kim",4025,00081,A,,EX
"Vale, Lou",4099,00082,A,3,
"""


def test_canvas(course, work):
    said = grade(
        course,
        {
            "quillada_4021_881_lab3.ipynb": work[8],
            "quillada_4021_1002_lab3-1.ipynb": work[10],
            "núñezjosé_LATE_4022_883_work.zip": zipped(
                {"lab3/lab3.ipynb": work[8], "lab3/data/x.csv": ""}
            ),
            "eve_4023_884_2027_01_lab3.ipynb": work["unmarked"],
            "eve_4023_885_timestamp.txt": "1999-01-01",
            "pinemax_4024_text.html": "<p>I was ill",
            "reedkim_4025_886_lab3.ipynb": work[10],
            "王小明_4026_887_实验.ipynb": work[10],
            "notes.txt": "",
            "__MACOSX/._notes.txt": "",
        },
    )
    assert scores(course) == {
        "4021": "10",
        "4022": "8",
        "4023": "10",
        "4024": "",
        "4025": "10",
        "4026": "10",
    }
    assert "from Canvas" in said and "notes.txt: its name does not say" in said
    assert "quillada_4021_881_lab3.ipynb: a later attempt replaces it" in said
    assert len(read_csv(course.results("lab3") / "files.csv")) == 9
    assert "Canvas marks it late" in grades(course, "lab3")["4022"]["note"]
    assert invoke(course, "status").split("lab3")[1].split()[:5] == ["6", "0", "5", "1", "1"]

    said = export(course, CANVAS_CSV)
    rows = read_csv(course.results("lab3") / "upload-grades.csv")
    assert [row["Lab 3 (5507)"] for row in rows] == [
        "Manual Posting",
        "13.00",
        "10",
        "8",
        "",
        "7",
        "EX",
        "",
    ]
    assert list(rows[0]) == ["Student", "ID", "Section", "Lab 3 (5507)"]
    assert rows[4]["Student"] == "'=1+1, Eve"
    for listed in (
        "4023 (eve): repaired, awaiting marks",
        "4024 (pinemax): needs attention",
        "4026 (王小明)",
        "4099 Vale, Lou",
    ):
        assert listed in said
    notebook, own_zip = returned(course).items()
    assert (notebook[0], own_zip[0]) == (
        "quillada_4021_1002_lab3-1.ipynb",
        "núñezjosé_LATE_4022_883_work.zip",
    )
    nbformat.validate(json.loads(notebook[1]))
    assert b"10 of 13 points" in notebook[1]

    give_mark(course, "lab3", "4023", "compare-written", 2.5, "Nearly.")
    export(course, CANVAS_CSV)
    assert "4023,A,12.5" in uploaded(course)
    assert b"Nearly." in returned(course)["eve_4023_884_2027_01_lab3.ipynb"]

    halved = CANVAS_CSV.replace("13.00", "6.5")
    assert "out of 13 here and 6.5 in Canvas" in export(course, halved, code=1)
    export(course, halved, "--scale")
    assert "4021,A,5\n" in uploaded(course)
    assert "came from Canvas" in export(course, "Username,Lab 3\n4021,\n", code=1)

    (course.folder("submitted", "lab3", "4021") / "lab3-1.ipynb").write_text(work[8])
    assert "4021 (Ada Quill): not graded" in export(course, CANVAS_CSV)


def test_moodle(course, work):
    grade(
        course,
        {
            "Ada Quill_7314_assignsubmission_file/lab3.ipynb": work[10],
            "José Núñez_7315_assignsubmission_file_/lab3.ipynb": work[8],
            "Team Red_52_assignsubmission_file_lab3.ipynb": work[10],
        },
    )
    worksheet = (
        "Identifier,Full name,Group,Grade,Maximum Grade,Last modified (grade),Feedback comments\n"
        "Participant 7314,Ada Quill,,,13.00,-,Keep me\n"
        "Participant 7315,José Núñez,,,13.00,-,\n"
        "Participant 52,Not In Red,Team Blue,,13.00,-,\n"
        "Participant 60,Kim Reed,Team Red,,13.00,-,\n"
        "Participant 61,Lou Vale,Team Red,,13.00,-,\n"
    )
    export(course, worksheet)
    rows = read_csv(course.results("lab3") / "upload-grades.csv")
    assert [row["Grade"] for row in rows] == ["10", "8", "", "10", "10"]
    assert list(rows[0].items()) == [
        ("Identifier", "Participant 7314"),
        ("Grade", "10"),
        ("Last modified (grade)", "-"),
    ]
    folders = ["Team Red_52", "Ada Quill_7314", "José Núñez_7315"]
    assert list(returned(course)) == [
        f"{name}_assignsubmission_file/feedback.html" for name in folders
    ]

    german = "ID;Name;Bewertung;Zuletzt geändert;Kommentar\nTeilnehmer/in7314;Ada Quill;;Freitag, 5. März 2027, 09:07;- gut\n"
    assert "--id-column" in export(course, german, code=1)
    export(course, german, "--id-column", "ID", "--column", "Bewertung")
    assert 'Teilnehmer/in7314,10,"Freitag, 5. März 2027, 09:07"\n' in uploaded(course)


def test_blackboard_with_a_due_date_and_an_extension(course, work):
    first, second = (f"Lab_3_a_quill_attempt_2027-03-0{day}-21-07-55" for day in (4, 6))
    receipt = "Name: Ada Quill (a_quill)\r\nFiles:\r\n\tOriginal filename: lab3.ipynb\r\n\tFilename: altered.ipynb\r\n"
    contents = {
        f"{first}_lab3.ipynb": work[8],
        f"{second}.txt": receipt,
        "altered.ipynb": work[10],
        "Lab_3_jnunez_attempt_2027-03-04-22-00-00_lab3.ipynb": work[8],
    }
    invoke(course, "due", "lab3", "2027-03-05 12:00", "--timezone", "Asia/Tokyo")
    grade(course, contents, "--timezone", "Asia/Tokyo")
    assert scores(course) == {"a_quill": "10", "jnunez": "8"}
    assert grades(course, "lab3")["a_quill"]["note"] == "Late by 1 day, 9:07:55."

    configure(course, 'c.LateSubmissionPlugin.penalty_method = "zero"')
    book = "Last Name\tUsername\tLab 3 [Total Pts: 13 Score] |88123\nQuill\tA_Quill\t\nNúñez\tjnunez\t\n"
    assert "send yourself" in export(course, book)
    assert '"A_Quill","0"\n"jnunez","8"' in uploaded(course)
    invoke(
        course,
        "due",
        "lab3",
        "2027-03-07 00:00",
        "--timezone",
        "Asia/Tokyo",
        "--student",
        "a_quill",
    )
    export(course, book)
    assert '"A_Quill","10"' in uploaded(course)

    # Wherever the class's date moves, the extension ends when it did.
    for day in ("09", "05"):
        invoke(course, "due", "lab3", f"2027-03-{day} 00:00", "--timezone", "Asia/Tokyo")
        assert "extension" not in invoke(course, "grade", "lab3")
        assert scores(course)["a_quill"] == "10"

    older = {f"{first}_lab3.ipynb": work[8], f"{first}.txt": "Name: Ada Quill (a_quill)\n"}
    assert "a later attempt is already in the course" in grade(course, older)
    assert scores(course)["a_quill"] == "10"


def test_brightspace(course, work):
    late = "30412-7755 - Ada Quill - Mar 4, 2027 1007 PM"
    grade(
        course,
        {
            "index.html": "",
            f"{late}/lab3.ipynb": work[10],
            "30412-7755 - Ada Quill - Mar 4, 2027 907 PM/lab3.ipynb": work[8],
            "30413-7755 - José Núñez - Mar 4, 2027 9:07 PM - lab3.ipynb": work[8],
        },
    )
    book = (
        "OrgDefinedId,Last Name,First Name,Email,Lab 3 Points Grade <Numeric MaxPoints:13>,End-of-Line Indicator\n"
        "#00246810,Quill,Ada,a@example.org,,#\n#00246811,Núñez,José,j@example.org,,#\n"
    )
    assert "--roster" in export(course, book, code=1)
    export(course, book, "--roster", course.results("lab3") / "roster-draft.csv")
    assert uploaded(course).splitlines() == [
        "OrgDefinedId,Lab 3 Points Grade <Numeric MaxPoints:13>,End-of-Line Indicator",
        "#00246810,10,#",
        "#00246811,8,#",
    ]
    assert f"{late}/feedback.html" in returned(course)


def imported(course, tmp_path, contents):
    (tmp_path / "download.zip").write_bytes(zipped(contents))
    return take_in(course, load_assignment(course, "lab3"), tmp_path / "download.zip", Options())


@pytest.mark.parametrize(
    ("names", "students"),
    [
        (
            ["ada.ipynb", "lab3_kim.ipynb", "lou-Lab3.ipynb", "max/work/x.ipynb"],
            ["ada", "kim", "lou", "max"],
        ),
        (["week 3/ada.ipynb", "week 3/kim.ipynb", "week 3/readme.txt"], ["ada", "kim"]),
        (["ada/lab3.ipynb", "ada/lab3 (1).ipynb", "ada/data/x.csv"], ["ada"]),
        (["ada/lab1.ipynb", "ada/lab3.ipynb", "ada/lesson0_spam.ipynb"], ["ada"]),
        (["lab3.ipynb", "Ада.ipynb"], ["Ада"]),
        (["Ada/lab3.ipynb", "ada/lab3.ipynb", "kim/lab3.ipynb"], ["kim"]),
        (
            ["team_3_41_9_lab3.ipynb", "section_3_42_9_lab3.ipynb", "kim_5_9_lab3.ipynb"],
            ["41", "42", "5"],
        ),
        (["team_1_4021_88317_lab3.ipynb", "team_2_LATE_4022_88318_lab3.ipynb"], ["4021", "4022"]),
        (["ada_4021_88317_2027_lab3.ipynb"], ["4021"]),
        (["LATE_anon_aB3x_91_lab3.ipynb", "anon_Zz9_92_lab3.ipynb"], ["anon-Zz9", "anon-aB3x"]),
        (["wrapper/quill_4021_9_lab3.ipynb"], ["4021"]),
    ],
)
def test_whose_each_file_is(course, tmp_path, names, students):
    intake = imported(course, tmp_path, dict.fromkeys(names, "{}"))
    assert course.students("lab3") == students
    assert len(intake.rows) == len(names)


def test_a_folder_reads_as_a_zip_does_and_a_replaced_file_is_kept(course, tmp_path):
    imported(course, tmp_path, {"ada.ipynb": "first", "kim.ipynb": "same"})
    files.write(tmp_path / "in" / "ada.ipynb", "second")
    files.write(tmp_path / "in" / "kim.ipynb", "same")
    take_in(course, load_assignment(course, "lab3"), tmp_path / "in", Options())
    assert files.contents(course.folder("submitted", "lab3", "ada")) == {"ada.ipynb": b"second"}
    assert list(files.contents(course.root / "replaced").values()) == [b"first"]

    mended = course.folder("submitted", "lab3", "kim") / "kim.ipynb"
    mended.write_text("mended by the instructor")
    take_in(course, load_assignment(course, "lab3"), tmp_path / "in", Options())
    assert mended.read_text() == "mended by the instructor"


@pytest.mark.parametrize(
    "name", ["../x.ipynb", "/x.ipynb", "a/../../x", "..\\x.ipynb", "C:\\x.ipynb"]
)
def test_a_path_that_leaves_the_folder_is_refused(course, tmp_path, name):
    with pytest.raises(Refusal, match="leaves its folder"):
        imported(course, tmp_path, {"ada.ipynb": "{}", name: "{}"})
    assert course.students("lab3") == []
    intake = imported(course, tmp_path, {"ada.zip": zipped({name: "{}"}), "kim.ipynb": "{}"})
    assert "leaves its folder" in intake.left_out[0][2]


@pytest.mark.parametrize("limit", ["MAX_FILES", "MAX_BYTES"])
def test_an_archive_past_a_limit_is_refused(course, tmp_path, monkeypatch, limit):
    monkeypatch.setattr(archive, limit, 1)
    with pytest.raises(Refusal, match="the limits are"):
        imported(course, tmp_path, {"ada.ipynb": "{}", "kim.ipynb": "{}"})


def test_mistakes_on_the_command_line_say_what_to_do(course, tmp_path):
    (tmp_path / "half.zip").write_bytes(zipped({"ada.ipynb": "{}"})[:30])
    assert "Download it again" in invoke(course, "grade", "lab3", tmp_path / "half.zip", code=1)
    assert "Choose from: assessment" in invoke(course, "grade", "lab9", code=1)
    assert "Give the LMS's zip" in invoke(course, "grade", "lab3", code=1)
    assert "fourcells build" in fourcells("status", "--course", tmp_path, code=1)


SEMICOLONS = CANVAS_CSV.replace(",", ";").replace("; ", ", ").replace(".", ",")


@pytest.mark.parametrize(
    "content",
    [
        CANVAS_CSV.encode("utf-8-sig"),
        CANVAS_CSV.encode("cp1252"),
        SEMICOLONS.encode(),
        SEMICOLONS.replace(";", "\t").encode("utf-16"),
        f"sep=;\nSpring grades;;\n;;\n{SEMICOLONS};;;;;\n\n".replace("\n", "\r\n").encode(),
        CANVAS_CSV.replace("\n", ",,\r").encode(),
    ],
)
def test_a_gradebook_reads_the_same_however_excel_saved_it(tmp_path, content):
    books = []
    for data in (CANVAS_CSV.encode(), content):
        (tmp_path / "book.csv").write_bytes(data)
        books.append(read_gradebook(tmp_path / "book.csv", "lab3", System.CANVAS, None, None))
    assert books[0] == books[1]
    assert (books[1].most_points, books[1].students[1][0]) == (13, "Núñez, José")


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("4021", "4.02E+11", "rounded the id"),
        ("13.00", "#REF!", "maximum as '#REF!'"),
        ("Lab 30", "Lab 3", "several columns"),
        ("Lab 3 (", "Quiz (", "no column for 'lab3'"),
        ("Student,ID", "PK", "Save it as CSV"),
    ],
)
def test_an_ambiguous_gradebook_is_refused_with_the_cause(tmp_path, old, new, cause):
    (tmp_path / "book.csv").write_text(CANVAS_CSV.replace(old, new))
    with pytest.raises(Refusal, match=cause):
        read_gradebook(tmp_path / "book.csv", "lab3", System.CANVAS, None, None)


def moodle_grades(course):
    return [row["Grade"] for row in read_csv(course.results("lab3") / "upload-grades.csv")]


def test_moodle_groups_get_their_own_grade_and_feedback(course, work):
    grade(
        course,
        {
            "Lab 1-12_52_assignsubmission_file/lab3.ipynb": work[10],
            "R&D_60_assignsubmission_file/lab3.ipynb": work[8],
            "Renamed since_62_assignsubmission_file/lab3.ipynb": work[8],
            "Default group_assignsubmission_file/lab3.ipynb": work[8],
        },
    )
    groups = {60: "Lab 1-12", 61: "Lab 1-12", 62: "Lab 11-2", 52: "R&D", 64: "Default group"}
    rows = "".join(f"Participant {number},Someone,{group},,-\n" for number, group in groups.items())
    said = export(course, f"Identifier,Full name,Group,Grade,Last modified (grade)\n{rows}")
    assert moodle_grades(course) == ["10", "10", "", "8", "8"]
    assert "62 (Renamed since)" in said
    pages = {name.split("_assign")[0]: page for name, page in returned(course).items()}
    assert set(pages) == {"Lab 1-12_52", "R&D_60", "Default group"}
    assert b"10 of 13" in pages["Lab 1-12_52"] and b"8 of 13" in pages["R&D_60"]


def test_moodle_participants_are_paired_by_id(course, work):
    grade(course, {"Team A-Ada Quill_7314_assignsubmission_file_/lab3.ipynb": work[10]})
    export(
        course,
        "Identifier,Full name,Group,Grade\nParticipant 7314,Ada Vale,Team A,\nParticipant 2,Kim,Team A,\n",
    )
    assert moodle_grades(course) == ["10", ""]
    grade(course, {"Ada Quill_7314_assignsubmission_file/lab3.ipynb": work[8]})
    export(
        course, "Identifier,Full name,Grade\nParticipant 7314,Ada Vale,\nParticipant 2,Ada Quill,\n"
    )
    assert moodle_grades(course) == ["8", ""]


def test_extra_credit_is_capped_for_moodle(course, work):
    grade(course, {"Ada_7_assignsubmission_file/lab3.ipynb": work["unmarked"]})
    give_mark(course, "lab3", "7", "compare-written", 3, extra=2)
    said = export(course, "Identifier,Grade,Maximum Grade\nParticipant 7,,13\n")
    assert moodle_grades(course) == ["13"] and "15 is exported as 13" in said


def test_a_grade_that_was_changed_in_the_lms_is_left(course, work):
    def export_over(cell, *options):
        said = export(
            course, f"LastName,FirstName,ID,Section,Lab 3 (5)\nQuill,Ada,4021,A,{cell}\n", *options
        )
        assert uploaded(course).startswith("LastName,FirstName,ID,Section,Lab 3 (5)\n")
        return uploaded(course).strip().split(",")[-1], said

    grade(course, {"ada_4021_881_lab3.ipynb": work[8]})
    assert export_over("")[0] == "8"
    grade(course, {"ada_4021_882_lab3.ipynb": work[10]})
    cell, said = export_over("8.00")
    assert cell == "10" and "8.00 becomes 10" in said
    assert export_over("8")[0] == "10", "the last upload may not have been imported"
    assert export_over("10")[0] == "10"
    for typed in ("8", "12.5", "incomplete"):
        cell, said = export_over(typed)
        assert cell == typed and re.search(rf"4021 \(.+\): {typed} there, 10 here", said)
        assert returned(course) == {}
    assert export_over("12.5", "--overwrite")[0] == "10"


@pytest.mark.parametrize(
    "written",
    ["4 March, 2027 907 PM", "March 4, 2027 9_07 PM", "04 Mar 2027 2107", "2027-03-04 21.07"],
)
def test_brightspace_dates_in_any_order(course, tmp_path, written):
    imported(course, tmp_path, {f"30412-7755 - Ada - {written}/lab3.ipynb": "{}"})
    assert read_time(course, "lab3", "30412") == in_utc(datetime(2027, 3, 4, 21, 7))


def test_a_date_that_could_be_two_is_not_guessed(course, tmp_path):
    assert not imported(
        course, tmp_path, {"30412-7755 - Ada - 03.04.2027 2107/lab3.ipynb": "{}"}
    ).has_times


def test_lateness_in_moodles_worksheet_counts(course, work):
    download = {f"{who}_assignsubmission_file/lab3.ipynb": work[10] for who in ("Ada_7", "Kim_8")}
    grade(course, download)
    configure(course, 'c.LateSubmissionPlugin.penalty_method = "zero"')
    worksheet = (
        "Identifier,Full name,Status,Grade\nParticipant 7,Ada,Submitted for grading,\n"
        "Participant 8,Kim,Submitted for grading - 2 days 3 hours late,\n"
    )
    assert "1 are marked late, and lose nothing" in export(course, worksheet)
    invoke(course, "due", "lab3", "2027-03-05 12:00")
    export(course, worksheet)
    assert "7,10\nParticipant 8,0" in uploaded(course)
    grade(course, download)
    assert scores(course) == {"7": "10", "8": "0"}
    export(course, worksheet.replace("2 days 3 hours late", "Extension granted"))
    assert scores(course) == {"7": "10", "8": "10"}


def test_the_terms_table_has_no_number_that_is_not_final(course, work):
    def folder(who, name="lab3"):
        return f"{who}_assignsubmission_file/{name}.ipynb"

    grade(course, {folder("Ada Q_7"): work[8], folder("Kim R_8"): work["unmarked"], folder("Lou V_9"): "{"})  # fmt: skip
    grade_download(course, "assessment", {folder("Ada Q_8", "assessment"): blank(course, "assessment")})  # fmt: skip
    assert "2 are not final" in invoke(course, "scores")
    rows = read_csv(course.root / "results" / "scores.csv")
    assert list(rows[0])[-1] == "lab3 (of 13)"
    assert [list(row.values())[1:] for row in rows] == [
        ["Ada Q", "0", "8"],
        ["Kim R", "", "awaiting marks"],
        ["Lou V", "", "needs attention"],
    ]
