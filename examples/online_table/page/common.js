export const $ = (selector) => document.querySelector(selector);

/** Make an element. A string among its children stays text, whoever wrote it. */
export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

export const capital = (text) => text[0].toUpperCase() + text.slice(1);

let fading;
export function complain(text) {
  Object.assign($("#error"), { textContent: text, hidden: false });
  clearTimeout(fading);
  fading = setTimeout(() => ($("#error").hidden = true), 6000);
}

/** Ask for a seat. Its token is kept by this tab alone, so a second tab can be a second player. */
export async function getSeat(path, form) {
  try {
    const headers = { "Content-Type": "application/json" };
    const reply = await fetch(path, { method: "POST", headers, body: JSON.stringify(form) });
    const { error, table, token } = await reply.json();
    if (error) return complain(error);
    sessionStorage.setItem(table, token);
    location.assign(`?table=${table}`);
  } catch {
    complain("The server cannot be reached.");
  }
}
