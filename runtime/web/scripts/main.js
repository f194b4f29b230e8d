// Starts the game, and runs it once for each frame of the display.

let isRunning = false;

/**
 * A trap, or a host's `exit`, leaves the module unusable.
 * @param {unknown} error
 */
function breakDown(error) {
  isRunning = false;
  showFault(error instanceof Error ? error.message : String(error));
}

function paint() {
  const fault = textAt(game.paint());
  isRunning = fault === "";
  showFault(fault);
  if (isRunning) present();
}

/** Call it whenever the game has a new state. */
function begin() {
  game.beginCues();
  paint();
}

function startAfresh() {
  game.start(crypto.getRandomValues(new BigUint64Array(1))[0]);
  begin();
}

/**
 * What a key does if the game has no use for it.
 * @param {string} name
 * @returns {(() => void) | undefined}
 */
function playerKey(name) {
  return { "key.escape": openMenu }[name];
}

function openMenu() {
  game.releaseKeys();
  menu.showModal();
  updateSpeaker();
}

function setUpMenu() {
  element("open-menu").onclick = openMenu;
  element("afresh").onclick = element("fault-afresh").onclick = startAfresh;
  Object.assign(element("full-screen"), { onclick: toggleFullScreen, disabled: !document.fullscreenEnabled });
  menu.onclose = () => {
    element("open-menu").blur();
    updateSpeaker();
  };
}

/** @param {number} now */
function runFrame(now) {
  requestAnimationFrame(runFrame);
  const due = game.ticksDue(now);
  if (!isRunning || menu.open || due === 0) return;
  try {
    pollPads();
    game.step(due);
    paint();
  } catch (error) {
    breakDown(error);
  }
}

async function main() {
  try {
    await loadGame();
    const actions = listActions();
    listenToDevices(actions);
    offerControls(actions);
    setUpMenu();
    new ResizeObserver(present).observe(element("screen"));
    document.addEventListener("visibilitychange", updateSpeaker);
    startAfresh();
    requestAnimationFrame(runFrame);
  } catch (error) {
    breakDown(error);
  }
}
