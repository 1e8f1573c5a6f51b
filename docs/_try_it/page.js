// A form is sent to a worker, which runs it through runner.py. Nothing loads until it is sent.
(() => {
  const workerUrl = new URL("worker.js", document.currentScript.src);
  const form = document.getElementById("playground");
  const { code, text, run, stop } = form.elements;
  const [progress, status, results] = ["progress", "[role=status]", ".results"].map((selector) =>
    form.querySelector(selector),
  );
  let worker = null;

  // Each field's own part of the code, and how to write it. A JSON string is a Python one too.
  const PARTS = {
    game: [/(?<=from_position\(\s*)rk\.[\w.]+\([^)]*\)/, (value) => `rk.${value}`],
    hand: [/\bhand="(\\.|[^"\\])*"/, (value) => `hand=${JSON.stringify(value)}`],
    pile: [/\bpile="(\\.|[^"\\])*"/, (value) => `pile=${JSON.stringify(value)}`],
    known: [/\bknown=\["", "(\\.|[^"\\])*"\]/, (value) => `known=["", ${JSON.stringify(value)}]`],
  };
  const values = () => Object.fromEntries(new FormData(form));
  const codeFollowsForm = () =>
    Object.entries(PARTS).every(([name, [, write]]) => code.value.includes(write(values()[name])));

  /** Change only the part of the code that a field gives, so that other edits are kept. */
  function updateCode({ name, value }) {
    const [pattern, write] = PARTS[name];
    if (pattern.test(code.value)) code.value = code.value.replace(pattern, () => write(value));
    else status.textContent = "The Python has been edited, and no longer uses that field.";
  }

  // Where storage is forbidden, the form is simply forgotten.
  function stored(use) {
    try {
      return use(localStorage, `rummykit-${form.dataset.job}`);
    } catch {
      return null;
    }
  }

  /** Select a line of the game's text, and bring it into view. */
  function goToLine(line) {
    const lines = text.value.split("\n");
    const start = lines.slice(0, line - 1).join("\n").length + (line > 1);
    text.focus({ preventScroll: true });
    text.setSelectionRange(start, start + (lines[line - 1]?.length ?? 0));
    text.scrollTo(0, (text.scrollHeight * (line - 0.5)) / lines.length - text.clientHeight / 2);
    results.scrollIntoView({ block: "end" }); // The error, with the text above it.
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
    } else if (data.shown) {
      results.replaceChildren(...data.shown.map(show));
      if (data.status) status.textContent = data.status;
      if (data.line) goToLine(data.line);
      else form.querySelector(".controls").scrollIntoView({ block: "start" });
    } else {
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
    worker.postMessage({ ...values(), job: form.dataset.job, from_form: code && codeFollowsForm() });
  });
  stop.addEventListener("click", () => giveUp("Stopped."));
  form.addEventListener("input", ({ target }) => {
    if (target.name in PARTS) updateCode(target);
    stored((storage, key) => storage.setItem(key, JSON.stringify(values())));
  });
  form.addEventListener("reset", (event) => {
    const edited = [code, text].some((field) => field && field.value !== field.defaultValue);
    if (edited && !confirm("Replace what you have typed with the sample?")) return event.preventDefault();
    stored((storage, key) => storage.removeItem(key));
    results.replaceChildren();
  });
  const saved = stored((storage, key) => JSON.parse(storage.getItem(key))) ?? {};
  for (const name of Object.keys(values())) form.elements[name].value = saved[name] ?? values()[name];
})();
