"""Long work: its time limit, cancel and progress, the pool of workers, and the set-up of CP-SAT."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
