"""The sentences that a page's scripts show, by the key that they pass to `say`."""

from grader.i18n import N_
from grader.runner.failure import SENTENCES

WORDS = {
    # Python
    "starting": N_("Starting Python"),
    "ready": N_("Python is ready"),
    "fetching": N_("Loading {packages}"),
    "failed": N_("Python could not be loaded. Check your connection, then reload the page."),
    "timeout": SENTENCES["timeout"],
    "killed": SENTENCES["killed"],
    "stopped": N_("You stopped it."),
    "broke": N_("The grader failed here. This says nothing about your code."),
    # Code
    "editor": N_("Your code for {file}"),
    "folded": N_("The explanation. Click to show it here too."),
    "checking": N_("Checking {name} ..."),
    "passing": N_("{passed} of {total} functions pass"),
    "unchecked": N_("not checked"),
    "cutShort": N_("stopped"),
    "printed": N_("It printed:"),
    "allPrinted": N_("Everything that it printed"),
    "goToLine": N_("Go to line {line} of {file}"),
    "addStub": N_("Add its starting code"),
    "reset": N_("Replace your code for this topic with the starting code?"),
    # Homework
    "answer": N_("Your answer to {label}"),
    "readAs": N_("Read as {value}"),
    "packed": N_("Hand in this file: {file}"),
    "packAgain": N_("If you change anything, download the zip again."),
    "tooLarge": N_("These files are over {megabytes} MB together. Choose smaller ones."),
    # Practice
    "right": N_("Right."),
    "wrong": N_("Not right."),
    "unreadable": N_("Not marked."),
    "upNext": N_("Up next"),
    "due": N_("Due"),
    "mastered": N_("{count} of {total} mastered"),
    "missedNow": N_("This one will come back, drawn anew."),
    "learningNow": N_("All right. Do that once more later, and it is mastered."),
    "masteredNow": N_("You have mastered this one."),
    "noProblem": N_("The problem could not be loaded. Check your connection, then reload."),
    # Live pictures
    "seeIt": N_("See it move"),
    "howToMove": N_("Drag a point. By keyboard, Space picks a point and the arrows move it."),
    "point": N_("Point {number}, of class {label}, is at {at}."),
    "checkFirst": N_("Write the functions and press Check. They will draw this picture."),
    "mayBeWrong": N_("The picture may be wrong until these pass their checks: {names}"),
    "tooSlow": N_("Your code had to be stopped. Mend it and check again, to see the picture."),
    # Saved work
    "notWork": N_("{file} is not work that was downloaded from this site."),
    "replace": N_("This replaces some of the work that is saved in this browser. Go on?"),
    "erase": N_("Remove all your work on this site from this browser? This cannot be undone."),
}
