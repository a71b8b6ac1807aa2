/** The same request with another body or signal. The signal is set directly, since one given to `Request` is held weakly. */
export function remakeRequest(request: Request, changes: Partial<Pick<Request, "body" | "signal">>): Request {
  const { url, method, headers } = request;
  const { body = request.body, signal = request.signal } = changes;
  return Object.defineProperty(new Request(url, { method, headers, body, ...{ duplex: "half" } }), "signal", {
    value: signal,
  });
}
