"""Lists of parts as BrickLink and Rebrickable write and read them, and as BrickStore and Studio write them."""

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
from minotaurus.bricks.stock import (
    BASEPLATES,
    BRICK_USES,
    MAX_BOXES,
    MAX_COUNT,
    OTHER,
    SET_NUMBER,
    WALLS,
    Part,
    Stock,
    catalogue,
    in_order,
)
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
_QUANTITY_HEADINGS = {"quantity", "qty", "num", "count", "amount"}
_SET_HEADINGS = {"set", "setnum", "setnumber", "setid"}
# Studio gives several catalogues' numbers side by side, of which BrickLink's are read.
_BRICKLINK_PART_HEADINGS = {"blitemno", "blitemid"}
_BRICKLINK_COLOUR_HEADINGS = {"blcolorid"}
_BRICKSTORE_FIELDS = {"ITEMTYPEID": "ITEMTYPE", "COLORID": "COLOR"}
"""BrickLink's names for those that BrickStore names otherwise."""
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
        if self.is_set:
            return f"{self.quantity:,} of {self.part}"
        return f"{self.quantity:,} of part {self.part}{in_colour}"

    @property
    def is_set(self) -> bool:
        """Whether it is a whole set. Sets and parts have numbers in common, but only a set's ends as 3841-1 does."""
        return self.part.startswith("set ") or self.part.endswith("-1")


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
    """Read BrickLink's or BrickStore's XML, Rebrickable's or Studio's CSV, or a list in the Workshop's own form."""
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
        # BrickStore marks with X what the user has excluded.
        if "Y" in (item.get("ALTERNATE"), item.get("COUNTERPART")) or item.get("STATUS") == "X":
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
    is_brickstore = _tag(root) in ("BRICKSTOREXML", "BRICKSTOCKXML")
    if is_brickstore:
        root = next((part for part in root if _tag(part) == "INVENTORY"), root)
    if _tag(root) != "INVENTORY":
        raise InputError(f"a BrickLink list begins with <INVENTORY>, not <{_tag(root)[:40]}>")
    items = [{_tag(field): (field.text or "").strip() for field in item} for item in root if _tag(item) == "ITEM"]
    return [{_BRICKSTORE_FIELDS.get(tag, tag): value for tag, value in item.items()} for item in items]


def _bricklink_lot(item: Mapping[str, str], quantity_field: str, place: int, default: str = "0") -> Lot:
    number = item["ITEMID"]
    kind = item.get("ITEMTYPE", "").upper()
    if kind == "S":
        number = f"set {number}"
    elif kind not in ("P", ""):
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

    shop = REBRICKABLE if column_headed(_BRICKLINK_COLOUR_HEADINGS) is None else BRICKLINK
    part_column = column_headed(_PART_HEADINGS if shop == REBRICKABLE else _BRICKLINK_PART_HEADINGS | _PART_HEADINGS)
    colour_column = column_headed(_COLOUR_HEADINGS if shop == REBRICKABLE else _BRICKLINK_COLOUR_HEADINGS)
    lists_sets = part_column is None and colour_column is None
    if lists_sets:
        part_column = column_headed(_SET_HEADINGS)
    owned_column = column_headed(_OWNED_HEADINGS)
    quantity_column = column_headed(_QUANTITY_HEADINGS) if owned_column is None else owned_column
    if part_column is None or quantity_column is None or (colour_column is None and not lists_sets):
        return None

    lots = []
    for line, row in rows:
        cells = row + [""] * len(headings)
        number = cells[part_column]
        colour = "" if colour_column is None else cells[colour_column]
        quantity = cells[quantity_column]
        if "Total qty" in row:  # Studio ends with its totals, under headings of their own.
            break
        if row == headings or number.lower() == "total" or not (number or colour or quantity):
            continue
        if owned_column is not None and not quantity:
            continue
        lots.append(_lot(f"set {number}" if lists_sets else number, colour, quantity, f"line {line}"))
    understood = "" if owned_column is None else f"Only the column {headings[owned_column][:40]!r} is counted."
    return _sorted_out(lots, shop)._replace(understood=understood)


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
    """Give each lot its use: a brick by its colour, a grey plate and tile as a wall, a baseplate, or a box."""
    shapes = {Part(OTHER, shape).numbers[0]: shape for shape in STUDS}
    uses = {str(Part(use).colour_codes[code]): use for use in BRICK_USES if use != OTHER for code in (shop, "name")}
    plate, tile = Part(WALLS).numbers
    own_numbers = {theirs: ours for ours, theirs in catalogue()["bricklink_numbers"].items()}
    # Older moulds of the same parts.
    own_numbers |= {"3069a": tile, "3023b": plate}
    grey = Part(WALLS).colour_codes
    counts: Counter[Part] = Counter()
    wall_halves: Counter[str] = Counter()
    boxes = 0
    foreign = []
    other_colours = []
    markers = catalogue()["numbers"]["passage"] + catalogue()["numbers"]["shelter"]
    for lot in lots:
        if not lot.quantity:
            continue
        number = own_numbers.get(lot.part.lower(), lot.part.lower())
        colour = lot.colour.lower().replace("gray", "grey")
        if lot.is_set and SET_NUMBER.fullmatch(number):
            boxes += lot.quantity
        elif number in shapes:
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
    counts.update(Stock.of(min(boxes, MAX_BOXES)).counts)
    foreign += [Lot(number, str(grey[shop]), count - walls) for number, count in wall_halves.items() if count > walls]
    text = ", ".join(f"{part}={min(count, MAX_COUNT)}" for part, count in in_order(counts).items())
    return BrickList(text, tuple(foreign), tuple(other_colours))
