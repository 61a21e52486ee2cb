"""One feed, published in a shape that is drawn at random from those that obey Zaui's guide."""

import base64
import io
import json
import re
import zipfile
from datetime import datetime

from support.packages import sha256

STYLES = [
    lambda words: words[0] + "".join(map(str.title, words[1:])),
    lambda words: "".join(map(str.title, words)),
    lambda words: "_".join(words),
    lambda words: "-".join(words),
    lambda words: "_".join(words).upper(),
    lambda words: " ".join(words).capitalize(),
    lambda words: "".join(words),
]
CHECKSUMS = [
    lambda digest: digest,
    str.upper,
    lambda digest: f"sha256:{digest}",
    lambda digest: f"SHA-256={digest}",
    lambda digest: base64.b64encode(bytes.fromhex(digest)).decode(),
    lambda digest: "sha256-" + base64.b64encode(bytes.fromhex(digest)).decode(),
    lambda digest: base64.urlsafe_b64encode(bytes.fromhex(digest)).decode().rstrip("="),
]
# Where each fact can stand. A slash nests it.
PLACES = {
    "id": ["package id", "package id", "id", "package/id", "export id"],
    "type": ["export type", "package type", "type", "export/type", "export kind"],
    "version": ["schema version", "version", "schema/version", "metadata/schema version"],
    "period": ["export period/", "period ", "window/", "export period ", "reporting period/"],
    "ends": [("start", "end"), ("from", "to"), ("start at", "end at"), ("start utc", "end utc")],
    "previous": ["previous cursor", "prev cursor", "cursor/previous", "prior cursor"],
    "archive": ["", "", "archive/", "download/", "zip ", "package ", "artifact/", "file/"],
    "url": ["url", "download url", "href", "uri", "path", "location", "signed url"],
    "size": ["size bytes", "bytes", "size", "byte size", "content length", "size in bytes"],
    "checksum": ["sha256", "checksum", "hash", "digest", "checksums/sha256", "checksum sha256"],
    "name": ["name", "path", "file name", "file", "relative path"],
    "count": ["record count", "row count", "rows", "records", "num rows", "stats/rows", "count"],
    "dataset version": ["dataset version", "version", "schema version", None],
    "files": ["files", "datasets", "contents", "package/files", "included files", "tables"],
    "packages": ["packages", "exports", "items", "data/packages", "result/available/list"],
}
HEADER = ["id", "type", "version", "period", "previous"]


