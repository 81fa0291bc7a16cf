"""Gradescope's Export Submissions: numbered folders, and one file that says whose each is."""

from collections.abc import Collection
from dataclasses import replace

from grader.errors import InputError
from grader.files import to_text
from grader.records.submission import canonical_id
from grader.submissions.entries import Entry, Unopenable
from grader.submissions.layouts.bundle import Bundle, Owned, timed

METADATA = "submission_metadata.yml"


def owners(entries: list[Entry], known: Collection[str]) -> Owned:
    """Pair each entry with everyone who submitted it."""
    metadata = next(entry for entry in entries if entry.name == METADATA)
    submissions = _submissions(metadata, known)
    for entry in entries:
        top, _slash, rest = entry.name.partition("/")
        if entry is metadata:
            yield None, replace(entry, skip="Gradescope's list of submissions")
            continue
        submitters, time = submissions.get(top, ([], ""))
        if rest or entry.kind == "folder" or submitters:
            # A folder that the metadata leaves out is still someone's work.
            for owner in submitters or [Bundle(top, top)]:
                yield owner, timed(replace(entry, name=rest or top), time)
        else:
            yield None, entry


def _submissions(metadata: Entry, known: Collection[str]) -> dict[str, tuple[list[Bundle], str]]:
    """The owners and the time of each submission, by the name of its folder."""
    import yaml

    # This loader builds only text, lists and dicts, so an ID keeps its leading zeros.
    loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
    try:
        return {
            name: (
                [_owner(name, one, known) for one in about[":submitters"]],
                about.get(":created_at", ""),
            )
            for name, about in yaml.load(to_text(metadata.read()) or "", loader).items()
        }
    except (yaml.YAMLError, Unopenable, AttributeError, KeyError, TypeError):
        raise InputError(
            f"{metadata.path} is damaged, or does not list each submission's submitters.",
            "Export the submissions from Gradescope again.",
        ) from None


def _owner(folder: str, submitter: dict[str, str], known: Collection[str]) -> Bundle:
    student, name, email = (submitter.get(key, "").strip() for key in (":sid", ":name", ":email"))
    on_roster = [key for key in (student, email) if canonical_id(key) in known]
    key = on_roster[0] if on_roster else student or email or folder
    return Bundle(key, key, name, official=key == student)
