#!/usr/bin/env python
from lexicon_app.commands.cli import main

if __name__ == "__main__":
    main()
