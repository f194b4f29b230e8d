// The page's elements, and what it tells the player.

/** @param {string} id */
const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {Element} parent @param {string} tag */
function append(parent, tag, className = "", text = "") {
  return parent.appendChild(Object.assign(document.createElement(tag), { className, textContent: text }));
}

const menu = /** @type {HTMLDialogElement} */ (element("menu"));
let noticeTimer = 0;

/**
 * Shows a line for long enough to read it, or until the next.
 * @param {string} text
 * @param {[string, () => void]} [button]
 */
function notify(text, button, lasts = false) {
  element("notice-text").textContent = text;
  const [label, onclick] = button || ["", null];
  Object.assign(element("notice-button"), { hidden: !button, textContent: label, onclick });
  element("notice").hidden = text === "";
  clearTimeout(noticeTimer);
  if (text && !lasts) noticeTimer = setTimeout(() => notify(""), (button ? 4000 : 1000) + 80 * text.length);
}

/** @param {string} message Empty if there is no fault. */
function showFault(message) {
  element("fault-text").textContent = message;
  element("fault").hidden = message === "";
}

/** @param {string} name @param {BlobPart} content */
function download(name, content) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

function toggleFullScreen() {
  if (document.fullscreenElement) document.exitFullscreen();
  else if (document.fullscreenEnabled) document.documentElement.requestFullscreen();
}
