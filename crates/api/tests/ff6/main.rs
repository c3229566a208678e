//! The `ff6.*` operations.

mod action;
mod battle;
mod files;
mod filled_in;
mod game_data;
mod hostile;
mod import;
mod record;
mod rom;
mod routes;
mod running;
mod sheets;
mod timing;
mod vectors;

use luckwright_fixtures::ff6_hack as hack;
use luckwright_fixtures::requests as support;