class Shape:
    def __init__(self, random):
        choice = random.choice
        self.style, self.spell = choice(STYLES), choice(CHECKSUMS)
        self.index_places, self.manifest_places = (
            {fact: choice(places) for fact, places in PLACES.items()} for _ in range(2)
        )
        self.checksum_form = choice(["text", "text", "object", "list"])
        self.instant_form = choice(["iso", "iso", "zulu", "seconds", "milliseconds"])
        self.type_words = choice(
            [("bootstrap", "daily"), ("BOOTSTRAP", "DAILY"), ("full", "delta")]
        )
        self.number = choice([int, int, str])
        self.dataset_version = choice([1, 1.1, "1.1.0", "v1.1"])
        self.entries_form = choice(["list", "list", "bare list", "by id", "by type", "wrapped"])
        self.files_form = choice(["list", "list", "by name", "by dataset", "counts apart", "maps"])
        self.manifest_at = choice(["inside", "inside", "inside", "beside", "in the index"])
        self.top = choice(["", "", "export/"])
        self.has_envelope, self.has_noise = random.random() < 0.2, random.random() < 0.6
        # Each fact of the header is in the index, in the manifest, or in both.
        self.only_in = {fact: choice(["index", "manifest", None, None]) for fact in HEADER}

    def __repr__(self):
        return repr({key: value for key, value in vars(self).items() if not callable(value)})

    def publish(self, feed, spoil=None):
        """`spoil` names a fact of the last package's last file, which is then stated wrongly."""
        feed.folder.mkdir(parents=True, exist_ok=True)
        entries = [
            self._entry(package, feed.folder, spoil if package is feed.packages[-1] else None)
            for package in feed.packages
        ]
        ids, kinds = [p.id for p in feed.packages], self.index_places["packages"]
        index = {
            "list": {kinds: entries[::-1]},
            "bare list": entries,
            "by id": {kinds: _Literal(zip(ids, entries, strict=True))},
            "by type": {"bootstrap": entries[0], "daily packages": entries[1:]},
            "wrapped": {kinds: [{"node": entry, "position": 1} for entry in entries]},
        }[self.entries_form]
        if self.has_noise and isinstance(index, dict):
            index |= {"version": 7, "id": "feed-9", "generated at": "2026-01-01T00:00:00Z"}
            index |= {"organization": {"id": "1", "name": "Harbour", "url": "https://x.invalid/"}}
        (feed.folder / "manifest.json").write_text(json.dumps(self._nested(index)))
        return feed.folder

    def _entry(self, package, folder, spoil):
        manifest = self._header(package, "manifest") | self._files(package, spoil)
        if self.has_noise:
            manifest |= {"created at": "2026-01-01T00:00:00Z", "file count": 10, "total rows": 77}
            manifest |= {"generator": {"name": "bridge", "version": "4.2.0"}}
        text = json.dumps(self._nested({"manifest": manifest} if self.has_envelope else manifest))
        members = {name: data for name, (data, _) in package.files.items()}
        if self.manifest_at == "inside":
            members["manifest.json"] = text
        buffer = io.BytesIO()
        with zipfile.ZipFile(buffer, "w") as archive:
            for name, data in members.items():
                archive.writestr(zipfile.ZipInfo(self.top + name), data)
        (folder / package.name).write_bytes(data := buffer.getvalue())

        places, archive = self.index_places, self.index_places["archive"]
        entry = self._header(package, "index") | self._checksum(archive + places["checksum"], data)
        entry |= {archive + places["url"]: package.name}
        entry |= {archive + places["size"]: self.number(len(data))}
        if self.manifest_at == "beside":
            (folder / f"{package.id}.json").write_text(text)
            entry["manifest url"] = f"{package.id}.json"
        if self.manifest_at == "in the index":
            entry["manifest"] = manifest
        if self.has_noise:
            entry |= {"status": "ready", "expires at": "2030-01-01T00:00:00Z"}
            entry |= {"previous package": {"package id": "p0", "sha256": "0" * 64}}
        return entry

    def _header(self, package, document):
        places, header = getattr(self, f"{document}_places"), package.header
        period, (start, end) = header["exportPeriod"], places["ends"]
        facts = {
            "id": {places["id"]: package.id},
            "type": {places["type"]: self.type_words[header["exportType"] == "daily"]},
            "version": {places["version"]: header["schemaVersion"]},
            "period": {
                places["period"] + start: self._instant(period["start"]),
                places["period"] + end: self._instant(period["end"]),
            },
            "previous": {places["previous"]: self._instant(header["previousCursor"])},
        }
        stated = [keys for fact, keys in facts.items() if self.only_in[fact] in (None, document)]
        return {key: value for keys in stated for key, value in keys.items()}

    def _files(self, package, spoil):
        places, files = self.manifest_places, {}
        for number, (name, (data, count)) in enumerate(package.files.items(), 1):
            wrong = spoil if number == len(package.files) else None
            files[name] = self._checksum(places["checksum"], data + b"x" * (wrong == "checksum"))
            files[name][places["size"]] = self.number(len(data) + (wrong == "size"))
            files[name][places["count"]] = self.number(count + (wrong == "count"))
            if places["dataset version"] and self.files_form != "maps":
                files[name][places["dataset version"]] = self.dataset_version
        apart = {"counts apart": [places["count"]], "maps": list(files[name])}
        maps = {
            f"{key} by file": _Literal((name, file.pop(key)) for name, file in files.items())
            for key in apart.get(self.files_form, [])
        }
        listed = {
            "by name": _Literal(files),
            "by dataset": _Literal((name[:-4], file) for name, file in files.items()),
            "maps": list(files),
        }.get(self.files_form, [{places["name"]: name} | file for name, file in files.items()])
        return {places["files"]: listed} | maps

    def _checksum(self, place, data):
        value = self.spell(sha256(data))
        if "sha256" in place or self.checksum_form == "text":
            return {place: value}
        stated = {"algorithm": "SHA-256", "value": value}
        md5 = {"algorithm": "MD5", "value": "f" * 32}
        return {place: stated if self.checksum_form == "object" else [md5, stated]}

    def _instant(self, text):
        if not text:
            return None
        seconds = int(datetime.fromisoformat(text).timestamp())
        forms = {"zulu": text.replace("+00:00", ".000Z"), "seconds": seconds}
        return (forms | {"iso": text, "milliseconds": seconds * 1000})[self.instant_form]

    def _nested(self, value):
        """Spell each key in the shape's style, and turn its slashes into objects."""
        if isinstance(value, list):
            return list(map(self._nested, value))
        if isinstance(value, _Literal):
            return {key: self._nested(inner) for key, inner in value.items()}
        if not isinstance(value, dict):
            return value
        result = {}
        for path, inner in value.items():
            *above, last = (self.style(key.split()) for key in re.split("/", path))
            place = result
            for key in above:
                place = place.setdefault(key, {})
            place[last] = self._nested(inner)
        return result


class _Literal(dict):
    """An object whose keys are IDs or file names, and so keep their spelling."""
