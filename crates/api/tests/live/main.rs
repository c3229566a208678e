//! The live view, the check of battles, routes followed as they are played, and the Lua overlay.

mod battles;
mod game;
mod lua;
mod player;
mod routes;
#[path = "../support/mod.rs"]
mod support;
mod views;
