// One table: the connection, and everything around the cards. The view says what may be done.
import { cardsIn, pause, playEvent, pretty, sortHand } from "./cards.js";
import { $, capital, complain, getSeat, make, mySeats } from "./common.js";

let socket, frame, chosen, deadline;
let seen = 0; // How many events have arrived, which is all that a reconnection needs.
let showing = Promise.resolve(); // Frames are shown in turn, each after the last one's animation.
let backlog = 0;

export function openTable(id) {
  const path = `tables/${encodeURIComponent(id)}`;
  $("#game").hidden = false;
  $("#resign").onclick = () => $("#sure").showModal();
  $("#resign-now").onclick = () => send({ ask: "resign" });
  $("#stock").onclick = () => play("draw");
  $("#pile").onclick = () => play("take");
  $("#mine").onclick = choose;
  $("#mine").addEventListener("keydown", (event) => {
    if (!["Enter", " "].includes(event.key)) return;
    choose(event);
    if (chosen) $(`#actions [value*="${chosen}"]`)?.focus();
  });
  $("#result").onclose = () => frame.result && "seat" in frame.view && send({ ask: "next" });
  $("#sit").onsubmit = async (event) => {
    event.preventDefault();
    const error = await getSeat(event.target, `${path}/seats`, { name: event.target.elements.player.value });
    if (error) complain(error);
  };
  setInterval(drawClock, 250);
  const token = mySeats().find(({ table }) => table === id)?.token;
  for (const link of $("#look-back").children) link.href = `${path}/${link.id}${token ? `?token=${token}` : ""}`;
  connect(new URL(path, location.href.replace(/^http/, "ws")), token);
}

function connect(url, token) {
  let refusal;
  socket = new WebSocket(url);
  socket.onopen = () => send({ token, since: seen });
  socket.onmessage = ({ data }) => {
    const news = JSON.parse(data);
    if (news.error) {
      if (frame) drawMoves();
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
    $("#status").textContent = code === 1008 ? refusal : "Reconnecting…";
    if (code !== 1008) setTimeout(connect, 500, url, token);
  };
}

function send(order) {
  if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(order));
  else complain("There is no connection.");
}

const play = (move) => send({ move, move_count: frame.view.move_count });

function choose(event) {
  const { card } = event.target.dataset;
  if (!card || backlog) return;
  event.preventDefault();
  chosen = card === chosen ? null : card;
  drawMoves();
}

async function show(news) {
  if (!frame) layOutSeats(news);
  frame = news;
  const live = news.events.length <= 4 && backlog <= 4; // Catching up is done at once.
  if (news.events.length) {
    chosen = null;
    $("#advice").replaceChildren();
  }
  drawMoves();
  for (const event of news.events) {
    $("#log").prepend(make("li", {}, event.lines.join(" ")));
    await playEvent(event, live);
    if (event.outcome && live) await pause(900);
  }
  if (news.melds) await sortHand(news.view.seat, news.melds, live);
  backlog -= 1;
  drawSeats();
  drawMoves();
  if (!news.result) $("#result").close();
  else if (news.events.length && !news.ready) showResult();
}

function layOutSeats({ seats, view }) {
  seats.forEach((_, offset) => {
    const seat = ((view.seat ?? 0) + offset) % seats.length;
    const parts = ["name", "note", "clock", "score"].map((className) => make("span", { className }));
    const hand = make("div", { id: `hand-${seat}`, className: "hand" });
    const plate = make("div", { className: "plate" }, ...parts);
    $(offset ? "#others" : "#mine").append(make("section", { id: `seat-${seat}` }, plate, hand));
  });
  $("#mine").classList.toggle("own", "seat" in view);
}

const isOver = (view) => view.winner !== null || view.resigned !== null;
const isWaiting = () => frame.seats.some((seat) => seat.empty);

function drawSeats() {
  const { view, seats, title, melds } = frame;
  const limit = view.extra.knock_limit ? [`knock limit ${view.extra.knock_limit}`] : [];
  const facts = [`Hand ${view.hand_number}`, ...limit, ...(view.extra.doubled ? ["doubled"] : [])];
  document.title = $("#title").textContent = title;
  $("#subtitle").textContent = facts.join(" · ");
  $("#stock-size").textContent = `Stock · ${view.stock_size}`;
  $("#pile-size").textContent = `Pile · ${view.pile.length}`;
  $("#resign").hidden = !("seat" in view) || isOver(view) || isWaiting();
  $("#sit").hidden = "seat" in view || !isWaiting();
  seats.forEach(({ name, empty, away }, seat) => {
    const notes = [
      seat === view.dealer && "dealer",
      seat === view.resigned ? "resigned" : away && "away",
      seat === view.seat && !view.outcome && `deadwood ${melds.deadwood}`,
    ];
    $(`#seat-${seat}`).classList.toggle("turn", seat === view.turn && !frame.result && !isWaiting());
    $(`#seat-${seat} .name`).textContent = empty ? "Empty seat" : name;
    $(`#seat-${seat} .note`).textContent = notes.filter(Boolean).join(" · ");
    $(`#seat-${seat} .score`).textContent = view.games.map((game) => game.totals[seat]).join(" / ");
  });
  $("#status").textContent = status();
  drawClock();
}

