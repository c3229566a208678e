//! Runs a game's own random routine and says what it is.
