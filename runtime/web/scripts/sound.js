// The speaker. A browser lets it start only once the player has pressed something.

/** @type {(AudioBuffer | null)[]} */
let sounds = [];
/** @type {{context: AudioContext, music: GainNode} | null} */
let speaker = null;
/** @type {Set<AudioBufferSourceNode>} The oldest comes first. */
const voices = new Set();
let mostVoices = 0;
/** @type {{buffer: AudioBuffer | null, loop: boolean, source?: AudioBufferSourceNode}} */
let music = { buffer: null, loop: false };
let musicVolume = 1;

/** @param {ArrayBuffer[]} files */
async function decodeSounds(files) {
  const decode = (/** @type {ArrayBuffer} */ file) =>
    new OfflineAudioContext(2, 1, 44100).decodeAudioData(file).catch(() => {
      notify("This browser cannot play some of the game's sounds");
      return null;
    });
  sounds = [null, ...(await Promise.all(files.map(decode)))];
}

function wantsSound() {
  return /** @type {HTMLInputElement} */ (element("sound")).checked && !document.hidden && !menu.open;
}

/** Call it whenever sound may have become wanted, unwanted or allowed. */
function updateSpeaker() {
  const activation = /** @type {Navigator & {userActivation?: {hasBeenActive: boolean}}} */ (navigator).userActivation;
  if (!speaker && sounds.length > 1 && (!activation || activation.hasBeenActive)) {
    const context = new AudioContext();
    speaker = { context, music: new GainNode(context, { gain: musicVolume }) };
    speaker.music.connect(context.destination);
    startMusic(music.buffer, music.loop);
  }
  if (speaker) speaker.context[wantsSound() ? "resume" : "suspend"]();
}

/** @param {AudioBuffer | null} buffer @param {boolean} loop */
function startMusic(buffer, loop) {
  if (music.source) music.source.stop();
  music = { buffer, loop };
  if (!speaker || !buffer) return;
  const started = music;
  started.source = new AudioBufferSourceNode(speaker.context, { buffer, loop });
  started.source.onended = () => (started.buffer = null);
  started.source.connect(speaker.music);
  started.source.start();
}

/** @param {number} sound @param {number[]} gains Of the left and the right. */
function playSound(sound, ...gains) {
  const buffer = sounds[sound];
  if (!speaker || !buffer || !wantsSound()) return;
  const { context } = speaker;
  const [oldest] = voices;
  if (voices.size >= mostVoices && voices.delete(oldest)) oldest.stop();
  const source = new AudioBufferSourceNode(context, { buffer });
  const apart = source.connect(new ChannelSplitterNode(context, { numberOfOutputs: 2 }));
  const together = new ChannelMergerNode(context, { numberOfInputs: 2 });
  gains.forEach((gain, side) =>
    apart.connect(new GainNode(context, { gain }), side % buffer.numberOfChannels).connect(together, 0, side));
  together.connect(context.destination);
  source.onended = () => {
    voices.delete(source);
    together.disconnect();
  };
  voices.add(source);
  source.start();
}

const soundImports = {
  openSpeaker: (/** @type {number} */ count) => (mostVoices = count),
  playSound,
  startMusic: (/** @type {number} */ sound, /** @type {number} */ loops) => startMusic(sounds[sound], loops !== 0),
  isPlayingMusic: () => music.buffer !== null,
  setMusicVolume(/** @type {number} */ volume) {
    musicVolume = volume;
    if (speaker) speaker.music.gain.value = volume;
  },
};
