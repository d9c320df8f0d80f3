import pytest

from mljudge.content import bundled
from mljudge.services import access, catalogue, problem_files, publishing
from mljudge.worker.watcher import publishing_files
from tests.support.site import DOUBLE, add_user, until

pytestmark = pytest.mark.both_databases


@pytest.fixture
def site(make_site, tmp_path, monkeypatch):
    for name in ("bundled", "mine/deep"):
        (tmp_path / name).mkdir(parents=True)
    monkeypatch.setattr(bundled, "PROBLEMS", tmp_path / "bundled")
    return make_site(problems=tmp_path / "mine")


@pytest.fixture
def save(tmp_path):
    def write(title, path="mine/deep/twice.yml"):
        (tmp_path / path).write_text(DOUBLE.replace("Double", title))

    return write


def listing(site):
    with site.db.read() as conn:
        return catalogue.listing(conn, "twice")


def test_only_a_changed_file_is_parsed_and_published(site, save, monkeypatch):
    save("First")
    assert problem_files.sync(site) == []
    first = listing(site)
    with monkeypatch.context() as patch:
        patch.delattr(problem_files, "parse_problem")
        save("First")
        assert problem_files.sync(site) == [] and listing(site) == first
    save("Second")
    problem_files.sync(site)
    assert access.permit(site, None, "twice").problem.title == "Second"
    assert catalogue.load(site, first.version).title == "First"


def test_a_file_never_replaces_an_edit_made_on_the_site(site, save):
    save("File")
    problem_files.sync(site)
    publishing.publish(site, add_user(site, "admin", "admin"), "twice", DOUBLE.replace("Double", "Site"))
    assert problem_files.sync(site) == []
    save("Changed file")
    (clash,) = problem_files.sync(site)
    assert "clashes" in clash.message and clash.file.endswith("twice.yml")
    assert listing(site).title == "Site"
    for title in ("Site", "File again"):  # the mend
        save(title)
        assert problem_files.sync(site) == []
    assert listing(site).title == "File again"


def test_a_file_never_undoes_an_unpublish(site, save):
    save("First")
    problem_files.sync(site)
    publishing.set_published(site, add_user(site, "admin", "admin"), "twice", False)
    save("Second")
    (clash,) = problem_files.sync(site)
    assert "unpublished" in clash.message and not listing(site).published


def test_duplicate_slugs_are_reported(site, save):
    save("Bundled", "bundled/twice.yaml")
    save("Mine")
    (fault,) = problem_files.sync(site)
    assert "replaces" in fault.message and listing(site).title == "Mine"
    save("Again", "mine/twice.yaml")
    assert any(fault.severity == "error" and "twice" in str(fault) for fault in problem_files.sync(site))


def test_a_save_is_published_and_a_broken_one_leaves_the_last_version_up(site, save, caplog):
    save("First")
    with publishing_files(site):
        assert listing(site).title == "First"
        save("Second")
        until(lambda: listing(site).title == "Second")
        save("Third\ntitel: x")
        until(lambda: "twice.yml:2" in caplog.text)
        assert access.permit(site, None, "twice").problem.title == "Second"
