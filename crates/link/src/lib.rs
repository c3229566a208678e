//! Reads a SNES game's memory from emulators, consoles and save states.
