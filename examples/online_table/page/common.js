export const $ = (selector) => document.querySelector(selector);

/** Make an element. A string among its children stays text, whoever wrote it. */
export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

export const capital = (text) => text[0].toUpperCase() + text.slice(1);

export const isOver = (view) => view.winner !== null || view.resigned !== null;

let fading;
export function complain(text) {
  Object.assign($("#error"), { textContent: text, hidden: false });
  clearTimeout(fading);
  fading = setTimeout(() => ($("#error").hidden = true), 6000);
}

/** Ask for a seat, and keep its token in this browser. Return the reason if it is refused. */
export async function getSeat(form, path, request) {
  const button = form.querySelector("button");
  button.disabled = true; // Or a double click would ask twice.
  try {
    const headers = { "Content-Type": "application/json" };
    const reply = await fetch(path, { method: "POST", headers, body: JSON.stringify(request) });
    const { error, table, token } = await reply.json();
    button.disabled = !error;
    if (error) return error;
    localStorage.setItem(`table ${table}`, JSON.stringify({ token, since: Date.now() }));
    location.assign(`?table=${table}`);
  } catch {
    button.disabled = false;
    return "The server cannot be reached.";
  }
}

/** List the seats that this browser holds, latest first. */
export const mySeats = () =>
  Object.entries(localStorage)
    .filter(([key]) => key.startsWith("table "))
    .map(([key, seat]) => ({ table: key.slice("table ".length), ...JSON.parse(seat) }))
    .sort((a, b) => b.since - a.since);
