// Talking to the server. The secret comes once in the link, and is then kept out of the address bar.

const PATIENCE = 12000; // milliseconds, a little more than the server waits for a locked ledger

export function takeSecret() {
  if (!/^#[\w-]{16,}$/.test(location.hash)) return false;
  localStorage.setItem("secret", location.hash.slice(1));
  history.replaceState(null, "", "/");
  return true;
}

/** `status` is 0 if no answer came, and 409 if the game has moved on since it was seen. */
export class Failure extends Error {
  constructor(status, message, fixes = []) {
    super(message);
    this.status = status;
    this.fixes = fixes;
  }
}

export async function ask(path, body) {
  const headers = { Authorization: `Bearer ${localStorage.getItem("secret") ?? ""}` };
  const post = body && { method: "POST", body: JSON.stringify(body) };
  if (post) headers["Content-Type"] = "application/json";
  let response, answer;
  try {
    response = await fetch(`/api/${path}`, { headers, signal: AbortSignal.timeout(PATIENCE), ...post });
    answer = response.status === 413 ? { error: "That is too long." } : await response.json();
  } catch {
    throw new Failure(0, "The ledger cannot be reached.");
  }
  if (!response.ok) throw new Failure(response.status, answer.error, answer.fixes);
  return answer;
}
