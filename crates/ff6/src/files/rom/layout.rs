//! Where the US releases keep each table.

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
}
