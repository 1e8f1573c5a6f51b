const byId = (id) => document.getElementById(id);
const parts = ["where", "what", "wide", "narrow", "more", "lead"].map(byId);
const [back, play, forward] = ["step-back", "play", "step-forward"].map(byId);
const [slider, hands] = ["slider", "hands"].map(byId);

// Reverses _packing.py: for each part, for each piece, that piece's markup at every step.
async function unpack(text) {
  const bytes = Uint8Array.from(atob(text), (char) => char.charCodeAt(0));
  const stream = new Response(bytes).body.pipeThrough(new DecompressionStream("deflate"));
  const markup = [];
  for (const tracks of await new Response(stream).json()) {
    const partBefore = markup.at(-1);
    markup.push(tracks.map((edits, n) => follow(edits, partBefore?.[n])));
  }
  return markup;
}

function follow(edits, inPartBefore) {
  let piece = "";
  return edits.map((edit, step) => {
    if (edit === 1) {
      piece = inPartBefore[step];
    } else if (edit !== 0) {
      const [head, text, tail] = edit;
      piece = piece.slice(0, head) + text + piece.slice(piece.length - tail);
    }
    return piece;
  });
}

function setDark(dark) {
  document.documentElement.classList.toggle("dark", dark);
}

const darkScheme = matchMedia("(prefers-color-scheme: dark)");
setDark(darkScheme.matches);
darkScheme.onchange = () => setDark(darkScheme.matches);

// In a frame, this page talks to frame.js, which may speak before the steps are unpacked.
const tell = (news) => parent !== window && parent.postMessage(news, "*");
const tellHeight = () => tell({ height: document.documentElement.getBoundingClientRect().height });
let start = Number(location.hash.slice(1));
let resume = (step) => (start = step);
addEventListener("message", ({ source, data }) => {
  if (source !== parent) return;
  if (typeof data?.dark === "boolean") {
    darkScheme.onchange = null;
    setDark(data.dark);
  }
  if (Number.isInteger(data?.step)) resume(data.step);
});

const markup = await unpack(byId("steps").textContent);
const end = markup[0][0].length - 1;
let at = 0;
let timer = null;
let saving = null;

function show(step) {
  at = Math.max(0, Math.min(end, step));
  parts.forEach((part, n) => (part.innerHTML = markup[n].map((track) => track[at]).join("")));
  slider.value = at;
  slider.setAttribute("aria-valuetext", byId("where").textContent);
  back.setAttribute("aria-disabled", at === 0);
  forward.setAttribute("aria-disabled", at === end);
  hands.selectedIndex = [...hands.options].findLastIndex((hand) => Number(hand.value) <= at);
  tellHeight();
}

// Browsers limit how often an address may change, so wait until the steps have stopped.
function remember() {
  tell({ step: at });
  clearTimeout(saving);
  if (["about:", "data:"].includes(location.protocol)) return;
  const address = new URL(`#${at}`, location);
  saving = setTimeout(() => history.replaceState(null, "", address), 150);
}

function showPlaying(playing) {
  play.classList.toggle("playing", playing);
  play.setAttribute("aria-label", playing ? play.dataset.pause : play.dataset.play);
}

function pause() {
  clearTimeout(timer);
  timer = null;
  showPlaying(false);
}

function playFrom(step) {
  show(step);
  remember();
  if (at === end) return pause();
  showPlaying(true);
  const text = ["what", "result", "coach"].map((id) => byId(id)?.textContent).join("");
  const readingTime = Math.min(600 + 25 * text.length, 7000);
  timer = setTimeout(() => playFrom(at + 1), readingTime);
}

function toggle() {
  if (timer === null) playFrom(at === end ? 0 : at + 1);
  else pause();
}

function go(step) {
  pause();
  show(step);
  remember();
}

function nextMistake() {
  const places = [...byId("marks").children].map((mark) => Number(mark.dataset.step));
  if (places.length) go(places.find((step) => step > at) ?? places[0]);
}

const keys = {
  ArrowLeft: () => go(at - 1),
  ArrowRight: () => go(at + 1),
  Home: () => go(0),
  End: () => go(end),
  " ": toggle,
  m: nextMistake,
};

back.addEventListener("click", keys.ArrowLeft);
forward.addEventListener("click", keys.ArrowRight);
play.addEventListener("click", toggle);
byId("next-mistake").addEventListener("click", nextMistake);
document.querySelector("main").addEventListener("click", ({ target }) => {
  if (!target.dataset.step) return;
  go(Number(target.dataset.step));
  document.documentElement.scrollIntoView({ block: parent === window ? "start" : "nearest" });
});
slider.addEventListener("input", () => go(slider.valueAsNumber));
hands.addEventListener("change", () => go(Number(hands.value)));
addEventListener("hashchange", ({ newURL }) => go(Math.trunc(new URL(newURL).hash.slice(1)) || 0));
document.addEventListener("keydown", (event) => {
  // Someone who has tabbed to a button expects the space bar to press it.
  const pressesButton = event.key === " " && event.target.matches("button, select");
  const modified = event.altKey || event.ctrlKey || event.metaKey;
  if (!(event.key in keys) || pressesButton || modified) return;
  event.preventDefault();
  keys[event.key]();
});
// A click leaves the focus on the page, so that the space bar goes on meaning play or pause.
for (const button of document.querySelectorAll("nav button")) {
  button.addEventListener("click", (event) => event.detail && button.blur());
}

for (const mark of byId("marks").children) mark.style.left = `${(100 * mark.dataset.step) / end}%`;
slider.max = hands.lastElementChild.value = end;
resume = (step) => show(Number.isInteger(step) ? step : 0);
resume(start);
new ResizeObserver(tellHeight).observe(document.documentElement);
