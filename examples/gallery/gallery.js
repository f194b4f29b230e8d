// Shows the game that the address names. Only that one is loaded.

function showChosenGame() {
  const links = [...document.querySelectorAll("nav a")].map((link) => /** @type {HTMLAnchorElement} */ (link));
  const chosen = links.find((link) => link.hash === location.hash) || links[0];
  const name = chosen.hash.slice(1);
  links.forEach((link) => link.setAttribute("aria-current", String(link === chosen)));
  chosen.scrollIntoView({ block: "nearest", inline: "nearest" });
  document.querySelectorAll("article").forEach((article) => (article.hidden = article.dataset.game !== name));
  // A new frame adds no entry to the history, as a new address in the old one would.
  const frame = Object.assign(document.createElement("iframe"), {
    src: `${name}.html`,
    title: chosen.textContent,
    allow: "fullscreen *; gamepad *; autoplay *",
    onload: () => frame.focus({ preventScroll: true }),
  });
  /** @type {Element} */ (document.getElementById("game")).replaceChildren(frame);
  /** @type {HTMLAnchorElement} */ (document.getElementById("alone")).href = frame.src;
}

addEventListener("hashchange", showChosenGame);
showChosenGame();
