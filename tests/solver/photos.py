"""Seeded pictures of built boards and of drawings, with what each shows. They are painted from back to front."""

import io
import math
import random
from dataclasses import replace

import cv2
import numpy as np
from PIL import Image

import minotaurus
from minotaurus.board.spaces import TEAMS, Space, Wall

PLASTICS = {
    "green": (10, 115, 50),
    "lime": (170, 198, 30),
    "grey": (160, 163, 167),
    "black": (28, 28, 30),
    "red": (190, 22, 20),
    "blue": (20, 75, 175),
    "yellow": (245, 190, 25),
    "white": (238, 238, 235),
}
TABLES = [(150, 105, 60), (60, 42, 32), (200, 190, 170), (100, 108, 128), (225, 225, 222), (120, 40, 45), (25, 25, 28)]
PENS = [(25, 25, 28), (30, 50, 150), (200, 40, 40), (40, 150, 70), (240, 150, 30), (130, 50, 160), (120, 120, 125)]
PENS += [(235, 205, 40), (240, 120, 180)]
BOARDS = ["classic", "cloister", "crossroads", "spiral", "hurdles", "meadow", "stepping-stones"]


def random_board(lot):
    """A shipped labyrinth, or straight and bent hedges thrown at random between its blocks and temple."""
    layout = minotaurus.load(lot.choice(BOARDS)).layout
    if lot.random() < 0.5 and layout.width == 32:
        return layout
    layout = replace(minotaurus.load("classic").layout, walls=frozenset())
    layout = layout.painted({at: "." for at in layout.spaces("#") if min(at) > 0 and max(at) < 31})
    for _ in range(lot.randint(25, 50)):
        run = _run(lot, lot.randint(2, 7))
        if all(at in layout and layout[at] in ".#" and 2 < sum(min(n, 31 - n) for n in at) < 26 for at in run):
            layout = layout.painted(dict.fromkeys(run, "#"))
    return replace(layout, walls=random_walls(lot, layout, 8))


def _run(lot, length):
    row, column = lot.randint(1, 30), lot.randint(1, 30)
    down, across = lot.choice([(0, 1), (1, 0)])
    return [Space(row + down * step, column + across * step) for step in range(length)]


def random_walls(lot, layout, count):
    walls = set()
    while len(walls) < count:
        run = _run(lot, 2)
        if all(layout[at] == "." and not any(at in wall for wall in walls) for at in run):
            walls.add(Wall.between(*run))
    return frozenset(walls)


def random_game(lot, layout):
    """The layout with more walls, the heroes that are out, and the Minotaur's space or None."""
    layout = replace(layout, walls=random_walls(lot, layout, lot.randint(8, 14)))
    free = [at for at in layout.spaces(".") if not any(at in wall for wall in layout.walls)]
    lot.shuffle(free)
    heroes = {team: sorted(free.pop() for _ in range(lot.randint(1, 3))) for team in TEAMS}
    return layout, heroes, free.pop() if lot.random() < 0.7 else None


class Studio:
    """A camera, a lamp and a table. Lengths are in studs, and z is up."""

    def __init__(self, lot, tilt, size):
        self.lot = lot
        self.size = size
        turn = lot.randrange(4) * math.pi / 2 + lot.uniform(-0.35, 0.35)
        tilt = math.radians(tilt)
        away = np.array([math.sin(tilt) * math.sin(turn), math.sin(tilt) * math.cos(turn), math.cos(tilt)])
        distance = lot.uniform(48, 85)
        self.eye = np.array([16 + lot.uniform(-1, 1), 16 + lot.uniform(-1, 1), 0]) + distance * away
        right = np.array([math.cos(turn), -math.sin(turn), 0])
        self.axes = np.array([right, np.cross(away, right), -away])
        self.focal = distance * min(size) / lot.uniform(48, 58)
        lamp = np.array([lot.uniform(-0.7, 0.7), lot.uniform(-0.7, 0.7), 1])
        self.lamp = lamp / np.linalg.norm(lamp)
        self.ambient = lot.uniform(0.3, 0.6)
        self.picture = table(lot, size)

    def pixels(self, points):
        seen = (np.asarray(points, float) - self.eye) @ self.axes.T
        return ((seen[:, :2] / seen[:, 2:] * self.focal + np.array(self.size) / 2 - 0.5) * 16).astype(np.int32)

    def face(self, points, plastic, light):
        colour = np.array(PLASTICS[plastic]) * (self.ambient + (1 - self.ambient) * max(0, light)) ** 0.7
        cv2.fillConvexPoly(self.picture, self.pixels(points), colour.tolist(), cv2.LINE_8, 4)

    def prism(self, ring, foot, head, plastic):
        for (x, y), (next_x, next_y) in zip(ring, [*ring[1:], ring[0]], strict=True):
            normal = np.array([next_y - y, x - next_x]) / math.hypot(next_x - x, next_y - y)
            if normal @ (self.eye[:2] - (x, y)) > 0:
                corners = [(x, y, foot), (next_x, next_y, foot), (next_x, next_y, head), (x, y, head)]
                self.face(corners, plastic, normal @ self.lamp[:2])
        self.face([(x, y, head) for x, y in ring], plastic, self.lamp[2])

    def shadow(self, at, height):
        ends = [(*point, 0) for point in _ring(at, 1, 4)]
        ends += [(*(point[:2] - height * self.lamp[:2] / self.lamp[2]), 0) for point in np.array(ends)]
        self.face(cv2.convexHull(np.float32(ends)[:, :2].copy())[:, 0] @ np.eye(2, 3), "green", 0)

    def stud(self, at, height, plastic):
        ring = _ring(at, 0.6, 8)
        self.face([(x, y, height) for x, y in ring], plastic, 0.1)
        self.face([(x, y, height + 0.2) for x, y in ring], plastic, self.lamp[2])


