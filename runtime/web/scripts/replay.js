// Watching a replay. The game that it interrupts is not touched, and goes on afterwards.

let isReplaying = false;
let isSkipping = false;
/** @type {Uint8Array | null} */
let interrupted = null;

const hashText = () => BigInt.asUintN(64, BigInt(game.hash())).toString(16).padStart(16, "0");

/** @param {Uint8Array} bytes */
function watchReplay(bytes) {
  keepProgress();
  if (!isReplaying) interrupted = canSave() ? made(game.save()) : null;
  if (!withBytes(bytes, (start) => game.openReplay(start, bytes.length))) return false;
  begin(true);
  notify("Replay", ["Skip to the end", () => (isSkipping = true)], true);
  return true;
}

function leaveReplay() {
  notify("");
  if (interrupted && load(interrupted)) return;
  // The game had faulted. A fresh one would be saved over the progress from before that.
  progress = null;
  if (!resume()) start();
}

/**
 * A long skip is spread over frames, so that the page stays alive.
 * @param {number} due
 */
function advanceReplay(due) {
  const deadline = performance.now() + 50;
  let goesOn = isSkipping ? game.skip(1) : game.step(due);
  while (goesOn && isSkipping && performance.now() < deadline) goesOn = game.skip(16);
  paint();
  if (goesOn && isRunning) return;
  isRunning = false;
  const ending = `The replay ended at tick ${game.ticks()} with the hash ${hashText()}. ${report()}`;
  notify(ending, ["Back to the game", leaveReplay], true);
}
