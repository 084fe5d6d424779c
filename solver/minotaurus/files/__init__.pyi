# What this package offers to the editor. Each name is imported when it is first used.
from .atomic import (
    Kept as Kept,
    PathLike as PathLike,
    check_writable as check_writable,
    copies_kept_by as copies_kept_by,
    keep_labyrinth as keep_labyrinth,
    newly_kept as newly_kept,
    recording_copies as recording_copies,
    replacing as replacing,
    write_atomically as write_atomically,
)
from .backups import fingerprint as fingerprint, is_named_as_copy as is_named_as_copy
from .embedded import (
    packed_design as packed_design,
    pdf_with_design as pdf_with_design,
    png_with_design as png_with_design,
    svg_with_design as svg_with_design,
)
from .keys import MAX_GRADE as MAX_GRADE, MAX_SPARE_WALLS as MAX_SPARE_WALLS
from .project import Project as Project, Puzzle as Puzzle, Setup as Setup
from .rule_settings import (
    changed_rules as changed_rules,
    read_settings as read_settings,
    settings_of as settings_of,
    with_settings as with_settings,
)
from .shipped import (
    SHIPPED_FOLDER as SHIPPED_FOLDER,
    file_named as file_named,
    find_shipped as find_shipped,
    is_shipped as is_shipped,
    shipped_names as shipped_names,
)
from .storage import (
    NeedsImportError as NeedsImportError,
    can_save_to as can_save_to,
    dumps as dumps,
    errors_naming as errors_naming,
    holds_toml as holds_toml,
    load as load,
    loads as loads,
    read_bytes as read_bytes,
    read_large_file as read_large_file,
    save as save,
)
from .text import Text as Text
from .toml_reader import is_labyrinth as is_labyrinth
