"""A reader for each kind of file. To add a format, write its reader here and give it a branch in `reading`."""
