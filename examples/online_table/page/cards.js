// The cards on the cloth. Only an event's transfers move one from place to place.
import { $, make } from "./common.js";

const SUITS = { c: "♣", d: "♦", h: "♥", s: "♠" };
const CARD = /\b([2-9TJQKA])([cdhs])\b/g;
const still = matchMedia("(prefers-reduced-motion: reduce)");

export const cardsIn = (text) => text.match(CARD) ?? [];
export const pretty = (text) => text.replace(CARD, (_, rank, suit) => rank.replace("T", "10") + SUITS[suit]);
export const pause = (ms) => still.matches || new Promise((done) => setTimeout(done, ms));

const place = (name) => $(typeof name === "number" ? `#hand-${name}` : `#${name}`);
const find = (card, within) => within.querySelector(`[data-card="${card ?? ""}"]`);

function turn(element, card) {
  element.dataset.card = card ?? "";
  element.ariaLabel = card ? pretty(card) : "A card face down";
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

function transfer({ card, source, target, meld }) {
  const from = place(source);
  const element = (source !== "stock" && (find(card, from) ?? find(null, from))) || from.lastChild;
  turn(element, target === "stock" ? null : card);
  element.className = "card";
  if (meld) {
    const laid = meld.map((each) => (each === card ? element : find(each, $("#table")))).filter(Boolean);
    const fan = laid.find((each) => each !== element)?.parentNode ?? make("div", { className: "fan" });
    fan.append(...laid);
    if (!fan.isConnected) $("#table").append(fan);
  } else if (source !== target) {
    place(target).append(element);
  }
  return element;
}

/** Move the cards as one event says. */
export function playEvent(event, animate) {
  if (event.kind === "deal") {
    for (const each of document.querySelectorAll(".hand, #pile, #table")) each.replaceChildren();
    $("#stock").replaceChildren(...Array.from({ length: 52 }, () => newCard(null)));
  }
  return slide(() => event.transfers.map(transfer), animate);
}

/** Sort a hand into its melds, with the unmatched cards last. */
export function sortHand(seat, { melds, unmatched }, animate) {
  const hand = place(seat);
  return slide(() => {
    for (const group of [...melds, unmatched]) {
      for (const card of group) {
        const element = hand.appendChild(find(card, hand));
        element.classList.toggle("melded", group !== unmatched);
        element.classList.toggle("last", card === group.at(-1));
      }
    }
  }, animate);
}
