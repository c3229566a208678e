//! The `luckwright` command.

fn main() {}
