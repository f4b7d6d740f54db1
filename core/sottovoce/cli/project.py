"""sottovoce project"""

import argparse
import os
from getpass import getpass
from pathlib import Path
from typing import TYPE_CHECKING

from sottovoce.cli.terminal import PASSPHRASE_VARIABLE, add_project_option, open_project
from sottovoce.errors import SottovoceError
from sottovoce.locations import default_project

if TYPE_CHECKING:
    from sottovoce.project.store import Project


def configure(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", required=True)
    create = actions.add_parser("create", help="make a new project")
    create.add_argument("project", type=Path, metavar="DIR")
    create.add_argument("--encrypt", action="store_true", help=f"with a passphrase, typed or in {PASSPHRASE_VARIABLE}")
    listing = actions.add_parser("list", help="print the name table: pseudonym, person, recording code and original")
    relink = actions.add_parser("relink", help="find moved originals under a folder")
    relink.add_argument("folder", type=Path)
    erase = actions.add_parser("erase", help="remove a person and all that the project holds of their recordings")
    erase.add_argument("person", help="their name, number or pseudonym")
    for action in (listing, relink, erase):
        add_project_option(action)


def run(arguments: argparse.Namespace) -> int:
    from sottovoce.project.store import Project, is_project

    folder = arguments.project or default_project()
    if arguments.action == "create":
        if is_project(folder):
            raise SottovoceError(f"{folder} is a project already. Choose another folder.")
        Project(folder, _new_passphrase() if arguments.encrypt else None).close()
        print(f"Created {folder}")
        return 0
    if not is_project(folder):
        raise SottovoceError(f"{folder} is not a project. Check the folder.")
    with open_project(folder) as project:
        if arguments.action == "list":
            _list(project)
        elif arguments.action == "relink":
            return _relink(project, arguments.folder)
        else:
            _erase(project, arguments.person)
    return 0


def _new_passphrase() -> str:
    if passphrase := os.environ.get(PASSPHRASE_VARIABLE):
        return passphrase
    passphrase = getpass("A passphrase (it cannot be recovered): ")
    if not passphrase or getpass("The same again: ") != passphrase:
        raise SottovoceError("The passphrase was empty, or the two differ. No project was made.")
    return passphrase


def _list(project: "Project") -> None:
    people = {person.id: f"{person.pseudonym}\t{person.name}" for person in project.people.all()}
    for recording in project.recordings.all():
        print(people.get(recording.person_id or 0, "-\t-"), recording.code, recording.path, sep="\t")


def _relink(project: "Project", folder: Path) -> int:
    from sottovoce.audio.search import recordings_in
    from sottovoce.files import sha256

    moved = [recording for recording in project.recordings.all() if not recording.path.exists()]
    files = {sha256(file): file for file in recordings_in(folder)} if moved else {}
    for recording in moved:
        if file := files.get(recording.fingerprint or ""):
            project.recordings.relink(recording.id, file)
        print(f"{recording.path} -> {file or 'not found'}")
    return 0 if all(recording.fingerprint in files for recording in moved) else 1


def _erase(project: "Project", name: str) -> None:
    if not (person := project.people.find(name)):
        raise SottovoceError("The project has nobody of that name. 'sottovoce project list' shows who is in it.")
    recordings = project.recordings.of(person.id)
    left = [path for r in recordings for path in (r.path, *project.recordings.exports(r.id)) if path.exists()]
    project.people.erase(person.id)
    print(f"Erased {person.pseudonym} from the project." + (" These files lie outside it, and stay:" if left else ""))
    for path in left:
        print(f"  {path}")
