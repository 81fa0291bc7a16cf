"""The nbgrader path: the notebook that is released, and our grader behind `autograde`."""
