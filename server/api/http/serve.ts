import { once } from "node:events";
import { existsSync } from "node:fs";
import { createServer, type IncomingMessage, type Server, type ServerResponse } from "node:http";
import { refreshSummaries } from "@/server/overview/refresh";
import { enlistProjects } from "@/server/overview/store";
import { codeOf, InputError, messageOf } from "@/server/platform/errors";
import { declareExposure, exposureOn } from "@/server/platform/exposure";
import { packagePath } from "@/server/platform/folders";
import { workQueue } from "@/server/runs/queue";
import { ingestOnQueue } from "@/server/standards/store/ingests";
import { checkAccess } from "./check-access";
import { clientAddress, trustedProxies } from "./client-address";
import { refusalOf, type Refusal } from "./guard";
import { CLIENT_HEADER, contentPolicy, securityHeaders } from "./headers";
import { OwnUserGate } from "./own-user";
import { signInDetour } from "./page-gate";

/** Then a request says that it lacks a worker, and does not hang. */
const WAIT_FOR_WORKER_MS = 30_000;

export interface ServeOptions {
  host: string;
  port: number;
  /** Compile the screens on demand, for work on Onus itself. */
  dev: boolean;
  /** False leaves every job to `onus worker`. */
  worker?: boolean;
  stop: AbortSignal;
  onReady: (url: string) => void;
  onWarning: (message: string) => void;
}

async function listen(server: Server, host: string, port: number): Promise<string> {
  try {
    await once(server.listen(port, host.replace(/^\[(.*)\]$/, "$1")), "listening");
  } catch (error) {
    throw new InputError(
      codeOf(error) === "EADDRINUSE"
        ? `Port ${port} is in use. Choose another with --port.`
        : `Onus cannot listen on ${host}:${port}: ${messageOf(error)}`,
    );
  }
  const address = server.address();
  if (address === null || typeof address === "string") throw new Error("The server has no TCP address.");
  return `http://${address.family === "IPv6" ? `[${address.address}]` : address.address}:${address.port}`;
}

/** Next.js has no setting against announcing its start on standard output, where `--json` promises one value. */
async function quietly(work: () => Promise<void>): Promise<void> {
  const { log } = console;
  console.log = () => undefined;
  await work().finally(() => (console.log = log));
}

/** The dashboard and the queue's worker, until `stop` aborts. */
export async function serve({ host, port, dev, worker = true, stop, onReady, onWarning }: ServeOptions): Promise<void> {
  const [exposure, proxies] = [exposureOn(host), trustedProxies()];
  declareExposure(exposure);
  await checkAccess(exposure, host, onWarning);
  if (!dev && !existsSync(packagePath(".next/BUILD_ID")))
    throw new InputError('The dashboard is not built. Run "npm run build".');
  await enlistProjects();
  ingestOnQueue(stop, worker ? Infinity : WAIT_FOR_WORKER_MS);
  process.env.NEXT_TELEMETRY_DISABLED = "1";
  const { default: next } = await import("next");
  // Next.js would otherwise take upgrades from the real server, past every check.
  const upgrades = createServer();
  const app = next({ dev, dir: packagePath(), hostname: host, port, httpServer: upgrades });
  await quietly(() => app.prepare());
  const handle = app.getRequestHandler();
  const gate = exposure.accounts ? null : new OwnUserGate(process.stderr.isTTY ? onWarning : null);
  const refuse = async (request: IncomingMessage): Promise<Refusal | null | undefined> =>
    refusalOf(request, exposure) ?? gate?.refusalOf(request);

  const answer = async (request: IncomingMessage, response: ServerResponse): Promise<unknown> => {
    const { headers, socket } = request;
    const policy = contentPolicy(dev);
    response.setHeaders(securityHeaders(exposure, policy));
    headers["content-security-policy"] = policy;
    headers[CLIENT_HEADER] = clientAddress(socket.remoteAddress ?? "", String(headers["x-forwarded-for"]), proxies);
    const refusal = await refuse(request);
    if (refusal) {
      const sent = { "content-type": "text/plain", connection: "close", ...refusal.headers };
      return response.writeHead(refusal.status, sent).end(refusal.message);
    }
    const location = await signInDetour(request);
    return location
      ? response.writeHead(303, { location, "cache-control": "no-store" }).end()
      : handle(request, response);
  };
  const server = createServer((request, response) => {
    answer(request, response).catch((error: unknown) => {
      console.error(error);
      response.statusCode = 500;
      response.end("Onus met an internal error. The server's log has the details.");
    });
  });
  // Only the compiler of screens has a WebSocket.
  if (dev) {
    server.on("upgrade", (request, socket, head) => {
      socket.on("error", () => socket.destroy());
      refuse(request)
        .then((refusal) => (!refusal && upgrades.emit("upgrade", request, socket, head)) || socket.destroy())
        .catch(() => socket.destroy());
    });
  }
  try {
    onReady(await listen(server, host, port));
    await Promise.all([workQueue(stop, worker ? undefined : 0), refreshSummaries(stop)]);
  } finally {
    server.close();
    server.closeAllConnections();
    await app.close();
  }
}
