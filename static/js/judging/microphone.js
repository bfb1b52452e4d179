// Browsers give the microphone only to localhost and HTTPS.

export const hasMicrophone = () => Boolean(navigator.mediaDevices && window.MediaRecorder);

/** Resolves once it is listening, with `stop` and the promise `recorded` of a file. */
export async function listen(longestMs) {
  const stream = await navigator.mediaDevices.getUserMedia({ audio: true });
  const recorder = new MediaRecorder(stream);
  const stop = () => recorder.state === "recording" && recorder.stop();
  const recorded = new Promise((resolve) => {
    recorder.ondataavailable = ({ data }) => {
      for (const track of stream.getTracks()) track.stop();
      resolve(new File([data], "recording", { type: data.type }));
    };
  });
  recorder.start();
  setTimeout(stop, longestMs);
  return { stop, recorded };
}
