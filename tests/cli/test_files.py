import errno
import sys
from unittest.mock import Mock

import pytest

from splendor.extras import MissingExtra, require_extra
from splendor.files import creating


@pytest.mark.parametrize("has_links", [True, False])
def test_of_two_that_create_one_file_the_second_is_refused(tmp_path, monkeypatch, has_links):
    if not has_links:
        monkeypatch.setattr("os.link", Mock(side_effect=OSError(errno.EPERM, "no links")))
    path = tmp_path / "file"
    with pytest.raises(FileExistsError), creating(path) as slow:
        slow.write(b"second")
        with creating(path) as quick:
            quick.write(b"first")
    assert path.read_bytes() == b"first" and list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize(
    ("python", "advice"), [((3, 14), "pip install"), ((3, 15), "3.14 or older")]
)
def test_the_hint_for_ray_is_one_that_can_work(monkeypatch, python, advice):
    monkeypatch.setattr("splendor.extras.find_spec", lambda _: None)
    monkeypatch.setattr("splendor.extras.sys", Mock(version_info=python, executable=sys.executable))
    with pytest.raises(MissingExtra, match=advice) as refusal:
        require_extra("ray", "ray")
    assert ("pip install" in str(refusal.value)) == (python < (3, 15))
