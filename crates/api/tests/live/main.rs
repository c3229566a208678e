//! The live view, the check of battles, routes followed as they are played, and the Lua overlay.

mod battles;
mod lua;
mod player;
mod recordings;
mod route_keys;
mod routes;
mod views;

use luckwright_fixtures::ff6_live as game;
use luckwright_fixtures::requests as support;
