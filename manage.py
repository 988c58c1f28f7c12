#!/usr/bin/env python
from quantum_mafia.cli import main

if __name__ == "__main__":
    main()