function status() {
  const { view, seats } = frame;
  if (view.winner !== null) return `${seats[view.winner].name} wins the match.`;
  if (isOver(view)) return "The match is over, with no winner.";
  if (isWaiting()) return "seat" in view ? "Send this page's address to the other players." : "A seat is free.";
  if (frame.result) return "The next hand is dealt when the players are ready.";
  if (seats[view.seat]?.away) return "Your time ran out, so a bot is playing for you.";
  return frame.prompt ?? `${seats[view.turn].name} to play.`;
}

function drawClock() {
  frame?.seats.forEach(({ bot, away }, seat) => {
    const timed = deadline && (frame.result || seat === frame.view.turn) && !bot && !away;
    const left = Math.max(Math.ceil((deadline - Date.now()) / 1000), 0);
    $(`#seat-${seat} .clock`).textContent = timed ? `${left} s` : "";
  });
}

const moveButton = (move) =>
  make("button", { className: "main", value: move, onclick: () => play(move) }, capital(pretty(move)));

/** Offer the legal moves that use the chosen card, and those that use no card of the hand. */
function drawMoves() {
  const { view, seats } = frame;
  const moves = backlog || isWaiting() ? [] : (view.legal_moves ?? []);
  const held = (move) => cardsIn(move).filter((card) => view.hand.includes(card));
  const buttons = moves.filter((move) => !held(move).length || held(move).includes(chosen)).map(moveButton);
  if (frame.hints && moves.length > 1) buttons.push(make("button", { id: "hint", onclick: askForHint }, "Hint"));
  if (seats[view.seat]?.away && !isOver(view)) {
    buttons.push(make("button", { className: "main", onclick: () => send({ ask: "back" }) }, "I'm back"));
  }
  if (frame.result && !backlog && !frame.ready) {
    buttons.push(make("button", { className: "main", onclick: showResult }, "Result"));
  }
  $("#actions").replaceChildren(...buttons);
  $("#stock").disabled = !moves.includes("draw");
  $("#pile").disabled = !moves.includes("take");
  for (const element of document.querySelectorAll("#game .card")) {
    const uses = moves.filter((move) => held(move).includes(element.dataset.card));
    element.classList.toggle("chosen", uses.length > 0 && element.dataset.card === chosen);
    element.classList.toggle("special", uses.some((move) => !move.startsWith("discard")));
    element.role = uses.length ? "button" : "img";
    if (uses.length) element.tabIndex = 0;
    else element.removeAttribute("tabindex");
  }
  // Redrawing can remove what had the focus. Give it to the first thing that the player can use.
  if (moves.length && document.activeElement.matches("body, :disabled")) {
    $("#game :is(.heap:enabled, .card[tabindex], #actions button)").focus({ preventScroll: true });
  }
  $("#game").dataset.shown = backlog ? "" : seen;
}

function askForHint({ target }) {
  Object.assign(target, { disabled: true, textContent: "Thinking…" });
  send({ ask: "hint" });
}

function showHint({ hint, move_count }) {
  drawMoves();
  if (move_count !== frame.view.move_count) return;
  const rows = hint.map(({ move, figures, why }) =>
    make("li", {}, moveButton(move), make("small", {}, figures), make("p", {}, why)),
  );
  $("#advice").replaceChildren(...rows);
  $("#advice button").focus({ preventScroll: true });
  $("#advice li").scrollIntoView({ block: "nearest" });
}

function showResult() {
  const { view, seats, result } = frame;
  const winner = seats[view.outcome?.winner]?.name ?? "Nobody";
  $("#verdict").textContent = isOver(view) ? status() : `${winner} wins the hand.`;
  $("#look-back").hidden = !isOver(view);
  $("#result div").innerHTML = result; // The library's markup, in which names are escaped.
  if (!$("#result").open) $("#result").showModal();
  $("#result").scrollTop = 0;
}
