async function send(request: RequestInit): Promise<void> {
  const response = await fetch("/api/session", request).catch(() => null);
  if (!response) throw new Error("The Onus server did not answer. Check that it is still running.");
  if (!response.ok) throw new Error((await response.text()) || "Onus met an internal error. Try again.");
}

export interface Credentials {
  email: string;
  password: string;
}

export function signIn(credentials: Credentials): Promise<void> {
  return send({ method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(credentials) });
}

export function signOut(): Promise<void> {
  return send({ method: "DELETE" });
}
