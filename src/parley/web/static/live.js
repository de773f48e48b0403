// An event stream that reconnects by itself, and says so while the page may be out of date.

export const token = new URLSearchParams(location.search).get("token") ?? "";
const SILENCE = 15_000;

export function listen(path, name, onData) {
  const banner = document.getElementById("stale");
  let source, timer;

  function heard() {
    banner.hidden = true;
    clearTimeout(timer);
    timer = setTimeout(lost, SILENCE);
  }

  async function lost() {
    source.close();
    clearTimeout(timer);
    const check = fetch(`/api/player?token=${token}`, { signal: AbortSignal.timeout(2000) });
    const revoked = (await check.catch(() => null))?.status === 401;
    banner.textContent = revoked
      ? "This address has been revoked, so the page is out of date. It takes a new one."
      : "Connection lost, so this may be out of date. Reconnecting…";
    banner.hidden = false;
    timer = setTimeout(connect, revoked ? SILENCE : 1000);
  }

  function connect() {
    source = new EventSource(`${path}?token=${token}`);
    source.addEventListener("ping", heard);
    source.addEventListener(name, (event) => {
      heard();
      onData(JSON.parse(event.data));
    });
    source.onerror = lost;
    timer = setTimeout(lost, SILENCE);
  }

  connect();
}
