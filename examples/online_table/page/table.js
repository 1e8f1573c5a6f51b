// One table: the connection, and everything around the cards. The view says what may be done.
import { cardsIn, newCard, pause, playEvent, pretty, sortHand } from "./cards.js";
import { $, capital, complain, getSeat, make } from "./common.js";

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
  $("#mine").onkeydown = (event) => ["Enter", " "].includes(event.key) && choose(event);
  $("#sit").onsubmit = (event) => {
    event.preventDefault();
    getSeat(`${path}/seats`, { name: event.target.elements.player.value });
  };
  setInterval(drawClock, 250);
  connect(new URL(path, location.href.replace(/^http/, "ws")), sessionStorage.getItem(id));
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
    $("#advice").close();
  }
  drawMoves();
  for (const event of news.events) {
    $("#log").prepend(make("li", {}, event.lines.join(" ")));
    await playEvent(event, live);
    if (event.outcome && live) await pause(900);
    if (event.outcome && event.hand_number >= news.view.hand_number - 1) {
      const over = event === news.events.at(-1) && news.view.winner !== null;
      if (live || over) showResult(event);
    }
  }
  if (news.melds) await sortHand(news.view.seat, news.melds, live);
  backlog -= 1;
  drawSeats();
  drawMoves();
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
      seat === view.seat && `deadwood ${melds.deadwood}`,
    ];
    $(`#seat-${seat}`).classList.toggle("turn", seat === view.turn && !isOver(view) && !isWaiting());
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
  if (seats[view.seat]?.away) return "Your time ran out, so a bot is playing for you.";
  if (view.turn !== view.seat) return `${seats[view.turn].name} to play.`;
  return view.legal_moves.some((move) => cardsIn(move).length) ? "Your turn: pick a card." : "Your turn.";
}

function drawClock() {
  frame?.seats.forEach(({ bot, away }, seat) => {
    const timed = deadline && seat === frame.view.turn && !bot && !away;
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
  $("#game").dataset.shown = backlog ? "" : seen;
}

function askForHint({ target }) {
  Object.assign(target, { disabled: true, textContent: "Thinking…" });
  send({ ask: "hint" });
}

function showHint({ hint, move_count }) {
  drawMoves();
  if (move_count !== frame.view.move_count) return;
  const rows = hint.map(({ move, points, match_wins, line }) => {
    const figures = [`${points > 0 ? "+" : ""}${points.toFixed(1)} points`];
    if (match_wins !== null) figures.push(`${(100 * match_wins).toFixed(1)}% to win the match`);
    return make("li", {}, moveButton(move), make("small", {}, figures.join("\n")), make("p", {}, line));
  });
  $("#advice ol").replaceChildren(...rows);
  $("#advice").showModal();
}

/** Keep a showdown on the screen, though the next hand has been dealt. */
function showResult({ outcome, messages, lines }) {
  const { seats, view } = frame;
  const fan = (cards, kind) => make("div", { className: `fan ${kind}` }, ...cards.map(newCard));
  const hands = outcome.arrangements.flatMap(({ melds, laid_off, unmatched, deadwood }, seat) => {
    const off = laid_off.map(([card]) => card);
    const fans = [...melds.map((meld) => fan(meld, "")), fan(off, "laid-off"), fan(unmatched, "unmatched")];
    const heading = make("h3", {}, seats[seat].name, make("small", {}, ` deadwood ${deadwood}`));
    return [heading, make("div", { className: "fans" }, ...fans)];
  });
  const bonuses = view.bonuses.map(({ seat, label, points }) => `${seats[seat].name}: ${label}, ${points}.`);
  const title = outcome.winner === null ? "Nobody wins the hand" : `${seats[outcome.winner].name} wins the hand`;
  const unpictured = lines.filter((_, index) => messages[index].code !== "result.shown");
  const story = make("p", {}, [...unpictured, ...bonuses].join(" "));
  $("#result div").replaceChildren(make("h2", {}, title), story, ...hands);
  if (!$("#result").open) $("#result").showModal();
  $("#result").scrollTop = 0;
}
