//! Where the US releases keep each table. `locate` finds those that a hack may move.

use std::ops::Range;

macro_rules! regions {
    ($($name:ident: $offset:literal, $records:literal x $bytes:literal;)*) => {
        #[derive(Clone, Copy, Debug)]
        pub(super) enum Region {
            $($name),*
        }

        impl Region {
            pub(super) const ALL: [Self; [$($offset),*].len()] = [$(Self::$name),*];

            /// Its place in an image with no copier header.
            pub(super) fn range(self) -> Range<usize> {
                let (offset, records) = match self {
                    $(Self::$name => ($offset, $records)),*
                };
                offset..offset + records * self.record_bytes()
            }

            pub(super) fn record_bytes(self) -> usize {
                match self {
                    $(Self::$name => $bytes),*
                }
            }
        }
    };
}

/// How many regions every extract has. Those that release 0.1 made have no more.
pub(super) const REQUIRED_REGIONS: usize = Region::Maps as usize + 1;

// An extract holds the regions in this order, so a new one goes last.
regions! {
    Random: 0x00_FD00, 256 x 1;
    TerrainPositions: 0x00_C28F, 8 x 1;
    TerrainColumns: 0x00_C297, 8 x 1;
    WorldIncrements: 0x00_C29F, 16 x 2;
    FieldIncrements: 0x00_C2BF, 16 x 2;
    TypeWeights: 0x02_5279, 4 x 1;
    Monsters: 0x0F_0000, 384 x 32;
    Swaps: 0x0F_3780, 8 x 4;
    Packs: 0x0F_4800, 256 x 8;
    EventPacks: 0x0F_5000, 256 x 4;
    ZonePacks: 0x0F_5400, 128 x 4;
    MapPacks: 0x0F_5600, 512 x 1;
    ZoneRates: 0x0F_5800, 128 x 1;
    MapRates: 0x0F_5880, 128 x 1;
    FormationFlags: 0x0F_5900, 576 x 4;
    Formations: 0x0F_6200, 576 x 15;
    MonsterNames: 0x0F_C050, 384 x 10;
    Guests: 0x10_FD00, 24 x 24;
    Items: 0x18_5000, 256 x 30;
    Maps: 0x2D_8F00, 415 x 33;
    Spells: 0x04_6AC0, 256 x 14;
    MorphItems: 0x04_7F40, 32 x 4;
    MonsterItems: 0x0F_3000, 384 x 4;
    Sketches: 0x0F_4300, 384 x 2;
    Rages: 0x0F_4600, 256 x 2;
    Dances: 0x0F_FE80, 8 x 4;
    ItemNames: 0x12_B300, 256 x 13;
    MagicNames: 0x26_F567, 54 x 7;
    EsperNames: 0x26_F6E1, 27 x 8;
    SkillNames: 0x26_F7B9, 175 x 10;
    Actors: 0x2D_7CA0, 64 x 22;
    HomeDances: 0x2D_8E5B, 64 x 1;
    // No part of the ROM: where each movable table was found.
    Offsets: 0, 5 x 4;
}
