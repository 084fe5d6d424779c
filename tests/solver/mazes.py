"""Random mazes, and the forms in which people bring them. Each form gives a file's text or bytes."""

import base64
import gzip
import io
import json
import random
import re
import struct
import zlib
from copy import copy
from itertools import groupby, product, zip_longest

import numpy as np
import openpyxl
from openpyxl.styles import Border, PatternFill, Side
from openpyxl.styles.colors import Color
from openpyxl.utils import get_column_letter
from PIL import Image, ImageDraw, ImageFilter, ImageOps


def random_maze(rng, width=None, height=None, gaps=None):
    """Rows of # and ., with up to two gaps in the border. Some have long corridors, some many forks, some loops."""
    width, height = width or rng.randint(5, 18), height or rng.randint(5, 14)
    rows = [["#"] * (2 * width + 1) for _ in range(2 * height + 1)]
    rows[1][1], trail, forks = ".", [(1, 1)], rng.random() < 0.4
    while trail:
        y, x = trail[index := rng.randrange(len(trail)) if forks else -1]
        ahead = [(y + 2, x), (y - 2, x), (y, x + 2), (y, x - 2)]
        if fresh := [(v, u) for v, u in ahead if 0 < v < 2 * height and 0 < u < 2 * width and rows[v][u] == "#"]:
            trail.append((v := (to := rng.choice(fresh))[0], u := to[1]))
            rows[v][u] = rows[(y + v) // 2][(x + u) // 2] = "."
        else:
            trail.pop(index)
    for _ in range(rng.choice([0, 0, 3])):
        y, x = 2 * rng.randrange(1, height), 2 * rng.randrange(1, width - 1) + 1
        if all(rows[y - 1][at] == "#" or rows[y + 1][at] == "#" for at in (x - 1, x + 1)):
            rows[y][x] = "."
    ends = [(0, 2 * rng.randrange(width) + 1), (-1, 2 * rng.randrange(width) + 1)]
    for y, x in rng.choice([ends, [(1, 0), (-2, -1)]])[: rng.randint(0, 2) if gaps is None else gaps]:
        rows[y][x] = "."
    return list(map("".join, rows))


def signs(maze, hedge, green, between=""):
    return [between.join(hedge if sign == "#" else green for sign in row) for row in maze]


def numbers(maze, hedge=1, green=0):
    return [[hedge if sign == "#" else green for sign in row] for row in maze]


def lines(rows, before="", after="", start="", end=""):
    return start + "".join(f"{before}{row}{after}\n" for row in rows) + end


def posts(maze, post="+", level="--", upright="|", tall=1):
    def part(y, x):
        is_hedge = maze[y][x] == "#"
        if x % 2:
            return level if is_hedge else " " * len(level)
        return (upright if y % 2 else post) if is_hedge else " "

    rows = ["".join(part(y, x) for x in range(len(maze[0]))).rstrip() for y in range(len(maze))]
    return [row for y, row in enumerate(rows) for _ in range(tall if y % 2 else 1)]


def boxes(maze, glyphs=" ╵╷│╴┘┐┤╶└┌├─┴┬┼", wide=1, with_cell_rows=False):
    def at(y, x):
        return 0 <= y < len(maze) and 0 <= x < len(maze[0]) and maze[y][x] == "#"

    def part(y, x):
        arms = at(y - 1, x) + 2 * at(y + 1, x) + 4 * at(y, x - 1) + 8 * at(y, x + 1)
        return glyphs[12 * at(y, x)] * wide if x % 2 else glyphs[3 * at(y, x) if y % 2 else arms]

    return ["".join(part(y, x) for x in range(len(maze[0]))) for y in range(0, len(maze), 2 - with_cell_rows)]


def underscores(maze):
    def row(y):
        floors = ["_" if sign == "#" else " " for sign in maze[y + 1][1::2]]
        bars = ["|" if y > 0 and sign == "#" else " " for sign in maze[y][::2]]
        return "".join(map("".join, zip(bars, [*floors, ""], strict=True)))

    return [row(y) for y in range(-1, len(maze) - 1, 2)]


def bits(maze, order=((-1, 0), (0, 1), (1, 0), (0, -1)), sign="#"):
    return [
        [
            sum((maze[y + v][x + u] == sign) << bit for bit, (v, u) in enumerate(order))
            for x in range(1, len(maze[0]), 2)
        ]
        for y in range(1, len(maze), 2)
    ]


def marked(maze, start="S", goal="G"):
    return [maze[0], maze[1][0] + start + maze[1][2:], *maze[2:-2], maze[-2][:-2] + goal + maze[-2][-1], maze[-1]]


def solution(maze):
    came, queue = {(1, 1): None}, [(1, 1)]
    for y, x in queue:
        for v, u in (y + 1, x), (y - 1, x), (y, x + 1), (y, x - 1):
            if 0 < v < len(maze) - 1 and 0 < u < len(maze[0]) - 1 and maze[v][u] == "." and (v, u) not in came:
                came[v, u] = y, x
                queue.append((v, u))
    way = [(len(maze) - 2, len(maze[0]) - 2)]
    while came[way[-1]]:
        way.append(came[way[-1]])
    return way


def with_trail(maze, sign):
    way = set(solution(maze))
    return ["".join(sign if (y, x) in way else it for x, it in enumerate(row)) for y, row in enumerate(maze)]


def with_small_lists(maze, *cells):
    """As rows of code in which some of the green spaces hold one of the `cells`."""
    rows = [[str(cell) for cell in row] for row in numbers(maze)]
    for index, (y, x) in enumerate(solution(maze)[:6]):
        rows[y][x] = cells[index % len(cells)]
    return lines(map(", ".join, rows), "  [", "],", "const level = [\n", "];")


def beside(left, right, gap=3):
    return [one + " " * gap + other for one, other in zip_longest(left, right, fillvalue="")]


def ldraw(maze, turned=False):
    """Two courses of bricks of up to four studs, in a submodel, on a floor of plates."""
    parts = {1: "3005", 2: "3004", 3: "3622", 4: "3010"}
    floor = [f"1 2 {20 * x} 0 {-20 * y} {UNTURNED} 3024.dat" for y, x in product(range(len(maze)), range(len(maze[0])))]
    course = []
    for y, row in enumerate(maze):
        for brick in re.finditer("#{1,4}", row):
            x = 10 * (brick.start() + brick.end() - 1)
            place = f"{20 * y} 0 {x} 0 0 -1 0 1 0 1 0 0" if turned else f"{x} 0 {-20 * y} {UNTURNED}"
            course.append(f"1 16 {place} {parts[len(brick[0])]}.DAT")
    turn = "0 0 1 0 1 0 -1 0 0" if turned else UNTURNED
    main = [*floor, f"1 4 0 -24 0 {turn} One course.ldr", f"1 19 0 -48 0 {turn} one course.ldr"]
    return lines(["0 FILE main.ldr", *main, "0 NOFILE", "0 FILE one course.ldr", *course], after=" \r")


UNTURNED = "1 0 0 0 1 0 0 0 1"
REMARKS = ["<- the way in is here", "", "mind the dead ends", "by Sam, 2024"]
DOUBLE = " ║║║═╝╗╣═╚╔╠═╩╦╬"
PROGRAM = """import turtle  # it's a game
COLOURS = [(255, 0, 0), (0, 255, 0), (0, 0, 255), (9, 9, 9)]
NAMES = ["first level", "second one", "the last of all", "bonus round"]
"""

TEXTS = {
    "plus and dash": lambda m: lines(posts(m)),
    "posts, three wide": lambda m: lines(posts(m, "o", "---")),
    "posts, one wide": lambda m: lines(posts(m, "+", "-")),
    "posts, two tall": lambda m: lines(posts(m, "+", "-----", tall=2)),
    "dots for posts": lambda m: lines(posts(m, ".", "--"), start="My maze\n\n", end="\nGood luck, everybody!\n"),
    "colons for posts": lambda m: lines(posts(m, ":", "--", "I".replace("I", "|")), start="12 9\n"),
    "in a comment": lambda m: lines(
        posts(m, level="---"), " * ", start="/**\n * Example output\n", end=" */\nvoid f();"
    ),
    "thin walls in strings": lambda m: lines(posts(m), '    "', '",', "maze = [\n", "]"),
    "box drawing": lambda m: lines(boxes(m), "  "),
    "box drawing, wide": lambda m: lines(boxes(m, wide=3)),
    "box drawing with rows of cells": lambda m: lines(boxes(m, wide=3, with_cell_rows=True)),
    "double lines": lambda m: lines(boxes(m, DOUBLE, 2, with_cell_rows=True)),
    "underscores": lambda m: lines(underscores(m)),
    "wall bits": lambda m: json.dumps({"cells": bits(m)}),
    "way bits": lambda m: lines(bits(m, ((-1, 0), (1, 0), (0, 1), (0, -1)), "."), after=",", start="[", end="]"),
    "wall bits in hex": lambda m: lines("".join(f"{cell:X}" for cell in row) for row in bits(m)),
    "hashes and blanks": lambda m: lines(row.rstrip() for row in signs(m, "#", " ")),
    "doubled blocks": lambda m: lines(row.rstrip() for row in signs(m, "██", "  ")),
    "brackets": lambda m: lines(signs(m, "[]", "  ")),
    "spaced out": lambda m: lines(signs(m, "#", " ", " ")),
    "emoji": lambda m: lines(signs(m, "⬛️", "⬜")),
    "stars, with a size": lambda m: lines(signs(m, "*", " "), start=f"{len(m)} {len(m[0])}\n"),
    "digits, with a size and ends": lambda m: lines(signs(m, "1", "0", " "), start="9 9\n1 1\n", end="7 7\n"),
    "noughts for walls": lambda m: lines(signs(m, "0", "1")),
    "small w": lambda m: lines(signs(m, "w", "c", " ")),
    "percent signs": lambda m: lines(row.replace("#", "%").replace(".", " ") for row in marked(m, "P", ".")),
    "A and B": lambda m: lines(row.replace(".", " ") for row in marked(m, "A", "B")),
    "with its solution": lambda m: lines(row.replace(".", " ") for row in with_trail(m, "*")),
    "solution of x": lambda m: lines(with_trail(m, "x")),
    "double spacing": lambda m: lines(m, after="\n"),
    "a few rows in quotes": lambda m: lines(f'"{row}"' if y % 5 == 1 else row for y, row in enumerate(m)),
    "all in one quote": lambda m: '"' + "\n".join(m) + '"',
    "in a message": lambda m: lines(m, start="Look at this one:\n```text\n", end="```\nCan you solve it?"),
    "benchmark map": lambda m: lines(signs(m, "T", "."), start="type octile\nheight 9\nwidth 9\nmap\n"),
    "road and wall": lambda m: lines(signs(m, "W", "R", ";"), start="Garden maze\n"),
    "words in cells": lambda m: lines(signs(m, "wall", "path", ",")),
    "trailing commas": lambda m: lines(signs(m, "1", "0", ", "), after=","),
    "floats": lambda m: lines(signs(m, "1.000000000000000000e+00", "0.000000000000000000e+00", " ")),
    "list of strings": lambda m: lines(marked(signs(m, "X", " "), "P", "E"), '  "', '",', PROGRAM + "a = [\n", "]\n"),
    "triple quotes": lambda m: PROGRAM + 'level = """' + "\n".join(m) + '"""\n',
    "indented triple quotes": lambda m: lines(m, "    ", start="def f():\n    return '''\\\n", end="    '''"),
    "template": lambda m: lines(m, start="const maze = `\n", end="`.trim();"),
    "joined with newlines": lambda m: lines(m, '  "', '\\n" +', "String maze =\n", '  "";'),
    "one escaped string": lambda m: json.dumps({"name": "x", "maze": "\n".join(signs(m, "🧱", "·"))}),
    "appended": lambda m: lines(m, 'rows.add("', '");', "void f() {\n", "}"),
    "assigned": lambda m: lines(f'map[{y}] = "{row}";' for y, row in enumerate(m)),
    "lists of lists": lambda m: lines(signs(m, "#", " "), '  list("', '"),', "maze = [\n", "]"),
    "characters": lambda m: lines(signs(m, "'#'", "' '", ", "), "{", "},", "char m[][] = {\n", "};"),
    "java": lambda m: lines(signs(m, "1", "0", ","), "new int[] {", "}, // it's a row", "int[][] m = {\n", "};"),
    "rust": lambda m: lines(signs(m, "Tile::Wall", "Tile::Empty", ", "), "vec![", "],", "let m = vec![\n", "];"),
    "constants": lambda m: lines(signs(m, "W", "_", ", "), "(", "),", "W, _ = 1, 0\nm = (\n", ")"),
    "numpy": lambda m: lines(signs(m, "1.", "0.", " "), " [", "]", "[", "]"),
    "matlab": lambda m: "M = [" + "; ".join(signs(m, "1", "0", " ")) + "];",
    "flat, a row to a line": lambda m: lines(signs(m, "1", "0", ","), "  ", ",", "int map[] = {\n", "};"),
    "flat": lambda m: json.dumps({"w": len(m[0]), "tiles": [cell for row in numbers(m) for cell in row]}),
    "booleans": lambda m: json.dumps({"levels": [{"id": 1, "grid": numbers(m, True, False)}]}, indent=2),
    "strings in JSON": lambda m: json.dumps({"a": {"b": {"title": "A maze", "rows": m, "by": "somebody"}}}, indent=1),
    "start and goal as numbers": lambda m: str(
        [[int(it) for it in row] for row in marked(signs(m, "1", "0"), "2", "3")]
    ),
    "pairs in rows": lambda m: with_small_lists(m, "[5, 2]", "[6,3]"),
    "calls in rows": lambda m: with_small_lists(m, 'Key("red")', "{door: 2}", "(1, 2, 3)"),
    "a colour to a space": lambda m: str(numbers(m, (0, 0, 0), (255, 255, 255))),
    "an object to a space": lambda m: json.dumps(numbers(m, {"kind": "wall"}, {"kind": "floor"})),
    "four sides to a cell": lambda m: str([[[cell >> bit & 1 for bit in range(4)] for cell in row] for row in bits(m)]),
    "remarks beside": lambda m: lines(beside(m, REMARKS)),
    "answer beside": lambda m: lines(beside(m, with_trail(m, "o")), start="Puzzle and answer\n"),
    "lines with remarks": lambda m: lines(beside([row.ljust(3 * len(m[0]) // 2) for row in posts(m)], REMARKS)),
    "LDraw": ldraw,
    "LDraw, turned": lambda m: ldraw(m, turned=True),
    "yaml": lambda m: lines(m, '  - "', '"', "name: garden\nrows:\n"),
    "yaml block": lambda m: lines(m, "  ", start="name: garden\nlayout: |\n", end="lives: 3\n"),
}


def tiled(maze, xml=True, compression=None, tiles=(7,), name="Walls", chunks=False):
    """A full layer of ground, the hedges, and a few flowers."""
    width, height = len(maze[0]), len(maze)
    hedges = [tiles[at % len(tiles)] * (sign == "#") for at, sign in enumerate("".join(maze))]
    flowers = [9 * (at % 23 == 5) for at in range(len(hedges))]
    pack = {"": bytes, "zlib": zlib.compress, "gzip": gzip.compress}.get(compression)
    coding = {"encoding": "base64", "compression": compression} if pack else {"encoding": "csv"}
    size, layers = {"width": width, "height": height}, []
    for called, values in ("Ground", [3] * len(hedges)), ("Flowers", flowers), (name, hedges):
        data = base64.b64encode(pack(struct.pack(f"<{len(values)}I", *values))).decode() if pack else values
        if xml:
            text = data if pack else ",".join(map(str, data))
            text = f'<chunk x="-16" y="0" {_attributes(size)}>{text}</chunk>' if chunks else text
            layers.append(
                f'<layer name="{called}" {_attributes(size)}><data {_attributes(coding)}>{text}</data></layer>'
            )
        else:
            content = {"chunks": [{"x": -16, "y": 0, **size, "data": data}]} if chunks else {"data": data}
            layers.append({"name": called, "type": "tilelayer", **size, **coding, **content})
    if xml:
        return f'<?xml version="1.0"?>\n<map {_attributes(size)}><group>{"".join(layers)}</group></map>'
    return json.dumps({**size, "layers": [{"type": "group", "layers": layers}, {"type": "objectgroup"}]})


def _attributes(values):
    return " ".join(f'{name}="{value}"' for name, value in values.items())


def workbook(maze, values=(None, None), fills=(None, None), borders=False):
    """Under a coloured title, on the second sheet."""
    book = openpyxl.Workbook()
    book.active["A1"], sheet = "Notes", book.create_sheet("Plan")
    sheet["A1"], sheet["A1"].fill = "Garden maze", PatternFill("solid", fgColor="FFC000")
    for y, x in product(range(len(maze)), range(len(maze[0]))):
        if not borders:
            cell, is_green = sheet.cell(y + 3, x + 2), maze[y][x] != "#"
            cell.value = values[is_green]
            if fills[is_green]:
                cell.fill = PatternFill("solid", fgColor=fills[is_green])
        elif y % 2 and x % 2:
            near = {"top": maze[y - 1][x], "bottom": maze[y + 1][x], "left": maze[y][x - 1], "right": maze[y][x + 1]}
            sides = {name: Side("medium") for name, sign in near.items() if sign == "#"}
            sheet.cell(y // 2 + 3, x // 2 + 2).border = Border(**sides)
    book.save(data := io.BytesIO())
    return data.getvalue()


def tile_layer(tiles, name="Tile Layer 1"):
    size = {"width": len(tiles[0]), "height": len(tiles)}
    layer = {"type": "tilelayer", "name": name, "data": [tile for row in tiles for tile in row], **size}
    return json.dumps({**size, "layers": [layer]})


def shuffled_set(maze, count):
    return random.Random(str(maze)).sample(range(1, 60), count)


def side_tiles(maze):
    tiles = shuffled_set(maze, 16)
    return tile_layer([[tiles[cell] for cell in row] for row in bits(maze)])


def shaped_tiles(maze, floors=1):
    """A tile for each shape of hedge. The first of the floor's tiles is the commonest."""
    rng = random.Random(str(maze))
    tiles = shuffled_set(maze, 16 + floors)
    padded = ["." * (len(maze[0]) + 2), *(f".{row}." for row in maze), "." * (len(maze[0]) + 2)]

    def tile(y, x):
        if padded[y][x] != "#":
            return rng.choices(tiles[16:], [8, 2, 1][:floors])[0]
        around = padded[y - 1][x], padded[y][x + 1], padded[y + 1][x], padded[y][x - 1]
        return tiles[sum((sign == "#") << bit for bit, sign in enumerate(around))]

    return tile_layer([[tile(y + 1, x + 1) for x in range(len(maze[0]))] for y in range(len(maze))])


def object_walls(maze):
    walls = [
        f'<object x="{16 * run.start()}" y="{16 * y}" width="{16 * len(run[0])}" height="16"/>'
        for y, row in enumerate(maze)
        for run in re.finditer("#+", row)
    ]
    size = f'width="{len(maze[0])}" height="{len(maze)}" tilewidth="16" tileheight="16"'
    return f'<map {size}><objectgroup name="Walls">{"".join(walls)}</objectgroup></map>'


def edited(data, edit):
    """A `workbook` after `edit(sheet, rows, columns)`, which is told where the maze lies."""
    book = openpyxl.load_workbook(io.BytesIO(data))
    sheet = book["Plan"]
    edit(sheet, range(3, sheet.max_row + 1), range(2, sheet.max_column + 1))
    book.save(result := io.BytesIO())
    return result.getvalue()


def merge_runs(sheet, rows, columns):
    for row in rows[::2]:
        cells = [sheet.cell(row, column) for column in columns]
        for look, run in groupby(cells, lambda cell: (cell.value, cell.has_style)):
            first, *rest = (cell.column for cell in run)
            if any(look) and rest:
                sheet.merge_cells(None, row, first, row, rest[-1])


def fill_whole_lines(sheet, rows, columns):
    """The border as two filled rows and two filled columns. Its gaps are cleared cells."""
    black = PatternFill("solid", fgColor="000000")
    for row, column in product(rows, columns):
        if row in (rows[0], rows[-1]) or column in (columns[0], columns[-1]):
            if sheet.cell(row, column).has_style:
                del sheet._cells[row, column]
            else:
                sheet.cell(row, column).fill = PatternFill("solid", fgColor="FFFFFF")
    del sheet._cells[1, 1]
    for row in rows[0], rows[-1]:
        sheet.row_dimensions[row].fill = black
    for column in columns[0], columns[-1]:
        sheet.column_dimensions[get_column_letter(column)].fill = black


def add_remarks(sheet, rows, columns):
    sheet.cell(5, 1, "start here")
    for row, remark in enumerate([("x", "is a hedge"), ("Bricks", 120), ("Ask for more", None)], 4):
        for column, value in enumerate(remark, columns.stop + 1):
            sheet.cell(row, column, value).fill = PatternFill("solid", fgColor="FFC000")


def add_copy(sheet, rows, columns):
    for row, column in product(rows, columns):
        sheet.cell(row, column + len(columns) + 2).fill = copy(sheet.cell(row, column).fill)


def with_theme(data, **colours):
    """A `workbook` whose theme has other colours, by their names in it."""
    book = openpyxl.load_workbook(io.BytesIO(data))
    theme = book.loaded_theme.decode()
    for name, colour in colours.items():
        theme = re.sub(f"(?s)(<a:{name}>).*?(</a:{name}>)", rf'\1<a:srgbClr val="{colour}"/>\2', theme)
    book.loaded_theme = theme.encode()
    book.save(result := io.BytesIO())
    return result.getvalue()


LAYERED = {
    "tmx, csv": tiled,
    "tmx, base64": lambda m: tiled(m, compression=""),
    "tmx, gzip, flipped tiles": lambda m: tiled(m, compression="gzip", tiles=(7, 7 | 1 << 31)),
    "tmx, endless": lambda m: tiled(m, compression="zlib", chunks=True),
    "tmj, many tiles, no name": lambda m: tiled(m, False, tiles=range(10, 60), name="Tile Layer 3"),
    "tmj, zlib, endless": lambda m: tiled(m, False, "zlib", chunks=True),
    "values": lambda m: workbook(m, (1, 0)),
    "crosses": lambda m: workbook(m, ("x", None)),
    "fills": lambda m: workbook(m, fills=("2E7D32", None)),
    "two fills": lambda m: workbook(m, fills=("404040", "FFFF99")),
    "theme fills": lambda m: workbook(m, fills=(Color(theme=1), Color(theme=0))),
    "values and fills": lambda m: workbook(m, ("W", "R"), ("000000", None)),
    "borders": lambda m: workbook(m, borders=True),
    "tiles with sides": side_tiles,
    "tiles with a bit for each way": lambda m: tile_layer([[cell + 1 for cell in row] for row in bits(m, sign=".")]),
    "tiles by shape": shaped_tiles,
    "tiles by shape, three floors": lambda m: shaped_tiles(m, 3),
    "only the floor": lambda m: tile_layer(numbers(m, 0, 5), "Ground"),
    "only the floor, no name": lambda m: tile_layer(numbers(m, 0, 5)),
    "objects": object_walls,
    "lime on green": lambda m: workbook(m, fills=("92D050", "00B050")),
    "system colours": lambda m: workbook(m, fills=(Color(indexed=64), Color(indexed=65))),
    "its own theme": lambda m: with_theme(
        workbook(m, fills=(Color(theme=2), Color(theme=3))), lt2="102010", dk2="FFFFFF"
    ),
    "merged values": lambda m: edited(workbook(m, ("x", None)), merge_runs),
    "merged fills": lambda m: edited(workbook(m, fills=("333333", None)), merge_runs),
    "whole lines filled": lambda m: edited(workbook(m, fills=("000000", None)), fill_whole_lines),
    "values with remarks": lambda m: edited(workbook(m, ("x", None)), add_remarks),
    "fills with remarks": lambda m: edited(workbook(m, fills=("333333", None)), add_remarks),
    "fills, twice": lambda m: edited(workbook(m, fills=("333333", None)), add_copy),
}


def drawn(maze, wall, way, ink="black", paper="white", margin=0, outside=None, trail=None, grid=None):
    """Walls and ways of so many pixels. A `trail` is the solution's colour, and a `grid` that of the paper's lines."""

    def at(line):
        return margin + line // 2 * (wall + way) + line % 2 * wall

    width, height = at(len(maze[0])), at(len(maze))
    image = Image.new("RGB", (width + margin, height + margin), outside or paper)
    pen = ImageDraw.Draw(image)
    pen.rectangle([margin, margin, width - 1, height - 1], paper)
    for line in range(margin % (wall + way) + wall // 2, max(image.size), wall + way) if grid else ():
        pen.line([line, 0, line, image.height], grid)
        pen.line([0, line, image.width, line], grid)
    for y, x in product(range(len(maze)), range(len(maze[0]))):
        if maze[y][x] == "#":
            pen.rectangle([at(x), at(y), at(x + 1) - 1, at(y + 1) - 1], ink)
    if trail:
        points = [((at(x) + at(x + 1)) // 2, (at(y) + at(y + 1)) // 2) for y, x in solution(maze)]
        pen.line(points, trail, max(1, way // 4))
    return image


def by_hand(maze, rng, pitch=36):
    """On squared paper, with lines that wander."""
    size = (len(maze[0]) // 2 + 4) * pitch, (len(maze) // 2 + 4) * pitch
    pen = ImageDraw.Draw(image := Image.new("RGB", size, (250, 248, 240)))
    for line in range(0, max(size), pitch):
        pen.line([line, 0, line, size[1]], (175, 200, 225))
        pen.line([0, line, size[0], line], (175, 200, 225))
    corners = {
        (y, x): [(2 + at // 2) * pitch + rng.gauss(0, pitch / 24) for at in (x, y)]
        for y, x in product(range(0, len(maze), 2), range(0, len(maze[0]), 2))
    }
    for (y, x), (v, u) in product(corners, [(0, 1), (1, 0)]):
        if (y + 2 * v, x + 2 * u) in corners and maze[y + v][x + u] == "#":
            pen.line(corners[y, x] + corners[y + 2 * v, x + 2 * u], (30, 35, 80), 3)
    return image


def titled(image, frame=False):
    page = Image.new("RGB", (image.width + 160, image.height + 220), "white")
    page.paste(image, (70, 120))
    pen = ImageDraw.Draw(page)
    pen.text((70, 35), "Help the hero!", "black", font_size=32)
    pen.text((70, page.height - 70), "Name: ________  Page 3", "black", font_size=13)
    if frame:
        pen.rectangle([12, 12, page.width - 13, page.height - 13], outline="black", width=3)
    return page


def scanned(image, rng, tilt=3.0, shade=0.45, lean=0.0, around=None):
    """Turned, seen from the side, lit from one corner, blurred and noisy."""
    around = around or image.getpixel((0, 0))
    image = image.rotate(rng.uniform(-tilt, tilt), Image.Resampling.BICUBIC, True, fillcolor=around)
    if lean:
        (w, h), by = image.size, [rng.uniform(0, lean) for _ in range(4)]
        terms = [1 + by[0], by[1] / 2, -w * by[1], 0, 1 + by[2] + lean, -h * lean / 2, 0, by[3] / h]
        image = image.transform((int(w * 1.1), int(h * 1.1)), 2, terms, Image.Resampling.BICUBIC, fillcolor=around)
    levels = np.asarray(image.filter(ImageFilter.GaussianBlur(0.6)), float)
    y, x = np.ogrid[0 : 1 : image.height * 1j, 0 : 1 : image.width * 1j]
    light = 1 - shade * ((x - rng.random()) ** 2 + (y - rng.randint(0, 1)) ** 2)[..., None] / 1.5
    noise = np.random.default_rng(rng.randrange(999)).normal(0, 5, levels.shape)
    return Image.fromarray((levels * light + noise).clip(0, 255).astype(np.uint8))


def with_marks(maze, rng, ink="black", paper="white", labels=False):
    """Thin lines, with a disc for the start and one for the goal, or with a label in every cell."""
    wall = rng.randint(1, 4)
    pitch = rng.randint(44, 70) if labels else rng.randint(24, 50)
    image = drawn(maze, wall, pitch - wall, ink, paper, 12)
    pen = ImageDraw.Draw(image)
    cells = list(product(range(len(maze) // 2), range(len(maze[0]) // 2)))
    label = rng.choice(["{0},{1}", "({0};{1})", "{2}"])
    radius = rng.uniform(0.25, 0.49) * (pitch - wall)
    for number, (row, column) in enumerate(cells if labels else rng.sample(cells, 2)):
        middle = [12 + (at + 0.5) * pitch + wall / 2 for at in (column, row)]
        if labels:
            pen.text(middle, label.format(row, column, number), ink, anchor="mm", font_size=pitch // 4)
        else:
            pen.circle(middle, radius, ink)
            pen.text(middle, rng.choice(["S", "Z", ""]), paper, anchor="mm", font_size=radius)
    return image


def with_answer(maze, rng):
    """The maze, and beside it or below it the same with its solution."""
    size = _line(rng)
    puzzle = drawn(maze, *size, margin=rng.randint(10, 30))
    answer = drawn(maze, *size, margin=rng.randint(10, 30), trail=rng.choice(["red", "lightgreen", "blue"]))
    place = rng.choice([(puzzle.width, 0), (0, puzzle.height)])
    page = Image.new("RGB", (place[0] + answer.width + 40, place[1] + answer.height + 40), "white")
    page.paste(puzzle)
    page.paste(answer, place)
    return page


def on_a_tray(maze, rng):
    floor = rng.choice(["#b8982c", "#e0e0e0", "#d8c8a0"])
    tray = drawn(maze, 4, rng.randint(18, 28), "#302810", floor, rng.randint(25, 80))
    rimmed = ImageOps.expand(tray, rng.randint(4, 14), "#282418")
    return scanned(ImageOps.expand(rimmed, rng.randint(20, 90), rng.choice(["#985010", "#607080"])), rng, 2, 0.15)


def from_the_side(maze, rng):
    page = drawn(maze, 4, 30, margin=60)
    near = rng.uniform(0.5, 0.9)
    terms = [
        1.3,
        rng.uniform(-0.1, 0.1),
        -50,
        -near / 2 * page.height / page.width,
        1.1,
        -30,
        -near / 2 / page.width,
        0,
    ]
    size = page.width, int(1.2 * page.height)
    return page.transform(size, Image.Transform.PERSPECTIVE, terms, Image.Resampling.BICUBIC, fillcolor="#402810")


def svg(maze, rng):
    """As lines of any width, in any unit, with a title."""
    width = len(maze[0]) + 3
    height = len(maze) + 5
    strokes = [
        f"M{x + 2 - across} {y + 4 - down}l{2 * across} {2 * down}"
        for y, x in product(range(len(maze)), range(len(maze[0])))
        for down, across in [(y % 2, x % 2)]
        if maze[y][x] == "#" and down != across
    ]
    unit = rng.choice(["mm", "cm", "pt", ""])
    size = rng.choice([f'width="{width}{unit}" height="{height}{unit}"', ""])
    style = f'fill="none" stroke="black" stroke-linecap="square" stroke-width="{rng.uniform(0.04, 0.4):.2f}"'
    content = f'<text x="2" y="2" font-size="2">Maze</text><path d="{"".join(strokes)}" {style}/>'
    return f'<svg xmlns="http://www.w3.org/2000/svg" {size} viewBox="0 0 {width} {height}">{content}</svg>'


def pdf(maze, rng):
    """A page with a title, which may follow a cover."""
    cover = titled(Image.new("RGB", (300, 400), "white"), frame=True)
    first, *rest = [cover, titled(drawn(maze, 3, 24))][rng.randint(0, 1) :]
    return saved(first, "PDF", save_all=True, append_images=rest, resolution=150)


def saved(image, form="PNG", **options):
    image.save(data := io.BytesIO(), form, **options)
    return data.getvalue()


def transparent(image, colour):
    result = Image.new("RGBA", image.size, colour)
    result.putalpha(image.convert("L").point(lambda level: 255 - level))
    return result


def scaled(image, factor, smooth=True):
    return image.resize([round(side * factor) for side in image.size], 3 if smooth else 0)


def colours(rng):
    """Ink and paper, either of which may be the darker."""
    pairs = [("#1b5e20", "#f4ecd0"), ("navy", "white"), ("#c00000", "#00a060"), ("#555", "#aaa"), ("black", "gold")]
    return rng.sample(rng.choice(pairs), 2)


def _block(rng, least=3):
    return [rng.randint(least, 24)] * 2


def _line(rng):
    return rng.randint(1, 4), rng.randint(11, 34)


PICTURES = {
    "a pixel a space": lambda m, r: saved(drawn(m, 1, 1).convert("1"), r.choice(["PNG", "GIF", "BMP"])),
    "pixels with a margin": lambda m, r: saved(drawn(m, 1, 1, *colours(r), r.randint(1, 5))),
    "blocks to the edge": lambda m, r: saved(drawn(m, *_block(r, 2)), r.choice(["PNG", "GIF", "BMP"])),
    "blocks in two colours": lambda m, r: saved(drawn(m, *_block(r), *colours(r), r.randint(1, 40))),
    "blocks on a third colour": lambda m, r: saved(drawn(m, *_block(r), "darkgreen", "khaki", 25, "white")),
    "blocks, stretched": lambda m, r: saved(scaled(drawn(m, 1, 1), r.uniform(5, 17), smooth=False)),
    "blocks as JPEG": lambda m, r: saved(drawn(m, *_block(r, 6), *colours(r), 13), "JPEG", quality=45),
    "blocks with a solution": lambda m, r: saved(drawn(m, *_block(r, 8), margin=r.choice([0, 9]), trail="red")),
    "blocks, scanned": lambda m, r: saved(scanned(drawn(m, *_block(r, 8), margin=30), r), "JPEG", quality=70),
    "lines to the edge": lambda m, r: saved(drawn(m, *_line(r))),
    "lines in two colours": lambda m, r: saved(drawn(m, *_line(r), *colours(r), r.randint(1, 40)), "GIF"),
    "thick lines": lambda m, r: saved(drawn(m, r.randint(5, 9), r.randint(19, 28), margin=r.randint(0, 20))),
    "thin ways": lambda m, r: saved(drawn(m, 14, 6)),
    "lines, smoothed": lambda m, r: saved(scaled(drawn(m, 2, 22, margin=12), r.uniform(0.55, 1.9))),
    "lines on nothing": lambda m, r: saved(transparent(drawn(m, 2, 14, margin=1), r.choice(["black", "white"]))),
    "lines with a solution": lambda m, r: saved(drawn(m, 2, 20, margin=8, trail=r.choice(["red", "#2060ff"]))),
    "lines on a grid": lambda m, r: saved(drawn(m, 3, 21, margin=30, grid="#c8c8c8")),
    "lines under a title": lambda m, r: saved(titled(drawn(m, *_line(r)), frame=r.random() < 0.5)),
    "lines, scanned": lambda m, r: saved(scanned(drawn(m, 3, r.randint(16, 30), margin=30), r, 6), "JPEG", quality=60),
    "a page on a table": lambda m, r: saved(scanned(titled(drawn(m, 3, 25)), r, 5, 0.4, 0.08, "#604830"), "JPEG"),
    "by hand": lambda m, r: saved(scanned(by_hand(m, r), r, lean=0.04), "JPEG"),
    "hairlines": lambda m, r: saved(drawn(m, 1, r.choice([39, 47, 59]), margin=r.choice([1, 7, 11]))),
    "discs": lambda m, r: saved(with_marks(m, r)),
    "labels": lambda m, r: saved(with_marks(m, r, *r.sample(["white", "#202020"], 2), labels=True)),
    "with its answer": lambda m, r: saved(with_answer(m, r)),
    "on a tray": lambda m, r: saved(on_a_tray(m, r), "JPEG"),
    "from the side": lambda m, r: saved(from_the_side(m, r), "JPEG"),
    "TIFF": lambda m, r: saved(drawn(m, 3, 20, margin=9).convert("1"), "TIFF", compression="group4"),
    "AVIF": lambda m, r: saved(drawn(m, 3, 20, margin=9), "AVIF", speed=10),
    "SVG": svg,
    "PDF": pdf,
}
