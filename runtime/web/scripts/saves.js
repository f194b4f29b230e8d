// Going on after a reload, quick saves, and saves as files. The module makes and reads the bytes.

const KEEP_EVERY = 3000;
/** @type {string | null} What this page last knew the slot "progress" to hold. */
let progress = null;
let hasProgressed = false;
let mayKeep = true;
let nextKeep = KEEP_EVERY;

/**
 * A copy of the bytes that the module has just made.
 * @param {number} size
 */
const made = (size) => bytesAt(game.made(), size).slice();
const report = () => textAt(game.report()).trim();
const canSave = () => isRunning && !isReplaying;

/** @param {Uint8Array} bytes */
function load(bytes) {
  const isLoaded = withBytes(bytes, (start) => game.load(start, bytes.length)) !== 0;
  if (isLoaded) begin(false);
  return isLoaded;
}

function downloadRefused() {
  refusedSaves().forEach((text, i) => download(`${textAt(game.name())}-refused-${i + 1}.save`, storedBytes(text)));
}

/** @param {string} slot @param {string} text */
function loadSlot(slot, text) {
  if (load(storedBytes(text))) return true;
  const keptSave = () => download(`${textAt(game.name())}.save`, storedBytes(text));
  if (!setAside(text) && slot === "progress") mayKeep = false;
  const consequence = mayKeep ? "" : " New progress will not be kept until you start afresh.";
  notify(`The saved game did not load: ${report()}. It has been kept.${consequence}`, ["Download it", keptSave]);
  return false;
}

/** False if the browser holds no progress that is new to this page and loads. */
function resume() {
  const known = progress;
  progress = readSlot("progress");
  if (progress === null || progress === known || !loadSlot("progress", progress)) return false;
  isWaiting = true;
  notify(`Press a key or tap to go on where you left off. ${report()}`, ["Start afresh", startAfresh], true);
  return true;
}

function keepProgress() {
  if (!canSave() || !hasProgressed || !mayKeep) return;
  const start = performance.now();
  const text = toBase64(made(game.save()));
  hasProgressed = false;
  mayKeep = text !== "" && writeSlot("progress", text);
  if (mayKeep) progress = text;
  else notify("This browser will not keep your progress", ["Download a save", downloadSave]);
  // A large game saves less often, so that saving takes at most a hundredth of its time.
  nextKeep = start + Math.max(KEEP_EVERY, 100 * (performance.now() - start));
}

function quickSave() {
  if (!canSave()) return;
  const text = toBase64(made(game.save()));
  if (text !== "" && writeSlot("quick", text)) notify("Saved");
  else notify("This browser will not keep the save", ["Download it", downloadSave]);
}

function quickLoad() {
  const text = readSlot("quick");
  if (text === null) notify("There is no quick save");
  else if (loadSlot("quick", text)) notify(`Loaded. ${report()}`);
}

/** @param {string} ending @param {number} size */
function downloadMade(ending, size) {
  if (size > 0) download(textAt(game.name()) + ending, made(size));
  else notify("There is not enough memory for that");
}

const downloadSave = () => downloadMade(".save", game.save());
const downloadReplay = () => downloadMade(".replay", game.recording());

/** @param {File} file */
async function openFile(file) {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const isReplay = withBytes(bytes, (start) => game.isReplay(start, bytes.length));
  if (!(isReplay ? watchReplay(bytes) : load(bytes))) notify(`${file.name} did not load: ${report()}`);
  else if (!isReplay) notify(`Loaded. ${report()}`);
}

function listenForSaves() {
  const picker = /** @type {HTMLInputElement} */ (element("file"));
  const openFirst = async (/** @type {FileList | null} */ files) => files && files.length > 0 && openFile(files[0]);
  picker.onchange = () => openFirst(picker.files).finally(() => (picker.value = ""));
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    openFirst(event.dataTransfer && event.dataTransfer.files);
  });
  addEventListener("pagehide", keepProgress);
  // Another tab may have played on while this one was hidden.
  document.addEventListener("visibilitychange", () => (document.hidden ? keepProgress() : isReplaying || resume()));
}
