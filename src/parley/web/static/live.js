// A socket that reconnects by itself, and says so while the page may be out of date.

import { call, token } from "./requests.js";

// The server sends a ping every five seconds.
const SILENCE = 12_000;
const RETRY = 1000;
const LOST = "Connection lost, so this may be out of date. Reconnecting…";
const REVOKED = "This address was revoked, or its campaign is closed, so the page is out of date.";
const UNREADABLE = "Parley cannot read the campaign just now, so this may be out of date.";

// Calls `onData` with the present state on each connection, and again after each change.
export function listen(path, onData) {
  const banner = document.getElementById("stale");
  let socket, timer, heardAt;

  function warn(text) {
    banner.textContent = text;
    banner.hidden = !text;
  }

  function after(delay, next) {
    clearTimeout(timer);
    timer = setTimeout(next, delay);
  }

  function hear(message) {
    const { event, data } = JSON.parse(message.data);
    heardAt = Date.now();
    after(SILENCE, lose);
    if (event === "unreadable") return warn(UNREADABLE);
    if (event !== "ping" || banner.textContent !== UNREADABLE) warn("");
    if (event !== "ping") onData(data);
  }

  function hangUp() {
    clearTimeout(timer);
    if (!socket) return;
    socket.onmessage = socket.onclose = null;
    socket.close();
    socket = null;
  }

  async function lose() {
    hangUp();
    // A socket is not told why it was refused.
    const { error } = await call("/api/player", { patience: 2000 });
    if (socket) return;
    const revoked = error?.code === "unauthorized";
    warn(revoked ? REVOKED : LOST);
    after(revoked ? SILENCE : RETRY, connect);
  }

  function connect() {
    hangUp();
    const address = `${location.origin.replace("http", "ws")}${path}`;
    socket = new WebSocket(`${address}?token=${encodeURIComponent(token)}`);
    socket.onmessage = hear;
    socket.onclose = lose;
    heardAt = Date.now();
    after(SILENCE, lose);
  }

  // Timers stop while a device sleeps, and its socket may have died without a word.
  function wake() {
    if (document.hidden || (socket && Date.now() - heardAt < SILENCE)) return;
    if (banner.hidden) warn(LOST);
    connect();
  }

  document.addEventListener("visibilitychange", wake);
  for (const event of ["online", "pageshow", "focus"]) addEventListener(event, wake);
  connect();
}
