import argparse
import os
import pkgutil
import platform

PARTS = {
    "soak": "soak:soak",  # first, since it weighs this process
    "hinge": "judging:hinge_loss",
    "rest": "rest:rest",
    "catalogue": "judging:catalogue",
    "reads": "reads:reads",
    "reads-postgres": "reads:on_postgres",
    "courses": "courses:courses",
    "courses-postgres": "courses:on_postgres",
    "browser": "browser:browser",
    "commands": "commands:commands",
    "large": "large:large",
    "load": "load:load",
    "load-postgres": "load:on_postgres",
    "cost": "cost:cost",
    "faults": "faults:faults",
}

parser = argparse.ArgumentParser(prog="python -m benchmarks", description="Prints one table, in Markdown.")
parser.add_argument("parts", nargs="*", metavar="PART", help=f"of: {', '.join(PARTS)}. The default is all")
parts = parser.parse_args().parts or list(PARTS)
if unknown := set(parts) - set(PARTS):
    parser.error(f"no such part: {', '.join(unknown)}")

print(f"Python {platform.python_version()}, {platform.machine()}, {len(os.sched_getaffinity(0))} cores\n")
print("| | ML Judge | bubblewrap + prlimit | Faster by |\n|---|--:|--:|--:|")
for part in parts:
    for row in pkgutil.resolve_name(f"benchmarks.{PARTS[part]}")():
        print("|", " | ".join(row), "|", flush=True)
