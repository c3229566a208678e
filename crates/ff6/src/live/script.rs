//! `ff6.script`: a Lua overlay that needs nothing but the emulator.

use luckwright_core::{Evidence, Progress, Result};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use luckwright_request::Request;

const HEADER: &str = "\
-- Luckwright's overlay for Final Fantasy VI (US): the next battles, and how the first of them
-- starts on each of the 60 frames. P is preemptive, S side, B back and X pincer.
-- It only reads, and takes every table from the ROM that is running. Licence: MIT OR Apache-2.0.

-- The frames from setting off on the last step until the game samples its frame counter.
";

/// An emulator that runs Lua.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Emulator {
    /// BizHawk 2.9 or later.
    BizHawk,
    /// Mesen 2.
    Mesen,
    /// MAME's `snes` machine.
    Mame,
}

/// A Lua script that draws the next battle and its 60 frames over the game.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ScriptRequest {
    /// Where it is to run.
    pub emulator: Emulator,
    /// The frames from setting off until the game samples the counter, as calibrated.
    pub offset: Option<i32>,
}

/// The reply to [`ScriptRequest`].
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct ScriptReply {
    /// The script's text.
    pub lua: String,
    /// How what it draws is known.
    pub evidence: Evidence,
}

impl Request for ScriptRequest {
    const OP: &'static str = "ff6.script";
    type Reply = ScriptReply;

    fn answer(self, _: &dyn Progress) -> Result<ScriptReply> {
        let host = match self.emulator {
            Emulator::BizHawk => include_str!("lua/bizhawk.lua"),
            Emulator::Mesen => include_str!("lua/mesen.lua"),
            Emulator::Mame => include_str!("lua/mame.lua"),
        };
        // Each file becomes a function, and so keeps its own locals and takes its own arguments.
        let parts = [
            ("host", host),
            ("battle", include_str!("lua/battle.lua")),
            ("field", include_str!("lua/field.lua")),
            ("game", include_str!("lua/game.lua")),
            ("overlay", include_str!("lua/overlay.lua")),
        ];
        let parts =
            parts.map(|(name, code)| format!("local function {name}_part(...)\n{code}end\n\n"));
        let offset = self.offset.map_or("nil".to_owned(), |offset| offset.to_string());
        let lua = format!(
            "{HEADER}local OFFSET = {offset}\n\n{}\
             overlay_part(host_part(), battle_part(), field_part(), game_part, OFFSET)\n",
            parts.concat()
        );
        let evidence = self.offset.map_or(Evidence::Assumed, |_| Evidence::Disassembly);
        Ok(ScriptReply { lua, evidence })
    }
}
