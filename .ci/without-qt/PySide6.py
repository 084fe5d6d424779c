raise ModuleNotFoundError("the library and its tests must do without Qt", name="PySide6")
