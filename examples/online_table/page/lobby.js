// The form for a new table. It names no option: they all come from each game's JSON Schema.
import { $, capital, getSeat, make } from "./common.js";

/** Return an option's labelled control, and a function that reads it. */
function field(name, option) {
  let control, read;
  if (option.enum) {
    const choices = option.enum.map((value) => new Option(String(value ?? "").replaceAll("_", " ")));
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
  const help = make("small", {}, option.description.replaceAll("`", ""));
  return { name, read, label: make("label", {}, capital(name.replaceAll("_", " ")), control, help) };
}

export async function openLobby() {
  const schemas = await (await fetch("games")).json();
  const form = $("#new-table");
  const { player, game, bots, level, hints, seconds } = form.elements;
  let fields;

  game.append(...Object.keys(schemas).map((name) => new Option(name)));
  game.onchange = () => {
    const options = schemas[game.value].properties.options.properties;
    fields = Object.entries(options).map(([name, option]) => field(name, option));
    $("#options").replaceChildren(...fields.map(({ label }) => label));
  };
  game.onchange();

  form.addEventListener("invalid", ({ target }) => target.closest("details")?.toggleAttribute("open", true), true);
  form.onsubmit = (event) => {
    event.preventDefault();
    const header = Object.entries(schemas[game.value].properties);
    const rules = Object.fromEntries(header.map(([key, part]) => [key, part.const]));
    rules.options = Object.fromEntries(fields.map(({ name, read }) => [name, read()]));
    const table = { bots: +bots.value, level: +level.value, hints: hints.checked, seconds: +seconds.value };
    getSeat("tables", { name: player.value, rules, ...table });
  };
  $("#lobby").hidden = false;
}
