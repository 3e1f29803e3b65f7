"""This name has moved to `old_records`."""

from splendor.records.old_records import infer_handovers as infer_handovers
