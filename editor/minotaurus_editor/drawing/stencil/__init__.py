"""True-scale stencils and build maps. `plan` holds the geometry, in spaces; the rest draws it, in millimetres."""
