// Files on their way in and out.

import { h } from "./dom.js";

/** @param {Uint8Array} bytes */
export function toBase64(bytes) {
  const CHUNK = 0x2000;
  let binary = "";
  for (let start = 0; start < bytes.length; start += CHUNK) {
    binary += String.fromCharCode(...bytes.subarray(start, start + CHUNK));
  }
  return btoa(binary);
}

/** @param {string} text */
export function textToBase64(text) {
  return toBase64(new TextEncoder().encode(text));
}

/** @param {string} base64 */
export function fromBase64(base64) {
  return Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
}

/**
 * Eight digits that tell one file from another, and give nothing of it away (FNV-1a).
 * @param {string} base64
 */
export function fingerprint(base64) {
  let hash = 0x811c9dc5;
  for (let at = 0; at < base64.length; at += 1) {
    hash = Math.imul(hash ^ base64.charCodeAt(at), 0x01000193);
  }
  return (hash >>> 0).toString(16).toUpperCase().padStart(8, "0");
}

/**
 * Hands the user a file.
 * @param {string} name
 * @param {BlobPart} contents
 */
export function download(name, contents) {
  const href = URL.createObjectURL(new Blob([contents], { type: "application/octet-stream" }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
