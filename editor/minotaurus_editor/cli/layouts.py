"""`minotaurus layouts`."""

from minotaurus import load
from minotaurus.files import shipped
from minotaurus_editor.cli.files import Json
from minotaurus_editor.cli.terminal import say, say_json, table


def command(as_json: Json = False) -> None:
    """List the shipped labyrinths and puzzles, whose names work wherever a FILE is taken."""
    rows = []
    for file in shipped.names():
        project = load(shipped.FOLDER / f"{file}.toml")
        layout = project.layout
        if as_json:
            about = {"file": file, "name": project.name, "description": project.description}
            say_json(about | {"width": layout.width, "height": layout.height, "teams": layout.teams})
        rows.append((file, f"{layout.width} x {layout.height}", len(layout.teams), project.description or project.name))
    if not as_json:
        say(table(["FILE", "size", "teams", "about"], rows))
