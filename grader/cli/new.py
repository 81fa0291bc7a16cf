"""`mldrills new`."""

import click


@click.command()
@click.argument("topic")
@click.option(
    "--assignment",
    "assignments",
    metavar="NAME",
    multiple=True,
    help="An assignment, new or not, to put it in. Default: one named after the topic.",
)
def command(topic: str, assignments: tuple[str, ...]) -> None:
    """Write a small working topic, with a problem, to edit into your own.

    \b
    Example:
      mldrills new interest --assignment week1
    """
    from grader.authoring.scaffold import new_topic
    from grader.course.course import Course

    course = Course.find()
    for path in new_topic(course, topic, assignments):
        click.echo(f"Wrote {path.relative_to(course.root)}")
    click.echo(f"Added `{topic}` to course.toml. After each edit, run:")
    click.echo(f"  mldrills verify {topic}\n  mldrills stubs {topic}")
