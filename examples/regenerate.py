"""Write the example class and its release anew, after the core topics change.

Run it as `python -m examples.regenerate`, with the `dev` extra installed. Everyone is made up.
"""

import ast
import inspect
import shutil
import subprocess
import sys
from pathlib import Path

from nbformat import v4, writes

from grader.course.course import Course
from grader.course.stubs import stub_file
from grader.releases.freezing import draw_release
from grader.releases.problem_set import ProblemSet
from grader.releases.store import write_release
from grader.student.commands.sheet import answer_form
from tests.grading.made_up import to_csv, typed_answers, write_files

HERE = Path(__file__).parent
SEED = "the example class"  # public, unlike a course's secret, so every clone has these numbers
VARIANTS = 4
ROSTER = [
    ("id", "name", "language"),
    ("2026001", "Ada Okafor", "en"),
    ("2026002", "김하늘", "ko"),
    ("2026003", "Ben Ortiz", "en"),
    ("2026004", "이서준", "ko"),
    ("2026005", "Chloe Martin", "en"),
    ("2026006", "Dev Patel", "en"),
    ("2026007", "Emma Lind", "en"),
    ("2026008", "박지우", "ko"),  # hands in nothing
]


def code(course, topic, *mistakes):
    """The topic's solution with no prose, and with these known mistakes made in it."""
    tree = ast.parse((course.root / "solutions" / topic / "solution.py").read_text("utf-8"))
    wrong = {
        exercise.name: ast.parse(inspect.getsource(mistake.behaviour)).body[0]
        for exercise in course.topic(topic).exercises
        for mistake in exercise.mistakes
        if mistake.name in mistakes
    }
    del tree.body[0]
    for node in tree.body:
        if isinstance(node, ast.FunctionDef):
            source = wrong.get(node.name, node)
            node.body = source.body[1:] if ast.get_docstring(source) else source.body
    return ast.unparse(tree) + "\n"


def notebook(student, answers, sources):
    lines = [line for source in sources for line in source.splitlines()]
    imports = [line for line in lines if line.startswith(("import ", "from "))]
    cells = [
        "\n".join(dict.fromkeys(imports)),
        *("\n".join(x for x in text.splitlines() if x not in imports) for text in sources),
        f'STUDENT_ID = "{student}"\nANSWERS = """\n{answers}"""',
    ]
    made = [v4.new_code_cell(cell.strip(), id=f"cell-{n}") for n, cell in enumerate(cells)]
    return writes(v4.new_notebook(cells=made)) + "\n"


def submissions(course, problems):
    topics = problems.release.topics

    def files(student, skill, names, *mistakes):
        made = {f"{student}/{topic}.py": code(course, topic, *mistakes) for topic in names}
        answers = typed_answers(problems, student, skill)
        return made | {f"{student}/answers.txt": f"student = {student}\n{answers}"}

    def slip(path, right, wrong):
        assert right in made[path], f"{path} no longer holds `{right}`"
        made[path] = made[path].replace(right, wrong)

    made = files("2026001", 1, topics)
    made["2026002/core.ipynb"] = notebook(
        "2026002",
        typed_answers(problems, "2026002", 0.85),
        [code(course, topic, "half_width", "mean_loss") for topic in topics],
    )
    made |= files("2026003", 0.7, topics[:4], "half_width", "no_ones")
    made |= files("2026004", 0.6, topics[:3], "half_width", "mean_loss", "signed_distance")
    made["2026004/margin (1).py"] = made.pop("2026004/margin.py")
    for student in ("2026003", "2026004"):  # the same mistake, and not a known one
        slip(f"{student}/rbf.py", "differences ** 2", "np.abs(differences)")
    # The handout, as it was handed out.
    made["2026005/rbf.py"] = stub_file(course.topic("rbf"))
    made["2026005/answers.txt"] = answer_form(problems.labels("answer"))
    # A bracket left open, a crash, and a slip in the ID.
    made |= files("2026006", 0.5, topics[:3])
    slip("2026006/hinge.py", "1 - y * scores)", "1 - y * scores")  # ruff is told to skip it
    slip("2026006/rbf.py", "X.shape[1]", "X.shape[2]")
    slip("2026006/answers.txt", "2026006", "2026060")
    made["2026007/homework.rtf"] = "{\\rtf1\\ansi The margin width is 2 over the length of w.}\n"
    return made


def main():
    course = Course(HERE.parent)
    course.settings = course.settings.model_copy(update={"variants": VARIANTS})
    release = draw_release(course, "core", SEED)
    made = submissions(course, ProblemSet(course, release))
    write_release(release, HERE / "core.json")
    shutil.rmtree(HERE / "class", ignore_errors=True)
    write_files(HERE / "class", made)
    write_files(HERE, {"roster.csv": to_csv(ROSTER).replace("\r", "")})
    for step in (["check", "--fix", "--quiet"], ["format", "--quiet"]):
        subprocess.run([sys.executable, "-m", "ruff", *step, HERE / "class"], check=True)


if __name__ == "__main__":
    main()
