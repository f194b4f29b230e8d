// The browser's local storage. Every file on a disk may share one, so a key holds both the game's name and its path.

/** @param {string} slot */
const storageKey = (slot) => `asterism:${textAt(game.name())}:${location.pathname}:${slot}`;

/**
 * Null if it is empty, or if the browser forbids storage.
 * @param {string} slot
 */
function readSlot(slot) {
  try {
    return localStorage.getItem(storageKey(slot));
  } catch {
    return null;
  }
}

/**
 * False if the browser forbids storage, or has no more room.
 * @param {string} slot
 * @param {string} text
 */
function writeSlot(slot, text) {
  try {
    localStorage.setItem(storageKey(slot), text);
    return true;
  } catch {
    return false;
  }
}

/** @param {Uint8Array} bytes */
function toBase64(bytes) {
  let characters = "";
  for (let at = 0; at < bytes.length; at += 8192)
    characters += Reflect.apply(String.fromCharCode, null, bytes.subarray(at, at + 8192));
  return btoa(characters);
}

/**
 * What is not base64 is given as it stands, so that it can be refused and kept like any other damage.
 * @param {string} text
 */
function storedBytes(text) {
  try {
    return fromBase64(text);
  } catch {
    return new TextEncoder().encode(text);
  }
}

function refusedSaves() {
  const texts = [];
  for (let text; (text = readSlot(`refused${texts.length}`)) !== null;) texts.push(text);
  return texts;
}

/**
 * Keeps a save that did not load where nothing overwrites it. False if there is no room.
 * @param {string} text
 */
function setAside(text) {
  const earlier = refusedSaves();
  return earlier.includes(text) || writeSlot(`refused${earlier.length}`, text);
}
