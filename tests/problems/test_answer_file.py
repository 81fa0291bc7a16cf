import random
import unicodedata

import pytest

from grader.files import to_text
from grader.problems.answer_file import MOST_LINES, read_answers
from grader.problems.typed import read_answer

CLEAN = "# 답안\n학번 = 00123\n1a = -1\n1b = 3/sqrt(2)  # 거리\n1c = \n4 = b\n"


@pytest.mark.parametrize(
    "data",
    [
        *(CLEAN.encode(encoding) for encoding in ("utf-8", "utf-8-sig", "utf-16", "cp949")),
        *(CLEAN.replace("\n", end).encode() for end in ("\r\n", "\r", "\n\n \n", "\t \n")),
        *(CLEAN.replace(" = ", sign).encode() for sign in ("=", ": ", "\t", " ＝ ", "\u00a0=")),
        unicodedata.normalize("NFD", CLEAN).encode(),
        ("\ufeff\ufeff" + CLEAN).encode(),
        ("이름: 김하늘\n-----\n" + CLEAN.replace("1c = ", "1c = ___")).encode(),
        CLEAN.replace("1a = ", "1a =\n  ").encode(),
    ],
)
def test_a_file_as_people_save_it_reads_as_the_clean_one(data):
    file = read_answers(to_text(data))
    assert file.student == "00123"
    assert file.answers == {"1a": "-1", "1b": "3/sqrt(2)", "4": "b"}
    assert not file.unread and not file.repeated


@pytest.mark.parametrize(
    ("encoding", "signs"),
    [("utf-8", ["−1", "‖w‖ ≈ 5", "e⁻¹"]), ("cp949", ["3/√2", "약 1", "－１"]), ("cp1252", ["½"])],
)
def test_signs_in_a_short_file_survive_its_encoding(encoding, signs):
    rng, answers = random.Random(0), [*signs, "2×3", "10²", "-1", "0.707", "a, c", "3/sqrt(2)"]
    for count in [*range(1, 15)] * 5:
        text = "student = 1\n" + "".join(f"{n}a = {rng.choice(answers)}\n" for n in range(count))
        assert to_text(text.encode(encoding)) == text


@pytest.mark.parametrize(
    "label",
    [
        *("1a=", "1A:", "1(a) =", "1 (a):", "1-a =", "1.a =", "1 a =", "1a)", "1(a)", "1 (a)"),
        *("1a.", "1a", "1a,", "(1a)", "Q1a:", "문제 1a =", "01a =", "１ａ＝", "- 1a =", "1a ->"),
        *("1a ≈", "1a) ="),
    ],
)
def test_a_label_however_it_is_written(label):
    assert read_answers(f"{label} -0.5").answers == {"1a": "-0.5"}


@pytest.mark.parametrize(
    "line", ["4 = b", "4: b", "4) b", "4. b", "4.b", "4 b", "4번: b", "4a = b", "4,b"]
)
def test_a_label_without_a_letter(line):
    assert read_answers(line).typed("4") == ("b",)


@pytest.mark.parametrize("answer", ["a, c", "(a) (c)", "a c"])
def test_options_are_not_taken_for_a_part_letter(answer):
    assert read_answers(f"4. {answer}").answers == {"4": answer}


@pytest.mark.parametrize("line", ["4.5", "4,5", "4 / 5", "4 - 1", "4e-3", "2√2", "see my paper"])
def test_a_bare_value_is_not_taken_for_a_label(line):
    file = read_answers(f"1a = 3\n\n{line}")
    assert (file.answers, file.unread) == ({"1a": "3"}, {3: line})


@pytest.mark.parametrize(
    "line", ["student = A12", "Student ID: A12", 'STUDENT_ID = "A12"', "학번 A12", "id=Ａ１２"]
)
def test_the_id_however_it_is_introduced(line):
    assert read_answers(line).student == "A12"


def test_an_untouched_form_holds_nothing():
    file = read_answers("student = \n# 1. A title\n1a =   # to 3 places\n1b = \n2 = \n")
    assert (file.student, file.answers, file.unread) == (None, {}, {})


def test_a_label_typed_twice_keeps_both_unless_one_is_blank_or_the_same():
    file = read_answers("1a = 1\n1A = 2\n1b =\n1b = 3\n1c = 4\n1c = 4")
    assert (file.answers, file.repeated) == ({"1b": "3", "1c": "4"}, {"1a": ("1", "2")})


def test_a_superscript_reaches_the_reader_unchanged():
    assert read_answers("１ａ ＝ １０²").answers == {"1a": "10²"}


def test_lines_past_the_limit_are_reported():
    file = read_answers("1a = 1\n" * MOST_LINES + "1b = 2\n" * 10)
    assert (file.answers, file.unread) == ({"1a": "1"}, {MOST_LINES + 1: "1b = 2"})


@pytest.mark.parametrize("line", ["4.a,c", "4.a, c", "4(a), (c)"])
def test_the_first_of_several_options_is_not_lost_to_the_label(line):
    assert read_answer(*read_answers(line).typed("4"), "choices", 4) == ("a", "c")


@pytest.mark.parametrize(
    "matrix", ["[[4, 1],\n [1, 21]]", "[[ 4  1]\n [ 1 21]]", "[\n4, 1,\n1, 21\n]"]
)
def test_a_matrix_may_take_several_lines(matrix):
    file = read_answers(f"1a = {matrix}\n1b = 2")
    assert read_answer(file.answers["1a"], "vector", 4) == (4, 1, 1, 21)
    assert (file.answers["1b"], file.unread) == ("2", {})


def test_an_open_bracket_swallows_no_other_answer():
    file = read_answers("1a = sqrt(2\n1b 4\n2 = (3\nstudent = 7")
    assert (file.answers, file.student) == ({"1a": "sqrt(2", "1b": "4", "2": "(3"}, "7")
