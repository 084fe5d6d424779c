"""Lists of parts as BrickLink and Rebrickable write and read them. They hold catalogue numbers and no names."""

import csv
import io
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

from minotaurus.bricks.stock import (
    BASEPLATES,
    BRICK_USES,
    MAX_COUNT,
    OTHER,
    STUDS,
    WALLS,
    Part,
    Stock,
    catalogue,
    in_order,
)
from minotaurus.errors import FileError, InputError
from minotaurus.files.atomic import PathLike
from minotaurus.files.text import MAX_FILE_BYTES, Text

BRICKLINK = "bricklink"
REBRICKABLE = "rebrickable"

_MOST_LOTS_NAMED = 12
# Rebrickable's lists, and its downloads of a set's inventory, head the same columns differently.
_HEADINGS = (
    {"part", "partnum", "partnumber", "partid"},
    {"color", "colour", "colorid", "colourid"},
    {"quantity", "qty"},
)


class Lot(NamedTuple):
    """One line of a shop's list."""

    part: str
    colour: str
    quantity: int

    def __str__(self) -> str:
        return f"{self.quantity:,} of part {self.part}" + f" in colour {self.colour}" * bool(self.colour)


class BrickList(NamedTuple):
    """A list of parts that someone has, once it is read."""

    text: str
    """In the form that `Stock.of` takes."""
    foreign: tuple[Lot, ...] = ()
    """Parts of which no board is built."""
    other_colours: tuple[Lot, ...] = ()
    """Bricks in colours that the game does not use."""

    def unused(self, any_colour: bool) -> tuple[Lot, ...]:
        return self.foreign if any_colour else self.foreign + self.other_colours

    def notes(self, any_colour: bool) -> list[str]:
        if not (lots := self.unused(any_colour)):
            return []
        more = f", and {len(lots) - _MOST_LOTS_NAMED:,} more" * (len(lots) > _MOST_LOTS_NAMED)
        return [f"There is no use for {', '.join(map(str, lots[:_MOST_LOTS_NAMED]))}{more}."]


def bricklink_xml(parts: Mapping[Part, int]) -> str:
    """A wanted list. BrickLink refuses one that has an XML declaration."""
    inventory = ElementTree.Element("INVENTORY")
    for number, colour, count in _lots(parts, BRICKLINK):
        item = ElementTree.SubElement(inventory, "ITEM")
        for tag, value in {"ITEMTYPE": "P", "ITEMID": number, "COLOR": colour, "MINQTY": count}.items():
            ElementTree.SubElement(item, tag).text = str(value)
    ElementTree.indent(inventory)
    return ElementTree.tostring(inventory, encoding="unicode", short_empty_elements=False) + "\n"


def rebrickable_csv(parts: Mapping[Part, int]) -> str:
    return "Part,Color,Quantity\n" + "".join(",".join(map(str, lot)) + "\n" for lot in _lots(parts, REBRICKABLE))


def _lots(parts: Mapping[Part, int], shop: str) -> list[Lot]:
    renamed = catalogue()["bricklink_numbers"] if shop == BRICKLINK else {}
    counts: Counter[tuple[str, str]] = Counter()
    for part, count in parts.items():
        for number in part.numbers:
            counts[renamed.get(number, number), str(part.colour_codes[shop])] += count
    return [Lot(*kind, count) for kind, count in counts.items()]


def load_brick_list(path: PathLike) -> BrickList:
    try:
        with Path(path).open("rb") as file:
            listed = read_brick_list(Text.decode(file.read(MAX_FILE_BYTES + 1)).content)
        Stock.of(0, listed.text)
    except (OSError, InputError) as error:
        raise FileError(f"{path}: cannot be read: {getattr(error, 'strerror', None) or error}") from None
    return listed


def read_brick_list(text: str) -> BrickList:
    """BrickLink's XML, Rebrickable's CSV, or a list in our own form, which is passed on as it is."""
    if text.lstrip().startswith("<"):
        return _sorted_out(_bricklink_lots(text), BRICKLINK)
    if (lots := _rebrickable_lots(text)) is not None:
        return _sorted_out(lots, REBRICKABLE)
    if "=" not in text and re.search(r"^[^#\n]*\w[,;\t]", text, re.MULTILINE):
        raise InputError("a table of parts needs Rebrickable's headings: Part, Color and Quantity")
    return BrickList(text)


