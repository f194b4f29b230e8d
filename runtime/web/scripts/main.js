// Starts the game, and runs it once for each frame of the display.

let isRunning = false;
/** A game that is resumed may be in the thick of things, so it waits for the player. */
let isWaiting = false;

function stopWaiting() {
  if (isWaiting) notify("");
  isWaiting = false;
}

/**
 * After a trap, or a host's `exit`, nothing in the module can be trusted.
 * @param {unknown} error
 */
function breakDown(error) {
  isRunning = false;
  showFault(error instanceof Error ? error.message : String(error));
  element("fault-buttons").hidden = element("open-menu").hidden = true;
}

function paint() {
  const fault = textAt(game.paint());
  isRunning = fault === "";
  showFault(fault);
  if (isRunning) present();
  else startMusic(null, false);
}

/**
 * Call it whenever the game has a new state.
 * @param {boolean} isReplay
 */
function begin(isReplay) {
  isReplaying = isReplay;
  isSkipping = isWaiting = false;
  hasProgressed = true;
  game.beginCues();
  paint();
}

function start() {
  game.start(crypto.getRandomValues(new BigUint64Array(1))[0]);
  begin(false);
}

function startAfresh() {
  notify("");
  start();
  mayKeep = true;
  keepProgress();
}

/**
 * What a key does if the game has no use for it.
 * @param {string} name
 * @returns {(() => void) | undefined}
 */
function playerKey(name) {
  return { "key.escape": openMenu, "key.f5": quickSave, "key.f9": quickLoad }[name];
}

function openMenu() {
  game.releaseKeys();
  const isOffered = {
    "quick-save": canSave(),
    "download-save": canSave(),
    "download-replay": !isReplaying,
    "quick-load": readSlot("quick") !== null,
    "full-screen": document.fullscreenEnabled,
  };
  for (const [id, is] of Object.entries(isOffered)) element(id).toggleAttribute("disabled", !is);
  element("download-refused").hidden = refusedSaves().length === 0;
  menu.showModal();
  updateSpeaker();
}

function setUpButtons() {
  const buttons = {
    "open-menu": openMenu,
    "quick-save": quickSave,
    "quick-load": quickLoad,
    "download-save": downloadSave,
    "download-replay": downloadReplay,
    "download-refused": downloadRefused,
    "open-file": () => element("file").click(),
    "full-screen": toggleFullScreen,
    "afresh": startAfresh,
    "fault-afresh": startAfresh,
    "fault-replay": downloadReplay,
  };
  for (const [id, onclick] of Object.entries(buttons)) element(id).onclick = onclick;
  // A button that kept the focus would take Space and Enter from the game.
  const giveUpFocus = () => menu.open || /** @type {HTMLElement} */ (document.activeElement).blur();
  addEventListener("click", giveUpFocus);
  menu.addEventListener("close", giveUpFocus);
  menu.addEventListener("close", updateSpeaker);
}

/** @param {number} due @param {number} now */
function advance(due, now) {
  pollPads();
  if (isWaiting) return;
  game.step(due);
  hasProgressed = true;
  paint();
  if (now > nextKeep) keepProgress();
}

/** @param {number} now */
function runFrame(now) {
  requestAnimationFrame(runFrame);
  const due = game.ticksDue(now);
  try {
    if (isRunning && !menu.open && due > 0) (isReplaying ? advanceReplay : advance)(due, now);
  } catch (error) {
    breakDown(error);
  }
}

async function main() {
  try {
    await loadGame();
    element("loading").remove();
    const actions = listActions();
    offerControls(actions);
    if (!resume()) start();
    listenToDevices(actions);
    listenForSaves();
    setUpButtons();
    new ResizeObserver(present).observe(element("screen"));
    document.addEventListener("visibilitychange", updateSpeaker);
    performance.mark("started");
    requestAnimationFrame(runFrame);
  } catch (error) {
    breakDown(error);
  }
}
