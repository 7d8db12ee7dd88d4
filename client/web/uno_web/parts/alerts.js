/** Reaching a player who is not looking: a screen reader, a chime, a buzz and the tab's title. */

import { mustMove, state } from "../model/state.js";
import { recall } from "../model/storage.js";

const spoken = /** @type {HTMLElement} */ (document.getElementById("spoken"));

/** @type {AudioContext | undefined} */
let audio;
let wasMyTurn = false;
let lastPrompt = "";

export const hasSound = () => recall("sound") !== "off";

// A browser allows sound only from a tap or a key on.
addEventListener("click", () => {
  if (!hasSound() || !window.AudioContext) return;
  audio ??= new AudioContext();
  audio.resume().catch(() => {});
});

/** @param {string} words */
export function speak(words) {
  if (!words) return;
  spoken.appendChild(document.createElement("p")).textContent = words;
  if (spoken.children.length > 20) spoken.firstChild?.remove();
}

export function alertOfTurn() {
  const view = state.stage === "in" ? state.match?.update.view : undefined;
  const isMyTurn = Boolean(view && mustMove(view));
  const prompt = view?.moves.length ? `${view.turn} ${view.prompt}` : "";
  if (prompt && prompt !== lastPrompt) speak(view?.prompt ?? "");
  if (isMyTurn && !wasMyTurn && hasSound()) chime();
  if (isMyTurn !== wasMyTurn) document.title = isMyTurn ? "▶ Your turn · UNO" : "UNO";
  [wasMyTurn, lastPrompt] = [isMyTurn, prompt];
}

function chime() {
  if (audio?.state !== "running") return;
  navigator.vibrate?.(80);
  for (const [note, frequency] of [660, 880].entries()) {
    const start = audio.currentTime + note * 0.11;
    const tone = new OscillatorNode(audio, { frequency });
    const volume = new GainNode(audio, { gain: 0.12 });
    volume.gain.setTargetAtTime(0, start, 0.08);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 0.5);
  }
}
