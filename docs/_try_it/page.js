// A form is sent to a worker, which runs it through runner.py. Nothing loads until it is sent.
// This is no module, since a page opened from a file could then not even say what is wrong.
(() => {
  const workerUrl = new URL("worker.js", document.currentScript.src);
  const form = document.getElementById("playground");
  const { run, stop, text } = form.elements;
  const find = (selector) => form.querySelector(selector);
  const [progress, status, stale, results] = ["progress", "[role=status]", ".stale", ".results"].map(find);
  const fields = [...form.querySelectorAll("input, select, textarea")];
  let worker = null;
  let reached = null; // How far a review has got, in words.
  let answered = null; // The request that the results are for.

  function make(tag, properties, ...children) {
    const element = Object.assign(document.createElement(tag), properties);
    element.append(...children);
    return element;
  }

  // The form.

  const values = () => Object.fromEntries(new FormData(form));
  const sample = (field) => field.defaultValue ?? field.options[0].value;
  const isEdited = (field) => field.value !== sample(field);

  /** Write the Python that names a fieldset's values. A JSON string is a Python one too. */
  function given(fieldset) {
    const lines = [...fieldset.querySelectorAll("input")].map(
      (field) => `${field.name} = ${field.matches(":disabled") ? "None" : JSON.stringify(field.value)}`,
    );
    return ["import rummykit as rk", "", `rules = rk.${values().rules}`, ...lines].join("\n");
  }

  const request = () =>
    JSON.stringify({ ...values(), job: form.dataset.job, given: find("fieldset:enabled .given")?.textContent });

  function drawForm() {
    for (const fieldset of form.querySelectorAll("fieldset")) {
      fieldset.hidden = fieldset.disabled = !fieldset.dataset.games.split(" ").includes(values().rules);
    }
    for (const details of form.querySelectorAll("details")) {
      details.querySelector(".given").textContent = given(details.parentNode);
      details.querySelector("mark").hidden = !isEdited(details.querySelector("textarea"));
    }
    stale.hidden = !results.firstChild || answered === request();
  }

  /** Mark a line of the game's text. The caret goes before it, so that typing deletes nothing. */
  function goToLine(line) {
    const lines = text.value.split("\n");
    const start = lines.slice(0, line - 1).join("\n").length + (line > 1);
    text.focus({ preventScroll: true });
    text.setSelectionRange(start, start);
    text.style.setProperty("--line", line);
    text.scrollTo(0, (text.scrollHeight * (line - 0.5)) / lines.length - text.clientHeight / 2);
  }

  // The results.

  const replay = () => find(".replay iframe");
  const goToStep = (step) => replay().contentWindow.postMessage({ step }, "*");

  function block({ kind, body }) {
    // Markup comes only from the library's own pictures and tables, which escape their text.
    if (kind === "markup" || kind === "replay") return make("div", { className: kind, innerHTML: body });
    return make(kind === "note" ? "p" : "pre", { className: kind }, body);
  }

  /** Open the replay, once it has loaded, at the step that its block remembers. */
  function resume() {
    const frame = replay();
    frame?.addEventListener("load", () => goToStep(Number(frame.parentNode.dataset.step ?? 0)));
  }

  /** Make a change above the replay. If it is what the reader is at, it stays where it is. */
  function keepingPlace(change) {
    const top = () => find(".replay")?.getBoundingClientRect().top;
    const before = top();
    const reading = before < (document.activeElement === replay() ? innerHeight : 0);
    change();
    if (reading) scrollBy({ top: top() - before, behavior: "instant" });
  }

  function addFault({ place, step, line, grade, lesson }) {
    const link = (name, value, words) => make("button", { type: "button", name, value }, words);
    const links = [link("step", step, place), ", ", link("line", line, `line ${line}`)];
    if (!find(".faults")) find(".replay").before(make("ol", { className: "faults" }));
    find(".faults").append(make("li", {}, ...links, ": ", make("b", {}, grade), make("p", {}, lesson)));
  }

  function swapReplay(markup) {
    const [{ height }, focused] = [replay().style, document.activeElement === replay()];
    find(".replay").innerHTML = markup;
    replay().style.height = height;
    if (focused) replay().focus({ preventScroll: true });
    resume();
  }

  // The worker.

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

  function hear(news, asked) {
    if (news.loaded) {
      Object.assign(progress, { max: progress.dataset.size, value: news.loaded });
      status.textContent = `Loading Python: ${Math.round(100 * progress.position)}%`;
    } else if (news.running) {
      progress.removeAttribute("value");
      status.textContent = "Running…";
    } else if (news.failed) {
      cannotLoad(news.failed);
    } else if (news.shown) {
      results.replaceChildren(...news.shown.map(block));
      answered = asked;
      drawForm();
      if (!news.line) return find(".controls").scrollIntoView({ block: "start" });
      goToLine(news.line);
      results.scrollIntoView({ block: "end" }); // The error, with the text above it.
    } else {
      keepingPlace(() => hearProgress(news));
    }
  }

  function hearProgress({ judged, total, fault, verdict, reviewed, done }) {
    if (total) {
      Object.assign(progress, { max: total, value: judged });
      reached = `move ${judged + 1} of ${total}`;
      status.textContent = `Reviewing ${reached}…`;
    }
    if (fault) addFault(fault);
    if (verdict) find(".replay").before(block(verdict));
    if (reviewed) swapReplay(reviewed);
    if (done) busy(false, "Done.");
  }

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    busy(true, worker ? "Running…" : "Loading Python…");
    try {
      worker ??= new Worker(workerUrl, { type: "module" });
    } catch (error) {
      return cannotLoad(error.name);
    }
    const asked = request();
    reached = null;
    worker.onmessage = ({ data }) => hear(data, asked);
    worker.onerror = (error) => cannotLoad(error.message ?? "its script is missing");
    worker.postMessage(asked);
  });
  const stopped = () => (reached ? `Stopped at ${reached}.` : "Stopped.");
  stop.addEventListener("click", () => giveUp(stopped()));
  results.addEventListener("click", ({ target: { name, value } }) => {
    if (name === "line") goToLine(Number(value));
    if (name === "step") goToStep((find(".replay").dataset.step = Number(value)));
    ({ line: text, step: replay() })[name]?.scrollIntoView({ block: "start" });
  });
  addEventListener("message", ({ source, data }) => {
    if (source === replay()?.contentWindow && "step" in data) find(".replay").dataset.step = data.step;
  });

  // What is kept: the edits for good, and the results for as long as the tab.

  function stored(storage, use) {
    try {
      return use(window[storage], `rummykit-${form.dataset.job}`);
    } catch {
      return null; // Where storage is forbidden, the page simply forgets.
    }
  }
  const keep = (storage, value) => stored(storage, (it, key) => it.setItem(key, JSON.stringify(value)));
  const kept = (storage) => stored(storage, (it, key) => JSON.parse(it.getItem(key))) ?? {};

  function changed() {
    text?.style.removeProperty("--line");
    drawForm();
    keep("localStorage", Object.fromEntries(fields.filter(isEdited).map(({ id, value }) => [id, value])));
  }
  form.addEventListener("input", changed);
  form.addEventListener("reset", (event) => {
    event.preventDefault();
    const typed = fields.some((field) => field.matches("textarea") && isEdited(field));
    if (typed && !confirm("Replace what you have typed with the sample?")) return;
    if (run.disabled) giveUp("Stopped.");
    else status.textContent = "";
    for (const field of fields) field.value = sample(field);
    results.replaceChildren();
    changed();
  });
  addEventListener("pagehide", () => {
    const said = run.disabled ? stopped() : status.textContent;
    keep("sessionStorage", results.firstChild && { answered, said, markup: results.innerHTML });
  });

  const [edits, last] = [kept("localStorage"), kept("sessionStorage")];
  for (const field of fields) field.value = edits[field.id] ?? field.value;
  for (const details of form.querySelectorAll("details")) details.open = isEdited(details.querySelector("textarea"));
  if (last.markup) [answered, status.textContent, results.innerHTML] = [last.answered, last.said, last.markup];
  resume();
  drawForm();
})();
