//! The game's debug mode: the ways in, and its commands.

use schemars::JsonSchema;
use serde::Serialize;

/// The keys that open the debug mode in play, once one of [`WAYS_IN`] has unlocked it.
pub const OPEN_KEYS: &str = "CTRL-O, then CTRL-up-arrow";

/// A way to unlock the debug mode.
#[derive(Clone, Copy, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct WayIn {
    /// A short name.
    pub name: &'static str,
    /// What to do, in order.
    pub steps: &'static [&'static str],
}

/// The three ways to unlock the debug mode. Without one, the game ignores [`OPEN_KEYS`].
pub const WAYS_IN: [WayIn; 3] = [
    WayIn {
        name: "password",
        steps: &[
            "Press M and set the macro to exactly: open sesame",
            "Eat the starting ration, so that the first item in the pack is not food.",
            "Answer a \"which direction?\" prompt with right: I, then l, will do.",
            "Stand in a doorway and press v. Saved games keep the result.",
        ],
    },
    WayIn {
        name: "flag",
        steps: &[
            "Set the byte at $26EE of a saved game to 1, or the one at $26BC of rogue.dat.",
            "Neither file has a checksum to repair.",
        ],
    },
    WayIn {
        name: "patch",
        steps: &[
            "In a copy of the retail CMDS/ROGUE, change the byte at $4AA9 from $26 to $20.",
            "Renew the module's CRC, or OS-9 will not load it.",
            "The NitrOS-9 builds come with this change made.",
        ],
    },
];

/// A command at the debug mode's `Cmd:` prompt.
#[derive(Clone, Copy, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Command {
    /// The key to press; case matters.
    pub key: &'static str,
    /// What it does.
    pub effect: &'static str,
}

/// Every command of the debug mode.
pub const COMMANDS: [Command; 17] = [
    command("?", "help; press it twice more for the other two lines"),
    command("<", "build a new level one up (not from level 1)"),
    command(">", "build a new level one down"),
    command("a", "light the room"),
    command("i", "identify an item in the pack"),
    command("t", "teleport"),
    command("m", "show the whole map"),
    command("f", "show each cell's flags; 0 is a trap or a secret door"),
    command("p", "list the pack, with addresses"),
    command("l", "list the level's objects, with addresses"),
    command("b", "list the monsters, with addresses"),
    command("s", "show the amulet flags and the slot counts"),
    command("c", "create an item or a monster"),
    command("S", "super rogue: 500 hit points, strength 40, top rank"),
    command("R", "go back to the starting statistics"),
    command("N", "go back to the statistics from before S or R"),
    command("space, ESC", "leave the debug mode"),
];

const fn command(key: &'static str, effect: &'static str) -> Command {
    Command { key, effect }
}
