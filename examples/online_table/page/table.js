// One table: the connection, and everything around the cards. The view says what may be done.
import { cardsIn, pause, playEvent, pretty, sortHand } from "./cards.js";
import { $, capital, complain, getSeat, isOver, make, mySeats } from "./common.js";
import { openResult, setResult } from "./result.js";

let path, socket, frame, deadline;
let chosen; // The element of the card that the player has picked.
let awaited; // The move_count of a move that has been sent, and not yet answered.
let seen = 0; // How many events have arrived, which is all that a reconnection needs.
let showing = Promise.resolve(); // Frames are shown in turn, each after the last one's animation.
let backlog = 0;

export function openTable(id) {
  path = `tables/${encodeURIComponent(id)}`;
  $("#game").hidden = false;
  $("#resign").onclick = () => $("#sure").showModal();
  $("#resign-now").onclick = () => send({ ask: "resign" });
  $("#back").onclick = () => send({ ask: "back" });
  $("#go-on").onclick = $("#result").onclose = () => isReading() && send({ ask: "next" });
  $("#reopen").onclick = openResult;
  $("#hint").onclick = askForHint;
  $("#stock").onclick = () => play("draw");
  $("#pile").onclick = () => play("take");
  $("#mine").onclick = choose;
  $("#mine").addEventListener("keydown", (event) => {
    if (!["Enter", " "].includes(event.key)) return;
    choose(event);
    if (chosen) $(`#moves [value*="${chosen.dataset.card}"]`)?.focus();
  });
  // The second half of a double click would land on whatever the first had put there.
  $("#game").addEventListener("click", (event) => event.detail > 1 && event.stopPropagation(), true);
  $("#sit").onsubmit = async (event) => {
    event.preventDefault();
    const error = await getSeat(event.target, `${path}/seats`, { name: event.target.elements.player.value });
    if (error) complain(error);
  };
  setInterval(drawClock, 250);
  const token = mySeats().find(({ table }) => table === id)?.token;
  connect(new URL(path, location.href.replace(/^http/, "ws")), token);
}

function connect(url, token) {
  let refusal;
  socket = new WebSocket(url);
  socket.onopen = () => send({ token, since: seen });
  socket.onmessage = ({ data }) => {
    const news = JSON.parse(data);
    if (news.error) {
      stopWaiting();
      return complain((refusal = news.error));
    }
    if (news.hint) return showHint(news);
    seen += news.events.length;
    deadline = news.seconds && Date.now() + 1000 * news.seconds;
    backlog += 1;
    showing = showing.then(() => show(news));
  };
  socket.onclose = ({ code }) => {
    deadline = null;
    stopWaiting();
    $("#status").textContent = code === 1008 ? refusal : "Reconnecting…";
    if (code !== 1008) setTimeout(connect, 500, url, token);
  };
}

function send(order) {
  if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(order));
  else complain("There is no connection.");
}

function play(move) {
  const { move_count } = frame.view;
  if (awaited === move_count) return;
  if (socket.readyState === WebSocket.OPEN) awaited = move_count;
  send({ move, move_count });
}

function stopWaiting() {
  awaited = null;
  setThinking(false);
}

function choose(event) {
  if (!event.target.matches(".card[tabindex]")) return;
  event.preventDefault();
  chosen = event.target === chosen ? null : event.target;
  drawMoves();
}

async function show(news) {
  const arriving = !frame;
  if (arriving) layOutSeats(news);
  frame = news;
  const live = news.events.length <= 4 && backlog <= 4; // Catching up is done at once.
  if (news.events.length) $("#advice").hidden = true;
  drawMoves();
  for (const event of news.events) {
    $("#log").prepend(make("li", {}, event.lines.join(" ")));
    await playEvent(event, news, live);
    chosen = null;
    if (event.outcome && live) await pause(900);
  }
  if (news.groups) await sortHand(news.view.seat, news.groups, live);
  if (news.result) setResult(news, path);
  backlog -= 1;
  drawSeats();
  drawMoves();
  // Someone who has just opened the page is not shown a result that play has left behind.
  if (news.result && !(arriving && (isPlaying(news.view) || news.ready))) openResult();
}

function layOutSeats({ seats, view }) {
  seats.forEach((_, offset) => {
    const seat = ((view.seat ?? 0) + offset) % seats.length;
    const parts = ["name", "note", "clock", "score"].map((className) => make("span", { className }));
    const hand = make("div", { id: `hand-${seat}`, className: "hand" });
    const plate = make("div", { className: "plate" }, ...parts);
    $(offset ? "#others" : "#mine").append(make("section", { id: `seat-${seat}` }, plate, hand));
  });
  $("#mine section").append(make("p", { id: "count" }));
  $("#mine").classList.toggle("own", "seat" in view);
}

const isPlaying = (view) => !view.outcome && !isOver(view);
const isAway = () => Boolean(frame.seats[frame.view.seat]?.away) && !isOver(frame.view);
const isReading = () => "seat" in frame.view && !isPlaying(frame.view) && !isOver(frame.view) && !frame.ready;
const isWaiting = () => frame.seats.some((seat) => seat.empty);

