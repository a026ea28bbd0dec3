/**
 * The hub's origin as this request's sender knows it. A hub without TLS goes by several names (`localhost`,
 * `127.0.0.1`, its address on the network), and cookies and OAuth work only with the one that was used.
 * The app has checked the Host header by now.
 */
export function originOf(request: Request, hub: URL): string {
  const asked = new URL(request.url);
  return hub.protocol === "http:" && asked.port === hub.port ? `http://${asked.host}` : hub.origin;
}

/** OAuth 2.1 forbids plain HTTP, except on loopback. */
export function offersOAuth(origin: string): boolean {
  return /^(https:|http:\/\/(localhost|127\.0\.0\.1|\[::1\])(:|$))/.test(origin);
}

/** Whether a page of another site made this request, which may carry the hub's cookie all the same. */
export function isFromAnotherSite({ method, headers }: Request, origin: string): boolean {
  if (method !== "GET" && method !== "HEAD") return headers.get("origin") !== origin;
  // Anyone may link to the hub.
  return headers.get("sec-fetch-mode") !== "navigate" && /-site$/.test(headers.get("sec-fetch-site") ?? "");
}
