// The protocol's checksum of a view: CRC-32, which browsers do not offer.

const TABLE = Uint32Array.from({ length: 256 }, (_, value) => {
  for (let bit = 0; bit < 8; bit++) value = value & 1 ? 0xedb88320 ^ (value >>> 1) : value >>> 1;
  return value;
});

/** @param {Uint8Array} tiles @param {Point} at @param {Iterable<Wire.Entity>} entities */
export function checksum(tiles, at, entities) {
  const listed = [{ id: 0, at }, ...entities].sort((one, other) => one.id - other.id);
  const listing = new TextEncoder().encode(listed.map((one) => `${one.id},${one.at};`).join(""));
  let sum = ~0;
  for (const bytes of [tiles, listing]) for (const byte of bytes) sum = TABLE[(sum ^ byte) & 255] ^ (sum >>> 8);
  return ~sum >>> 0;
}
