#!/usr/bin/env bash
# Fills corpus/ with sound inputs to start from. The folder of test data is optional.
set -euo pipefail
data=$(realpath -m "${1:-$(dirname "$0")/../../shared/data}")
cd "$(dirname "$0")"

count=0
# seed TARGET [SUFFIX]: standard input, then the bytes by which the target chooses what to do.
seed() {
  mkdir -p "corpus/$1"
  { cat; printf '%b' "${2:-}"; } >"corpus/$1/seed-$((count += 1))"
}
bytes() { seed "$1" < <(printf '%b' "$2"); }
# part FILE OFFSET LENGTH
part() { dd if="$1" iflag=skip_bytes,count_bytes skip=$(($2)) count=$(($3)) status=none; }

while read -r request; do seed request < <(printf %s "$request"); done <requests.txt

examples=../crates/cli/scenarios
seed document '\x00' <$examples/ff6-first-fight.toml
seed document '\x00' <$examples/ff6-full-party.toml
seed document '\x01' <$examples/ff6-chain.toml
seed document '\x02' <$examples/ff6-narshe.toml
seed document '\x03' <$examples/ff6-narshe.toml
seed document '\x04' <$examples/deathlord-party.toml
seed document '\x05' <<'TOML'
action = "steal"
want = ["rare or common"]
attacker = { level = 7 }
target = { level = 5, steal = { rare = 1, common = "Tonic" } }
TOML
bytes ff6_record '{"021E":"01","1503":"C0"}\n{}\n{"1866":"01"}\n\x00'
bytes ff6_record '\x0D\x01\x18\x01\x96\x70\x06\x01\x19\x01\x8C\xC1\x9D\x00\x8C\xC0\x03'

module='\x87\xCD\x00\x14\x00\x0D\x11\x81\x3C\x00\x10\x01\x00H\xE9\x01\x39\xE8\x66\xC9'
bytes ff6_import '# Pond\nev 0 2\nrd 0 106\n9 60 12-2\nre xp 30\nwt 0 0.1\n9 C0! 3\nfc 0 0\nlete 0 0\nvl no 5\nreset 0 0\nvl 1 7\n'
bytes os9_image "$module$module"
bytes os9_script '* a comment\nL Hi\nC 10 39 12\nV\n'
bytes patch 'PATCH\0\0\x01\0\x01A\0\0\x09\0\0\0\x04BEOF\0\0\x20'
bytes patch 'BPS1\xAB\x8A\x80\x8C\x85AB\x86\x82\x87\x80'
bytes patch 'UPS1\xAB\xAC\x82AB\0'
bytes probe_loader 'NES\x1A\x02\x00\x40\x00\0\0\0\0\0\0\0\0\x20\x04\x80\x60\xE6\x10\x60\x00\x00\x03'
bytes probe_loader 'NES\x1A\x39\x00\x14\x18\x01\x0F\0\0\0\0\0\0\x8D\x00\xE0\x60\x00\x11\x03'
bytes probe_loader '\0\x05\x16\0\0\x02\0\0................\0\x01\0\0\0\x01\0\0\0\x26\0\0\0\x03\xE6\x10\x60\x02\x00\x00'
bytes probe_loader '\x00\x80\x03\x00\xE6\x10\x60\x03\x00\x00'
bytes probe_program "$module\x07\x00"
bytes probe_program '\xA5\x10\x0A\x26\x11\x90\x02\x49\x39\x85\x10\x60\x00\x00'
bytes probe_program '\x20\x06\x03\xC9\x19\x60\x60\x01\x19'
bytes probe_program '\xE6\x10\xA5\x10\x60\x02\x00'
bytes probe_program '\xE6\x10\xA5\x10\x60\x05\x02'
bytes probe_program '\x0C\x10\x96\x10\x39\x03\x00'
bytes snes_state '#!s9xsnp:0012\nNAM:000002:abRAM:131072:\x00'
bytes snes_state 'RASTATE\x01ACHV\x01\0\0\0\0\0\0\0\0\0\0\0MEM \x30\0\x02\0#!s9xsnp:0012\nRAM:--\0\x02\0\0:\x00'
bytes snes_state 'BST1\x1B\0\0\0\x03'
zeros=$(printf '\\0%.0s' {1..28})
bytes snes_state "MSS\x01\x01\x02\0\x04\0\0\0${zeros}\0memoryManager.workRam\0\0\0\x02\0\x00"
bytes patch 'PATCH\0\0\x01\0\x01AEOF{"title": "a"}'
seed wrappers < <(gzip -c seed.sh)
bytes wrappers '#RZIPv\x02#\0\0\x02\0\x05\0\0\0\0\0\0\0\x0A\0\0\0\x28\xB5\x2F\xFD\0\x38\x2B\0\0A'
bytes wrappers 'RTN5\x01\0\0\0\x01\0\0\0\x01\0\0\0\x18\0\0\0\x43\xBE\xB7\xE8a'

[ -d "$data" ] || exit 0
for file in "$data"/os9/*.{dsk,os9,vhd,vdk,dmk,sdf}; do seed os9_image < <(part "$file" 0 50000); done
for file in "$data"/cases/{*-save/a.*,other-states/*.state}; do seed wrappers < <(part "$file" 0 4096); done
seed os9_image <"$data/cases/padded-track-0/a.dsk"
seed deathlord_disk '\xFF' <"$data/cases/woz-flux-track/a.woz"
seed zip <"$data/os9/bad-not-os9.zip"
seed snes_state '\xFF' <"$data/snes-states/bsnes-performance.state"
seed snes_state '\xFF' <"$data/snes-states/snes9x.state"
for file in "$data"/deathlord/*{audit*,iiplus.aws.yaml,party.json}; do seed apple_snapshot <"$file"; done
seed deathlord_disk '\xFF' <"$data/deathlord/sample-party.woz"
seed deathlord_disk '\x00' < <(part "$data/deathlord/sample-party.nib" 19*6656 6656)
