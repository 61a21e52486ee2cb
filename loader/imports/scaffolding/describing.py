"""An input in words, for `loader catalog` and the manual's catalog page."""

import re

from loader.landing.kinds import USUAL_LIMIT_MB, Field, Kind


def overview(kind: Kind) -> dict[str, str]:
    return {
        "input": kind.name,
        "formats": ", ".join(kind.readers),
        "owner": kind.owner,
        "frequency": kind.frequency,
        "approval": "always" if kind.approval else "",
    }


def paragraphs(kind: Kind, says_usual: bool = True) -> list[str]:
    """Without `says_usual`, what the catalog page says once for all inputs is left out."""
    facts = [f"Model: `inputs.{kind.identifier()}`."] * says_usual
    facts += [f"Key: {', '.join(kind.key)}."] * bool(kind.key)
    if says_usual or kind.size_limit_mb != USUAL_LIMIT_MB:
        facts += [f"Limit: {kind.size_limit_mb:,g} MB."]
    facts += [f"Feeds {kind.feeds}."] if kind.feeds else ["No mart reads it."] * says_usual
    said = [f"{kind.about} {kind.notes}".strip(), " ".join(facts)]
    if layouts := [each.about for each in kind.layouts.values() if each.about and not each.refuse]:
        said.append(f"Also read without a mapping: {'; '.join(layouts)}.")
    if kind.rules:
        said.append(f"Quarantined when: {' '.join(dict.fromkeys(r.reason for r in kind.rules))}")
    return said


def columns(declared: dict[str, Field]) -> list[dict[str, str]]:
    return [
        {"column": name, "type": field.type, "meaning": meaning(field)}
        for name, field in declared.items()
    ]


def meaning(field: Field) -> str:
    said = [field.about]
    said += ["Required."] * (field.required and not field.default)
    said += [f"One of: {', '.join(field.choices)}."] * bool(field.choices)
    said += [f"Must be among {places(field)}."] * bool(field.found_in)
    return " ".join(said)


def places(field: Field) -> str:
    """Where the value must be found."""

    def worded(place: str) -> str:
        match re.sub("[-_]", " ", place).split("."):
            case ["zaui", dataset]:
                return f"Zaui's {dataset}"
            case [_, model, _]:
                return f"the {re.sub('^(fct|dim) ', '', model)} of the last build"
            case words:
                return f"the imported {words[0]}"

    return " or ".join(map(worded, field.found_in))
