let latest: { from: string; to: string } | undefined;

export function noteNavigation(url: string): void {
  latest = { from: location.href, to: new URL(url, location.href).href };
}

/** Next.js keeps a screen, and its address, until the next one is ready. */
export function isLeaving(): boolean {
  return latest !== undefined && latest.from === location.href && latest.to !== latest.from;
}
