//! The `ff6.*` operations.

#[path = "../support/mod.rs"]
mod support;

mod battle;
mod game_data;
mod hack;
mod hostile;
mod rom;
mod routes;
mod vectors;
