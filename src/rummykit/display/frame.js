// This runs in the page around a replay, as its frame's onload, so `this` is the frame. The frame
// is sandboxed: it cannot size itself, see that page's colours or store anything.
const key = `rummykit-replay-${this.dataset.replay}`;
const tell = (news) => this.contentWindow?.postMessage(news, "*");

// Light text means a dark page.
const tellTheme = () => {
  const ink = getComputedStyle(this).color.match(/^rgba?\((\d+), (\d+), (\d+)/);
  if (ink) tell({ dark: Number(ink[1]) + Number(ink[2]) + Number(ink[3]) > 384 });
};

// Where storage is forbidden, the place is simply forgotten.
const stored = (use) => {
  try {
    return use(sessionStorage);
  } catch {
    return null;
  }
};

// A notebook loads a frame again when its cell is moved, and drops it when the cell is run.
this.listening?.abort();
const listening = (this.listening = new AbortController());
const { signal } = listening;
const watcher = new MutationObserver(tellTheme);
signal.addEventListener("abort", () => watcher.disconnect());
for (const root of [document.documentElement, document.body]) {
  watcher.observe(root, { attributes: true });
}
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", tellTheme, { signal });

const hear = ({ source, data }) => {
  if (!this.isConnected) listening.abort();
  if (source !== this.contentWindow) return;
  if (data.height) this.style.height = `${Math.ceil(data.height) + 2}px`;
  if ("step" in data) stored((storage) => storage.setItem(key, data.step));
};
window.addEventListener("message", hear, { signal });

tellTheme();
tell({ step: Number(stored((storage) => storage.getItem(key))) });
