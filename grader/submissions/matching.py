"""Which student each bundle of files belongs to."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial

from grader.records.submission import canonical_id
from grader.submissions.columns import letters_and_digits
from grader.submissions.download import Download
from grader.submissions.entries import is_within
from grader.submissions.groups import Group, Groups
from grader.submissions.layouts.bundle import Bundle
from grader.submissions.roster import Roster, RosterStudent, index_by, spellings

# For a layout, the form of roster that lists the LMS's own numbers, which its file names hold.
OWN_ROSTER = {"canvas": "canvas", "moodle": "moodle_worksheet"}
_KEYED_BY_ID = ("plain", "blackboard", "gradescope")  # these name a student by an ID or a username
_SHORTEST_TOKEN = 4  # so that the 1 of `hw-1-kim` is not taken for an ID


@dataclass
class MatchedStudent:
    """A student, and whatever they handed in."""

    student: RosterStudent
    bundles: list[Bundle] = field(default_factory=list)
    matched_by_claim: bool = False  # only the ID written in the work says that it is theirs
    doubts: list[str] = field(default_factory=list)  # unmatched bundles that may be theirs
    group: Group | None = None  # whose work the bundles are, if not the student's alone
    # They handed in nothing, but others in their group did, and whether that counts is not known.
    group_in_doubt: bool = False


@dataclass(frozen=True)
class Unmatched:
    """A bundle that was matched to no student, with the reason and its possible owners."""

    bundle: Bundle
    reason: str
    candidates: Sequence[RosterStudent] = ()


def identities(roster: Roster | None) -> set[str]:
    """Every ID, username and email address on the roster, in canonical form."""
    students = roster.students if roster else ()
    return {
        canonical_id(key) for s in students for key in (s.id, s.lms_id, s.username, s.email) if key
    }


def match(
    download: Download,
    roster: Roster | None,
    manual_matches: Mapping[str, str],
    claimed_id: Callable[[Bundle], str | None],
    ignored: Sequence[str],
) -> tuple[list[MatchedStudent], list[Unmatched]]:
    """Return each student with their bundles, and the bundles that match nobody.

    `manual_matches` maps a canonical label to the ID that the instructor gave it. `claimed_id`
    reads the ID that is written in a bundle's work. `ignored` are the paths that are set aside.
    """
    if roster is None:
        return _without_roster(download, manual_matches), []
    directory = _Directory(roster.students)
    handed = {student.id: MatchedStudent(student) for student in roster.students}
    shares_ids = OWN_ROSTER.get(download.layout) == roster.form
    groups = Groups(roster.students)
    unmatched, unsure = [], []
    named_for_groups = False
    for bundle in download.bundles:
        named = groups.named(bundle)
        named_for_groups |= bool(named)
        if given := manual_matches.get(canonical_id(bundle.label)):
            found = directory.by_id[canonical_id(given)]
        elif len(named) == 1 and not directory.by_id[canonical_id(bundle.label)]:
            # Canvas gives one member's user ID, and Moodle the group's number.
            senders = [s for s in named[0].members if shares_ids and s.lms_id == bundle.key]
            found = (senders or list(named[0].members))[:1]
        elif named and download.layout == "moodle":
            found = [member for group in named for member in group.members]
            unmatched.append(Unmatched(bundle, "several groups have this name", found))
            continue
        elif shares_ids and bundle.key.isdigit():
            found = directory.by_lms_id[bundle.key]
            if not found:
                reason = f"{download.layout.title()}'s ID {bundle.key} is not on the roster"
                unmatched.append(Unmatched(bundle, reason))
                continue
            # Moodle numbers a group as it does a participant, and the two numbers may coincide.
            if download.layout == "moodle" and not _shares_a_word(found[0].name, bundle.name):
                reason = f"its number is that of {found[0].name} ({found[0].id}), but not its name"
                unmatched.append(Unmatched(bundle, reason, found))
                continue
        else:
            found = directory.identified(bundle, download.layout in _KEYED_BY_ID)
        if len(found) == 1:
            handed[found[0].id].bundles.append(bundle)
        else:
            unsure.append((bundle, found or directory.named(bundle.name or bundle.label)))
    unmatched += _match_unsure(unsure, handed, directory, claimed_id)
    _share_group_work(groups, handed, ignored, certain=named_for_groups)
    for case in unmatched:
        for student in case.candidates:
            if not handed[student.id].bundles:
                handed[student.id].doubts.append(case.bundle.label)
    return list(handed.values()), unmatched


def _share_group_work(
    groups: Groups, handed: Mapping[str, MatchedStudent], ignored: Sequence[str], *, certain: bool
) -> None:
    """Give a group's one submission to all of its members.

    A roster's groups may be only tutorial groups, whose members each hand in their own work. So
    unless it is `certain`, this is taken for a group assignment only if most of the groups that
    handed in have a single submission.
    """

    def has_work(student: MatchedStudent) -> bool:
        entries = (entry for bundle in student.bundles for entry in bundle.entries)
        return any(e.kind != "folder" and not is_within(e.path, ignored) for e in entries)

    teams = [(group, [handed[s.id] for s in group.members]) for group in groups.all]
    senders = [list(filter(has_work, members)) for _group, members in teams]
    sent = [len(s) for s, (_group, members) in zip(senders, teams, strict=True) if len(members) > 1]
    once, more = sent.count(1), sum(number > 1 for number in sent)  # numbers of groups
    if not certain and (not once or once < more):
        return
    for (group, members), sending in zip(teams, senders, strict=True):
        if len(sending) == 1 and (certain or once > more):
            members.sort(key=lambda member: member is not sending[0])
            bundles = [bundle for member in members for bundle in member.bundles]
            group = Group(group.name, [member.student for member in members])
            for member in members:
                member.bundles, member.group = bundles, group
        elif sending:
            for member in members:
                member.group_in_doubt = not member.bundles


def has_unlisted_groups(download: Download, handed: Sequence[MatchedStudent]) -> bool:
    """Whether most of an LMS's files bear another name than their owner's, as a group's do."""
    owners = [one for one in handed if one.bundles and not one.group]
    others = sum(not _shares_a_word(one.student.name, one.bundles[0].name) for one in owners)
    # Anonymous files have no name, or all the same one.
    named = len({one.bundles[0].name for one in owners}) > 1
    return download.layout in OWN_ROSTER and named and 2 * others > len(owners)


