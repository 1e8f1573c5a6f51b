// The form writes a few lines of Python, and a worker runs them. Nothing loads until Run is pressed.
(() => {
  const workerUrl = new URL("worker.js", document.currentScript.src);
  const form = document.getElementById("playground");
  const { game, hand, pile, known, code, run, stop } = form.elements;
  const [progress, status, results] = ["progress", "[role=status]", ".results"].map((selector) =>
    form.querySelector(selector),
  );
  let worker = null;

  function writeCode() {
    const text = (field) => JSON.stringify(field.value); // A JSON string is a Python one too.
    code.value = `import rummykit as rk
from rummykit import coach

view = rk.View.from_position(
    rk.${game.value},
    hand=${text(hand)},
    pile=${text(pile)},
    known=["", ${text(known)}],
)
rk.arrange(view.hand, view.rules)
coach.advise(view, seed=1)
`;
  }

  function show({ kind, body }) {
    const block = document.createElement(kind === "markup" ? "div" : "pre");
    block.className = kind;
    // Markup comes only from the library's own pictures and tables, which escape their text.
    block[kind === "markup" ? "innerHTML" : "textContent"] = body;
    return block;
  }

  function busy(working, message) {
    run.disabled = working;
    stop.hidden = !working;
    progress.hidden = !working;
    status.textContent = message;
  }

  function giveUp(message) {
    worker?.terminate();
    worker = null;
    busy(false, message);
  }

  function cannotLoad(reason) {
    const hint = location.protocol === "file:" ? "serve this manual over HTTP" : "run it again to retry";
    giveUp(`Python could not be loaded (${reason}): ${hint}.`);
  }

  function hear({ data }) {
    if (data.loaded) {
      progress.value = data.loaded;
      status.textContent = `Loading Python: ${Math.min(100, Math.round(100 * progress.position))}%`;
    } else if (data.running) {
      progress.removeAttribute("value");
      status.textContent = "Running…";
    } else if (data.failed) {
      cannotLoad(data.failed);
    } else {
      results.replaceChildren(...data.shown.map(show));
      busy(false, "Done.");
    }
  }

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    busy(true, worker ? "Running…" : "Loading Python…");
    try {
      worker ??= new Worker(workerUrl, { type: "module" });
    } catch (error) {
      return cannotLoad(error.name);
    }
    worker.onmessage = hear;
    worker.onerror = (error) => cannotLoad(error.message ?? "its script is missing");
    worker.postMessage(code.value);
  });
  stop.addEventListener("click", () => giveUp("Stopped."));
  for (const field of [game, hand, pile, known]) field.addEventListener("input", writeCode);
  writeCode();
})();
