"""A released import path."""

from ..reports.page import report_page

__all__ = ["report_page"]
