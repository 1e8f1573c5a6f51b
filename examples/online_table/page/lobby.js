// The form for a new table. Its options all come from each game's JSON Schema.
import { $, capital, complain, getSeat, make, mySeats } from "./common.js";

const spaced = (name) => name.replaceAll("_", " ");
const quoted = (name) => `“${capital(spaced(name))}”`;

/** Reword a sentence from the library, so that it calls options and choices as the form does. */
const reworded = (text, names) =>
  text
    .replaceAll("`None`", "this left blank,")
    .replace(/`"(\w+)"`|(=?)'(\w+)'/g, (_, a, is, b) => `${is ? " set to " : ""}“${spaced(a ?? b)}”`)
    .replace(/`(\w+)`|(?<!“)\b(\w+)/g, (word, code) => (code || names.includes(word) ? quoted(code ?? word) : word));

/** Return an option's labelled control, and a function that reads it. */
function field(name, option) {
  let control, read;
  if (option.enum) {
    const choices = option.enum.map((value) => new Option(spaced(String(value ?? ""))));
    control = make("select", {}, ...choices);
    control.selectedIndex = option.enum.indexOf(option.default);
    read = () => option.enum[control.selectedIndex];
  } else if (option.type === "boolean") {
    control = make("input", { type: "checkbox", checked: option.default });
    read = () => control.checked;
  } else {
    const { minimum: min, maximum: max } = option;
    const required = !option.type.includes("null");
    control = make("input", { type: "number", min, max, required, value: option.default });
    read = () => (control.value === "" ? null : control.valueAsNumber);
  }
  control.name = name;
  const help = make("small", {}, reworded(option.description, []));
  return { name, read, label: make("label", {}, capital(spaced(name)), control, help) };
}

export async function openLobby() {
  const games = await (await fetch("games")).json();
  const form = $("#new-table");
  const { player, game, bots, level, hints, seconds } = form.elements;
  let fields;

  game.append(...Object.keys(games).map((name) => new Option(name)));
  game.onchange = () => {
    const { schema, coached } = games[game.value];
    const options = schema.properties.options.properties;
    const expert = level.lastElementChild; // That bot is the coach.
    hints.parentNode.hidden = expert.hidden = expert.disabled = !coached;
    if (expert.selected && !coached) level.selectedIndex -= 1;
    // A list, such as the seats that are out of a pool, is for the match to fill in.
    const settable = Object.entries(options).filter(([, option]) => option.type !== "array");
    fields = settable.map(([name, option]) => field(name, option));
    $("#players").replaceChildren();
    $("#options").replaceChildren(...fields.map(({ label }) => label));
    bots.max = (options.players?.maximum ?? 2) - 1;
    if (options.players) $("#players").append(form.elements.players.parentNode);
    bots.oninput();
  };
  // Where the number of players can vary, make room for the bots.
  bots.oninput = () => {
    const { players } = form.elements;
    if (players) players.value = Math.min(Math.max(players.value, +bots.value + 1), players.max);
  };
  game.onchange();

  form.addEventListener("invalid", ({ target }) => target.closest("details")?.toggleAttribute("open", true), true);
  form.onsubmit = async (event) => {
    event.preventDefault();
    const options = Object.fromEntries(fields.map(({ name, read }) => [name, read()]));
    const hinted = hints.checked && games[game.value].coached;
    const table = { bots: +bots.value, level: +level.value, hints: hinted, seconds: +seconds.value };
    const error = await getSeat(form, "tables", { name: player.value, game: game.value, options, ...table });
    if (error) complain(reworded(error, Object.keys(options)));
  };
  addEventListener("pageshow", () => (form.querySelector("button").disabled = false)); // After Back.
  for (const { table, since } of mySeats().slice(0, 3)) {
    const when = new Date(since).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
    $("#lobby").append(make("a", { href: `?table=${table}` }, `Back to your table of ${when}`));
  }
  $("#lobby").hidden = false;
}
