// The table's sounds, made on the spot: filtered noise for cards, and soft bells for the rest.

const VOLUME = 0.22;

/** @type {AudioContext | null} */
let audio = null;
/** @type {AudioBuffer | null} */
let noise = null;
let silent = false;

// A phone lets a page make sound only once it has been touched.
for (const type of ["pointerup", "keydown"]) {
  addEventListener(type, () => {
    if (silent || !window.AudioContext) return;
    // Opening the device can take a tenth of a second, which the touch must not wait for.
    if (audio) audio.resume();
    else requestAnimationFrame(() => setTimeout(open));
  });
}

function open() {
  audio ??= new AudioContext();
  noise = audio.createBuffer(1, audio.sampleRate / 2, audio.sampleRate);
  noise
    .getChannelData(0)
    .set(Float32Array.from({ length: noise.length }, () => Math.random() * 2 - 1));
}

/** @param {boolean} on */
export function silence(on) {
  silent = on;
  if (on) audio?.suspend();
  else audio?.resume();
}

/**
 * Plays a source with a quick rise and a long fall.
 * @param {AudioScheduledSourceNode} source
 * @param {AudioNode} last of the source's chain
 * @param {{at: number, length: number, level: number, rise: number}} how in seconds
 */
function strike(source, last, { at, length, level, rise }) {
  const { context } = source;
  const [start, envelope] = [context.currentTime + at, context.createGain()];
  envelope.gain.setValueAtTime(0, start);
  envelope.gain.linearRampToValueAtTime(level * VOLUME, start + rise);
  envelope.gain.exponentialRampToValueAtTime(0.0001, start + length);
  last.connect(envelope).connect(context.destination);
  source.start(start);
  source.stop(start + length);
}

/** @type {(at: number, hertz: number, length: number, level: number, rise?: number) => void} */
function rustle(at, hertz, length, level, rise = 0.004) {
  if (!audio) return;
  const [source, filter] = [audio.createBufferSource(), audio.createBiquadFilter()];
  source.buffer = noise;
  filter.type = "bandpass";
  filter.frequency.value = hertz * (0.9 + Math.random() * 0.2); // no two cards sound the same
  strike(source, source.connect(filter), { at, length, level, rise });
}

/**
 * @param {number[]} notes in semitones from the A above middle C
 * @param {number} apart seconds
 */
function bells(notes, apart, { length = 0.7, level = 0.5, at = 0 } = {}) {
  for (const [n, note] of notes.entries()) {
    for (const overtone of [1, 2, 3]) {
      if (!audio) return;
      const tone = audio.createOscillator();
      tone.frequency.value = 440 * 2 ** (note / 12) * overtone;
      const how = { length: length / overtone, level: level / overtone ** 2.5, rise: 0.006 };
      strike(tone, tone, { at: at + n * apart, ...how });
    }
  }
}

/** @type {(count: number, apart: number, at?: number) => void} */
function cards(count, apart, at = 0) {
  for (let n = 0; n < count; n++) rustle(at + n * apart, 1900, 0.09, 1);
}

const SOUNDS = {
  pick: () => rustle(0, 3800, 0.04, 0.45),
  card: () => cards(1, 0, 0.2),
  meld: () => cards(3, 0.06, 0.2),
  draw: () => [0, 0.11].map((at) => rustle(at, 2800, 0.2, 0.6, 0.06)),
  sweep: () => rustle(0, 1500, 0.45, 0.8, 0.14),
  deal: () => cards(15, 0.08),
  turn: () => bells([7, 12], 0.12),
  tick: () => bells([10], 0, { length: 0.09, level: 0.4 }),
  close: () => bells([3, 7, 10], 0.11, { at: 0.6 }),
  in_hand: () => bells([3, 7, 10, 15, 10, 15, 19], 0.1, { at: 0.4, length: 1 }),
  caught: () => bells([-2, -7], 0.2, { at: 0.6 }),
  win: () => bells([3, 3, 7, 10, 7, 10, 15, 15, 19, 22], 0.13, { length: 1.2 }),
  loss: () => bells([3, -2, -5], 0.26, { length: 1.1 }),
};

/** @param {keyof typeof SOUNDS} name */
export function sound(name) {
  if (!silent && !document.hidden && audio?.state === "running") SOUNDS[name]();
}
