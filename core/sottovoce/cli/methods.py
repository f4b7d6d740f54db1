"""sottovoce methods"""

import argparse
import json

from sottovoce.methods import METHODS, measured


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true")


def run(arguments: argparse.Namespace) -> int:
    records = {name: {"summary": summary, **measured(name)} for name, summary in METHODS.items()}
    if arguments.json:
        print(json.dumps(records, indent=2))
        return 0
    for name, record in records.items():
        print(f"{name}: {record['summary']}")
        for figure in record["figures"].values():
            print(f"  {figure['value']:>6g}{figure['unit']:1}  {figure['label']}")
        print(record["how"])
    return 0
