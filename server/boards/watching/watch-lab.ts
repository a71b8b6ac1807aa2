import { primaryCheckout } from "../engine/checkout";
import { boardPaths } from "./watch-boards";
import { watchPaths } from "./watch-paths";

/** Counts the changes to the boards of a repository that a lab follows. No mission is read. */
export function watchFollowed(root: string, signal?: AbortSignal): AsyncGenerator<number> {
  const checkout = primaryCheckout(root);
  const changes = watchPaths(() => boardPaths(checkout), signal);
  return (async function* () {
    let count = 0;
    for await (const paths of changes) yield (count += paths.length);
  })();
}
