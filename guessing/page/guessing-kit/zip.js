// A zip with no compression: a learner's files are small.
const FILE = 0x04034b50;
const LISTING = 0x02014b50;
const END = 0x06054b50;
const VERSION = 20;
const NAMES_ARE_UTF8 = 0x800;
const CRC_POLYNOMIAL = 0xedb88320;

/** @param {Uint8Array} bytes @returns {number} */
export function crc32(bytes) {
  let crc = ~0;
  for (const byte of bytes) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? CRC_POLYNOMIAL : 0);
  }
  return ~crc >>> 0;
}

const two = (number) => [number & 0xff, (number >>> 8) & 0xff];
const four = (number) => [...two(number), ...two(number >>> 16)];

/** @param {Date} when @returns {number[]} In the bit fields of MS-DOS. */
function dosTime(when) {
  const time = (when.getHours() << 11) | (when.getMinutes() << 5) | (when.getSeconds() >> 1);
  const day = ((when.getFullYear() - 1980) << 9) | ((when.getMonth() + 1) << 5) | when.getDate();
  return [...two(time), ...two(day)];
}

/** @param {{name: string, bytes: Uint8Array, saved: Date}[]} files @returns {Blob} */
export function zip(files) {
  const parts = [];
  const listing = [];
  let offset = 0;
  for (const { name, bytes, saved } of files) {
    const title = new TextEncoder().encode(name);
    const about = [
      ...[VERSION, NAMES_ARE_UTF8, 0].flatMap(two),
      ...dosTime(saved),
      ...[crc32(bytes), bytes.length, bytes.length].flatMap(four),
      ...[title.length, 0].flatMap(two),
    ];
    const header = Uint8Array.from([...four(FILE), ...about, ...title]);
    const unused = Array(10).fill(0);
    listing.push(...four(LISTING), ...two(VERSION), ...about, ...unused, ...four(offset), ...title);
    parts.push(header, bytes);
    offset += header.length + bytes.length;
  }
  const counts = [0, 0, files.length, files.length].flatMap(two);
  const end = [...four(END), ...counts, ...four(listing.length), ...four(offset), ...two(0)];
  return new Blob([...parts, Uint8Array.from([...listing, ...end])], { type: "application/zip" });
}
