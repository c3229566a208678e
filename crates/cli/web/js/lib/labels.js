// The label of each request key that a message may name. The fields take theirs from here too, so
// a message and its field use the same words.

/** @type {Map<string, string>} */
const LABELS = new Map(
  Object.entries({
    // A fight.
    battle_speed: "Battle speed",
    every_fourth: "Indoors: a walk starts every fourth frame",
    fighter: "Colosseum fighter",
    gau_joined: "Gau has joined",
    guests: "Guests",
    now: "Counter now",
    offset: "Offset",
    cannot_run: "No running",
    hide_start_messages: "No opening message",
    run: "Run",
    run_away: "Hold L and R from the start",
    magitek: "Magitek armor",
    phase: "Phase ($0047 mod 4)",
    place: "Where",
    sprint_shoes: "Sprint Shoes",
    opponent: "Opponent",
    random_variant: "Or one of the next three",
    swaps: "Formation swaps",

    // An action.
    any_row: "Full damage from the back row",
    atlas_armlet: "Atlas Armlet",
    black_belt: "Black Belt",
    blocks: "Ways to parry",
    from_behind: "From behind",
    hp: "HP",
    lone_genji_glove: "Genji Glove, one weapon",
    magic_blocks: "Ways to parry magic",
    max_hp: "Max HP",
    mblock: "Magic block",
    morph_items: "Metamorph items",
    morph_level: "Metamorph level",
    multi: "Can aim at a group",
    no_control: "Cannot be controlled",
    no_joker_doom: "The formation forbids Joker Doom",
    no_sketch: "Cannot be sketched",
    odd_offset: "Odd offset",
    slot_index: "Slots’ index",
    sneak_ring: "Sneak Ring",
    sniper_sight: "Sniper Sight",

    // A route.
    unknown_danger: "Danger unknown",
    at_least: "At least",
    costs: "Costs, in frames",
    floors: "Floors",
    latched_zone: "Latched zone",
    max_detours: "Most detours",
    min_battles: "Fewest random battles",
    memory_mib: "Memory, in MiB",
    names: "Names of formations",
    state: "Counters",
    danger_unknown: "Danger unknown",
    through: "Walked as far as",
    tolerance: "Steps off by",
    zones_latch: "A zone holds past its border",
    veldt_barred: "Never join",
    veldt_formations: "Formations already met",
    veldt_grows: "Each battle joins the list",

    // A leg.
    avoid: "Avoid",
    battle_percent: "Battle cost in %",
    charm_bangle: "Charm Bangle",
    counts_for: "Counts for floors",
    drifts: "Drifts by seed",
    event_pack: "Event pack",
    extra_multiple: "In multiples of",
    forks: "Forks that a plan may take",
    hold_down: "Holding Down from the load",
    max_battles: "Most battles",
    max_drift: "Most drift",
    max_extra_steps: "Most extra steps",
    max_half_resets: "Most half resets",
    max_resets: "Most resets",
    may_open_menu: "A plan may open the menu",
    may_wear: "A plan may put on",
    min_resets: "Fewest resets",
    moogle_charm: "Moogle Charm",
    open_menu: "The menu is opened at the end",
    sram_seed: "Stored seed",
    stale: "While another zone is latched",
    step_cost: "Frames a step",
    want: "Want",
    want_after: "Want after battle",

    // Files, and the other games.
    ac: "AC",
    best_effort: "Take the best plan found",
    file_base64: "File",
    image_base64: "Disk image",
    member: "Image in the zip",
    overflow: "A monster’s score above 100",
    path: "The game’s path on the disk",
    rom_base64: "ROM",
    save_base64: "Save file",
    save_slot: "Save slot",
    to_hit: "A monster’s to-hit rating",
    user_id: "OS-9 user",
  }),
);

/** @param {string} key */
export function labelOf(key) {
  return LABELS.get(key) ?? key.charAt(0).toUpperCase() + key.slice(1).replaceAll("_", " ");
}

/**
 * The label, if the text is a key. Anything else stays as it is.
 * @param {string} text
 */
export function labelIfKey(text) {
  return LABELS.has(text) || /^[a-z]+(_[a-z]+)+$/.test(text) ? labelOf(text) : text;
}
