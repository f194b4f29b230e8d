// Shows the pixels that the module has drawn, where the module says that they go.

const canvas = /** @type {HTMLCanvasElement} */ (element("picture"));
const unscaled = document.createElement("canvas");

/** The screen's box, and its size in the display's own pixels. */
function screenArea() {
  const box = element("screen").getBoundingClientRect();
  return { box, width: Math.round(box.width * devicePixelRatio), height: Math.round(box.height * devicePixelRatio) };
}

/** @param {HTMLCanvasElement} target @param {number} width @param {number} height */
function contextOf(target, width, height) {
  if (target.width !== width || target.height !== height) Object.assign(target, { width, height });
  return /** @type {CanvasRenderingContext2D} */ (target.getContext("2d", { alpha: false }));
}

/** Between whole multiples, the picture is enlarged to the next one and shrunk smoothly from there. */
function present() {
  const area = screenArea();
  const view = game.view(area.width, area.height);
  const [pixels, width, height, ...fit] = new Int32Array(game.memory.buffer, view >>> 0, 7);
  if (pixels === 0) return;
  const isWhole = fit[2] % width === 0;
  const image = new ImageData(new Uint8ClampedArray(game.memory.buffer, pixels >>> 0, 4 * width * height), width);
  contextOf(isWhole ? canvas : unscaled, width, height).putImageData(image, 0, 0);
  if (!isWhole) {
    const multiple = Math.ceil(fit[2] / width);
    const context = contextOf(canvas, width * multiple, height * multiple);
    context.imageSmoothingEnabled = false;
    context.drawImage(unscaled, 0, 0, canvas.width, canvas.height);
  }
  // Unlike a position and a size, a transform is not rounded to the page's coarser pixels.
  const [left, top, across, down] = fit.map((length) => length / devicePixelRatio);
  canvas.style.transform = `translate(${left}px, ${top}px) scale(${across / canvas.width}, ${down / canvas.height})`;
  canvas.style.imageRendering = isWhole ? "pixelated" : "auto";
}

/** @param {PointerEvent} event */
function point(event) {
  const { box, width, height } = screenArea();
  const [x, y] = [event.clientX - box.left, event.clientY - box.top];
  game.point(width, height, x * devicePixelRatio, y * devicePixelRatio);
}
