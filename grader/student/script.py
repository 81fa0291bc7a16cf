"""The command line of a handout's `drills.py`, where click is not installed."""

import argparse
import sys
from pathlib import Path

from grader.errors import InputError
from grader.i18n import LANGUAGES, _, speaking
from grader.student.workspace.bytecode import cache_bytecode
from grader.student.workspace.startup import not_installed, remove_from_sys_path, set_libraries_up


def main(root: Path) -> int:
    """Run the command in `sys.argv` on the handout at `root`, and return the exit status."""
    remove_from_sys_path(root)
    cache_bytecode()
    set_libraries_up()
    languages = argparse.ArgumentParser(add_help=False)
    languages.add_argument("--lang", type=str.lower, choices=LANGUAGES)
    options, arguments = languages.parse_known_args()
    try:
        from grader.student.commands import commands

        with commands.opened(options.lang, root) as handout:
            parser = _parser(languages)
            asked = vars(parser.parse_args(arguments))
            del asked["lang"]
            if command := asked.pop("command"):
                getattr(commands, command)(handout, **asked)
            else:
                parser.print_help()
        return 0
    except InputError as error:
        message = str(error)
    except ModuleNotFoundError as error:
        with speaking(options.lang or "en"):
            message = str(not_installed(error))
    except OSError as error:
        if error.filename is None:
            raise
        message = f"{error.filename}: {error.strerror}."
    except KeyboardInterrupt:
        return 130
    print(message, file=sys.stderr)
    return 2


def _parser(languages: argparse.ArgumentParser) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        "python drills.py",
        parents=[languages],
        epilog=_("Example: {command}", command="python drills.py sheet 2026001"),
    )
    subparsers = parser.add_subparsers(dest="command")

    def add(name: str, purpose: str, example: str) -> argparse.ArgumentParser:
        epilog = _("Example: {command}", command=f"python drills.py {name} {example}")
        return subparsers.add_parser(name, help=purpose, description=purpose, epilog=epilog)

    sheet = add("sheet", _("Get your own questions."), "2026001")
    sheet.add_argument("student", nargs="?", metavar="ID")
    add("watch", _("Recheck on every save."), "").add_argument("topic", nargs="?")
    hint = add("hint", _("Show the next hint."), "")
    hint.add_argument("topic", nargs="?")
    hint.add_argument("function", nargs="?")
    add("show", _("Draw a topic with your functions."), "TOPIC").add_argument("topic")
    pack = add("pack", _("Make the file to hand in."), "")
    pack.add_argument("student", nargs="?", metavar="ID")
    return parser
