/** Each call of the returned function gives the number of the next frame. */
export function createSequence() {
  let next = 0;
  return () => {
    const current = next;
    next = (next + 1) % 256;
    return current;
  };
}
