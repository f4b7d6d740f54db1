"""From the files and folders that the user names to a list of recordings."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from sottovoce.audio.search import recordings_in
from sottovoce.errors import SottovoceError


def gather(inputs: Sequence[Path], out: Path) -> dict[Path, Path]:
    """Each recording once, with the place of its copy in a mirrored tree: relative, with no suffix, never shared."""
    places: dict[Path, Path] = {}
    seen, out = set(), out.resolve()
    for given in inputs:
        found = {given: Path(given.name)}
        if given.is_dir():
            if out == given.resolve():
                raise SottovoceError(f"{given} is also the output folder. Keep the copies apart from the originals.")
            files = recordings_in(given)
            if out.is_relative_to(given.resolve()):
                files = [file for file in files if not file.resolve().is_relative_to(out)]
            if not files:
                raise SottovoceError(f"{given} holds no recordings.")
            top = given.resolve().name if len(inputs) > 1 else ""
            found = {file: top / file.relative_to(given) for file in files}
        for file, place in found.items():
            if file.resolve() not in seen:
                seen.add(file.resolve())
                places[file] = place
    stems = Counter(str(place.with_suffix("")).casefold() for place in places.values())
    used = {stem for stem, count in stems.items() if count == 1}
    for file, place in places.items():
        places[file] = stem = place.with_suffix("")
        if stems[str(stem).casefold()] > 1:
            names = (f"{stem}-{place.suffix[1:]}{f'-{n}' if n > 1 else ''}" for n in range(1, len(places) + 2))
            places[file] = Path(next(name for name in names if name.casefold() not in used))
            used.add(str(places[file]).casefold())
    return places
