// Records a word on the entry page. Browsers give the microphone only to localhost and HTTPS.

const LONGEST_MS = 25000;

const form = document.getElementById("recorder");
const [start, stop] = [document.getElementById("record"), document.getElementById("stop")];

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
  transfer.items.add(new File([blob], "word", { type: blob.type }));
  form.elements.audio.files = transfer.files;
  form.requestSubmit();
}

form.querySelector("[data-microphone]").hidden = !navigator.mediaDevices;
start.addEventListener("click", () => record().catch(() => (document.getElementById("no-microphone").hidden = false)));
