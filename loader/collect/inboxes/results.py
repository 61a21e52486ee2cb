"""What collecting one inbox did."""

from collections.abc import Iterator
from dataclasses import dataclass, field

import msgspec

from loader.base.errors import LoaderError
from loader.base.progress import counted
from loader.imports.records import notices
from loader.imports.records.runs import Run


@dataclass
class InboxResult:
    name: str
    # By file: the runs that this collection made.
    runs: dict[str, Run] = field(default_factory=dict)
    # By file: the rejected run, new or old, of each file that is still in the inbox.
    refused: dict[str, Run] = field(default_factory=dict)
    # By file: why it was rejected just now.
    rejections: dict[str, LoaderError] = field(default_factory=dict)
    # What kept the inbox, or a file in it, from being read. The next collection tries again.
    failures: list[LoaderError] = field(default_factory=list)
    unfinished: list[str] = field(default_factory=list)
    seen_before: int = 0

    @property
    def errors(self) -> list[LoaderError]:
        return [error.at(inbox=self.name) for error in (*self.rejections.values(), *self.failures)]

    def as_json(self) -> dict[str, object]:
        return {
            "name": self.name,
            "runs": [{"file": f, **msgspec.structs.asdict(run)} for f, run in self.runs.items()],
            "refused": [
                {"file": file, "run_id": run.run_id, "code": run.error_code}
                for file, run in self.refused.items()
            ],
            "unfinished": self.unfinished,
            "seen_before": self.seen_before,
            "errors": [error.as_json() for error in self.errors],
        }

    def lines(self) -> Iterator[str]:
        counts = {
            counted(len(self.runs), "new file"): self.runs,
            f"{self.seen_before:,} seen before": self.seen_before,
            f"{len(self.unfinished):,} still being written": self.unfinished,
            counted(len(self.failures), "failure"): self.failures,
        }
        yield f"Inbox {self.name}: {', '.join(text for text, n in counts.items() if n) or 'empty'}."
        for file, run in sorted((self.refused | self.runs).items(), key=lambda i: i[1].run_id or 0):
            yield f"  Run {run.run_id} ({file}) is {run.status}: {run.summary}."
            yield from (f"    Warning: {text}" for text in run.warnings)
            yield from (f"    {step}" for step in notices.next_steps(run))
