"""What `loader inspect` found, for a person."""

from __future__ import annotations

from loader.base.errors import printable
from loader.base.progress import counted
from loader.pull.inspection import Inspection


def show(found: Inspection) -> None:
    for document, keys in found.keys.items():
        width = max(map(len, keys)) + 2
        print(f"The {document}")
        for path, key in keys.items():
            kinds, facts = " or ".join(sorted(key.kinds)), ", ".join(sorted(key.facts))
            print(f"  {path:<{width}}{kinds:<16}{f'gives {facts}' if facts else 'not used'}")
        print()
    if found.problems:
        print("Problems")
        for cause, count in found.problems.items():
            print(printable(f"  {cause}" + (f" ({counted(count, 'package')})" if count else "")))
        print()
    if found.choices:
        print("These keys hold values of the right kind. If they mean what the lines say, paste")
        print("the lines into loader.toml. Where there is a choice, take the # off one line.\n")
    for document, choices in found.choices.items():
        print(f"[manifest_keys.{document}]")
        for fact, paths in choices.items():
            for path in paths:
                print(f'{"# " * (len(paths) > 1)}{fact} = "{path}"')
        print()
    total = counted(found.package_count, "package")
    print(f"{found.understood_count:,} of {total} understood. Nothing was loaded.")
