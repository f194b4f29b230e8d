// The little of WASI that the C library, and so a host's `extern fn`s, can expect: output, time and random bytes.

const NO_SUCH_FILE = 8;
/** What has been written to standard output and standard error since their last lines. */
const unfinishedLines = ["", "", ""];
let lastLine = "";

const words = () => new DataView(game.memory.buffer);

/** @type {Record<string, (...numbers: any[]) => number>} */
const systemCalls = {
  fd_write(file, pieces, count, written) {
    if (file !== 1 && file !== 2) return NO_SUCH_FILE;
    let total = 0;
    for (let at = pieces >>> 0; count-- > 0; at += 8) {
      const piece = bytesAt(words().getUint32(at, true), words().getUint32(at + 4, true));
      const lines = (unfinishedLines[file] + new TextDecoder().decode(piece)).split("\n");
      unfinishedLines[file] = lines.pop() || "";
      for (lastLine of lines) console[file === 1 ? "log" : "warn"](lastLine);
      total += piece.length;
    }
    words().setUint32(written >>> 0, total, true);
    return 0;
  },
  // As a terminal, so that standard output is written a line at a time.
  fd_fdstat_get(file, status) {
    bytesAt(status, 24).fill(0)[0] = 2;
    return file <= 2 ? 0 : NO_SUCH_FILE;
  },
  clock_time_get(clock, _precision, time) {
    words().setBigUint64(time >>> 0, BigInt(Math.round(1e6 * (clock === 0 ? Date.now() : performance.now()))), true);
    return 0;
  },
  random_get(start, size) {
    crypto.getRandomValues(bytesAt(start, size));
    return 0;
  },
  environ_sizes_get(...results) {
    results.forEach((result) => bytesAt(result, 4).fill(0));
    return 0;
  },
  proc_exit(status) {
    throw new Error(lastLine || `it exited with status ${status}`);
  },
};

const systemImports = new Proxy(systemCalls, { get: (calls, name) => calls[String(name)] || (() => NO_SUCH_FILE) });
