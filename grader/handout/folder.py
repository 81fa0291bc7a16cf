"""The handout: one folder for the whole class, and the same as a zip."""

from grader.course.course import Course
from grader.course.given import given_files
from grader.course.packages import course_packages
from grader.course.stubs import stub_file
from grader.handout.kit import kit_zip
from grader.i18n import _, say, speaking
from grader.problems.written_file import WRITTEN_FILE, written_form, written_note
from grader.records.topic import Topic
from grader.releases.points import code_topics
from grader.releases.problem_set import ProblemSet
from grader.releases.release import Release
from grader.releases.stamp import stamp_line
from grader.render.workers import Track
from grader.student.commands.sheet import answer_form
from grader.student.workspace.startup import CONFTEST, KIT

_SCRIPT = f'''"""Run `python drills.py` to see what this does. You need not read or change it."""

import sys
from pathlib import Path

if __name__ == "__main__":
    if sys.version_info < (3, 11):
        sys.exit("The exercises need Python 3.11 or newer.")
    root = Path(__file__).resolve().parent
    sys.path.insert(0, str(root / "{KIT}"))
    try:
        from grader.student.script import main
    except ImportError:
        sys.exit("{KIT} is missing or damaged. Unpack the whole zip, then run this again.")
    sys.exit(main(root))
'''
# Having this file also stops pytest from using the settings of a parent folder.
_PYTEST_INI = "[pytest]\ntestpaths = exercises\n"


def handout_files(
    course: Course, release: Release, language: str, track: Track
) -> dict[str, bytes]:
    """Return the content of each file of the handout, by its path."""
    topics = code_topics(course, release)
    problems = ProblemSet(course, release)
    with speaking(language):
        texts = {
            "README.md": _readme(problems, topics),
            "answers.txt": f"{answer_form(problems.labels('answer'))}\n{stamp_line(release)}\n",
            "drills.py": _SCRIPT,
            "pytest.ini": _PYTEST_INI,
            "exercises/conftest.py": CONFTEST,
            **{f"exercises/{topic.name}.py": stub_file(topic) for topic in topics},
        }
        if problems.labels("written"):
            texts[WRITTEN_FILE] = written_form(problems.written_prompts())
    files = {name: text.encode() for name, text in texts.items()}
    files |= {f"exercises/{name}": data for name, data in given_files(topics).items()}
    return files | {KIT: kit_zip(course, release, language, track, pictures=True)}


def _readme(problems: ProblemSet, topics: list[Topic]) -> str:
    course, written = problems.course, problems.labels("written")
    install = " ".join(["python -m pip install", *course_packages(course), "pytest"])
    with_pictures = [t.name for t in topics if (course.folder(t.name) / "picture.py").exists()]
    steps = [_("Set up, once, with Python 3.11 or newer: `{command}`", command=install)]
    if topics:
        steps += [
            _(
                "Write the functions in `exercises/`, starting with `{file}` ({title}).",
                file=f"{topics[0].name}.py",
                title=say(topics[0].title),
            ),
            _(
                "Check them with `pytest exercises/`, "
                "or on every save with `python drills.py watch`."
            ),
        ]
    if problems.labels("answer"):
        steps.append(_("Run `python drills.py sheet`, enter your ID, and answer in `answers.txt`."))
    if written:
        steps.append(written_note(written))
    steps.append(_("Run `python drills.py pack`, and hand in the zip that it makes."))
    tips = [_("`python drills.py hint` gives the next hint.")]
    if with_pictures:
        tips.append(
            _(
                "`python drills.py show {topic}` draws your functions, if matplotlib is installed.",
                topic=with_pictures[0],
            )
        )
    tips += [
        _("`print` and `breakpoint()` work in your functions, and so does `pytest --pdb`."),
        _("If the command `pytest` is not found, type `python -m pytest` instead."),
    ]
    paragraphs = [
        f"# {course.title(problems.release.assignment)}",
        _("Run every command in this folder."),
        "\n".join(f"{number}. {step}" for number, step in enumerate(steps, 1)),
    ]
    about_code = [
        _("These are the public checks. Hidden checks follow when your work is graded."),
        "## " + _("If you are stuck"),
        "\n".join(f"- {tip}" for tip in tips),
    ]
    return "\n\n".join(paragraphs + (about_code if topics else [])) + "\n"
