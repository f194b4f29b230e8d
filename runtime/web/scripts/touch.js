// Controls on the screen, made from the game's actions: a cross for those that mean a direction, and buttons.

/**
 * @typedef {{action: number, side: number, label: string, key: string, direction: string, faces: Element[],
 *   isHeld: boolean}} Control
 */

/** @type {Record<string, string[]>} For an axis, its positive side comes first. */
const STICKS = { "pad.left_x": ["right", "left"], "pad.left_y": ["down", "up"] };
/** @type {Record<string, string>} */
const LETTERS = { "key.w": "up", "key.a": "left", "key.s": "down", "key.d": "right" };
const CROSS = ["up left", "up", "up right", "left", "", "right", "down left", "down", "down right"];

/** @type {Control[]} */
let touchControls = [];
/** @type {Map<number, Element | null>} What each finger is on. */
const fingers = new Map();

/** @param {string} names */
const inWords = (names) => names.replace(/key\.(digit)?/g, "").replace(/[._]/g, " ");

/**
 * A gamepad's bindings tell best how an action is meant.
 * @param {Action} action
 * @param {number} side
 */
function directionOf(action, side) {
  const names = action.sides[side];
  const find = (/** @type {RegExp} */ pattern) => names.find((name) => pattern.test(name)) || "";
  const stick = STICKS[action.sides[0].find((name) => name in STICKS) || ""];
  const onPad = find(/^pad\.(up|down|left|right)$/).slice(4) || (stick ? stick[side] : "");
  if (onPad || find(/^pad\./)) return onPad;
  const hasLetters = ["ws", "ad"].some((pair) => [...pair].every((letter) => bound.has(`key.${letter}`)));
  return find(/^key\.(up|down|left|right)$/).slice(4) || (hasLetters && LETTERS[find(/^key\.[wasd]$/)]) || "";
}

/** @param {Action[]} actions Of one seat. @returns {Control[]} */
function controlsOf(actions) {
  const taken = new Set();
  return actions.flatMap((action) => {
    // A touch of the picture does these already.
    if (action.sides[0].some((name) => /^mouse\.(left|position)$/.test(name))) return [];
    return action.sides.map((_, side) => {
      const wanted = directionOf(action, side);
      const direction = taken.has(wanted) ? "" : wanted;
      const label = inWords(action.name) + (action.sides.length > 1 ? [" +", " \u2212"][side] : "");
      const key = inWords(action.sides[side].find((name) => name.startsWith("key.")) || "");
      taken.add(direction);
      return { action: action.index, side, label, key, direction, faces: [], isHeld: false };
    });
  });
}

/**
 * The corners of a cross are unseen, and hold both of their neighbours.
 * @param {Control[]} controls
 * @param {Element} parent
 */
function addCross(controls, parent) {
  const cross = append(parent, "div", "cross");
  for (const place of CROSS) {
    const held = controls.filter((control) => control.direction && place.split(" ").includes(control.direction));
    const isSeen = held.length === 1 && held[0].direction === place;
    const face = append(cross, "div", isSeen ? `control ${place}` : "");
    if (isSeen) face.setAttribute("aria-label", held[0].label);
    held.forEach((control) => control.faces.push(face));
  }
}

/** @param {Control[]} controls @param {Element} parent */
function addButtons(controls, parent) {
  const row = append(parent, "div", "buttons");
  for (const control of controls) {
    control.faces.push(append(row, "div", "control", control.label));
    // The game's own texts speak of keys.
    if (control.key !== control.label) append(control.faces[0], "small", "", control.key);
  }
}

function updateHolds() {
  const touched = [...fingers.values()];
  for (const control of touchControls) {
    const isHeld = control.faces.some((face) => touched.includes(face));
    if (isHeld === control.isHeld) continue;
    control.isHeld = isHeld;
    game.hold(control.action, control.side, Number(isHeld));
    control.faces.forEach((face) => face.classList.contains("control") && face.classList.toggle("held", isHeld));
  }
}

/**
 * One seat has a side for each thumb. Several share the sides out.
 * @param {Action[][]} seats
 */
function showControls(seats) {
  fingers.clear();
  updateHolds();
  const sides = [element("left"), element("right")];
  sides.forEach((side) => side.replaceChildren());
  touchControls = seats.flatMap((actions, place) => {
    const controls = controlsOf(actions);
    const buttons = controls.filter((control) => !control.direction);
    if (buttons.length < controls.length) addCross(controls, sides[place % 2]);
    if (buttons.length > 0) addButtons(buttons, sides[seats.length > 1 ? place % 2 : 1]);
    return controls;
  });
}

/**
 * A finger may slide from one control to another.
 * @param {PointerEvent} event
 */
function moveFinger(event) {
  if (event.buttons === 0) fingers.delete(event.pointerId);
  else if (event.type === "pointerdown" || fingers.has(event.pointerId))
    fingers.set(event.pointerId, document.elementFromPoint(event.clientX, event.clientY));
  if (event.type === "pointerdown") /** @type {Element} */ (event.currentTarget).setPointerCapture(event.pointerId);
  updateHolds();
}

/**
 * As in "a/d, pad left x".
 * @param {Action} action
 */
function describeBindings({ sides: [positive, negative = []] }) {
  const pairs = positive.map((name, i) => (negative[i] ? `${negative[i]}/${name}` : name));
  return inWords(pairs.join(", "));
}

/**
 * Lists each seat's keys in the menu, with a switch for its controls.
 * @param {Action[]} actions
 */
function offerControls(actions) {
  const seats = [...new Set(actions.map((action) => action.seat))].map((name) => {
    const own = actions.filter((action) => action.seat === name);
    const box = Object.assign(document.createElement("input"), { type: "checkbox" });
    append(element("seats"), "label").append(box, ` Touch controls for ${name}`);
    const list = append(element("seats"), "dl");
    for (const action of own) {
      append(list, "dt", "", inWords(action.name));
      append(list, "dd", "", describeBindings(action));
    }
    return { own, box };
  });
  const update = () => showControls(seats.filter((seat) => seat.box.checked).map((seat) => seat.own));
  element("seats").onchange = update;
  for (const side of [element("left"), element("right")]) {
    side.onpointerdown = side.onpointermove = side.onpointerup = side.onpointercancel = moveFinger;
    side.oncontextmenu = (event) => event.preventDefault();
  }
  if (seats.length > 0) seats[0].box.checked = matchMedia("(pointer: coarse)").matches;
  update();
}
