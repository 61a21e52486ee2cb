"""Validates a document against the user's XSD or JSON Schema. Errors never quote a value."""

import json
import re
from decimal import Decimal
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from loader.base.errors import Code, LoaderError, printable
from loader.imports.readers.base import mismatch

_ADVICE = "Ask the sender for a valid document, or check that the schema is of its version."
_REMOTE = "refers to something that is not a file on this machine"


def check_xml(root: Any, schema: str) -> None:
    from lxml import etree

    remote = []

    class Local(etree.Resolver):
        def resolve(self, url: Any, public_id: Any, context: Any) -> Any:
            if _is_local(url or ""):
                return None
            remote.append(url)
            return self.resolve_string("<refused/>", context)

    parser = etree.XMLParser(resolve_entities=False, load_dtd=False, no_network=True)
    parser.resolvers.add(Local())
    try:
        validator = etree.XMLSchema(etree.parse(str(Path(schema).absolute()), parser))
        is_valid = validator.validate(root)
    except (OSError, etree.LxmlError):
        raise _unusable(schema, _REMOTE if remote else "cannot be read as an XSD") from None
    if not is_valid:
        first = validator.error_log[0]
        names = re.match(r"Element '[^']*'(, attribute '[^']*')?", first.message)
        place = re.sub(r"\{[^}]*\}|'", "", names[0]).replace("Element", "element") if names else ""
        rule = first.type_name.removeprefix("SCHEMAV_").replace("_", "-").lower()
        raise _misfit(place or "an element", rule, first.line)


def check_json(text: str, documents: list[slice], schema: str) -> None:
    from jsonschema.exceptions import best_match
    from referencing.exceptions import Unresolvable

    validator = _json_validator(schema)
    for span in documents:
        try:
            document = json.loads(text[span], parse_float=Decimal, parse_constant=str)
            fault = best_match(validator.iter_errors(document))
        except Unresolvable:
            raise _unusable(schema, _REMOTE) from None
        except (ArithmeticError, ValueError):
            raise _misfit("a number", "too many digits") from None
        if fault:
            line = text.count("\n", 0, span.start) + 1 if documents[1:] else None
            raise _misfit(*_described(fault), line)


def _json_validator(schema: str) -> Any:
    from urllib.request import url2pathname

    import jsonschema
    from referencing import Registry, Resource
    from referencing.jsonschema import DRAFT202012

    @cache
    def load(uri: str) -> Resource[Any]:
        if not _is_local(uri):
            raise LookupError
        content = Path(url2pathname(urlsplit(uri).path)).read_bytes()
        return Resource.from_contents(json.loads(content, parse_float=Decimal), DRAFT202012)

    uri = Path(schema).absolute().as_uri()
    try:
        draft = jsonschema.validators.validator_for(load(uri).contents)
        draft.check_schema(load(uri).contents)
    except (OSError, ValueError, TypeError, AttributeError, jsonschema.SchemaError):
        raise _unusable(schema, "cannot be read as a JSON Schema") from None
    return draft({"$ref": uri}, registry=Registry(retrieve=load))  # type: ignore[call-arg]


def _described(fault: Any) -> tuple[str, str]:
    """A fault's place and rule. Undeclared keys are hidden, since they may be personal data."""
    named, rule = set(fault.absolute_schema_path), str(fault.validator)
    steps = (
        f"[{step}]" if isinstance(step, int) else f".{step if step in named else '*'}"
        for step in fault.absolute_path
    )
    if rule == "required" and isinstance(fault.validator_value, list):
        rule += f": {next(key for key in fault.validator_value if key not in fault.instance)}"
    return "$" + "".join(steps), rule


def _is_local(address: str) -> bool:
    parts = urlsplit(address.replace("\\", "/"))
    # A scheme of one letter is a Windows drive.
    return (len(parts.scheme) < 2 or parts.scheme == "file") and not parts.netloc


def _misfit(place: str, rule: str, line: int | None = None) -> LoaderError:
    cause = f"The document does not fit the schema at {printable(place[:200])} ({rule})."
    return mismatch(cause, _ADVICE, line)


def _unusable(schema: str, fault: str) -> LoaderError:
    advice = "Save it, and every schema that it refers to, in the project folder."
    return LoaderError(Code.USAGE_INVALID, f"The schema {fault}.", advice=advice, schema=schema)
