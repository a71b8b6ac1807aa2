import { randomBytes } from "node:crypto";
import type { IncomingMessage } from "node:http";
import type { Socket } from "node:net";
import { sha256 } from "@/server/platform/digest";
import type { Refusal } from "./guard";
import { ownerOfOtherEnd } from "./socket-owner";

const HEALTH = "/api/health";
const ONLY_OWN_USER = "Onus lets in only the user who started it, and this connection is not known to be theirs.";
const WITH_LINK =
  "If you started it, and come through a relay such as WSL's, open the link that it has just shown in its terminal.";
const WITHOUT_LINK = "If you started it, and come through a relay such as WSL's, start it in a terminal to get a link.";
const TO_SHARE = 'To let others in, make accounts with "onus user add", and start it with ONUS_URL set to its address.';

const newSecret = (): string => randomBytes(24).toString("base64url");

/**
 * Keeps a server with no accounts to the user who started it. A relay hides who is behind it, so for that case a link
 * that works once is shown on the server's terminal, which no other user can read.
 */
export class OwnUserGate {
  private readonly owners = new WeakMap<Socket, Promise<number | null>>();
  private readonly pass = newSecret();
  private link: string | null = null;

  /** `show` is null where the server's output goes to a log. */
  constructor(private readonly show: ((message: string) => void) | null) {}

  async refusalOf(request: IncomingMessage): Promise<Refusal | null> {
    const { socket, headers, method, url } = request;
    // A browser sends a cookie to every port of a host.
    const cookie = `onus-${socket.localPort}=${this.pass}`;
    if (url === HEALTH && (method === "GET" || method === "HEAD") && !headers.upgrade) {
      // Anybody may ask, so nothing that they send is left to steer the answer.
      request.headers = { host: headers.host };
      return null;
    }
    if (this.link !== null && sha256(url ?? "") === sha256(this.link)) {
      this.link = null;
      const setCookie = `${cookie}; Path=/; HttpOnly; SameSite=Lax`;
      return { status: 303, message: "", headers: { location: "/", "set-cookie": setCookie } };
    }
    if (headers.cookie?.split(/; */).some((each) => sha256(each) === sha256(cookie))) return null;
    const owner = this.owners.get(socket) ?? ownerOfOtherEnd(socket);
    this.owners.set(socket, owner);
    if ((await owner) === process.geteuid?.()) return null;

    if (this.show && this.link === null) {
      this.link = `/?key=${newSecret()}`;
      // Not the request's Host, which would let a stranger send the key to a server of theirs.
      const host = socket.localFamily === "IPv6" ? `[${socket.localAddress}]` : socket.localAddress;
      const link = `http://${host}:${socket.localPort}${this.link}`;
      this.show(`Refused a connection that is not known to be yours. If it was, open ${link}`);
    }
    return { status: 403, message: `${ONLY_OWN_USER}\n${this.show ? WITH_LINK : WITHOUT_LINK}\n${TO_SHARE}\n` };
  }
}
