// Runs Python away from the page, so that the page stays responsive and can stop it.

// Pyodide reports no progress of its own, so count the bytes of whatever is fetched. A file that is
// missing would leave it waiting for ever, so say so here.
let loaded = 0;
const plainFetch = fetch;
self.fetch = async (url, options) => {
  try {
    const response = await plainFetch(url, options);
    if (!response.ok) throw new Error(`status ${response.status}`);
    const counter = new WritableStream({
      write: (chunk) => postMessage({ loaded: (loaded += chunk.length) }),
    });
    await response.clone().body.pipeTo(counter);
    return response;
  } catch (error) {
    postMessage({ failed: `${String(url).split("/").pop()}: ${error.message}` });
    throw error;
  }
};

async function start() {
  const { loadPyodide } = await import("./pyodide/pyodide.mjs");
  const [python, runner, ...archives] = await Promise.all([
    loadPyodide(),
    fetch("runner.py").then((response) => response.text()),
    ...["rummykit.whl", "dependencies.zip"].map(async (name) => (await fetch(name)).arrayBuffer()),
  ]);
  const extractDir = python.runPython("import site; site.getsitepackages()[0]");
  for (const archive of archives) python.unpackArchive(archive, "zip", { extractDir });
  python.runPython(runner);
  return python.globals.get("run");
}

const ready = start();
onmessage = async ({ data: request }) => {
  try {
    const run = await ready;
    postMessage({ running: true });
    run(request, (news) => postMessage(JSON.parse(news)));
    postMessage({ done: true });
  } catch (error) {
    postMessage({ failed: error.message.trim().split("\n").pop() });
  }
};
