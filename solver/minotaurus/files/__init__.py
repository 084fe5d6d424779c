"""Reading and writing users' files. `storage` opens and saves a project, and every writer goes through `atomic`."""