function drawSeats() {
  const { view, seats, title, count, wild } = frame;
  const limit = view.extra.knock_limit ? [`knock limit ${view.extra.knock_limit}`] : [];
  const facts = [`Hand ${view.hand_number}`, ...limit, ...(view.extra.doubled ? ["doubled"] : [])];
  document.title = $("#title").textContent = title;
  $("#subtitle").textContent = facts.join(" · ");
  $("#stock-size").textContent = `Stock · ${view.stock_size}`;
  $("#pile-size").textContent = `Pile · ${view.pile.length}`;
  $("#aside").parentNode.hidden = !view.aside.length;
  $("#aside-use").textContent = wild.length ? `Cut · ${pretty(wild[0]).slice(0, -1)} is wild` : "Knock card";
  $("#resign").hidden = !("seat" in view) || isOver(view) || isWaiting();
  $("#sit").hidden = "seat" in view || !isWaiting();
  $("#second-tab").hidden = !("seat" in view && isWaiting());
  seats.forEach(({ name, empty, away, out }, seat) => {
    const notes = [
      seat === view.dealer && "dealer",
      out ? "out" : view.dropped.includes(seat) && "dropped",
      seat === view.resigned ? "resigned" : away && "away",
    ];
    $(`#seat-${seat}`).classList.toggle("turn", seat === view.turn && isPlaying(view) && !isWaiting());
    $(`#seat-${seat}`).classList.toggle("gone", out || view.dropped.includes(seat));
    $(`#seat-${seat} .name`).textContent = empty ? "Empty seat" : name;
    $(`#seat-${seat} .note`).textContent = notes.filter(Boolean).join(" · ");
    $(`#seat-${seat} .score`).textContent = view.games.map((game) => game.totals[seat]).join(" / ") + " pts";
  });
  $("#count").textContent = count ?? "";
  $("#status").textContent = status();
  $("#meanwhile").textContent = isPlaying(view) ? `Hand ${view.hand_number} has begun. ${status()}` : "";
  drawClock();
}

function status() {
  const { view, seats } = frame;
  if (isOver(view)) return $("#verdict").textContent;
  if (isWaiting()) return "seat" in view ? "Send this page's address to the other players." : "A seat is free.";
  if (view.outcome) return "The next hand is dealt when the players are ready.";
  if (isAway()) return "Your time ran out, so a bot is playing for you.";
  return frame.prompt ?? `${seats[view.turn].name} to play.`;
}

function drawClock() {
  frame?.seats.forEach(({ bot, away, out }, seat) => {
    const timed = deadline && (frame.view.outcome || seat === frame.view.turn) && !(bot || away || out);
    const left = Math.max(Math.ceil((deadline - Date.now()) / 1000), 0);
    $(`#seat-${seat} .clock`).textContent = timed ? `${left} s` : "";
  });
}

const moveButton = (move) =>
  make("button", { className: move === "drop" ? "" : "main", value: move, onclick: () => play(move) }, capital(pretty(move)));

/** Offer the legal moves that use the chosen card, and those that use no card of the hand. */
function drawMoves() {
  const { view } = frame;
  const moves = backlog || isWaiting() || isAway() ? [] : (view.legal_moves ?? []);
  const held = (move) => cardsIn(move).filter((card) => view.hand.includes(card));
  const offered = moves.filter((move) => !held(move).length || held(move).includes(chosen?.dataset.card));
  // A press is lost if its button is replaced, so buttons are left alone unless they must change.
  if (String(offered) !== String([...$("#moves").children].map((button) => button.value))) {
    $("#moves").replaceChildren(...offered.map(moveButton));
  }
  $("#hint").hidden = !frame.hints || moves.length < 2;
  $("#back").hidden = !isAway();
  $("#go-on").hidden = !isReading() || backlog > 0;
  $("#stock").disabled = !moves.includes("draw");
  $("#pile").disabled = !moves.includes("take");
  for (const element of document.querySelectorAll("#mine .card")) {
    const uses = moves.filter((move) => held(move).includes(element.dataset.card));
    element.classList.toggle("chosen", element === chosen);
    element.classList.toggle("special", uses.some((move) => !move.startsWith("discard")));
    element.role = uses.length ? "button" : "img";
    if (uses.length) element.tabIndex = 0;
    else element.removeAttribute("tabindex");
  }
  // Redrawing can remove what had the focus. Give it to the first thing that the player can use.
  if (moves.length && document.activeElement.matches("body, :disabled, [hidden], [hidden] *")) {
    $("#game :is(.heap:enabled, .card[tabindex], #moves button)").focus({ preventScroll: true });
  }
  $("#game").dataset.shown = backlog ? "" : seen;
}

const setThinking = (on) => Object.assign($("#hint"), { disabled: on, textContent: on ? "Thinking…" : "Hint" });

function askForHint() {
  setThinking(true);
  send({ ask: "hint" });
}

function showHint({ hint, move_count }) {
  setThinking(false);
  if (move_count !== frame.view.move_count) return;
  const rows = hint.map(({ move, figures, why }) =>
    make("li", {}, moveButton(move), make("small", {}, figures), make("p", {}, why)),
  );
  $("#advice ol").replaceChildren(...rows);
  $("#advice").hidden = false;
  $("#advice button").focus({ preventScroll: true });
  $("#advice li").scrollIntoView({ block: "nearest" });
}
