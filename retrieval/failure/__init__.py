"""Finds what failed first, in a pasted message (`find_in_text`) or in logs (`scanner.LogScanner`)."""

from retrieval.failure.paste import find_in_text

__all__ = ["find_in_text"]