def _ring(at, width, corners):
    radius = width / 2 / math.cos(math.pi / corners)
    angles = [(2 * step + 1) * math.pi / corners for step in range(corners)]
    return [(at.column + 0.5 + radius * math.cos(angle), at.row + 0.5 + radius * math.sin(angle)) for angle in angles]


def built(seed, layout, heroes=None, minotaur=None, tilt=20, size=(1400, 1050)):
    """A JPEG of a built board. The heroes that are not listed stand on their block."""
    lot = random.Random(seed)
    studio = Studio(lot, tilt, size)
    # Each space has a stack of (plastic, height, width, corners).
    plastics = {"#": "lime", "T": "grey"} | {sign: team for team in TEAMS for sign in (team[0], team[0].upper())}
    spaces = [Space(row, column) for row in range(32) for column in range(32)]
    stacks = {at: [(plastics[layout[at]], 1.2, 1, 4)] if layout[at] != "." else [] for at in spaces}
    tiles = [("lime", 0.4, 1, 4)] if lot.random() < 0.5 else []
    rim = [at for at in spaces if {0, 31} & set(at)]
    stacks |= {at: [("green", 1.2, 1, 4), *tiles] for at in rim}
    smooth = {at for wall in layout.walls for at in wall}
    for column in lot.sample(range(2, 28, 3), 3):
        row = lot.choice([0, 31])
        smooth |= {Space(row, column), Space(row, column + 1)}
    for at in smooth:
        stacks[at].append(("grey", 1.2, 1, 4))
    tall, wide, corners = lot.uniform(1.6, 2.2), lot.uniform(0.6, 0.85), lot.choice([4, 8])
    for team in layout.teams:
        out = (heroes or {}).get(team, [])
        for at in [*out, *layout.block(team)[len(out) :]]:
            stacks[at] += [(team, 0.2 * tall, 0.9, 4), (team, 0.5 * tall, wide, corners), (team, 0.3 * tall, 0.55, 8)]
    tall = lot.uniform(3, 4.5)
    leg = lot.choice(["grey", "black"])
    stacks[minotaur or lot.choice(layout.spaces("T"))] += [(leg, 0.4 * tall, 0.8, 8), ("black", 0.6 * tall, 1, corners)]

    studio.face([(0, 0, 0), (32, 0, 0), (32, 32, 0), (0, 32, 0)], "green", studio.lamp[2])
    for at in spaces:
        if not stacks[at]:
            studio.stud(at, 0, "green")
    for at in spaces:
        if stacks[at] and min(at) > 2 and max(at) < 29:
            studio.shadow(at, min(2.5, sum(part[1] for part in stacks[at])))
    for at in sorted(spaces, key=lambda at: -abs(at.column + 0.5 - studio.eye[0]) - abs(at.row + 0.5 - studio.eye[1])):
        foot = 0
        for plastic, height, width, corners in stacks[at]:
            studio.prism(_ring(at, width, corners), foot, foot + height, plastic)
            foot += height
        if len(stacks[at]) == 1 and at not in smooth:
            studio.stud(at, foot, stacks[at][0][0])
    return developed(lot, studio.picture, glare=lot.choice([0, 0.05, 0.12]), shade=lot.choice([0, 0.2, 0.4]))


