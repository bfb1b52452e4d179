// "Say more" by voice. Over plain HTTP there is no microphone, so the phone's own recorder makes the file.
import { hasMicrophone, listen } from "./microphone.js";

// Within what the server takes.
const LONGEST_SECONDS = 590;
const LARGEST_BYTES = 50 * 2 ** 20;

const part = (name) => document.getElementById(`voice-${name}`);
let recording = null;
let microphone = null;
let denied = false;
let turn = 0; // rises with each card, so that a recording cannot land on the next one

export const voice = () => recording;

/** With nothing, it also drops a recording that is under way. */
export function showVoice(file) {
  microphone?.stop();
  [recording, microphone, turn] = [file ?? null, null, turn + 1];
  const player = part("heard");
  player.pause();
  URL.revokeObjectURL(player.src);
  if (recording) player.src = URL.createObjectURL(recording);
  player.hidden = part("remove").hidden = !recording;
  part("start").hidden = Boolean(recording);
  part("start").disabled = false;
  part("stop").hidden = part("long").hidden = part("none").hidden = true;
}

/** Someone who answers without stopping still means to send what they said. */
export async function finishVoice() {
  microphone?.stop();
  await microphone?.recorded;
}

async function record() {
  const begun = turn;
  part("start").disabled = true;
  const listening = await listen(1000 * LONGEST_SECONDS);
  if (turn !== begun) return listening.stop();
  microphone = listening;
  [part("start").hidden, part("stop").hidden] = [true, false];
  part("stop").focus();
  const file = await listening.recorded;
  if (turn === begun) showVoice(file.size ? file : null);
}

function refuse(reason) {
  showVoice(null);
  part(reason).hidden = false;
}

part("start").addEventListener("click", () => {
  if (denied || !hasMicrophone()) return part("file").click();
  record().catch(() => {
    denied = true;
    refuse("none");
  });
});
part("file").addEventListener("change", ({ target }) => {
  const [file] = target.files;
  if (file?.size > LARGEST_BYTES) refuse("long");
  else if (file) showVoice(file);
  target.value = "";
});
part("heard").addEventListener("loadedmetadata", ({ target: { duration } }) => {
  if (Number.isFinite(duration) && duration > LONGEST_SECONDS + 5) refuse("long");
});
part("stop").addEventListener("click", finishVoice);
part("remove").addEventListener("click", () => showVoice(null));
