"use client";

import { useState } from "react";
import { useUrlState } from "./use-url-state";

/** Longer text stays out of the URL, which the server would refuse on a reload. */
const MAX_ENCODED_LENGTH = 6000;

/** A text field's value, shown at once and mirrored in the URL. It starts as `initial` if the URL has none. */
export function useUrlText(key: string, initial: string = ""): [string, (text: string) => void] {
  const [param, setParam] = useUrlState(key);
  const inUrl = param ?? "";
  // `sent` holds keystrokes that the URL has yet to echo, to tell them from a link or Back.
  const [state, setState] = useState({ text: inUrl || initial, seen: inUrl, sent: [] as string[] });
  if (inUrl !== state.seen) {
    const echo = state.sent.lastIndexOf(inUrl);
    setState({ text: echo < 0 ? inUrl : state.text, seen: inUrl, sent: echo < 0 ? [] : state.sent.slice(echo + 1) });
  }
  const change = (text: string): void => {
    const mirrored = new URLSearchParams({ text }).toString().length > MAX_ENCODED_LENGTH ? "" : text;
    setState(({ seen, sent }) => ({ text, seen, sent: [...sent, mirrored] }));
    setParam(mirrored);
  };
  return [state.text, change];
}
