"""Binder and nbgitpuller links for each lesson."""

import re
import subprocess
from dataclasses import dataclass
from urllib.parse import quote, unquote, urlencode, urlsplit

from guessing.course import Course, CourseError

BINDER = "https://mybinder.org"
# A page inside a repository, on GitHub, GitLab, Codeberg or Bitbucket. A branch may hold slashes,
# so it runs up to one of the course's own folders, or a file.
PAGE = re.compile(
    r"(?P<path>[^/]+/.+?)(?:/-)?/(?:tree|blob|src(?:/branch|/tag|/commit)?)"
    r"(?:/(?P<branch>.+?))?(?:/(?:notebooks|exercises|solutions|docs)(?:/.*)?|/[^/]+\.[a-z]+)?"
)
CAUTION = (
    "Anyone with these links can read the whole repository. If it is the full kit, that includes "
    "the solutions: publish the learner's copy as a repository of its own instead."
)


@dataclass(frozen=True)
class Repository:
    scheme: str
    host: str
    path: str
    branch: str = ""  # if the address was a page of one

    @classmethod
    def at(cls, address: str) -> "Repository":
        """From a clone address or a web page's. Any password in it is dropped."""
        address = re.sub(r"^[\w.-]+@([\w.-]+):", r"ssh://\1/", address.strip())
        parts = urlsplit(address if "://" in address else f"https://{address}")
        page = PAGE.fullmatch(parts.path.strip("/"))
        path = (page["path"] if page else parts.path.strip("/")).removesuffix(".git")
        branch = unquote(page["branch"] or "") if page else ""
        if parts.scheme not in ("http", "https", "ssh", "git") or not (parts.hostname and path):
            raise CourseError("That is not a repository's address, like https://HOST/OWNER/NAME.")
        if parts.scheme.startswith("http"):
            return cls(
                parts.scheme, parts.netloc.rpartition("@")[2].removeprefix("www."), path, branch
            )
        return cls("https", parts.hostname, path, branch)

    def __str__(self) -> str:
        return f"{self.scheme}://{self.host}/{self.path}"

    def binder(self, branch: str, file: str) -> str:
        spec = {"github.com": f"gh/{self.path}", "gitlab.com": f"gl/{quote(self.path, safe='')}"}
        where = spec.get(self.host, f"git/{quote(str(self), safe='')}")
        return f"{BINDER}/v2/{where}/{quote(branch, safe='')}?urlpath=lab/tree/{quote(file)}"

    def hub(self, hub: str, branch: str, file: str) -> str:
        folder = self.path.rpartition("/")[2]
        query = urlencode({"repo": self, "urlpath": f"lab/tree/{folder}/{file}", "branch": branch})
        return f"{hub}/hub/user-redirect/git-pull?{query}"


def link_table(course: Course, address: str | None, hub: str | None, branch: str | None) -> str:
    """Markdown, ready for a README or a course page."""
    if address is None:
        remotes = _git("remote").split()
        if not remotes:
            raise CourseError("There is no git remote here. Give the repository's address.")
        address = _git("remote", "get-url", "origin" if "origin" in remotes else remotes[0])
        branch = branch or _git("branch", "--show-current")
    repository = Repository.at(address)
    branch = branch or repository.branch or "main"
    hub = _hub_root(hub) if hub else None
    rows = [["Lesson", "Binder", *["JupyterHub"] * bool(hub)]]
    rows.append(["---"] * len(rows[0]))
    for lesson in course.lessons:
        file = f"notebooks/{lesson.name}"
        badge = f"[![Open on Binder]({BINDER}/badge_logo.svg)]({repository.binder(branch, file)})"
        rows.append([lesson.stem, badge])
        if hub:
            badge = "![Open on our hub](https://img.shields.io/badge/launch-JupyterHub-orange)"
            rows[-1].append(f"[{badge}]({repository.hub(hub, branch, file)})")
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def _hub_root(address: str) -> str:
    """Teachers paste whatever their browser shows, such as /hub/home or /user/ada/lab."""
    parts = urlsplit(address if "://" in address else f"https://{address}")
    if parts.scheme not in ("http", "https") or not parts.hostname or " " in address:
        raise CourseError("That is not a hub's address, like https://HOST.")
    prefix = re.sub(r"/(hub|user)(/.*)?$", "", parts.path.rstrip("/"))
    return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{prefix}"


def _git(*args: str) -> str:
    try:
        return subprocess.run(["git", *args], capture_output=True, encoding="utf-8").stdout.strip()
    except OSError:
        return ""
