// The full test data, which lies beside the repository. Expected values come from here.

import { readFileSync } from "node:fs";
import { crc32 } from "node:zlib";
import { inRepository } from "./hosts.js";

/** Markup that would run, and log an error, if it were ever taken for more than text. */
export const HOSTILE = "<img src=x onerror=a()>";

export const data = (path) => readFileSync(inRepository(`../shared/data/${path}`));
export const dataJson = (path) => JSON.parse(data(path));

export function vectors(name) {
  const text = readFileSync(inRepository(`../shared/vectors/${name}.jsonl`), "utf8");
  return text
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}

/**
 * An image of FF6's size that holds its tables, and none of its code. The tables of routes or of
 * actions are laid over the others.
 */
export function ff6Rom(more = "ff6-routes") {
  const { files, constants } = dataJson("ff6/layout.json");
  const rom = Buffer.alloc(3 << 20);
  for (const { file, offset } of files) data(`ff6/${file}`).copy(rom, offset);
  for (const { file, offset } of dataJson(`${more}/layout.json`).files) {
    data(`${more}/${file}`).copy(rom, offset);
  }
  for (const { offset, bytes, words } of constants) {
    rom.set(bytes ?? words.flatMap((word) => [word & 255, word >> 8]), offset);
  }
  return rom;
}

/** A made-up game of Rogue, saved on level 3 with 300 gold. Its first scroll is "ba kam". */
export function rogueSave(player) {
  const memory = Buffer.alloc(24_138);
  memory.set([1, 0], 0x0020);
  for (const [kind, letter] of [..."bcdfghjklmnpqrs"].entries()) {
    memory.write(`${letter}a kam`, 0x0642 + 21 * kind);
  }
  for (let kind = 0; kind < 14; kind += 1) {
    for (const table of [0x077d, 0x0799, 0x07b5]) {
      memory.set([0x90, 200 - 9 * kind], table + 2 * kind);
    }
    memory.set([0x4a, kind === 0 ? 0x8a : 0x85], 0x07d1 + 2 * kind);
  }
  memory.fill(1, 0x4a02, 0x4a10).fill(1, 0x4a3f, 0x4a4d).fill(1, 0x4a5d, 0x4a6a);
  memory.set([1], 0x4a72);
  memory.set([3, 0x01, 0x2c], 0x0d91);
  memory.set([5, 2], 0x10dc);
  memory.write(player, 0x14b0);
  memory.fill(" ", 0x4b84, 0x4b84 + 80 * 21);
  const signature = "Mike Leber, Ron Miller, James Long, Ed Rosenzweig\0";
  return Buffer.concat([Buffer.from(signature), memory]);
}

/**
 * A Snes9x state of FF6 in Narshe's mine, just after a load, with one nameless character. Each of
 * the `changes` is an address and a byte.
 */
export function ff6State({ frame, seed }, ...changes) {
  const ram = Buffer.alloc(128 << 10);
  ram.fill(0xff, 0x1602, 0x1608).fill(0xff, 0x161f, 0x1625).fill(seed, 0x1fa1, 0x1fa6);
  const bytes = [
    [0x0082, 41], // the map
    [0x021e, frame],
    [0x1503, 0xc0], // the field's code is running
    [0x161b, 33], // speed
    [0x1850, 1], // in party 1
    [0x1a6d, 1], // which is the active one
    [0x1f64, 41], // the map again, as it is saved
    ...changes,
  ];
  for (const [address, byte] of bytes) ram[address] = byte;
  return Buffer.concat([Buffer.from("#!s9xsnp:0012\nRAM:131072:"), ram]);
}

/** A zip of files by name, stored as they are. */
export function zip(files) {
  const [bodies, entries] = [[], []];
  let offset = 0;
  for (const [name, contents] of Object.entries(files)) {
    const shared = Buffer.alloc(26);
    shared.writeUInt16LE(20, 0);
    shared.writeUInt32LE(crc32(contents), 10);
    for (const at of [14, 18]) shared.writeUInt32LE(contents.length, at);
    shared.writeUInt16LE(name.length, 22);
    const place = Buffer.alloc(14);
    place.writeUInt32LE(offset, 10);
    const body = Buffer.concat([Buffer.from("PK\x03\x04"), shared, Buffer.from(name), contents]);
    bodies.push(body);
    entries.push(
      Buffer.concat([Buffer.from("PK\x01\x02\x14\0"), shared, place, Buffer.from(name)]),
    );
    offset += body.length;
  }
  const directory = Buffer.concat(entries);
  const end = Buffer.alloc(22);
  end.write("PK\x05\x06");
  for (const at of [8, 10]) end.writeUInt16LE(entries.length, at);
  end.writeUInt32LE(directory.length, 12);
  end.writeUInt32LE(offset, 16);
  return Buffer.concat([...bodies, directory, end]);
}
