// Calls to the server. A refusal comes back as `error`; nothing here throws.

import { token } from "./live.js";

const UNREACHABLE = { code: "unreachable", message: "Parley did not answer.", fix: "Check that it is running" };

export function newKey() {
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
}

export async function call(path, body, key) {
  const headers = { Authorization: `Bearer ${token}`, ...(key && { "Idempotency-Key": key }) };
  const sent = body && { method: "POST", body: body instanceof FormData ? body : JSON.stringify(body) };
  try {
    const response = await fetch(path, { headers, ...sent });
    if (response.headers.get("content-type").includes("json")) return await response.json();
    return { html: await response.text() };
  } catch {
    return { error: UNREACHABLE };
  }
}