def _match_unsure(
    unsure: list[tuple[Bundle, list[RosterStudent]]],
    handed: dict[str, MatchedStudent],
    directory: "_Directory",
    claimed_id: Callable[[Bundle], str | None],
) -> list[Unmatched]:
    """Match the bundles that no ID identified: by name, and by the ID written in the work.

    `unsure` gives each with the students whom its name fits. A student gets one only if they have
    no bundle yet and no other could be theirs.
    """
    times_named = Counter(student.id for _bundle, named in unsure for student in named)
    named_alone = {b for b, named in unsure if len(named) == 1 == times_named[named[0].id]}
    by_name: dict[str, list[Bundle]] = defaultdict(list)
    by_id_alone: dict[str, list[Bundle]] = defaultdict(list)
    candidates = {}
    for bundle, named in unsure:
        if bundle in named_alone or (bundle.official and not named):
            claimed = named  # a folder named by an unknown ID is not overruled by what is in it
        else:
            claimed = directory.by_id[canonical_id(claimed_id(bundle) or "")]
        candidates[bundle] = named or claimed or directory.by_digits[bundle.key.lstrip("0")]
        if claimed and (claimed[0] in named or not named):
            (by_name if named else by_id_alone)[claimed[0].id].append(bundle)
    for identity, (bundle, *rivals) in (by_id_alone | by_name).items():
        if not (rivals or handed[identity].bundles):
            handed[identity].bundles.append(bundle)
            handed[identity].matched_by_claim = bundle not in named_alone
            del candidates[bundle]
    return [Unmatched(bundle, _reason(found), found) for bundle, found in candidates.items()]


def _reason(candidates: Sequence[RosterStudent]) -> str:
    if not candidates:
        return "nobody on the roster has this ID or name"
    people = " or ".join(f"{s.name} ({s.id})" if s.name else s.id for s in candidates)
    return f"it could be {people}"


def _without_roster(download: Download, manual_matches: Mapping[str, str]) -> list[MatchedStudent]:
    handed: dict[str, MatchedStudent] = {}
    for bundle in download.bundles:
        given = manual_matches.get(canonical_id(bundle.label))
        official = bundle.official or given is not None
        student = RosterStudent(given or bundle.key, bundle.name, official=official)
        handed.setdefault(canonical_id(student.id), MatchedStudent(student)).bundles.append(bundle)
    order = sorted(handed, key=lambda key: (key.isdigit() and len(key), key))  # 9 before 10
    return [handed[key] for key in order]


class _Directory:
    """Looks up the roster's students by each kind of ID and by name."""

    def __init__(self, students: Sequence[RosterStudent]) -> None:
        index = partial(index_by, students)
        self.by_id = index(lambda s: [canonical_id(s.id)])
        self.by_lms_id = index(lambda s: [s.lms_id])
        self.by_digits = index(lambda s: [s.id.lstrip("0")])  # a spreadsheet drops leading zeros
        self.by_username = index(lambda s: [canonical_id(s.username)])
        self.by_email = index(lambda s: map(canonical_id, (s.email, s.email.partition("@")[0])))
        self.by_name = index(lambda s: spellings(s.name))

    def identified(self, bundle: Bundle, keyed: bool) -> list[RosterStudent]:
        """Find students by the bundle's key if `keyed`, or else by an ID within its name."""
        key = canonical_id(bundle.key) if keyed else ""
        indexes = [self.by_id, self.by_username, self.by_email]
        if bundle.title:  # Blackboard's key is a username before it is anything else
            indexes.insert(0, self.by_username)
        if found := next((index[key] for index in indexes if index[key]), None):
            return found
        tokens = re.findall(r"[a-z0-9]+", canonical_id(bundle.label if keyed else bundle.name))
        tokens += re.findall(r"\d+", " ".join(tokens))
        inside = (s for token in tokens if len(token) >= _SHORTEST_TOKEN for s in self.by_id[token])
        return list(dict.fromkeys(inside))

    def named(self, name: str) -> list[RosterStudent]:
        """Find the students who have this name."""
        return list(dict.fromkeys(s for key in spellings(name) for s in self.by_name[key]))


def _shares_a_word(name: str, label: str) -> bool:
    """Whether a word of the name is in the label, or there is no name, as in blind marking."""
    words = map(letters_and_digits, name.split())
    return not name or any(word in letters_and_digits(label) for word in words)
