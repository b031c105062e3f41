"""The PDF report. It needs no display. docs/examiner.md says what is in it."""

from sigdesk.report.document import write_case, write_verification

__all__ = ["write_case", "write_verification"]
