import os

from minotaurus_compiler import caching


def test_only_the_files_of_one_name_that_were_used_last_are_kept(tmp_path):
    for age, name in enumerate([*(f"loop-linux-{number}.o" for number in range(20)), "prover-linux-0.o"]):
        (tmp_path / name).touch()
        os.utime(tmp_path / name, (1000 - age, 1000 - age))
    caching.store(b"code", tmp_path / "loop-linux-new.o")
    kept = {"prover-linux-0.o", "loop-linux-new.o", *(f"loop-linux-{number}.o" for number in range(15))}
    assert {path.name for path in tmp_path.iterdir()} == kept
    assert caching.stored(tmp_path / "loop-linux-new.o") == b"code"
