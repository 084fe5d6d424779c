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

from minotaurus.bricks.shapes import STUDS
from minotaurus.bricks.stock import BASEPLATES, BRICK_USES, MAX_COUNT, OTHER, WALLS, Part, Stock, catalogue, in_order
from minotaurus.errors import FileError, InputError
from minotaurus.files.atomic import PathLike
from minotaurus.files.text import MAX_FILE_BYTES, Text
from minotaurus.wording import counted

BRICKLINK = "bricklink"
REBRICKABLE = "rebrickable"

_MOST_LOTS_NAMED = 12

# Rebrickable's lists, and its downloads of a set's inventory, head the same columns differently.
_PART_HEADINGS = {"part", "partnum", "partnumber", "partid"}
_COLOUR_HEADINGS = {"color", "colour", "colorid", "colourid"}
_QUANTITY_HEADINGS = {"quantity", "qty"}
_OWNED_HEADINGS = {"have", "owned", "qtyfilled", "qtyhave", "haveqty", "qtyowned", "quantityowned"}

_FIELDS_OF_A_KEPT_WANTED_LIST = {"QTYFILLED", "NOTIFY", "MAXPRICE", "WANTEDSHOW", "WANTEDLISTID"}
"""BrickLink adds these to a wanted list that it keeps. It leaves QTYFILLED out where none is owned."""
_ANY_NUMBER = "-1"
_COMMENT = re.compile(r"#(?!N/A|[A-Z/0]+[!?])")
"""A spreadsheet's errors, such as #N/A and #REF!, begin with # too."""


class Lot(NamedTuple):
    """One line of a shop's list."""

    part: str
    colour: str
    quantity: int

    def __str__(self) -> str:
        in_colour = f" in colour {self.colour}" if self.colour else ""
        return f"{self.quantity:,} of part {self.part}{in_colour}"


class BrickList(NamedTuple):
    """A list of parts that someone has, once it is read."""

    text: str
    """In the form that `Stock.of` takes."""
    foreign: tuple[Lot, ...] = ()
    """Parts of which no board is built."""
    other_colours: tuple[Lot, ...] = ()
    """Bricks in colours that the game does not use."""

    understood: str = ""
    """Which of its numbers were counted as owned, where the list is one of wishes."""

    def unused(self, any_colour: bool) -> tuple[Lot, ...]:
        """The lots that cannot help to build a board. With `any_colour`, bricks of every colour can."""
        return self.foreign if any_colour else self.foreign + self.other_colours

    def notes(self, any_colour: bool) -> list[str]:
        """Sentences for the user on how the list was understood, and on the lots that have no use."""
        notes = [self.understood] if self.understood else []
        if lots := self.unused(any_colour):
            named = [str(lot) for lot in lots[:_MOST_LOTS_NAMED]]
            if len(lots) > _MOST_LOTS_NAMED:
                named.append(f"and {len(lots) - _MOST_LOTS_NAMED:,} more")
            notes.append(f"There is no use for {', '.join(named)}.")
        return notes


def bricklink_xml(parts: Mapping[Part, int]) -> str:
    """The parts as a wanted list for BrickLink's upload, which refuses an XML declaration."""
    inventory = ElementTree.Element("INVENTORY")
    for number, colour, count in _lots(parts, BRICKLINK):
        item = ElementTree.SubElement(inventory, "ITEM")
        for tag, value in {"ITEMTYPE": "P", "ITEMID": number, "COLOR": colour, "MINQTY": count}.items():
            ElementTree.SubElement(item, tag).text = str(value)
    ElementTree.indent(inventory)
    return ElementTree.tostring(inventory, encoding="unicode", short_empty_elements=False) + "\n"


def rebrickable_csv(parts: Mapping[Part, int]) -> str:
    """The parts as a list for Rebrickable's import."""
    rows = [f"{lot.part},{lot.colour},{lot.quantity}\n" for lot in _lots(parts, REBRICKABLE)]
    return "Part,Color,Quantity\n" + "".join(rows)


def _lots(parts: Mapping[Part, int], shop: str) -> list[Lot]:
    renamed = catalogue()["bricklink_numbers"] if shop == BRICKLINK else {}
    counts: Counter[tuple[str, str]] = Counter()
    for part, count in parts.items():
        for number in part.numbers:
            counts[renamed.get(number, number), str(part.colour_codes[shop])] += count
    return [Lot(*kind, count) for kind, count in counts.items()]


