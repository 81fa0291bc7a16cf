import re
import sys

import pikepdf
import pytest

from grader.render.pdf import to_pdf, to_typst, unprintable
from tests.sheets.courses import (
    ONLY_NUMBER,
    add_problem,
    contents,
    mldrills,
    small_course,
    text_of,
)
from tests.support import copy_course, need, run

pytestmark = pytest.mark.slow

NAME = '#x $ <b> *a* "q" \\ @r ] //'
ROSTER = 'id,name,language\n=1+1,"{}",en\n2,김하늘,ko\n3,Ada,en\n'.format(NAME.replace('"', '""'))
BUILD = ("sheets", "core", "--roster", "class.csv", "--format", "PDF, html")


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    need(not unprintable("한"), "A Korean font")
    root = small_course(tmp_path_factory.mktemp("course"))
    (root / "class.csv").write_text(ROSTER, encoding="utf-8")
    mldrills(root, *BUILD, "--out", "out")
    return root


def test_names_and_templates_print_as_text(root):
    (odd,) = (root / "out" / "sheets").glob("_*.pdf")
    text = text_of(odd, "-layout")
    for shown in (
        NAME,
        "student = =1+1",
        "Sets <b> & #signs / $",
        "<i>",
        "#x @y // z",
        "sect.",
        "∩",
    ):
        assert shown in text
    korean = text_of(root / "out" / "sheets" / "2.pdf")
    assert "김하늘" in korean and "점과 결정 경계" in korean


def test_only_the_solutions_hold_the_key(root):
    sheet, solved = (text_of(root / "out" / folder / "3.pdf") for folder in ("sheets", "keys"))
    for mark in ("WHYTRUE", "WHYFALSE", "WORKING", ".125"):
        assert mark in solved
        assert mark not in sheet
    assert "WORKING" not in text_of(root / "out" / "print.pdf")


def test_a_long_formula_stays_inside_the_margins(root):
    boxes = text_of(root / "out" / "sheets" / "3.pdf", "-bbox")
    assert "𝜔" in boxes  # its last term
    assert max(map(float, re.findall(r'xMax="([\d.]+)"', boxes))) < 595 - 45


def test_a_problem_keeps_to_one_page_unless_it_is_longer(tmp_path):
    root = copy_course(tmp_path, ["margin"], 1)
    names = {"five": 5, "six": 6, "many": 20}
    for name, count in names.items():
        code = "from grader import number\ndef draw(rng): return {}\ndef figure(ax): pass\n"
        code += "".join(f"@number()\ndef p{n}(): return {n + 1}\n" for n in range(count))
        prompts = "".join(f"## p{n}\nFind {name}{n}.\n" for n in range(count))
        add_problem(root, name, code, f"# Title-{name}\nText.\n{prompts}## solution\nSo.\n")
    with (root / "course.toml").open("a", encoding="utf-8") as file:
        file.write(f"[assignments.core]\nproblems = {[f'margin/{name}' for name in names]}\n")
    mldrills(root, "sheets", "core", "--count", 1, "--format", "pdf", "--out", "out")
    first, second, *rest = text_of(root / "out" / "sheets" / "1.pdf").split("\f")[:-1]
    assert "five4" in first and "six" not in first
    assert "Title-six" in second and "six5" in second
    assert re.findall(r"many(\d+)", "".join(rest)) == [str(n) for n in range(20)]


def test_each_student_starts_a_new_sheet_of_paper(tmp_path):
    root = copy_course(tmp_path, ["margin"], 2)
    with (root / "course.toml").open("a", encoding="utf-8") as file:
        file.write('[assignments.core]\nproblems = ["margin/width_from_weights"]\n')
    options = ("--count", 3, "--format", "pdf", "--paper", "letter")
    mldrills(root, "sheets", "core", *options, "--out", "out")
    pages = text_of(root / "out" / "print.pdf").split("\f")[:-1]
    assert [re.findall(r"student = (\d)", page) for page in pages[::2]] == [["1"], ["2"], ["3"]]
    assert [page.strip() for page in pages[1::2]] == ["", "", ""]
    with pikepdf.open(root / "out" / "print.pdf") as merged:
        assert {tuple(map(float, page.mediabox)) for page in merged.pages} == {(0, 0, 612, 792)}
    assert not list((root / "out").rglob("*.html"))


def test_other_processes_build_the_same_bytes(root):
    options = ("--out", "again", "--jobs", 2)
    done = run("mldrills", *BUILD, *options, cwd=root, env={"PYTHONHASHSEED": "7", "TZ": "KST-9"})
    assert (done.returncode, done.stderr) == (0, "")
    assert contents(root / "again") == contents(root / "out")


@pytest.mark.skipif(sys.platform != "linux", reason="only there does fontconfig list the fonts")
def test_without_a_korean_font_only_hangul_is_refused(tmp_path):
    root = copy_course(tmp_path / "course", ["margin"], 1)
    (tmp_path / "fonts.conf").write_text(
        f"<fontconfig><dir>{tmp_path / 'none'}</dir></fontconfig>", encoding="utf-8"
    )
    (root / "class.csv").write_text("id,name\n1,Ada\n2,김하늘\n", encoding="utf-8")

    def build(*options):
        common = ("sheets", "core", "--format", "pdf", "--out", "out", "--jobs", 1)
        fonts = {"FONTCONFIG_FILE": str(tmp_path / "fonts.conf")}
        return run("mldrills", *common, *options, cwd=root, env=fonts)

    for options, place in (
        (("--count", 1, "--lang", "ko"), "a Korean sheet"),
        (("--roster", "class.csv"), "student 2"),
    ):
        done = build(*options)
        assert done.returncode == 2
        assert place in done.stderr and "fonts-noto-cjk" in done.stderr
        assert not (root / "releases").exists() and not (root / "out").exists()
    assert build("--count", 1).returncode == 0


def test_a_character_that_no_font_has_is_named(tmp_path):
    root = copy_course(tmp_path, ["margin"], 1)
    (root / "class.csv").write_text("id,name\n1,Ada\n2,B\U00050000b\n", encoding="utf-8")
    assert "'\\U00050000', which is in the name or ID of student 2" in mldrills(
        root, *BUILD, "--out", "out", status=2
    )
    add_problem(root, "faulty", ONLY_NUMBER, "# T\n\U00050000\n## total\nFind.\n## solution\nSo.\n")
    said = mldrills(root, "sheets", "core", "--count", 1, "--format", "pdf", "--out", "o", status=2)
    assert "templates/margin/faulty: Typst could not" in said


def test_common_latex_reaches_the_page(tmp_path):
    symbols = {
        **{r"\cap": "∩", r"\bigcap": "⋂", r"\sqcap": "⊓", r"\otimes": "⊗", r"\odot": "⊙"},
        **{r"\ominus": "⊖", r"\bigotimes": "⨂", r"\bigodot": "⨀", r"\oplus": "⊕"},
        **{r"\llbracket x \rrbracket": "⟧", r"\langle x \rangle": "⟨", r"\partial": "𝜕"},
        **{r"\lvert \lvert x \rvert - 1 \rvert": "|", r"\text{sect}": "sect"},
        **{r"\left\lvert x \right\rvert \! y": "|", r"\operatorname{sign}(x)": "sign("},
    }
    markup = to_typst(f"${latex}$" for latex in symbols)
    (tmp_path / "all.pdf").write_bytes(to_pdf("\n#pagebreak()\n".join(markup.values())))
    pages = text_of(tmp_path / "all.pdf").split("\f")[:-1]
    assert [s for s, page in zip(symbols.values(), pages, strict=True) if s not in page] == []
