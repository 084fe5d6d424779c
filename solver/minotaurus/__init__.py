"""Design, check and solve Minotaurus labyrinths.

Only the names in `__all__` are public. They are listed in `__init__.pyi`, and each is imported when it is first used,
so that a short question does not wait for the designer's tools to load.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