def load_brick_list(path: PathLike) -> BrickList:
    """Read a file that lists the parts that someone owns. Raises `FileError`."""
    try:
        with Path(path).open("rb") as file:
            listed = read_brick_list(Text.decode(file.read(MAX_FILE_BYTES + 1)).content)
        Stock.of(0, listed.text)  # Raises if a list in the Workshop's own form has a mistake.
    except (OSError, InputError) as error:
        raise FileError(f"{path}: cannot be read: {getattr(error, 'strerror', None) or error}") from None
    return listed


def read_brick_list(text: str) -> BrickList:
    """Read BrickLink's XML, Rebrickable's CSV, or a list in the Workshop's own form, which is passed on as it is."""
    if text.lstrip().startswith("<"):
        return _read_bricklink(text)
    if (listed := _read_rebrickable(text)) is not None:
        return listed
    if "=" not in text and re.search(r"^[^#\n]*\w[,;\t]", text, re.MULTILINE):
        raise InputError("a table of parts needs Rebrickable's headings: Part, Color and Quantity")
    return BrickList(text)


def _read_bricklink(text: str) -> BrickList:
    """An inventory has QTY. A wanted list has MINQTY for what is wanted, and QTYFILLED for what is owned of it.

    A list with MINQTY and nothing else is an order, as the Workshop writes one, and stands for the parts bought.
    """
    items = _bricklink_items(text)
    says_what_is_owned = any(_FIELDS_OF_A_KEPT_WANTED_LIST & item.keys() for item in items)
    lots = []
    wanted = 0
    owned = 0
    for place, item in enumerate(items, 1):
        if not item.get("ITEMID"):
            raise InputError(f"item {place} has no ITEMID")
        # A set's inventory also lists the parts that some boxes have in place of others.
        if "Y" in (item.get("ALTERNATE"), item.get("COUNTERPART")):
            continue
        if item.get("QTY"):
            lots.append(_bricklink_lot(item, "QTY", place))
            continue
        wish = _bricklink_lot(item, "MINQTY", place, default="1")
        lots.append(_bricklink_lot(item, "QTYFILLED", place) if says_what_is_owned else wish)
        wanted += wish.quantity
        owned += lots[-1].quantity

    if not wanted and not owned:
        understood = ""
    elif says_what_is_owned:
        understood = f"This wanted list asks for {counted(wanted, 'part')}. Only what you have is counted: {owned:,}."
    else:
        understood = f"This wanted list is counted as bought: {counted(wanted, 'part')}. It does not say what you have."
    return _sorted_out(lots, BRICKLINK)._replace(understood=understood)


def _bricklink_items(text: str) -> list[dict[str, str]]:
    """The fields of each ITEM, by their tags in capitals."""
    if "<!ENTITY" in text:
        raise InputError("this XML defines entities, which no BrickLink list does")
    try:
        # The text is decoded already, whatever a declaration says.
        root = ElementTree.fromstring(re.sub(r"\A\s*<\?xml[^>]*>", "", text))
    except ElementTree.ParseError as error:
        raise InputError(f"the XML is damaged or cut off: {error}") from None
    if _tag(root) != "INVENTORY":
        raise InputError(f"a BrickLink list begins with <INVENTORY>, not <{_tag(root)[:40]}>")
    return [{_tag(field): (field.text or "").strip() for field in item} for item in root if _tag(item) == "ITEM"]


def _bricklink_lot(item: Mapping[str, str], quantity_field: str, place: int, default: str = "0") -> Lot:
    number = item["ITEMID"]
    kind = item.get("ITEMTYPE", "").upper()
    if kind not in ("P", ""):
        number += f" (of type {kind})"
    quantity = item.get(quantity_field, "")
    if quantity in ("", _ANY_NUMBER):
        quantity = default
    return _lot(number, item.get("COLOR", ""), quantity, f"item {place}")


def _tag(element: ElementTree.Element) -> str:
    return element.tag.rpartition("}")[2].upper()


def _read_rebrickable(text: str) -> BrickList | None:
    """None if no row has the headings. A spreadsheet may have added a title, and changed the separator."""
    for separator in ",;\t|":
        rows = _rows(text, separator)
        for _, cells in rows:
            if (listed := _read_table(cells, rows)) is not None:
                return listed
    return None


