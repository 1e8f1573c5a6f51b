// The latest result. It stays open until its reader closes it, and can be opened again.
import { $, isOver } from "./common.js";

/** Put a frame's result in the dialog. `path` is the table's. */
export function setResult({ result, key, coached, view }, path) {
  $("#verdict").textContent = result.verdict;
  $("#result div").innerHTML = result.html; // The library's markup, in which names are escaped.
  for (const link of $("#look-back").querySelectorAll("a")) link.href = `${path}/${link.id}${key ? `?key=${key}` : ""}`;
  $("#review").textContent = coached && key ? `Review the ${isOver(view) ? "match" : "hand"}` : "Replay";
  $("#look-back span").hidden = !coached;
  $("#copy").onclick = copyTranscript;
  $("#reopen").hidden = false;
}

export function openResult() {
  $("#copy").textContent = "Copy";
  if (!$("#result").open) $("#result").showModal();
  $("#result").scrollTop = 0;
}

async function fetchTranscript() {
  const reply = await fetch($("#transcript").href);
  if (!reply.ok) throw new Error(reply.statusText);
  return new Blob([await reply.text()], { type: "text/plain" });
}

// Safari copies only during the click, so the clipboard is given a promise of the text.
async function copyTranscript({ target }) {
  try {
    await navigator.clipboard.write([new ClipboardItem({ "text/plain": fetchTranscript() })]);
    target.textContent = "Copied";
  } catch {
    target.textContent = "Could not copy";
  }
}
