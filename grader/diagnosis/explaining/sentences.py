"""Putting an examination's findings into words. They name a place, and never the edit."""

from grader.diagnosis.examining.report import Remark
from grader.diagnosis.explaining.findings import WHERE, Finding
from grader.i18n import N_, _

# What the student is told for each kind of `Remark`.
REMARKS = {
    "alias": N_("{place}: this gives one array a second name, so changing either changes both."),
    "appended": N_("{place}: this appends one and the same object again, and it changes later."),
    "repeated": N_("{place}: `*` repeats one and the same row, so changing one changes all."),
    "filtered": N_("{place}: this is a position among the selected entries, not among all."),
    "boundary": N_("{place}: this comparison goes the wrong way when its two sides are equal."),
    "plus_sign": N_("{place}: `=+` replaces a value. It does not add to it."),
    "changed_while_read": N_("{place}: this changes `{name}` while a loop is going through it."),
    "not_called": N_("{place}: without brackets, `{name}` is named and not called."),
    "in_place": N_("{place}: this changes an array in place, and another name shares that array."),
    "integers": N_("{place}: this makes an array of integers, which drops every fraction."),
    "integers_updated": N_("{place}: the array holds integers, so it cannot take fractions."),
    "caret": N_("{place}: in Python, `^` is not a power."),
    "floor_division": N_("{place}: `//` rounds the quotient down."),
    "entrywise": N_("{place}: `*` multiplies arrays entry by entry. It is no matrix product."),
    "brackets": N_("{place}: the operations are not done in the order that you need."),
    "chain": N_("{place}: a chain such as `a <= x <= b` works on single numbers, not on arrays."),
    "truth": N_("{place}: this needs one True or False, and gets a whole array of them."),
    "axis_argument": N_("{place}: `np.{name}` searches one array. Its second argument is an axis."),
    "one_number": N_("{place}: this `{name}` works on single numbers, and gets an array."),
    "early_return": N_(
        "{place}: this `return` is inside the loop, and ends it in the first round."
    ),
    "early_break": N_("{place}: this `break` ends the loop in its first round."),
    "only_once": N_("{place}: this runs once, before a loop that needs it in every round."),
    "every_round": N_("{place}: this starts afresh in every round, and loses the earlier ones."),
    "indentation": N_("{place}: look at how this is indented, and so at which block it is in."),
    "order": N_("{place}: look at the order of this statement and the next one."),
    "not_reset": N_(
        "{place}: `{name}` starts here only once, so each round goes on from the one before."
    ),
    "never_updated": N_("{place}: this keeps a winner, but the `{name}` to beat never changes."),
    "overwritten": N_("{place}: each round overwrites what the one before put in `{name}`."),
    "left_over": N_("{place}: `{name}` is here just what the last round of a loop left in it."),
    "no_return": N_("{place}: the function ends after this, and has returned nothing."),
    "always_true": N_("{place}: a value that stands alone after `or` always counts as true."),
    "discarded": N_("{place}: this works out a new value, and does not keep it."),
    "gives_none": N_("{place}: `{name}` makes its change in place, and gives back None."),
    "endless": N_(
        "{place}: this loop goes on and on, and the numbers in its condition stay the same."
    ),
    "no_such_name": N_("{place}: that library has nothing called `{name}`."),
    "diverges": N_("Round after round, `{name}` gets further from the right result."),
    "settles": N_("`{name}` settles on another value, so more rounds would not help."),
    "too_slow": N_("`{name}` is on its way to the right result, but does not get there in time."),
    "overflow": N_("{place}: a number here grows too large for a float."),
    "underflow": N_("{place}: this takes the logarithm of a number so tiny that it became 0."),
    "log_of_zero": N_("{place}: this takes the logarithm of 0, which is not finite."),
    "negative_argument": N_("{place}: `{name}` gets a negative number here, and gives NaN."),
    "division_by_zero": N_("{place}: this divides by 0."),
    "not_a_number": N_("{place}: NaN first appears here."),
    "broadcast": N_("{place}: a column meets a flat array here, and they spread into a table."),
    "unused": N_("{place}: `{name}` is worked out here, and never used."),
    "ignored": N_("It never uses its argument `{name}`."),
    "raises": N_("{place}: this is where it raises an exception."),
    "if_true": N_("{place}: it was wrong only in calls where this condition holds."),
    "if_false": N_("{place}: it was wrong only in calls where this condition does not hold."),
    "partial_repair": N_("{place}: one small change there fixes most of the wrong calls."),
    "some_entries": N_("{place}: one small change there puts part of the result right."),
    "one_number_left": N_("{place}: this leaves one number, and the result should have several."),
    "right_so_far": N_("{place}: in the calls compared, the solution works out the same `{name}`."),
    "value": N_(
        "{place}: the fault is in `{name}` or in what goes into it. "
        "With the solution's value there, the rest works."
    ),
    "value_mostly": N_(
        "{place}: a fault is in `{name}` or in what goes into it. "
        "With the solution's value there, most wrong calls come right."
    ),
}
EFFECTS = {
    "no_effect": N_("Other numbers in `{name}` change the right result, and do not change yours."),
    "opposite_effect": N_(
        "As `{name}` grows, your result moves the opposite way to the right one."
    ),
}


def finding_for(remark: Remark) -> Finding:
    """A remark in words."""
    sentence = _(REMARKS[remark.kind], place=WHERE, name=remark.name)
    return Finding(remark.kind, [sentence], [remark.place])