def _bricklink_lots(text: str) -> list[Lot]:
    if "<!ENTITY" in text:
        raise InputError("this XML defines entities, which no BrickLink list does")
    try:
        # The text is decoded already, whatever a declaration says.
        root = ElementTree.fromstring(re.sub(r"\A\s*<\?xml[^>]*>", "", text))
    except ElementTree.ParseError as error:
        raise InputError(f"the XML is damaged or cut off: {error}") from None
    if _tag(root) != "INVENTORY":
        raise InputError(f"a BrickLink list begins with <INVENTORY>, not <{_tag(root)[:40]}>")
    lots = []
    for place, item in enumerate((item for item in root if _tag(item) == "ITEM"), 1):
        fields = {_tag(field): (field.text or "").strip() for field in item}
        if not fields.get("ITEMID"):
            raise InputError(f"item {place} has no ITEMID")
        # A wanted list leaves the quantity out, or gives -1, for "any number".
        quantity = fields.get("QTY") or fields.get("MINQTY") or "1"
        kind = fields.get("ITEMTYPE", "").upper()
        number = fields["ITEMID"] + ("" if kind in ("P", "") else f" (of type {kind})")
        lots.append(_lot(number, fields.get("COLOR", ""), "1" if quantity == "-1" else quantity, f"item {place}"))
    return lots


def _tag(element: ElementTree.Element) -> str:
    return element.tag.rpartition("}")[2].upper()


def _rebrickable_lots(text: str) -> list[Lot] | None:
    """None if no row has the headings. A spreadsheet may have added a title, and changed the separator."""
    for separator in ",;\t|":
        rows = _rows(text, separator)
        for _, cells in rows:
            names = [re.sub(r"[\W_]", "", cell.lower()) for cell in cells]
            columns = [next((at for at, name in enumerate(names) if name in known), -1) for known in _HEADINGS]
            if -1 not in columns:
                lots = []
                for line, row in rows:
                    number, colour, quantity = (row[column] if column < len(row) else "" for column in columns)
                    if row != cells and number.lower() != "total" and (number or colour or quantity):
                        lots.append(_lot(number, colour, quantity, f"line {line}"))
                return lots
    return None


def _rows(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    try:
        for row in reader:
            if row and not row[0].startswith("#"):
                yield reader.line_num, [unicodedata.normalize("NFKC", cell).strip() for cell in row]
    except csv.Error as error:
        raise InputError(f"line {reader.line_num} cannot be read as CSV: {error}") from None


def _lot(number: str, colour: str, quantity: str, where: str) -> Lot:
    # A spreadsheet may have grouped thousands, or given whole numbers decimals. 1.000 could be either.
    if re.fullmatch(r"\d{1,3}( \d{3})+|\d{1,3}[.,'](?!000)\d{3}", quantity):
        quantity = re.sub(r"\D", "", quantity)
    number, colour, quantity = (re.sub(r"\A(\d+)[.,]00?\Z", r"\1", text) for text in (number, colour, quantity))
    if not re.fullmatch(r"[0-9]{1,9}", quantity):
        raise InputError(f"{where}: {quantity[:20]!r} is not a quantity; write a whole number, such as 1200")
    if not re.fullmatch(r"-?[0-9]*|[^0-9]+", colour):
        raise InputError(f"{where}: {colour[:20]!r} is not a colour; write its number, such as 27")
    if not number:
        raise InputError(f"{where} has a quantity and no part")
    return Lot(number[:40], colour[:40], int(quantity))


def _sorted_out(lots: list[Lot], shop: str) -> BrickList:
    shapes = {Part(OTHER, shape).numbers[0]: shape for shape in STUDS}
    uses = {str(Part(use).colour_codes[code]): use for use in BRICK_USES if use != OTHER for code in (shop, "name")}
    plate, tile = Part(WALLS).numbers
    own_numbers = {theirs: ours for ours, theirs in catalogue()["bricklink_numbers"].items()}
    # Older moulds of the same parts.
    own_numbers |= {"3069a": tile, "3023b": plate}
    grey = Part(WALLS).colour_codes
    counts: Counter[Part] = Counter()
    wall_halves: Counter[str] = Counter()
    foreign = []
    other_colours = []
    for lot in filter(lambda lot: lot.quantity, lots):
        number = own_numbers.get(lot.part.lower(), lot.part.lower())
        colour = lot.colour.lower().replace("gray", "grey")
        if number in shapes:
            counts[Part(uses.get(colour, OTHER), shapes[number])] += lot.quantity
            other_colours += [lot] * (colour not in uses)
        elif number in (plate, tile) and colour in (str(grey[shop]), grey["name"]):
            wall_halves[number] += lot.quantity
        elif number in Part(BASEPLATES).numbers:
            counts[Part(BASEPLATES)] += lot.quantity
        elif number not in catalogue()["numbers"]["passage"] + catalogue()["numbers"]["shelter"]:
            foreign.append(lot)
    counts[Part(WALLS)] = walls = min(wall_halves[plate], wall_halves[tile])
    foreign += [Lot(number, str(grey[shop]), count - walls) for number, count in wall_halves.items() if count > walls]
    text = ", ".join(f"{part}={min(count, MAX_COUNT)}" for part, count in in_order(counts).items())
    return BrickList(text, tuple(foreign), tuple(other_colours))
