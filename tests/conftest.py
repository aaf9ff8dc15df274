import os
import shutil

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import pytest
import sample_club
from hypothesis import settings

from manager_desk.controllers.details import set_details
from manager_desk.records import opening
from tests.folders import private_folders

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path_factory):
    with private_folders(tmp_path_factory.mktemp("home")):
        yield


@pytest.fixture(scope="session")
def sample_original(tmp_path_factory):
    path = tmp_path_factory.mktemp("sample") / "sample.club"
    sample_club.build(path)
    return path


@pytest.fixture
def sample_file(sample_original, tmp_path):
    return shutil.copyfile(sample_original, tmp_path / "sample.club")


@pytest.fixture
def empty_file(tmp_path):
    """A club called Home Town, with nothing else in it."""
    path = tmp_path / "home.club"
    opening.start_club(path, set_details({"name": "Home Town", "country": "GB"})).file.close()
    return path


@pytest.fixture
def sample_desk(sample_file):
    desk = opening.open_club(sample_file)
    yield desk
    desk.file.close()


@pytest.fixture
def desk(empty_file):
    desk = opening.open_club(empty_file)
    yield desk
    desk.file.close()
