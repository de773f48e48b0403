// A player's seat. The server draws everything; this sends what the player chooses.
//
// data-send  on a button or a form: the seat's route that it posts to
// data-body  JSON to send, with a form's fields added
// data-done  on a form: what to say once it has been sent
// data-to    on a button: the pane that it shows

import { keepingChoices } from "./choices.js";
import "./copy.js";
import { listen } from "./live.js";
import { morphChildren, parse } from "./morph.js";
import { call, newKey } from "./requests.js";

const phone = document.querySelector(".phone");
const [seat, table, story, said] = ["seat", "view", "story", "said"].map((id) =>
  document.getElementById(id),
);
// A button that has only just appeared may be under a finger that was meant for another.
const SETTLING = 500;
const RETRIES = 3;
const NO_ANSWER = "That did not get through. Try again: it cannot count twice.";
let [drawings, movedAt, timer] = [0, 0, null];
// A request that got no answer keeps its key, so that sending it again cannot act twice.
let unanswered = null;

const pause = (delay) => new Promise((resume) => setTimeout(resume, delay));
const isBusy = () => phone.hasAttribute("aria-busy");
const asked = () => [...seat.querySelectorAll(".asked")].map((card) => card.dataset.id);
const rolls = () => seat.querySelector("[data-rolls]").dataset.rolls;
const choices = () => [...seat.querySelectorAll(".play [data-send]")].map((b) => b.dataset.body);

function say(text) {
  clearTimeout(timer);
  said.textContent = text;
  said.hidden = !text;
  timer = setTimeout(() => (said.hidden = true), 6000);
}

function show(pane) {
  phone.dataset.tab = pane;
  for (const button of phone.querySelectorAll("[data-to]")) {
    button.setAttribute("aria-pressed", button.dataset.to === pane);
  }
  if (pane === "story") readStory();
}

async function readStory() {
  const { html, error } = await call("/api/seat/story");
  if (error) say(error.message);
  else morphChildren(story, parse(html).body);
}

function draw(fresh) {
  const before = { asked: asked(), rolls: rolls(), choices: choices().join() };
  drawings += 1;
  keepingChoices(seat, () => morphChildren(seat, fresh));
  if (before.choices && choices().join() !== before.choices) movedAt = Date.now();
  const gone = before.asked.filter((id) => id.startsWith("call") && !asked().includes(id));
  if (asked().some((id) => !before.asked.includes(id))) {
    say("");
    if (!document.activeElement.matches("textarea")) show("play");
    else say("The GM is waiting for you under Play.");
  } else if (gone.length && rolls() === before.rolls && !isBusy()) {
    say("That call is no longer open.");
  }
}

// The socket brings the same, unless it has just been lost.
async function catchUp() {
  const before = drawings;
  const { html } = await call("/seat");
  if (html && drawings === before) draw(parse(html).getElementById("seat"));
}

async function post(route, body) {
  const request = JSON.stringify([route, body]);
  const key = unanswered?.request === request ? unanswered.key : newKey();
  for (let tries = 1; ; tries += 1) {
    const { error } = await call(`/api/seat/${route}`, { body, key, patience: 5000 });
    unanswered = error?.code === "unreachable" ? { request, key } : null;
    if (!unanswered || tries === RETRIES) return error;
    await pause(1000);
  }
}

async function send(source, fields = {}) {
  if (isBusy()) return;
  phone.setAttribute("aria-busy", "true");
  say("");
  const body = { ...JSON.parse(source.dataset.body ?? "{}"), ...fields };
  const error = await post(source.dataset.send, body);
  if (!unanswered) await catchUp();
  phone.removeAttribute("aria-busy");
  if (unanswered) return say(NO_ANSWER);
  if (error) return say(error.fix ? `${error.message} ${error.fix}.` : error.message);
  source.reset?.();
  if (source.dataset.done) say(source.dataset.done);
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (target === said) say("");
  else if (button?.dataset.to) show(button.dataset.to);
  else if (button?.dataset.send && Date.now() - movedAt > SETTLING) send(button);
});

document.addEventListener("submit", (event) => {
  event.preventDefault();
  document.activeElement.blur();
  send(event.target, Object.fromEntries(new FormData(event.target)));
});

listen("/api/seat/socket", (html) => draw(parse(html).body));
listen("/api/player/socket", (html) => {
  morphChildren(table, parse(html).body);
  if (phone.dataset.tab === "story") readStory();
});
