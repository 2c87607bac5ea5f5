"""The JSON game record: read, write, referee."""

from insiemi_engine.records.reading import parse_record, read_record
from insiemi_engine.records.record import IllegalRecord, Record, positions, verdict
from insiemi_engine.records.writing import action_to_json, dump_record

__all__ = [
    "IllegalRecord",
    "Record",
    "action_to_json",
    "dump_record",
    "parse_record",
    "positions",
    "read_record",
    "verdict",
]
