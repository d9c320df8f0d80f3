"""The bytes that pass between the host, a template and a child."""

import struct

CHANNEL_FD = 3
LENGTH = struct.Struct("=I")  # before every frame, in both directions
SOURCE_NAME = "solution.py"
SHOWN_OUTPUT_BYTES = 16 * 1024
MAX_DEPTH = 100

# Host to template: a child to end (or 0). Two descriptors with it ask for a new child; one asks how the old one ended.
REQUEST = struct.Struct("=i")
# A child's first bytes are its pid. A template answers with a wait status in the same shape.
NUMBER = struct.Struct("=i")

# The first byte of a child's frame.
RETURNED, RAISED, SYNTAX, MEMORY, UNSENDABLE, WANTED = b"VESMUW"

# The first byte of a value. A count follows each tag from BIG_INT on.
NONE, TRUE, FALSE, INT, FLOAT, COMPLEX = b"NTFifc"
BIG_INT, STR, BYTES, OPAQUE, LIST, TUPLE, SET, DICT, FLOATS, INTS, ARRAY = b"IsbolteDdqA"
COUNTED = struct.Struct("=BI")
TAGGED_INT = struct.Struct("=Bq")
TAGGED_FLOAT = struct.Struct("=Bd")
TAGGED_COMPLEX = struct.Struct("=Bdd")
