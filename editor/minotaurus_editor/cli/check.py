"""`minotaurus check`."""

from minotaurus import Project, Report, check
from minotaurus_editor.cli.files import Files, Json, Result, for_each_file
from minotaurus_editor.cli.overrides import GameOptions
from minotaurus_editor.cli.terminal import Status, say, table


def command(files: Files, options: GameOptions, as_json: Json = False) -> Status:
    """Check that a labyrinth can be played, and measure each team's routes."""

    def work(project: Project) -> Result:
        report = check(project if options == GameOptions() else options.apply(project))
        return Result(report.to_json(), lambda: _show(report), Status.YES if report.valid else Status.NO)

    return for_each_file(files, as_json, work)


def _show(report: Report) -> None:
    if report.valid:
        say("Valid: every team has a route.", "bold green")
    else:
        say("Not valid.", "bold red")
    for problem in report.problems:
        say(str(problem), "red" if problem.severity == "error" else "yellow")
    rows = [
        (team, found.steps or "none", found.routes, " ".join(map(str, found.chokepoints)) or "none")
        for team, found in report.teams.items()
    ]
    if rows:
        say()
        say(table(["team", "shortest route", "separate routes", "chokepoints"], rows))
