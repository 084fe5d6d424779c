"""Reading and writing users' files. `storage` opens and saves a project, and every writer goes through `atomic`."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
