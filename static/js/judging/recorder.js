// Records a word on the entry page. Browsers give the microphone only to localhost and HTTPS.

const LONGEST_MS = 25000;
const RATE = 44100;

const form = document.getElementById("recorder");
const [start, stop] = [document.getElementById("record"), document.getElementById("stop")];

/** Each browser records in a format of its own, and the server reads none of them. */
async function asWav(blob) {
  const sound = await new OfflineAudioContext(1, 1, RATE).decodeAudioData(await blob.arrayBuffer());
  const samples = Int16Array.from(sound.getChannelData(0), (sample) => 32767 * Math.max(-1, Math.min(sample, 1)));
  const size = samples.byteLength;
  const header = ["RIFF", Uint32Array.of(36 + size), "WAVEfmt ", Uint32Array.of(16), Uint16Array.of(1, 1)];
  header.push(Uint32Array.of(RATE, 2 * RATE), Uint16Array.of(2, 16), "data", Uint32Array.of(size));
  return new File([...header, samples], "word.wav", { type: "audio/wav" });
}

async function record() {
  const stream = await navigator.mediaDevices.getUserMedia({ audio: true });
  const recorder = new MediaRecorder(stream);
  const recorded = new Promise((resolve) => (recorder.ondataavailable = ({ data }) => resolve(data)));
  stop.onclick = () => recorder.state === "recording" && recorder.stop();
  setTimeout(stop.onclick, LONGEST_MS);
  recorder.start();
  [start.hidden, stop.hidden] = [true, false];
  stop.focus();
  const blob = await recorded;
  for (const track of stream.getTracks()) track.stop();
  [start.hidden, stop.hidden] = [false, true];
  const transfer = new DataTransfer();
  transfer.items.add(await asWav(blob));
  form.elements.audio.files = transfer.files;
  form.requestSubmit();
}

form.querySelector("[data-microphone]").hidden = !navigator.mediaDevices;
start.addEventListener("click", () => record().catch(() => (document.getElementById("no-microphone").hidden = false)));
