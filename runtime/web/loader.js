// Unpacks the rest of the player, which is the files of scripts/ as one script, and starts it.

/** @param {string} kind */
const parts = (kind) => [...document.querySelectorAll(`script.${kind}`)];

/** @param {string} text */
function fromBase64(text) {
  const characters = atob(text);
  const bytes = new Uint8Array(characters.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = characters.charCodeAt(i);
  return bytes;
}

/** @param {Element} part */
async function unpack(part) {
  const Inflater = Reflect.get(window, "DecompressionStream");
  const packed = new Response(fromBase64(part.textContent || "")).body;
  return new Response(packed && packed.pipeThrough(new Inflater("deflate"))).arrayBuffer();
}

unpack(parts("player")[0]).then((scripts) => {
  const textContent = `"use strict";\n${new TextDecoder().decode(scripts)}\nmain();`;
  document.body.append(Object.assign(document.createElement("script"), { textContent }));
}, (error) => {
  document.body.textContent = `This browser is too old for the game, or the file is damaged (${error})`;
});