def table(lot, size):
    grain = np.random.default_rng(lot.randrange(2**32)).normal(1, 0.06, (size[1] // 6, 8)).astype(np.float32)
    return (cv2.resize(grain, size)[..., None] * np.float32(lot.choice(TABLES))).clip(0, 255).astype(np.uint8)


def developed(lot, picture, glare=0.0, shade=0.0):
    """The picture as a JPEG, with a tint, a patch of glare, a hand's shadow, blur and noise."""
    height, width, _ = picture.shape

    def patch(softness):
        small = np.zeros((60, 80), np.float32)
        cv2.circle(small, (lot.randint(15, 65), lot.randint(10, 60)), lot.randint(10, 22), 1, -1)
        return cv2.resize(cv2.GaussianBlur(small, (0, 0), softness), (width, height))[..., None]

    warmth = lot.uniform(-0.08, 0.12)
    light = np.float32([1 + warmth, 1, 1 - warmth]) * lot.uniform(0.7, 1.05)
    levels = np.sqrt((picture / np.float32(255)) ** 2 + glare * patch(7)) * (1 - shade * patch(2)) * light * 255
    levels = cv2.GaussianBlur(levels, (0, 0), lot.uniform(0.5, 1.6))
    levels += np.random.default_rng(lot.randrange(2**32)).standard_normal(levels.shape, np.float32) * lot.uniform(1, 5)
    file = io.BytesIO()
    Image.fromarray(levels.clip(0, 255).astype(np.uint8)).save(file, "JPEG", quality=lot.randint(65, 92))
    return file.getvalue()


def photographed(lot, page, size=(1050, 1400)):
    """A JPEG of a sheet of paper that lies on a table."""
    height, width, _ = page.shape
    corners = np.float32([(0, 0), (width, 0), (width, height), (0, height)])
    shares = [(0.12, 0.1), (0.88, 0.1), (0.88, 0.9), (0.12, 0.9)]
    placed = np.float32([(x + lot.uniform(-0.07, 0.07), y + lot.uniform(-0.04, 0.04)) for x, y in shares]) * size
    picture = table(lot, size)
    matrix = cv2.getPerspectiveTransform(corners, np.float32(placed))
    cv2.warpPerspective(page, matrix, size, picture, borderMode=cv2.BORDER_TRANSPARENT)
    return developed(lot, picture, shade=lot.choice([0, 0.3, 0.45]))


def drawn(seed, doors=False, frame=True):
    """A JPEG of a freehand drawing with a title, and for each of its strokes the spaces that it runs through."""
    lot = random.Random(seed)
    page = np.full((1400, 1000, 3), 245, np.uint8)
    if lot.random() < 0.4:
        page[::24] = page[:, ::24] = (205, 215, 230)
    cv2.putText(page, "My maze", (250, 170), cv2.FONT_HERSHEY_SCRIPT_SIMPLEX, 3, lot.choice(PENS), 4)

    def draw(points, pen):
        phase = lot.uniform(0, 6)
        points = points + 0.12 * np.sin(points[:, ::-1] * 0.6 + phase)
        on_page = ((points * 26 + (84, 300)) * 16).astype(np.int32)
        cv2.polylines(page, [on_page], False, pen, lot.randint(3, 8), cv2.LINE_AA, 4)
        return points

    if frame:
        pen = lot.choice(PENS[:4])
        corners = np.array([(0.5, 0.5), (31.5, 0.5), (31.5, 31.5), (0.5, 31.5), (0.5, 0.5)])
        for side in range(4):
            draw(np.linspace(corners[side], corners[side + 1], 60)[6 if doors and side % 2 else 0 :], pen)
    strokes = []
    for left, top in lot.sample([(x, y) for x in range(3, 28, 7) for y in range(3, 28, 7)], 12):
        start, bend, end = (np.array([left + lot.uniform(0, 4.5), top + lot.uniform(0, 4.5)]) for _ in range(3))
        if math.dist(start, end) > 2.5:
            share = np.linspace(0, 1, 80)[:, None]
            points = draw((1 - share) ** 2 * start + 2 * share * (1 - share) * bend + share**2 * end, lot.choice(PENS))
            strokes.append({Space(int(y), int(x)) for x, y in points})
    return photographed(lot, page), strokes
