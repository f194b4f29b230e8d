// Tells the module of keys, the mouse and gamepads, by the names that bindings have.

/** @type {Record<string, string>} */
const KEY_WORDS = {
  equal: "equals", quote: "apostrophe", backquote: "grave", control: "ctrl",
  add: "plus", subtract: "minus", decimal: "period",
};
const MOUSE_BUTTONS = ["left", "right", "middle"];
// In the order of the standard gamepad.
const PAD_BUTTONS = ["a", "b", "x", "y", "left_shoulder", "right_shoulder", "left_trigger", "right_trigger", "back",
  "start", "left_stick", "right_stick", "up", "down", "left", "right"];
const PAD_AXES = ["left_x", "left_y", "right_x", "right_y"];

/** @type {Set<string>} Every name that the game binds. */
const bound = new Set();
/** @type {(Gamepad | null)[]} For each seat, as it last was. */
const pads = [];
/** @type {Map<string, number>} */
const padValues = new Map();

/**
 * From "ShiftLeft" to "key.left_shift".
 * @param {string} code
 */
function keyName(code) {
  const words = code.replace(/^(Key|Arrow)/, "").replace("Numpad", "Keypad").replace(/^(.+)(Left|Right)$/, "$2$1");
  return "key." + words.split(/(?=[A-Z])/).map((word) => KEY_WORDS[word.toLowerCase()] || word.toLowerCase()).join("_");
}

/** @param {string} name */
const isBound = (name) => bound.has(name) || bound.has(name.replace(/(left|right)_(?=shift|ctrl|alt)/, ""));

/** @param {string} name @param {number} value */
function move(name, value, seat = 0) {
  withText(name, (text) => game.move(seat, text, value));
}

/**
 * Shortcuts stay the browser's, unless the game itself uses their modifier.
 * @param {KeyboardEvent} event
 */
function isShortcut(event) {
  const isFree = (/** @type {string} */ key) => !isBound(`key.left_${key}`) && !isBound(`key.right_${key}`);
  return event.metaKey || (event.ctrlKey && isFree("ctrl")) || (event.altKey && isFree("alt"));
}

/** @param {KeyboardEvent} event */
function pressKey(event) {
  const name = keyName(event.code);
  const isOnButton = event.target instanceof HTMLButtonElement && /^key\.(space|enter)$/.test(name);
  let act = isBound(name) ? () => move(name, 1) : playerKey(name);
  if (event.altKey && /enter$/.test(name)) act = toggleFullScreen;
  else if (isShortcut(event)) return;
  if (!act || menu.open || isOnButton) return;
  event.preventDefault();
  if (!event.repeat) act();
}

/**
 * A finger on the picture is the mouse with its left button down.
 * @param {PointerEvent} event
 */
function movePointer(event) {
  if (event.type === "pointerdown") element("screen").setPointerCapture(event.pointerId);
  if (event.type !== "pointercancel") point(event);
  MOUSE_BUTTONS.forEach((name, bit) => move(`mouse.${name}`, (event.buttons >> bit) & 1));
}

/** The player has pressed something. */
function welcome() {
  stopWaiting();
  updateSpeaker();
}

/** @param {Gamepad} pad @param {number} seat */
function readPad(pad, seat) {
  const take = (/** @type {string | undefined} */ name, /** @type {number} */ value) => {
    if (!name || (padValues.get(seat + name) || 0) === value) return;
    padValues.set(seat + name, value);
    move(`pad.${name}`, value, seat);
    if (Math.abs(value) > 0.5) welcome();
  };
  pad.buttons.forEach(({ pressed, value }, i) => take(PAD_BUTTONS[i], i === 6 || i === 7 ? value : Number(pressed)));
  pad.axes.forEach((value, i) => take(PAD_AXES[i], value));
}

function pollPads() {
  const plugged = navigator.getGamepads ? navigator.getGamepads() : [];
  for (let seat = 0; seat < pads.length; seat++) {
    const last = pads[seat];
    const isFree = (/** @type {Gamepad | null} */ pad) => pad && !pads.some((own) => own && own.index === pad.index);
    const pad = (last ? plugged[last.index] : game.wantsPad(seat) && plugged.find(isFree)) || null;
    pads[seat] = pad;
    if (pad) {
      readPad(pad, seat);
    } else if (last) {
      game.releasePad(seat);
      [...PAD_BUTTONS, ...PAD_AXES].forEach((name) => padValues.delete(seat + name));
    }
  }
}

/** @param {number} seat @param {number} strength @param {number} duration */
function rumble(seat, strength, duration) {
  const motor = Reflect.get(pads[seat] || {}, "vibrationActuator");
  if (!motor) return;
  // Browsers refuse a longer one.
  const effect = { duration: Math.min(duration, 5000), strongMagnitude: strength, weakMagnitude: strength };
  motor.playEffect("dual-rumble", effect).catch(() => {});
}

/** @param {Action[]} actions */
function listenToDevices(actions) {
  for (const action of actions) action.sides.flat().forEach((name) => bound.add(name));
  // A page inside another may be forbidden to ask.
  try {
    if (navigator.getGamepads) navigator.getGamepads();
    pads.length = game.seatCount();
  } catch (error) {
    console.warn("Gamepads will not work:", error);
  }
  addEventListener("keydown", (event) => isShortcut(event) || event.code === "Tab" || welcome());
  for (const id of ["screen", "left", "right"]) element(id).addEventListener("pointerdown", welcome);
  // A finger allows sound only as it lifts.
  addEventListener("pointerup", updateSpeaker);
  addEventListener("keydown", pressKey);
  addEventListener("keyup", (event) => move(keyName(event.code), 0));
  addEventListener("blur", () => game.releaseKeys());
  for (const type of /** @type {const} */ (["pointerdown", "pointermove", "pointerup", "pointercancel"]))
    element("screen").addEventListener(type, movePointer);
  element("screen").addEventListener("contextmenu", (event) => {
    if (bound.has("mouse.right") || bound.has("mouse.left")) event.preventDefault();
  });
}
