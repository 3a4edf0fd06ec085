import os

import pytest

from bot.runtime.files import write_private, write_whole

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs POSIX owners and permissions")


@pytest.mark.parametrize(("write", "mode"), [(write_whole, 0o640), (write_private, 0o600)])
def test_a_replaced_file_keeps_its_permissions_unless_it_is_private(tmp_path, write, mode):
    (file := tmp_path / "file.json").write_bytes(b"old")
    file.chmod(0o640)
    write(file, b"new")
    assert (file.read_bytes(), file.stat().st_mode & 0o777) == (b"new", mode)
    assert list(tmp_path.iterdir()) == [file]


@pytest.mark.parametrize("write", [write_whole, write_private])
def test_a_file_that_root_replaces_still_belongs_to_the_bots_user(tmp_path, write):
    if os.geteuid():
        pytest.skip("only root may change a file's owner")
    (file := tmp_path / "file.json").write_bytes(b"old")
    os.chown(file, 1234, 5678)
    write(file, b"new")
    assert (file.stat().st_uid, file.stat().st_gid) == (1234, 5678)
