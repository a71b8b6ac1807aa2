export function expect(what, actual, wanted) {
  const same = actual === wanted;
  console.log(same ? `ok    ${what}: ${actual}` : `FAIL  ${what}: ${actual}, and should be ${wanted}`);
  if (!same) process.exitCode = 1;
}
