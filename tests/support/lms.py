"""A stand-in LMS: scorm-again checks each call, and lms_player.js stores what Moodle would store."""

import contextlib
import itertools
import shutil
import zipfile
from pathlib import Path
from xml.etree import ElementTree

from tests.support.courses import ROOT, TinyCourse
from tests.support.hosting import hosted

RUN_TIME = ROOT / "site_template/node_modules/scorm-again/dist/scorm-again.min.js"

PLAYER = """<!doctype html>
<html lang="en"><title>LMS</title><link rel="icon" href="data:,">
<body style="margin: 0">
<script src="scorm-again.min.js"></script>
<script src="lms_player.js"></script>
"""

_logins = itertools.count(1)


def package(folder, files, *options):
    result = TinyCourse(folder, files).run("scorm", "-o", folder / "package.zip", *options)
    assert result.returncode == 0, result.stderr
    return folder / "package.zip"


@contextlib.contextmanager
def imported(folder, files, *options):
    """An LMS that has imported a tiny course."""
    with lms_for(package(folder, files, *options), folder / "lms") as lms:
        yield lms


@contextlib.contextmanager
def lms_for(package, folder):
    """An LMS in `folder` that has imported the zip `package`."""
    folder.mkdir(exist_ok=True)
    shutil.copy(RUN_TIME, folder)
    shutil.copy(Path(__file__).with_name("lms_player.js"), folder)
    (folder / "player.html").write_text(PLAYER)
    with hosted(folder) as url:
        lms = Lms(folder, url)
        lms.upload(package)
        yield lms


class Lms:
    def __init__(self, folder, url):
        self.folder, self.url = folder, url

    def upload(self, package):
        shutil.rmtree(self.folder / "package", ignore_errors=True)
        with zipfile.ZipFile(package) as archive:
            archive.extractall(self.folder / "package")
        manifest = ElementTree.parse(self.folder / "package/imsmanifest.xml")
        self.version = manifest.findtext(".//{*}schemaversion").split()[0]
        self.href = f"package/{manifest.find('.//{*}resource').get('href')}"

    def new_learner(self):
        """The record of a learner who has not started, or who starts a new attempt."""
        prefix = "cmi.core.student" if self.version == "1.2" else "cmi.learner"
        return {f"{prefix}_id": f"learner{next(_logins)}", f"{prefix}_name": "Byron, Ada"}

    def launch(self, page, stored=None, refusing=()):
        """`stored` is what `Launch.leave` gave, or a new learner; `refusing` names the calls that fail."""
        stored = {**self.new_learner(), **(stored or {})}
        page.goto(f"{self.url}player.html")
        page.evaluate("values => launch(...values)", [self.href, self.version, stored, list(refusing)])
        return Launch(page, self.version)


def shared_record(*launches):
    """What the server holds after launches of one attempt that were open together."""
    requests = [request for launch in launches for request in launch.page.evaluate("lms.arrived")]
    in_order = sorted(requests, key=lambda request: request["at"])
    return {name: value for request in in_order for name, value in request["values"].items()}


def assert_holds_the_work(record, finished):
    """Its score, status and saved state are those that a launch `finished` with."""
    kept = [name for name in finished if name.endswith((".raw", "_status", "suspend_data"))]
    assert [record[name] for name in kept] == [finished[name] for name in kept]
    assert len(kept) == 3


class Launch:
    def __init__(self, page, version):
        self.page, self.version = page, version
        self.bar = page.frame_locator("iframe")
        self.lesson = self.bar.frame_locator("iframe")

    @property
    def committed(self):
        return self.page.evaluate("lms.committed")

    @property
    def calls(self):
        return self.page.evaluate("lms.calls")

    @property
    def score(self):
        return float(self.committed["cmi.core.score.raw" if self.version == "1.2" else "cmi.score.raw"])

    @property
    def status(self):
        name = "cmi.core.lesson_status" if self.version == "1.2" else "cmi.completion_status"
        return self.committed.get(name)

    def fail_requests(self, count):
        """The server answers the next `count` commits with an error."""
        self.page.evaluate("count => { lms.failing = count }", count)

    @contextlib.contextmanager
    def unreachable(self):
        """No request gets through, though the browser takes itself to be online."""
        self.page.route("**/*", lambda route: route.abort())
        self.page.evaluate("lms.unreachable = true")
        yield
        self.page.unroute("**/*")
        self.page.evaluate("lms.unreachable = false")
        self._forgive_failed_requests()

    @contextlib.contextmanager
    def offline(self):
        self.page.context.set_offline(True)
        yield
        self.page.context.set_offline(False)
        self._forgive_failed_requests()

    def _forgive_failed_requests(self):
        self.page.problems[:] = [each for each in self.page.problems if "net::ERR_" not in each]

    def refuse(self, *names):
        self.page.evaluate("names => { lms.refusing = names }", list(names))

    def leave(self):
        """Closes the package, checks the session, and gives what the next launch starts from."""
        self.page.evaluate("document.querySelector('iframe').src = 'about:blank'")
        self.page.wait_for_function("lms.calls.some(([name]) => name === 'Finish' || name === 'Terminate')")
        names = [name for name, *_ in self.calls]
        errors = self.page.evaluate("lms.errors")
        assert not errors, errors
        assert (names.count("Initialize"), names.count("Finish") + names.count("Terminate")) == (1, 1)
        assert names[-1] in ("Finish", "Terminate")
        stored = self.committed
        if self.version == "2004" and stored.get("cmi.exit") != "suspend":
            return {}
        return {
            name: value for name, value in stored.items() if not name.endswith((".exit", ".session_time"))
        }


def go_to(launch, question):
    launch.bar.get_by_text("What remains").click()
    launch.bar.get_by_role("link", name=question).click()
    return launch.lesson


def press_all(launch, selector):
    launch.lesson.locator(selector).evaluate_all("all => all.forEach((each) => each.click())")


def interactions(launch):
    """The teacher's report: each row's id, type, response and result."""
    found = {}
    for name, value in launch.committed.items():
        if name.startswith("cmi.interactions."):
            found.setdefault(int(name.split(".")[2]), {})[name.split(".")[3].rpartition("_")[2]] = value
    return [(each["id"], each["type"], each["response"], each["result"]) for _, each in sorted(found.items())]
