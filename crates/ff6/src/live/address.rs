//! Where the running game keeps what a poller reads, as offsets into work RAM.

/// Counts the passes of the field's main loop. The pad is read when it reaches a multiple of 4.
pub const FIELD_PASSES: usize = 0x0047;
/// The field map's number, a word. It means something else outside the field's own code.
pub const FIELD_MAP: usize = 0x0082;
/// Bit 6 is set in a preemptive battle.
pub const BATTLE_FLAGS: usize = 0x00B0;
/// The battle generator's index.
pub const BATTLE_INDEX: usize = 0x00BE;
/// Which menu was opened last: 0 the main one, 1 a character's naming, 2 the load screen.
pub const MENU_KIND: usize = 0x0200;
/// The play time's hours and minutes, a byte each.
pub const PLAY_TIME: usize = 0x021B;
/// The frame counter.
pub const FRAME: usize = 0x021E;
/// The slot that is being saved to or was loaded.
pub const SAVE_SLOT: usize = 0x0224;
/// What the party's relics do on the field: bit 0 Charm Bangle, 1 Moogle Charm, 5 Sprint Shoes.
pub const FIELD_RELICS: usize = 0x11DF;
/// The formation, a word.
pub const FORMATION: usize = 0x11E0;
/// Bit 0 is set in a Veldt battle that Gau may join.
pub const GAU_MAY_APPEAR: usize = 0x11E4;
/// The world map's terrain last stepped on, in the low 3 bits.
pub const TERRAIN: usize = 0x11F9;
/// The address of the vertical-blank handler, a word.
pub const VERTICAL_BLANK: usize = 0x1501;
/// That handler's bank, which tells the parts of the game apart.
pub const VERTICAL_BLANK_BANK: usize = 0x1503;
/// The number of the party that is being played.
pub const ACTIVE_PARTY: usize = 0x1A6D;
/// The menu's battle speed less 1 in bits 0-2, and its message speed less 1 in bits 4-6.
pub const CONFIG: usize = 0x1D4D;
/// Bit 1 switches Sprint Shoes off, as for the Magitek party of the opening.
pub const NO_SPRINTING: usize = 0x1EB8;
/// Bit 5 switches random battles off.
pub const EVENT_FLAGS: usize = 0x1EB9;
/// The x and y, a byte each, that give the world map's latched zone.
pub const ZONE: usize = 0x1F60;
/// The map that the party is on or is going to, in the low 9 bits of a word.
pub const MAP: usize = 0x1F64;
/// The six monsters' numbers, a word each.
pub const MONSTERS: usize = 0x2001;
/// Front, back, pincer or side.
pub const BATTLE_TYPE: usize = 0x201F;
/// The ten gauges, a word each.
pub const GAUGES: usize = 0x3218;
/// The ticks since the battle began, a word.
pub const TICKS: usize = 0x3A3E;
/// The six monsters' vigor, at every second byte.
pub const VIGOR: usize = 0x3B34;
