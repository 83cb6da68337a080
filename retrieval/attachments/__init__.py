"""The files of a message, read in a capped child process that returns only redacted findings."""

from retrieval.attachments.notes import past_limit, skipped_note
from retrieval.attachments.runner import Attachment, read_files, read_files_async

__all__ = ["Attachment", "past_limit", "read_files", "read_files_async", "skipped_note"]
