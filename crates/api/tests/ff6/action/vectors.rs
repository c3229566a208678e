//! Answers recorded from the game's own routines.

use crate::support::{check_vectors, vectors};

#[test]
fn every_recorded_action() {
    check_vectors("ff6.action", &vectors("ff6-actions"));
}
