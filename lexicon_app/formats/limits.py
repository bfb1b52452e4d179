"""The most that a file may hold. Each limit is well above any real field file."""

MEGABYTE = 1024 * 1024

MAX_BYTES = 100 * MEGABYTE
MAX_UNPACKED_BYTES = 200 * MEGABYTE  # of a workbook or a zip
MAX_MEMBERS = 1_000  # of a zip
MAX_ROWS = 1_000_000
MAX_COLUMNS = 1_000  # columns, markers or tiers
MAX_CELLS = 20_000_000  # rows times columns, empty cells included
MAX_CELL_LENGTH = 100_000  # characters in one transcription, translation or form
MAX_XML_NODES = 5_000_000  # elements and attributes
# What is empty costs as much memory as what is not. Up to this much of it is allowed in any file.
FREE_EMPTINESS = 1_000_000  # cells of a sheet, or elements and attributes
MAX_DEPTH = 256  # of XML elements (libxml2's own limit) and JSON values
MAX_TIER_DEPTH = 32
