"""report.html: what to teach again, and what needs a person. For the instructor alone."""

import statistics
from collections import Counter
from collections.abc import Sequence
from operator import itemgetter

from grader.copies.cases import Case
from grader.gradebook.changes import Change
from grader.gradebook.results import Results
from grader.records.results import Outcome
from grader.reports import analysis
from grader.reports.analysis import ItemStatistics, SharedFault
from grader.reports.concerns import list_concerns
from grader.reports.item_texts import ItemTexts
from grader.reports.rendering import page_template
from grader.reports.returning import Sending

_BINS = 10
_REVISIT_BELOW = 0.7  # of the class passing
_REVISIT_AT_MOST = 5
_MAIN_CAUSE = 0.25  # of those who did not pass
_LABELLED_DOTS = 4  # how many of the hardest items, and of the least discriminating, to name


def report_page(
    texts: ItemTexts,
    results: Results,
    changes: Sequence[Change] | None,
    cases: Sequence[Case],
    sending: Sending | None,
) -> str:
    """Render report.html. `changes` is None unless this is a regrade."""
    students = analysis.marked(results)
    items = analysis.item_statistics(students)
    mistakes = analysis.named_mistakes(students)
    graded = [(s.grade, s.max_score) for s in results.students if s.grade is not None]
    percents = [100 * grade / (maximum or 1) for grade, maximum in graded]
    bins = Counter(min(int(round(percent, 6) * _BINS / 100), _BINS - 1) for percent in percents)
    fates = results.files + [fate for student in results.students for fate in student.files]
    return page_template("report.html.j2").render(
        title=texts.task.title("en"),
        title_of=lambda item: texts.title(item, "en"),
        explain=lambda group: texts.explanation(group.item, group.students[0].variant_id),
        results=results,
        standings=analysis.standings(results.students),
        outcomes=list(Outcome),
        marked=len(students),
        mean=statistics.fmean(percents) if percents else None,
        median=statistics.median(percents) if percents else None,
        bins=[bins[index] for index in range(_BINS)],
        items=items,
        dots=_dots(items),
        revisit=_revisit(items, mistakes),
        mistakes=mistakes,
        clusters=analysis.clusters(students),
        concerns=list_concerns(results),
        changes=changes,
        cases=cases,
        sending=sending,
        struggling=analysis.struggling(results.students),
        by_need=analysis.by_need(results.students),
        share=analysis.share,
        troubles=analysis.troubles,
        kinds=results.kinds,
        fates=Counter(fate.fate for fate in fates),
        ungraded=sorted(
            (fate for fate in fates if fate.fate in ("unmatched", "ignored")),
            key=lambda fate: fate.fate != "unmatched",
        ),
    )


def _revisit(
    items: Sequence[ItemStatistics], mistakes: Sequence[SharedFault]
) -> list[tuple[ItemStatistics, SharedFault | None]]:
    """The hardest item of each topic's code or problem, with any mistake that explains it."""
    hard = [one for one in items if one.passed is not None and one.passed < _REVISIT_BELOW]
    hardest: dict[tuple[str, str], ItemStatistics] = {}
    # Those who tried and failed say more about the teaching than those who ran out of time.
    for one in sorted(hard, key=lambda one: (one.passed, -one.outcomes[Outcome.WRONG])):
        hardest.setdefault((one.item.topic, (one.item.part or "").partition(".")[0]), one)
    return [(one, _main_cause(one, mistakes)) for one in list(hardest.values())[:_REVISIT_AT_MOST]]


def _main_cause(one: ItemStatistics, mistakes: Sequence[SharedFault]) -> SharedFault | None:
    """The item's commonest known mistake, unless it accounts for too few of those who failed."""
    commonest = next((group for group in mistakes if group.item.key == one.item.key), None)
    failed = one.outcomes.total() - one.outcomes[Outcome.PASSED]
    enough = max(_MAIN_CAUSE * failed, one.outcomes[Outcome.UNATTEMPTED])
    return commonest if commonest and len(commonest.students) >= enough else None


def _dots(items: Sequence[ItemStatistics]) -> list[tuple[ItemStatistics, float, float, bool]]:
    """Each item's share of passes and discrimination, and whether to name it on the plot.

    Only the hardest and the least discriminating are named, if the name covers no other dot.
    """
    placed = [
        (one, one.passed, one.discrimination)
        for one in items
        if one.passed is not None and one.discrimination is not None
    ]
    hardest, least_discriminating = (
        sorted(placed, key=itemgetter(axis))[:_LABELLED_DOTS] for axis in (1, 2)
    )
    named: dict[str, tuple[float, float]] = {}
    for one, x, y in hardest + least_discriminating:
        direction = -1 if x > 0.4 else 1  # the side on which plots.html.j2 puts the name
        label_width = direction * (0.03 + 0.018 * len(one.item.name))
        covers = any(abs(y - b) < 0.06 and 0 < (a - x) / label_width < 1 for _other, a, b in placed)
        if not covers and all(abs(y - b) > 0.07 or abs(x - a) > 0.4 for a, b in named.values()):
            named[one.item.key] = (x, y)
    return [(one, x, y, one.item.key in named) for one, x, y in placed]
