// The cards on the cloth. Only an event's transfers move one from place to place.
import { $, make } from "./common.js";

const SUITS = { c: "♣", d: "♦", h: "♥", s: "♠" };
const CARD = /\b(?:([2-9TJQKA])([cdhs])|Jk)\b/g;
const still = matchMedia("(prefers-reduced-motion: reduce)");
let wildCards = [];

export const cardsIn = (text) => text.match(CARD) ?? [];
export const pretty = (text) =>
  text.replace(CARD, (_, rank, suit) => (rank ? rank.replace("T", "10") + SUITS[suit] : "Joker"));
export const pause = (ms) => still.matches || new Promise((done) => setTimeout(done, ms));

const place = (name) => $(typeof name === "number" ? `#hand-${name}` : `#${name}`);
const copies = (card, within) => [...within.querySelectorAll(`[data-card="${card ?? ""}"]`)];

function turn(element, card) {
  element.dataset.card = card ?? "";
  const wild = wildCards.includes(card);
  element.ariaLabel = card ? pretty(card) + (wild ? ", wild" : "") : "A card face down";
  element.textContent = wild ? "W" : "";
  return element;
}

const newCard = (card) => turn(make("i", { className: "card", role: "img" }), card);

/** Make a change, and slide each card from where it was. Those returned go one after another. */
function slide(change, animate) {
  if (!animate || still.matches) return void change();
  const cards = [...document.querySelectorAll("#game .card")];
  const before = new Map(cards.map((card) => [card, card.getBoundingClientRect()]));
  const moved = change() ?? [];
  const gap = Math.min(60, 700 / moved.length);
  const slides = cards.flatMap((card) => {
    const [from, to] = [before.get(card), card.getBoundingClientRect()];
    if (!to.width || (from.x === to.x && from.y === to.y)) return [];
    const start = `translate(${from.x - to.x}px, ${from.y - to.y}px) scale(${from.width / to.width})`;
    const delay = gap * Math.max(moved.indexOf(card), 0);
    const timing = { duration: 280, delay, easing: "ease-out", fill: "backwards" };
    return card.animate({ transform: [start, "none"] }, timing);
  });
  return slides.length && pause(280 + gap * moved.length);
}

/** Find the element that a transfer moves. Of two copies, it is the chosen one or the upper. */
function leaving(card, source, target) {
  const from = place(source);
  if (source === "stock") return from.lastChild;
  if (source === "pile" && !card) return from.firstChild;
  const [found, [faceDown]] = [copies(card, from), copies(null, from)];
  if (source === target && faceDown) return faceDown; // It is being shown, whether or not its twin is.
  return found.find((each) => each.matches(".chosen")) ?? found.at(-1) ?? faceDown ?? from.lastChild;
}

function transfer({ card, source, target, meld }) {
  const element = turn(leaving(card, source, target), target === "stock" ? null : card);
  Object.assign(element, { className: "card", role: "img", ariaDescription: null });
  element.removeAttribute("tabindex");
  if (meld) {
    const laid = meld.map((each) => (each === card ? element : copies(each, $("#table"))[0])).filter(Boolean);
    const fan = laid.find((each) => each !== element)?.parentNode ?? make("div", { className: "fan" });
    fan.append(...laid);
    if (!fan.isConnected) $("#table").append(fan);
  } else if (source !== target) {
    place(target).append(element);
  }
  return element;
}

function markDrawn(element, drawn) {
  element.classList.toggle("drawn", drawn);
  element.ariaDescription = drawn ? "Just drawn" : null;
}

/** Move the cards as one event says. What the player draws is marked until a card leaves a hand. */
export function playEvent(event, { pack, wild }, animate) {
  if (event.kind === "deal") {
    wildCards = wild;
    for (const each of document.querySelectorAll(".hand, #pile, #aside, #table")) each.replaceChildren();
    $("#stock").replaceChildren(...Array.from({ length: pack }, () => newCard(null)));
  }
  return slide(() => {
    const moved = event.transfers.map(transfer);
    if (event.transfers.some(({ source }) => typeof source === "number")) {
      for (const element of document.querySelectorAll(".drawn")) markDrawn(element, false);
    } else if (event.kind === "move") {
      for (const element of moved) markDrawn(element, element.matches(".own .card"));
    }
    return moved;
  }, animate);
}

/** Sort a hand into groups: its melds, any that do not count yet, and the loose cards. */
export function sortHand(seat, groups, animate) {
  const hand = place(seat);
  return slide(() => {
    const sorted = [];
    for (const { kind, cards } of groups) {
      cards.forEach((card, n) => {
        const element = copies(card, hand).find((each) => !sorted.includes(each));
        for (const each of ["melded", "waiting"]) element.classList.toggle(each, each === kind);
        element.classList.toggle("last", n === cards.length - 1);
        sorted.push(element);
      });
    }
    // Moving a card takes the focus from it, and loses a press on it.
    if (sorted.some((element, n) => element !== hand.children[n])) hand.append(...sorted);
  }, animate);
}