def _read_table(headings: list[str], rows: Iterator[tuple[int, list[str]]]) -> BrickList | None:
    """None, with the rows left unread, if these are not the headings of a list of parts."""
    names = [re.sub(r"[\W_]", "", heading.lower()) for heading in headings]

    def column_headed(known: set[str]) -> int | None:
        return next((column for column, name in enumerate(names) if name in known), None)

    part_column = column_headed(_PART_HEADINGS)
    colour_column = column_headed(_COLOUR_HEADINGS)
    owned_column = column_headed(_OWNED_HEADINGS)
    quantity_column = column_headed(_QUANTITY_HEADINGS) if owned_column is None else owned_column
    if part_column is None or colour_column is None or quantity_column is None:
        return None

    lots = []
    for line, row in rows:
        cells = row + [""] * len(headings)
        number = cells[part_column]
        colour = cells[colour_column]
        quantity = cells[quantity_column]
        if row == headings or number.lower() == "total" or not (number or colour or quantity):
            continue
        if owned_column is not None and not quantity:
            continue
        lots.append(_lot(number, colour, quantity, f"line {line}"))
    understood = "" if owned_column is None else f"Only the column {headings[owned_column][:40]!r} is counted."
    return _sorted_out(lots, REBRICKABLE)._replace(understood=understood)


def _rows(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    """Each row that is no comment, with the number of its line."""
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    try:
        for row in reader:
            if row and not _COMMENT.match(row[0]):
                yield reader.line_num, [unicodedata.normalize("NFKC", cell).strip() for cell in row]
    except csv.Error as error:
        raise InputError(f"line {reader.line_num} cannot be read as CSV: {error}") from None


def _lot(number: str, colour: str, quantity: str, where: str) -> Lot:
    # A spreadsheet may have grouped thousands, or given whole numbers decimals. 1.000 could be either.
    if re.fullmatch(r"\d{1,3}( \d{3})+|\d{1,3}[.,'](?!000)\d{3}", quantity):
        quantity = re.sub(r"\D", "", quantity)
    if re.fullmatch(r"\d{1,3}([ .,']\d{3})+", number):
        number = re.sub(r"\D", "", number)
    if re.fullmatch(r"\d([.,]\d+)?E\+\d+|#.*", number, re.IGNORECASE):
        raise InputError(f"{where}: {number[:20]!r} is not a part's number; format that column as text")
    number, colour, quantity = (re.sub(r"\A(\d+)[.,]00?\Z", r"\1", text) for text in (number, colour, quantity))
    if not re.fullmatch(r"[0-9]{1,9}", quantity):
        raise InputError(f"{where}: {quantity[:20]!r} is not a quantity; write a whole number, such as 1200")
    if not re.fullmatch(r"-?[0-9]*|[^0-9]+", colour):
        raise InputError(f"{where}: {colour[:20]!r} is not a colour; write its number, such as 27")
    if not number:
        raise InputError(f"{where} has a quantity and no part")
    return Lot(number[:40], colour[:40], int(quantity))


def _sorted_out(lots: list[Lot], shop: str) -> BrickList:
    """Give each lot its use: a brick by its colour, a grey plate and tile as a wall, or a baseplate."""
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
    markers = catalogue()["numbers"]["passage"] + catalogue()["numbers"]["shelter"]
    for lot in lots:
        if not lot.quantity:
            continue
        number = own_numbers.get(lot.part.lower(), lot.part.lower())
        colour = lot.colour.lower().replace("gray", "grey")
        if number in shapes:
            counts[Part(uses.get(colour, OTHER), shapes[number])] += lot.quantity
            if colour not in uses:
                other_colours.append(lot)
        elif number in (plate, tile) and colour in (str(grey[shop]), grey["name"]):
            wall_halves[number] += lot.quantity
        elif number in Part(BASEPLATES).numbers:
            counts[Part(BASEPLATES)] += lot.quantity
        elif number not in markers:
            foreign.append(lot)
    walls = min(wall_halves[plate], wall_halves[tile])
    counts[Part(WALLS)] = walls
    foreign += [Lot(number, str(grey[shop]), count - walls) for number, count in wall_halves.items() if count > walls]
    text = ", ".join(f"{part}={min(count, MAX_COUNT)}" for part, count in in_order(counts).items())
    return BrickList(text, tuple(foreign), tuple(other_colours))
