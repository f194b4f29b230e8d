// Unpacks the game's WebAssembly module and its files, and joins the module to the page.

/**
 * What the C files beside this one export. Pointers are numbers, and so are truth values.
 * @typedef {"open" | "allocate" | "release" | "name" | "seatCount" | "seatName" | "actionCount" | "actionName" |
 *   "actionSeat" | "actionIsAxis" | "bindingCount" | "bindingName" | "wantsPad" | "move" | "hold" | "point" |
 *   "releaseKeys" | "releasePad" | "ticksDue" | "step" | "paint" | "view" | "beginCues" | "start" |
 *   "skip" | "save" | "load" | "made" | "report" | "recording" | "isReplay" | "openReplay" | "hash" | "ticks" |
 *   "_initialize"} Export
 * @typedef {Record<Export, (...numbers: (number | bigint)[]) => number> & {memory: WebAssembly.Memory}} Game
 */
/**
 * An axis has a second, negative side.
 * @typedef {{index: number, name: string, seat: string, sides: string[][]}} Action
 */

/** @type {Game} */
let game;

/** @param {number} start @param {number} [size] */
const bytesAt = (start, size) => new Uint8Array(game.memory.buffer, start >>> 0, size);

/**
 * Empty for NULL.
 * @param {number} start
 */
function textAt(start) {
  const bytes = bytesAt(start, start === 0 ? 0 : bytesAt(start).indexOf(0));
  return new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes);
}

/**
 * Lends the module a copy.
 * @template T
 * @param {Uint8Array} bytes
 * @param {(start: number) => T} use
 */
function withBytes(bytes, use) {
  const start = game.allocate(bytes.length + 1);
  bytesAt(start).set(bytes);
  const result = use(start);
  game.release(start);
  return result;
}

/** @param {string} text @param {(start: number) => number} use */
const withText = (text, use) => withBytes(new TextEncoder().encode(text), use);

/** @param {number} text @param {number} codePoints @param {number} room */
function composeText(text, codePoints, room) {
  const composed = Array.from(textAt(text).normalize(), (character) => character.codePointAt(0) || 0);
  if (composed.length <= room) new Int32Array(game.memory.buffer, codePoints >>> 0, room).set(composed);
  return composed.length;
}

async function loadGame() {
  const widths = parts("picture").map((part) => Number(part.getAttribute("data-width")));
  const [[code], pictures, soundFiles] = await Promise.all(
    ["module", "picture", "sound"].map((kind) => Promise.all(parts(kind).map(unpack))));
  const page = {
    ...soundImports,
    composeText,
    rumble,
    pictureSide: (/** @type {number} */ png, /** @type {number} */ isHeight) =>
      isHeight ? pictures[png].byteLength / 4 / widths[png] : widths[png],
    takePicture(/** @type {number} */ png, /** @type {number} */ pixels) {
      bytesAt(pixels).set(new Uint8Array(pictures[png]));
      pictures[png] = new ArrayBuffer(0);
    },
  };
  const [{ instance }] = await Promise.all([
    WebAssembly.instantiate(code, { page, wasi_snapshot_preview1: systemImports }),
    decodeSounds(soundFiles),
  ]);
  game = /** @type {Game} */ (instance.exports);
  game._initialize();
  game.open();
}

/** @returns {Action[]} */
function listActions() {
  return Array.from({ length: game.actionCount() }, (_, index) => ({
    index,
    name: textAt(game.actionName(index)),
    seat: textAt(game.seatName(game.actionSeat(index))),
    sides: (game.actionIsAxis(index) ? [0, 1] : [0]).map((side) =>
      Array.from({ length: game.bindingCount(index) }, (_, binding) => textAt(game.bindingName(index, binding, side)))),
  }));
}
